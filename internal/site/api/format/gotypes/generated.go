package gotypes

import (
	"cmp"
	"go/ast"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/kubernetes"
)

// addGenerated reads the types that generated code describes. One that the
// structs already gave only gets the descriptions that it lacks.
func (r *reader) addGenerated() {
	byKey := map[string]*api.Type{}
	r.types = slices.DeleteFunc(r.types, func(t *api.Type) bool { // two folders may hold one group
		first := byKey[t.Key()]
		byKey[t.Key()] = cmp.Or(first, t)
		return first != nil
	})
	for _, read := range []func(*file) []*api.Type{(*file).openAPITypes, (*file).swaggerDocs} {
		for _, p := range r.packages {
			for _, f := range p.files {
				for _, t := range read(f) {
					if known := byKey[t.Key()]; known != nil {
						addDescriptions(known, t)
					} else if p.types[t.Name] == nil || p.Path != t.Package {
						byKey[t.Key()], r.types = t, append(r.types, t)
					}
				}
			}
		}
	}
}

func addDescriptions(t, from *api.Type) {
	if t.Description == "" {
		t.Description, t.Deprecated = from.Description, t.Deprecated || from.Deprecated
	}
	described := make(map[string]*api.Field, len(from.Fields))
	for _, f := range from.Fields {
		described[f.Name] = f
	}
	for _, f := range t.Fields {
		if d := described[f.Name]; d != nil && f.Description == "" {
			f.Description, f.Deprecated = d.Description, f.Deprecated || d.Deprecated
		}
	}
}

func (f *file) text(e ast.Expr) string {
	s, _ := text(f.evaluate(e, 0, 0))
	return s
}

// returned gives what a function's last statement returns, or nil.
func returned(d *ast.FuncDecl) ast.Expr {
	if d == nil || d.Body == nil || len(d.Body.List) == 0 {
		return nil
	}
	if last, ok := d.Body.List[len(d.Body.List)-1].(*ast.ReturnStmt); ok && len(last.Results) == 1 {
		return last.Results[0]
	}
	return nil
}

func (f *file) newType(in kubernetes.Package, name string, at ast.Node) *api.Type {
	t := in.NewType(in.Path+"."+name, name)
	t.Pos, t.SourceURL = f.source.Pos(f.line(at.Pos())), f.source.URL
	return t
}

// swaggerDocs reads `func (Pod) SwaggerDoc() map[string]string`, whose key "" describes the type.
func (f *file) swaggerDocs() (types []*api.Type) {
	maps := map[string]ast.Expr{}
	for name, value := range variables(f) {
		maps[name] = value
	}
	for _, d := range f.Decls {
		method, ok := d.(*ast.FuncDecl)
		if !ok || method.Name.Name != "SwaggerDoc" || receiver(method) == "" {
			continue
		}
		docs := returned(method)
		if name, ok := docs.(*ast.Ident); ok {
			docs = maps[name.Name]
			delete(maps, name.Name)
		}
		t := f.newType(f.pkg.Package, receiver(method), method)
		for key, value := range pairs(docs) {
			name, description := f.text(key), strings.TrimSpace(f.text(value))
			if name == "" {
				t.Description, t.Deprecated = description, api.SaysDeprecated(t.Name, description)
			} else {
				t.Fields = append(t.Fields, &api.Field{Name: name, Description: description,
					Deprecated: api.SaysDeprecated(name, description), Schema: api.Schema{Type: "any"}})
			}
		}
		types = append(types, t)
	}
	return types
}

// openAPITypes reads GetOpenAPIDefinitions, the function that openapi-gen writes.
func (f *file) openAPITypes() (types []*api.Type) {
	functions := map[string]*ast.FuncDecl{}
	for _, d := range f.Decls {
		if function, ok := d.(*ast.FuncDecl); ok {
			functions[function.Name.Name] = function
		}
	}
	for key, definition := range pairs(returned(functions["GetOpenAPIDefinitions"])) {
		if call, ok := definition.(*ast.CallExpr); ok {
			definition = returned(functions[baseName(call.Fun)])
			delete(functions, baseName(call.Fun))
		}
		in, name := f.modelName(key)
		schema := member(definition, "Schema")
		if name == "" || schema == nil {
			continue
		}
		t, self := f.newType(in, name, schema), f.openAPIField(name, schema, 0)
		t.Description, t.Deprecated, t.Fields = self.Description, self.Deprecated, self.Fields
		if shared := kubernetes.CommonType(t.Key()); shared != nil && shared.Form == api.Value {
			t.Form, t.Schema, t.Fields = api.Value, shared.Schema, nil
		} else if self.Schema.Type != "object" {
			t.Form, t.Schema = api.Value, &self.Schema
		}
		has := func(typeName string) bool {
			return slices.ContainsFunc(t.Fields, func(f *api.Field) bool { return f.Name == typeName || f.Schema.Type == typeName })
		}
		if kubernetes.MayHaveKinds(t.Group) && has("kind") && has("ObjectMeta") {
			t.Kind = &api.Kind{Served: true}
		}
		types = append(types, t)
	}
	return types
}

// modelName reads "k8s.io/api/core/v1.Pod", "io.k8s.api.core.v1.Pod" or v1.Pod{}.OpenAPIModelName().
func (f *file) modelName(e ast.Expr) (kubernetes.Package, string) {
	full := f.text(e)
	if call, ok := e.(*ast.CallExpr); ok && full == "" {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			if value, ok := method.X.(*ast.CompositeLit); ok {
				selector, ok := value.Type.(*ast.SelectorExpr)
				if !ok {
					return f.pkg.Package, baseName(value.Type)
				}
				full = f.imports[baseName(selector.X)] + "." + selector.Sel.Name
			}
		}
	}
	i := strings.LastIndexByte(full, '.')
	if i < 1 {
		return kubernetes.Package{}, ""
	}
	importPath, name := full[:i], full[i+1:]
	if builtIn, ok := kubernetes.FromDotted(importPath); ok {
		return builtIn, name
	}
	if !strings.Contains(importPath, "/") {
		importPath = strings.ReplaceAll(importPath, ".", "/")
	}
	if builtIn, ok := kubernetes.BuiltIn(importPath); ok {
		return builtIn, name
	}
	if p := f.pkg.reader.imported(importPath); p != nil {
		return p.Package, name
	}
	last := path.Base(importPath)
	if last == f.pkg.name && (f.pkg.types[name] != nil || len(f.pkg.decls) == 0) {
		return f.pkg.Package, name
	}
	if api.IsGroupVersion(last) {
		last = path.Join(path.Base(path.Dir(importPath)), last)
	}
	return kubernetes.Package{Path: last}, name
}

// openAPIField reads a spec.Schema literal.
func (f *file) openAPIField(name string, schema ast.Expr, depth int) *api.Field {
	props := member(schema, "SchemaProps")
	field := &api.Field{Name: name, Description: strings.TrimSpace(f.text(member(props, "Description")))}
	field.Deprecated = api.SaysDeprecated(name, field.Description)
	s := &field.Schema
	s.Type, s.Format = "any", f.text(member(props, "Format"))
	if depth > maxDepth {
		return field
	}
	for _, e := range elements(member(props, "Type")) {
		s.Type = f.text(e)
	}
	if call, ok := member(props, "Ref").(*ast.CallExpr); ok && len(call.Args) == 1 {
		if in, target := f.modelName(call.Args[0]); target != "" {
			s.Type, s.Ref = target, in.Path+"/"+target
		}
	}
	for _, holder := range [][2]string{{"Items", "array"}, {"AdditionalProperties", "map"}} {
		if inner := member(props, holder[0], "Schema"); inner != nil {
			elem := f.openAPIField("", inner, depth+1)
			s.Type, s.Elem, field.Fields = holder[1], &elem.Schema, elem.Fields
		}
	}
	// The generator states the zero value of every field that is not a pointer.
	if value := toJSON(f.evaluate(member(props, "Default"), 0, 0)); value != `""` && value != "0" && value != "false" {
		s.Default = value
	}
	for _, e := range elements(member(props, "Enum")) {
		s.Enum = append(s.Enum, api.EnumValue{Value: kubernetes.Unquote(toJSON(f.evaluate(e, 0, 0)))})
	}
	for key, value := range pairs(member(schema, "VendorExtensible", "Extensions")) {
		if fact := kubernetes.FactExtensions[f.text(key)]; fact != "" {
			for _, e := range append(slices.Clip(elements(value)), value) {
				kubernetes.SetFact(s, fact, f.text(e))
			}
		}
	}
	required := map[string]bool{}
	for _, e := range elements(member(props, "Required")) {
		required[f.text(e)] = true
	}
	for key, value := range pairs(member(props, "Properties")) {
		child := f.openAPIField(f.text(key), value, depth+1)
		child.Required = required[child.Name]
		field.Fields = append(field.Fields, child)
	}
	return field
}
