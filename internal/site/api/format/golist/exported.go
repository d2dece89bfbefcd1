package golist

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/xstrings"
)

const (
	maxPromoted = 100_000 // members that one package's types get from the ones that they embed
	maxNesting  = 32      // of structs, interfaces and functions in one type; printing it takes cubic time
)

// lister finds the exported symbols of one package.
type lister struct {
	symbols map[string]*symbol  // the members of unexported types too
	on      map[string][]string // the systems that have each
	members map[string][]string // of each type
	embeds  map[string][]string // the package's types that each embeds
	systems []string            // of the file at hand
}

// exported returns a package with its symbols, as yet undescribed, or nil if it exports none.
func exported(files []*source.File, problems *diag.List) *api.Type {
	l := &lister{symbols: map[string]*symbol{}, on: map[string][]string{}, members: map[string][]string{}, embeds: map[string][]string{}}
	t := &api.Type{Form: api.GoPackage}
	for _, f := range files {
		data, _ := f.Text(problems, diag.Warning)
		l.systems = slices.DeleteFunc(slices.Clone(systems), func(system string) bool { return !compiledFor(system, f, func() []byte { return data }) })
		if len(l.systems) == 0 || data == nil {
			continue
		}
		// What parses counts, or a slip would remove the whole file. The describer reports it.
		file, _ := parser.ParseFile(token.NewFileSet(), "", data, parser.SkipObjectResolution)
		if file.Name.Name == "main" || file.Name.Name == "" {
			continue
		}
		if t.Name == "" {
			t.Name, t.Pos, t.SourceURL = file.Name.Name, f.Pos(1), f.URL
		}
		for _, decl := range file.Decls {
			if nestsTooDeeply(decl) {
				problems.Error(f.Pos(1+bytes.Count(data[:decl.Pos()-file.FileStart], []byte("\n"))), "types are nested more than 32 deep", "give the inner ones names")
				return nil
			}
			l.declare(decl)
		}
	}
	if !l.promote() {
		problems.Error(t.Pos, "the package's types get more than 100,000 members from those that they embed", "leave the package out with exclude")
		return nil
	}
	for _, s := range slices.SortedFunc(maps.Values(l.symbols), compareSymbols) {
		owner, _, isMember := strings.Cut(s.name, ".")
		if !token.IsExported(owner) || isMember && l.symbols[owner] == nil {
			continue
		}
		detail := &api.Detail{Symbol: s.kind, Signature: s.declaration}
		if on := slices.Compact(slices.Sorted(slices.Values(l.on[s.name]))); len(on) < len(systems) {
			detail.Platforms = on
		}
		t.Fields = append(t.Fields, &api.Field{Name: s.name, Schema: api.Schema{Type: cmp.Or(s.typ, s.kind)}, Detail: detail})
	}
	if len(t.Fields) == 0 {
		return nil
	}
	return t
}

func nestsTooDeeply(decl ast.Decl) (deep bool) {
	var ends []token.Pos // of the lists of fields around a node
	ast.Inspect(decl, func(n ast.Node) bool {
		if list, ok := n.(*ast.FieldList); ok && list.Closing.IsValid() {
			ends = append(slices.DeleteFunc(ends, func(end token.Pos) bool { return end < list.Opening }), list.Closing)
			deep = deep || len(ends) > maxNesting
		}
		_, body := n.(*ast.BlockStmt)
		return !deep && !body
	})
	return deep
}

// add notes a symbol. Its type is spelled so that it differs only where code that uses it may break.
func (l *lister) add(kind, name, typ, declaration string) {
	owner, member, isMember := strings.Cut(name, ".")
	if isMember && !token.IsExported(member) {
		return
	}
	if l.on[name] = append(l.on[name], l.systems...); l.symbols[name] == nil && isMember {
		l.members[owner] = append(l.members[owner], member)
	}
	if l.symbols[name] == nil || l.systems[0] == systems[0] {
		l.symbols[name] = &symbol{feature: feature{kind: kind, name: name, typ: typ, declaration: strings.TrimSpace(declaration)}}
	}
}

func (l *lister) declare(decl ast.Decl) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		kind, name := "func", d.Name.Name
		if d.Recv != nil && len(d.Recv.List) == 1 {
			kind, name = "method", typeName(d.Recv.List[0].Type)+"."+name
		}
		if typ := spell(d.Type); d.Name.IsExported() {
			l.add(kind, name, typ, "func "+d.Name.Name+strings.TrimPrefix(typ, "func"))
		}
	case *ast.GenDecl:
		typ := "" // a constant with no value repeats the one before it
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				l.declareType(spec)
			case *ast.ValueSpec:
				if d.Tok == token.VAR || len(spec.Values) > 0 {
					typ = spell(spec.Type)
				}
				for i, name := range spec.Names {
					declaration := strings.TrimSpace(d.Tok.String() + " " + name.Name + " " + typ)
					if i < len(spec.Values) && d.Tok == token.CONST && isSelfContained(spec.Values[i]) && len(spell(spec.Values[i])) < maxValue {
						declaration += " = " + spell(spec.Values[i])
					}
					l.add(d.Tok.String(), name.Name, typ, declaration)
				}
			}
		}
	}
}

func (l *lister) declareType(spec *ast.TypeSpec) {
	owner, typ, kind := spec.Name.Name, "", "field"
	members := new(ast.FieldList)
	switch body := spec.Type.(type) {
	case *ast.StructType:
		typ, members = "struct", body.Fields
	case *ast.InterfaceType:
		typ, members, kind = "interface", body.Methods, "method"
	default:
		if !spec.Assign.IsValid() { // What an alias stands for may move, and is still the same type.
			typ = spell(body)
		}
	}
	l.add("type", owner, typ, "type "+owner+" "+typ)
	for _, member := range members.List {
		typ := spell(member.Type)
		inner := typeName(member.Type)
		if len(member.Names) == 0 && token.IsExported(inner) {
			l.add("field", owner+"."+inner, typ, typ)
		}
		if len(member.Names) == 0 && isLocal(typ) {
			l.embeds[owner] = append(l.embeds[owner], inner)
		}
		for _, name := range member.Names {
			l.add(kind, owner+"."+name.Name, typ, name.Name+" "+typ)
		}
	}
}

// isLocal reports whether an embedded type, as it is spelled, is of the same package.
func isLocal(typ string) bool {
	name, _, _ := strings.Cut(typ, "[")
	return !strings.Contains(name, ".")
}

// promote gives each exported type the members of the package's types that it embeds, and reports whether they were few enough.
func (l *lister) promote() bool {
	budget := maxPromoted
	for _, owner := range slices.Sorted(maps.Keys(l.embeds)) {
		seen := map[string]bool{}
		for queue := slices.Clone(l.embeds[owner]); len(queue) > 0 && budget > 0 && token.IsExported(owner); queue = queue[1:] {
			inner := queue[0]
			if budget--; seen[inner] {
				continue
			}
			seen[inner], queue, budget = true, append(queue, l.embeds[inner]...), budget-len(l.members[inner])
			for _, member := range l.members[inner] {
				if name, from := owner+"."+member, inner+"."+member; l.symbols[name] == nil {
					promoted := l.symbols[from].feature
					promoted.name = name
					l.symbols[name], l.on[name] = &symbol{feature: promoted}, l.on[from]
				}
			}
		}
	}
	return budget > 0
}

// spell writes an expression on one line, without the names of parameters, which it drops from e.
func spell(e ast.Expr) string {
	if e == nil {
		return ""
	}
	ast.Inspect(e, func(n ast.Node) bool {
		if f, ok := n.(*ast.FuncType); ok {
			f.Params, f.Results = unnamed(f.Params), unnamed(f.Results)
		}
		return true
	})
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), e) // A builder takes all that it is given.
	if _, literal := e.(*ast.BasicLit); literal {
		return text.String()
	}
	return strings.NewReplacer("interface{}", "any", "interface { }", "any").Replace(xstrings.OneLine(text.String()))
}

func unnamed(list *ast.FieldList) *ast.FieldList {
	if list == nil {
		return nil
	}
	out := new(ast.FieldList)
	for _, f := range list.List {
		for range max(1, len(f.Names)) {
			out.List = append(out.List, &ast.Field{Type: f.Type})
		}
	}
	return out
}
