package gotypes

import (
	"cmp"
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/xstrings"
)

const (
	maxDepth  = 32     // structs inlined in structs, and types within types
	maxFields = 10_000 // of one type, with those that it inlines
)

// predeclared are Go's own types, and those of its library that write themselves, as JSON has them.
var predeclared = map[string][2]string{
	"string": {"string"}, "bool": {"boolean"}, "any": {"any"}, "float32": {"number", "float"}, "float64": {"number", "double"},
	"int": {"integer"}, "int8": {"integer"}, "int16": {"integer"}, "int32": {"integer", "int32"}, "int64": {"integer", "int64"},
	"uint": {"integer"}, "uint8": {"integer"}, "uint16": {"integer"}, "uint32": {"integer", "int64"}, "uint64": {"integer", "int64"},
	"byte": {"integer"}, "rune": {"integer", "int32"},
	"time.Time": {"string", "date-time"}, "time.Duration": {"integer", "int64"}, "encoding/json.RawMessage": {"any"}, "encoding/json.Number": {"number"},
}

func (d *decl) key() string { return d.file.pkg.Path + "/" + d.Name.Name }

// isRoot reports whether a type belongs to the API even if no other refers to it.
func (d *decl) isRoot() bool {
	if !d.Name.IsExported() || d.Assign.IsValid() {
		return false
	}
	if body, ok := d.Type.(*ast.StructType); ok {
		return slices.ContainsFunc(body.Fields.List, func(f *ast.Field) bool { _, ok := tag(f).Lookup("json"); return ok })
	}
	return len(d.values) > 0 && (d.file.pkg.Group != "" || d.comment.MarksEnum())
}

func tag(f *ast.Field) reflect.StructTag {
	if f.Tag == nil {
		return ""
	}
	return reflect.StructTag(kubernetes.Unquote(f.Tag.Value))
}

func (r *reader) need(d *decl) {
	if !d.queued {
		d.queued, r.queue = true, append(r.queue, d)
	}
}

// builder makes one type.
type builder struct {
	*reader
	decl     *decl
	fields   int
	inlining map[*decl]bool
	typeMeta bool
	missing  []string // inlined types that were not given
}

func (r *reader) build(d *decl) *api.Type {
	f, p := d.file, d.file.pkg
	t := p.NewType(p.Path+"."+d.Name.Name, d.Name.Name)
	t.Pos = f.source.Pos(f.line(d.Pos()))
	if f.source.URL != "" {
		t.SourceURL = f.source.URL + "#L" + strconv.Itoa(t.Pos.Line)
	}
	b := &builder{reader: r, decl: d, inlining: map[*decl]bool{d: true}}
	body, in := d.structure()
	switch shared := kubernetes.CommonType(d.key()); {
	case shared != nil && shared.Form == api.Value:
		t.Form, t.Schema = api.Value, shared.Schema
	case p.marshals[t.Name] && !d.isRoot(): // its Go shape says nothing of its JSON
		t.Form, t.Schema = api.Value, &api.Schema{Type: "any"}
	case body != nil:
		t.Fields = b.structFields(in, body, 0)
	default:
		t.Form, t.Schema = api.Value, new(api.Schema)
		*t.Schema, t.Fields = b.schema(f, d.Type, 0)
	}
	if b.typeMeta && kubernetes.MayHaveKinds(t.Group) && slices.ContainsFunc(t.Fields, func(f *api.Field) bool { return f.Schema.Type == "ObjectMeta" }) {
		t.Kind = &api.Kind{Served: true}
	}
	d.comment.Type(t, f.source.Version, f.constantJSON)
	d.addValues(t)
	for _, name := range b.missing {
		t.Description = strings.TrimSpace(t.Description + "\n\nAlso has the fields of `" + name + "`, which is not among the sources.")
	}
	return t
}

// structure returns the struct that a type is or is defined as, and that struct's file.
func (d *decl) structure() (*ast.StructType, *file) {
	for i := 0; d != nil && i < maxDepth; i++ {
		if body, ok := d.Type.(*ast.StructType); ok {
			return body, d.file
		}
		d, _ = d.file.lookup(d.Type)
	}
	return nil, nil
}

// addValues makes a type's constants its enum. Where a package marks its enums,
// the constants of other types are only examples, as those of ResourceName are.
func (d *decl) addValues(t *api.Type) {
	switch {
	case len(d.values) == 0 || t.Schema == nil:
	case len(t.Schema.Enum) > 0:
		describe(t.Schema.Enum, d.values)
	case d.comment.MarksEnum() || !d.file.pkg.usesEnum && !d.comment.MarksPattern():
		t.Schema.Enum = d.values
	default:
		lines := []string{t.Description, "", "Known values:", ""}
		for _, v := range d.values {
			lines = append(lines, strings.TrimSuffix("- `"+cmp.Or(v.Value, `""`)+"`: "+xstrings.OneLine(v.Description), ": "))
		}
		t.Description = strings.TrimSpace(strings.Join(lines, "\n"))
	}
}

// describe gives the values that a marker lists the comments of their constants.
func describe(values, constants []api.EnumValue) {
	if len(values) == 0 {
		return
	}
	comments := make(map[string]string, len(constants))
	for _, c := range constants {
		comments[c.Value] = c.Description
	}
	for i := range values {
		values[i].Description = comments[values[i].Value]
	}
}

// within reports whether the type is still within the limits, and says so once if it is not.
func (b *builder) within(depth int) bool {
	if depth <= maxDepth && b.fields <= maxFields {
		return true
	}
	b.problems.Error(b.decl.file.source.Pos(b.decl.file.line(b.decl.Pos())),
		fmt.Sprintf("%s has more than %d fields or is nested more than %d deep", b.decl.Name.Name, maxFields, maxDepth), "split it into named types")
	return false
}

// structFields returns a struct's fields as encoding/json sees them.
func (b *builder) structFields(f *file, body *ast.StructType, depth int) (fields []*api.Field) {
	own := map[*api.Field]bool{}
	for _, source := range body.Fields.List {
		if b.fields++; !b.within(depth) {
			return nil
		}
		name, options, _ := strings.Cut(tag(source).Get("json"), ",")
		goNames := []string{baseName(source.Type)}
		if len(source.Names) > 0 {
			goNames = nil
		}
		for _, ident := range source.Names {
			goNames = append(goNames, ident.Name)
		}
		if name == "" && (len(source.Names) == 0 || slices.Contains(strings.Split(options, ","), "inline")) {
			if inlined, ok := b.inline(f, source.Type, depth); ok {
				fields = append(fields, inlined...)
				continue
			}
		}
		for _, goName := range goNames {
			if (ast.IsExported(goName) || len(source.Names) == 0 && name != "") && tag(source).Get("json") != "-" {
				field := b.field(f, source, cmp.Or(name, goName), options, depth)
				field.Deprecated = field.Deprecated || api.SaysDeprecated(goName, field.Description)
				fields, own[field] = append(fields, field), true
			}
		}
	}
	// A struct's own field hides an inlined one of its name.
	winner := map[string]*api.Field{}
	for _, field := range fields {
		if first := winner[field.Name]; first == nil || own[field] && !own[first] {
			winner[field.Name] = field
		}
	}
	return slices.DeleteFunc(fields, func(field *api.Field) bool { return winner[field.Name] != field })
}

// inline returns the fields that an embedded type adds, or false if it is no struct.
func (b *builder) inline(f *file, e ast.Expr, depth int) ([]*api.Field, bool) {
	d, key := f.lookup(e)
	b.typeMeta = b.typeMeta || baseName(e) == "TypeMeta"
	if d == nil {
		if shared := kubernetes.CommonType(key); shared != nil {
			return shared.Fields, true
		}
		if baseName(e) == "TypeMeta" {
			return kubernetes.CommonType(kubernetes.TypeMeta).Fields, true
		}
		if name := baseName(e); ast.IsExported(name) {
			b.missing = append(b.missing, name)
		}
		return nil, true
	}
	body, in := d.structure()
	if _, imported := bare(d.Type).(*ast.SelectorExpr); body == nil && imported && depth < maxDepth && !b.inlining[d] {
		b.inlining[d] = true
		defer delete(b.inlining, d)
		if fields, ok := b.inline(d.file, d.Type, depth+1); ok {
			d.inlined = true
			return fields, true
		}
	}
	if body == nil || b.inlining[d] {
		return nil, body != nil
	}
	d.inlined, b.inlining[d] = true, true
	defer delete(b.inlining, d)
	return b.structFields(in, body, depth+1), true
}

func (b *builder) field(f *file, source *ast.Field, name, options string, depth int) *api.Field {
	has := func(option string) bool { return slices.Contains(strings.Split(options, ","), option) }
	b.fields++
	field := &api.Field{Name: name, Required: !has("omitempty") && !has("omitzero") && !f.pkg.markers.MarksAllOptional()}
	field.Schema, field.Fields = b.schema(f, source.Type, depth+1)
	if has("string") && field.Schema.Ref == "" && field.Schema.Elem == nil {
		field.Schema.Type = "string"
	}
	for _, key := range []string{"patchStrategy", "patchMergeKey"} {
		kubernetes.SetFact(&field.Schema, key, tag(source).Get(key))
	}
	kubernetes.ParseComment(cmp.Or(source.Doc, source.Comment).Text()).Field(field, f.constantJSON)
	if d, _ := f.lookup(source.Type); d != nil {
		describe(field.Schema.Enum, d.values)
	}
	return field
}

// schema returns the shape of a Go type, and its fields if it is or holds an anonymous struct.
func (b *builder) schema(f *file, e ast.Expr, depth int) (api.Schema, []*api.Field) {
	if !b.within(depth) {
		return api.Schema{Type: "any"}, nil
	}
	switch x := bare(e).(type) {
	case *ast.StructType:
		return api.Schema{Type: "object"}, b.structFields(f, x, depth+1)
	case *ast.ArrayType:
		if name := baseName(x.Elt); x.Len == nil && (name == "byte" || name == "uint8") {
			return api.Schema{Type: "string", Format: "byte"}, nil
		}
		elem, fields := b.schema(f, x.Elt, depth+1)
		return api.Schema{Type: "array", Elem: &elem}, fields
	case *ast.MapType:
		elem, fields := b.schema(f, x.Value, depth+1)
		s := api.Schema{Type: "map", Elem: &elem}
		if key := predeclared[baseName(x.Key)][0]; key == "integer" {
			s.Key = key
		}
		return s, fields
	case *ast.Ident, *ast.SelectorExpr:
		return b.named(f, x, depth)
	}
	return api.Schema{Type: "any"}, nil
}

func (b *builder) named(f *file, e ast.Expr, depth int) (api.Schema, []*api.Field) {
	d, key := f.lookup(e)
	if d != nil {
		// An alias, or a type that only Go code can name, has no page of its own.
		if (d.Assign.IsValid() && len(d.values) == 0 || !d.Name.IsExported()) && !b.inlining[d] {
			b.inlining[d] = true
			defer delete(b.inlining, d)
			s, fields := b.schema(d.file, d.Type, depth+1)
			if len(d.values) > 0 {
				s.Enum = d.values
			}
			return s, fields
		}
		if !d.Name.IsExported() {
			return api.Schema{Type: "object"}, nil
		}
		d.named = true
		b.need(d)
		return api.Schema{Type: d.Name.Name, Ref: d.key()}, nil
	}
	if s, ok := kubernetes.Common(key); ok {
		return s, nil
	}
	name := baseName(e)
	qualified := name
	if x, ok := e.(*ast.SelectorExpr); ok {
		qualified = f.imports[baseName(x.X)] + "." + name
	}
	if known, ok := predeclared[qualified]; ok {
		return api.Schema{Type: known[0], Format: known[1]}, nil
	}
	return api.Schema{Type: name}, nil
}
