package protobuf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bufbuild/protocompile/ast"

	"almanac/internal/site/api"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/xstrings"
)

var scalars = strings.Fields("double float int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 bool string bytes")

const messageEncoding = "features.message_encoding"

// declaration reads what may stand in a file or a message alike. outer is that message's name, or "".
func (f *file) declaration(node ast.Node, outer string) {
	switch n := node.(type) {
	case *ast.MessageNode:
		f.message(n, &n.MessageBody, join(outer, n.Name.Val))
	case *ast.EnumNode:
		f.enum(n, join(outer, n.Name.Val))
	case *ast.ServiceNode:
		f.service(n)
	case *ast.ExtendNode:
		scope := join(f.name, outer)
		for _, decl := range n.Decls {
			if field := f.field(decl, outer); field != nil {
				field.Name = "[" + join(scope, field.Name) + "]"
				f.extensions = append(f.extensions, extension{scope, string(n.Extendee.AsIdentifier()), field})
			}
		}
	}
}

func (f *file) newType(node ast.Node, name string, form api.Form) *api.Type {
	t := f.pkg.NewType(join(f.name, name), name)
	t.Form, t.Pos = form, f.source.Pos(f.tree.NodeInfo(node).Start().Line)
	if f.source.URL != "" {
		t.SourceURL = f.source.URL + "#L" + strconv.Itoa(t.Pos.Line)
	}
	f.types = append(f.types, t)
	return t
}

func (f *file) message(node ast.Node, body *ast.MessageBody, name string) {
	t := f.newType(node, name, api.Object)
	if strings.Count(name, ".") >= maxNesting {
		f.problems.Error(t.Pos, tooDeep, "declare the inner ones further out")
		return
	}
	for _, decl := range body.Decls {
		switch n := decl.(type) {
		case *ast.OptionNode:
			f.typeOption(t, n)
		case *ast.OneofNode:
			f.oneof(t, n)
		case *ast.ReservedNode:
			f.reserve(t, n, 1<<29-1)
		case *ast.ExtensionRangeNode:
			t.Markers = append(t.Markers, f.written(n))
		default:
			if field := f.field(n, name); field != nil {
				t.Fields = append(t.Fields, field)
			}
			f.declaration(n, name)
		}
	}
	f.comment(node, body.OpenBrace).Type(t, f.source.Version, nil)
}

// reserve reads a reserved statement, in which max stands for the highest number.
func (f *file) reserve(t *api.Type, n *ast.ReservedNode, highest int32) {
	t.Markers, t.Reserved = append(t.Markers, f.written(n)), cmp.Or(t.Reserved, new(api.Reserved))
	for _, r := range n.Ranges {
		first, _ := r.StartValueAsInt32(math.MinInt32, highest)
		last, _ := r.EndValueAsInt32(math.MinInt32, highest)
		t.Reserved.Numbers = append(t.Reserved.Numbers, [2]int64{int64(first), int64(last)})
	}
	for _, name := range n.Names {
		t.Reserved.Names = append(t.Reserved.Names, name.AsString())
	}
	for _, name := range n.Identifiers {
		t.Reserved.Names = append(t.Reserved.Names, name.Val)
	}
}

func (f *file) oneof(t *api.Type, n *ast.OneofNode) {
	var names []string
	about := f.comment(n, n.OpenBrace).Text
	for _, decl := range n.Decls {
		if o, ok := decl.(*ast.OptionNode); ok {
			f.keep(o, join(t.ID, n.Name.Val))
		} else if field := f.field(decl, t.Name); field != nil {
			field.Detail.Oneof, field.Detail.Markers = n.Name.Val, append(field.Detail.Markers, "oneof "+n.Name.Val)
			t.Fields, names = append(t.Fields, field), append(names, field.Name)
			if about != "" && len(names) == 1 { // the model has no other place for it
				field.Description = strings.TrimSpace(field.Description + "\n\nOf the choice `" + n.Name.Val + "`: " + about)
			}
		}
	}
	if len(names) > 1 {
		if t.Schema == nil {
			t.Schema = &api.Schema{Type: "object"}
		}
		t.Schema.Facts = append(t.Schema.Facts, api.Fact{Name: "oneOf", Value: "at most one of " + strings.Join(names, ", ")})
	}
}

// field returns nil for a node that is no field.
func (f *file) field(node ast.Node, message string) *api.Field {
	field := &api.Field{Detail: new(api.Detail)}
	var label ast.FieldLabel
	var tag *ast.UintLiteralNode
	var options *ast.CompactOptionsNode
	var typeName string
	switch n := node.(type) {
	case *ast.FieldNode:
		field.Name, label, tag, options, typeName = n.Name.Val, n.Label, n.Tag, n.Options, string(n.FldType.AsIdentifier())
	case *ast.GroupNode:
		field.Name, label, tag, options, typeName = strings.ToLower(n.Name.Val), n.Label, n.Tag, n.Options, n.Name.Val
		field.Detail.Label = "group"
		f.message(n, &n.MessageBody, join(message, n.Name.Val))
	case *ast.MapFieldNode:
		field.Name, tag, options, typeName = n.Name.Val, n.Tag, n.Options, string(n.MapType.ValueType.AsIdentifier())
		if field.Schema = (api.Schema{Type: "map", Elem: new(api.Schema)}); n.MapType.KeyType.Val != "string" {
			field.Schema.Key = n.MapType.KeyType.Val
		}
	default:
		return nil
	}
	if field.Required = label.Required; label.Repeated {
		field.Schema = api.Schema{Type: "array", Elem: new(api.Schema)}
	}
	if label.IsPresent() && !label.Repeated {
		field.Detail.Label = cmp.Or(field.Detail.Label, label.Val)
	}
	if tag != nil {
		field.Detail.Number = int(min(tag.Val, 1<<29))
	}
	f.refer(field.Schema.Leaf(), typeName, message)
	for _, option := range options.GetElements() {
		f.fieldOption(field, option)
	}
	isStated := func(marker string) bool { return strings.HasPrefix(marker, messageEncoding) }
	if f.delimited && field.Schema.Type != "map" && !slices.Contains(scalars, typeName) && !slices.ContainsFunc(field.Detail.Markers, isStated) {
		f.uses[len(f.uses)-1].delimits = field.Detail
	}
	f.comment(node, node).Field(field, nil)
	return field
}

// refer gives a schema a type by its name in a message, to be resolved once all files are read.
func (f *file) refer(s *api.Schema, name, message string) {
	if s.Type = name; !slices.Contains(scalars, name) {
		f.uses = append(f.uses, use{scope: join(f.name, message), schema: s})
	}
}

func (f *file) enum(n *ast.EnumNode, name string) {
	t := f.newType(n, name, api.Value)
	t.Schema = &api.Schema{Type: "enum"}
	for _, decl := range n.Decls {
		switch v := decl.(type) {
		case *ast.OptionNode:
			f.typeOption(t, v)
		case *ast.ReservedNode:
			f.reserve(t, v, math.MaxInt32)
		case *ast.EnumValueNode:
			text := f.comment(v, v).Text
			if slices.ContainsFunc(v.Options.GetElements(), f.deprecates) && !strings.HasPrefix(text, "Deprecated") {
				text = strings.TrimSpace("Deprecated. " + text)
			}
			for _, o := range v.Options.GetElements() {
				if !f.deprecates(o) {
					f.keep(o, join(t.ID, v.Name.Val))
				}
			}
			t.Schema.Enum = append(t.Schema.Enum, api.EnumValue{Value: v.Name.Val, Description: text, Number: fmt.Sprint(v.Number.Value())})
		}
	}
	f.comment(n, n.OpenBrace).Type(t, f.source.Version, nil)
}

func (f *file) service(n *ast.ServiceNode) {
	t := f.newType(n, n.Name.Val, api.Service)
	for _, decl := range n.Decls {
		switch m := decl.(type) {
		case *ast.OptionNode:
			f.typeOption(t, m)
		case *ast.RPCNode:
			t.Fields = append(t.Fields, f.method(m))
		}
	}
	f.comment(n, n.OpenBrace).Type(t, f.source.Version, nil)
}

func (f *file) method(n *ast.RPCNode) *api.Field {
	spell := func(t *ast.RPCTypeNode) string {
		name := strings.TrimPrefix(strings.TrimPrefix(string(t.MessageType.AsIdentifier()), "."), f.name+".")
		if t.Stream != nil {
			return "(stream " + name + ")"
		}
		return "(" + name + ")"
	}
	field := &api.Field{Name: n.Name.Val, Detail: &api.Detail{Request: new(api.Schema),
		Signature: "rpc " + n.Name.Val + spell(n.Input) + " returns " + spell(n.Output)}}
	f.refer(field.Detail.Request, string(n.Input.MessageType.AsIdentifier()), "")
	f.refer(&field.Schema, string(n.Output.MessageType.AsIdentifier()), "")
	for _, decl := range n.Decls {
		if option, ok := decl.(*ast.OptionNode); ok {
			f.fieldOption(field, option)
		}
	}
	f.comment(n, n).Field(field, nil)
	return field
}

func (f *file) deprecates(o *ast.OptionNode) bool {
	return o.Val != nil && f.written(o.Name) == "deprecated" && f.written(o.Val) == "true"
}

// keep notes an option of something that the model gives none.
func (f *file) keep(o *ast.OptionNode, of string) {
	if o.Val != nil {
		f.options = append(f.options, api.Fact{Name: "option " + f.written(o.Name) + " of " + of, Value: f.written(o.Val)})
	}
}

func (f *file) typeOption(t *api.Type, o *ast.OptionNode) {
	if f.deprecates(o) {
		t.Deprecated = true
	} else {
		t.Markers = append(t.Markers, f.written(o))
	}
}

func (f *file) fieldOption(field *api.Field, o *ast.OptionNode) {
	if o.Val == nil {
		return
	}
	switch name, value := f.written(o.Name), f.written(o.Val); {
	case f.deprecates(o):
		field.Deprecated = true
	case name == "default":
		field.Schema.Default = defaultValue(o.Val)
	case name == "(google.api.field_behavior)" && value == "REQUIRED", name == "(buf.validate.field).required" && value == "true":
		field.Required = true
	case name == "features.field_presence" && value == "LEGACY_REQUIRED":
		field.Required, field.Detail.Label = true, "required"
	case name == "(google.api.field_behavior)" && value == "OUTPUT_ONLY":
		kubernetes.SetFact(&field.Schema, "readOnly", "true")
	default:
		field.Detail.Markers = append(field.Detail.Markers, name+" = "+value)
		if text, ok := o.Val.Value().(string); ok && name == "json_name" {
			field.Detail.JSONName = text
		} else if name == messageEncoding && value == "DELIMITED" {
			field.Detail.Label = "group"
		}
	}
}

func defaultValue(n ast.ValueNode) string {
	switch v := n.Value().(type) {
	case string:
		return kubernetes.Quote(v)
	case int64, uint64:
		return fmt.Sprint(v)
	case float64:
		if text := fmt.Sprint(v); v-v == 0 {
			return text
		}
	case ast.Identifier:
		if v == "true" || v == "false" {
			return string(v)
		}
	default:
		return ""
	}
	return kubernetes.Quote(fmt.Sprint(n.Value()))
}

// written returns a node's source on one line.
func (f *file) written(n ast.Node) string {
	return strings.TrimSuffix(xstrings.OneLine(f.tree.NodeInfo(n).RawText()), ";")
}
