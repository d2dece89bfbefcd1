package api

import (
	"slices"
	"strconv"
	"strings"
)

// compareOperations returns how the operations of a differ from those of the
// version before, breaking changes first. Where kinds have operations, all come
// and go with the kinds, which tells no more.
func compareOperations(a *API) []OperationChange {
	isREST := func(a *API) bool {
		return a != nil && len(a.Operations) > 0 && !slices.ContainsFunc(a.Types, func(t *Type) bool { return len(t.Operations) > 0 })
	}
	if !isREST(a) || !isREST(a.Previous) {
		return nil
	}
	d := &operationDiffer{differ: differ{in: a}}
	d.divert = func(c Change) {
		c.Path = d.path
		d.changes = append(d.changes, OperationChange{Change: c, Operation: d.operation})
	}
	before, after := byEndpoint(a.Previous), byEndpoint(a)
	for _, op := range a.Previous.Operations {
		if d.operation = op; after[op.endpoint()] == nil {
			d.changed(nil, Removed, "", "", true)
		}
	}
	for _, op := range a.Operations {
		d.operation, d.path = op, ""
		if old := before[op.endpoint()]; old == nil {
			d.changed(nil, Added, "", "", false)
		} else if old != op && after[op.endpoint()] == op {
			d.compareDeprecated(nil, old.Deprecated, op.Deprecated)
			d.compareValues("", old.inputs(), op.inputs(), true)
			d.compareValues("", old.outputs(), op.outputs(), false)
		}
	}
	harmless := slices.DeleteFunc(slices.Clone(d.changes), func(c OperationChange) bool { return c.Breaking })
	return append(slices.DeleteFunc(d.changes, func(c OperationChange) bool { return !c.Breaking }), harmless...)
}

type operationDiffer struct {
	differ
	operation *Operation
	path      string
	changes   []OperationChange
}

func byEndpoint(a *API) map[string]*Operation {
	found := make(map[string]*Operation, len(a.Operations))
	for _, op := range a.Operations {
		found[op.endpoint()] = op
	}
	return found
}

// endpoint identifies an operation whatever its path's parameters are called.
func (op *Operation) endpoint() string {
	steps := strings.Split(op.Path, "/")
	for i, step := range steps {
		if strings.HasPrefix(step, "{") && strings.HasSuffix(step, "}") {
			steps[i] = "{}"
		}
	}
	return op.Method + strings.Join(steps, "/")
}

// inputs returns the parameters that a client sends by name, and the body, as fields.
func (op *Operation) inputs() (fields []*Field) {
	for _, p := range op.Parameters {
		name := p.Name
		switch p.In {
		case "path":
			continue
		case "body":
			name = "body"
		case "header":
			name = strings.ToLower(name) + " (header)"
		case "cookie":
			name += " (cookie)"
		}
		fields = append(fields, &Field{Name: name, Required: p.Required, Schema: p.Schema, Fields: p.Fields})
	}
	return fields
}

// outputs returns the bodies of the successful responses as fields.
func (op *Operation) outputs() (fields []*Field) {
	for _, r := range op.Responses {
		if r.IsSuccess() && r.Schema != nil {
			fields = append(fields, &Field{Name: r.Status, Schema: *r.Schema, Fields: r.Fields})
		}
	}
	return fields
}

// compareValues compares inputs or outputs. What a value must satisfy binds a client only in an input.
func (d *operationDiffer) compareValues(prefix string, old, fields []*Field, input bool) {
	before, after := byName(old), byName(fields)
	for _, f := range fields {
		d.path = prefix + f.Name
		binding := input && f.Required && f.Schema.Default == ""
		was := before[f.Name]
		if was == nil {
			d.changed(nil, Added, "", "", binding)
			continue
		}
		if after[f.Name] != f {
			continue
		}
		if input && was.Required != f.Required {
			d.changed(nil, ChangedRequired, strconv.FormatBool(was.Required), strconv.FormatBool(f.Required), binding)
		}
		// A schema that was given a name, or lost it, is compared by its fields. One
		// side is always the operation's own, so this ends even if the other recurses.
		if isInline(was) || isInline(f) {
			from, to := d.in.Previous.fieldsOf(was), d.in.fieldsOf(f)
			if len(from) > 0 && len(to) > 0 && (was.Schema.Elem == nil) == (f.Schema.Elem == nil) || sameShape(&was.Schema, &f.Schema) {
				d.compareValues(d.path+".", from, to, input)
				continue
			}
		}
		if d.compareShapes(nil, &was.Schema, &f.Schema); input && was.Schema.Ref == f.Schema.Ref {
			d.compareConstraints(nil, &was.Schema, &f.Schema)
		}
	}
	for _, f := range old {
		if d.path = prefix + f.Name; after[f.Name] == nil {
			d.changed(nil, Removed, "", "", true)
		}
	}
}

func isInline(f *Field) bool { return f.Owner == nil && len(f.Fields) > 0 }

func (a *API) fieldsOf(f *Field) []*Field {
	if t := a.Holder(&f.Schema); t != nil && len(f.Fields) == 0 {
		return t.Fields
	}
	return f.Fields
}

func byName(fields []*Field) map[string]*Field {
	found := make(map[string]*Field, len(fields))
	for _, f := range fields {
		found[f.Name] = f
	}
	return found
}
