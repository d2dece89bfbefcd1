package api

import (
	"slices"
	"strconv"
	"strings"
)

// differ compares one type in two adjacent versions.
type differ struct {
	in       *API
	old, new *Type
	// mixed means that the versions were read from different formats. What only
	// one of them states, such as an enum, is then not known to have changed.
	mixed  bool
	listed []Change // for API.Changes
	// divert, if set, takes the changes of what belongs to no type, and so has no history.
	divert func(Change)
}

// compareVersions fills the Changes of a type and its fields, and returns those for API.Changes.
func (h *History) compareVersions(th *TypeHistory) []Change {
	var d differ
	for i := len(h.Versions) - 2; i >= 0; i-- {
		d.in = h.Versions[i]
		d.old, d.new = th.In(d.in.Previous), th.In(d.in)
		d.mixed = !slices.Equal(d.in.Formats, d.in.Previous.Formats)
		switch {
		case d.old == nil && d.new == nil:
		case d.old == nil && isUnseen(d.new, d.in.Previous), d.new == nil && isUnseen(d.old, d.in):
		case d.old == nil:
			d.record(Change{Type: d.new, What: Added}, true)
			d.withParent(d.new.Fields, Added)
		case d.new == nil:
			// Where there are kinds, other types are only their parts: the break, if
			// any, is in the field that had the type.
			d.record(Change{Type: d.old, What: Removed, Breaking: d.old.Served() || !d.old.API.hasKinds}, true)
			d.withParent(d.old.Fields, Removed)
		default:
			d.compareTypes()
			d.compareFields(d.old.Fields, d.new.Fields)
		}
	}
	return d.listed
}

// isUnseen reports whether version a may lack t only because it was read without
// t's format, as when Go sources are given for the newest version alone.
func isUnseen(t *Type, a *API) bool {
	return t.Format != "" && len(a.Formats) > 0 && !slices.Contains(a.Formats, t.Format) && isSubset(a.Formats, t.API.Formats)
}

func (d *differ) record(c Change, listed bool) {
	c.In = d.in
	if d.divert != nil {
		d.divert(c)
		return
	}
	if c.Field != nil {
		c.Type = c.Field.Owner
		c.Field.History.Changes = append(c.Field.History.Changes, c)
	} else {
		c.Type.History.Changes = append(c.Type.History.Changes, c)
	}
	if listed {
		d.listed = append(d.listed, c)
	}
}

// changed records a change of a field or, with nil, of the type.
func (d *differ) changed(f *Field, what What, from, to string, breaking bool) {
	d.record(Change{Type: d.new, Field: f, What: what, From: from, To: to, Breaking: breaking}, true)
}

func (d *differ) withParent(fields []*Field, what What) {
	walk(fields, func(f *Field) bool {
		d.record(Change{Field: f, What: what}, false)
		return true
	})
}

func (d *differ) compareTypes() {
	old, t := d.old, d.new
	if old.Kind != nil && t.Kind != nil {
		if old.Kind.Served != t.Kind.Served {
			d.changed(nil, ChangedServed, strconv.FormatBool(old.Kind.Served), strconv.FormatBool(t.Kind.Served), old.Kind.Served)
		}
		if from, to := old.Kind.Scope, t.Kind.Scope; from != to && from != "" && to != "" {
			d.changed(nil, ChangedLimits, "scope: "+from, "scope: "+to, true)
		}
	}
	if t.Form == GoPackage {
		return // only the newest version has the comment that may deprecate it
	}
	d.compareDeprecated(nil, old.Deprecated, t.Deprecated)
	from, to := old.ownSchema(), t.ownSchema()
	if from.Type != "any" && to.Type != "any" {
		d.compareShapes(nil, from, to)
	}
	d.compareConstraints(nil, from, to)
	d.compareDescriptions(nil, old.Description, t.Description)
}

func (t *Type) ownSchema() *Schema {
	if t.Schema != nil && (t.Form == Value || t.Schema.Type != "") {
		return t.Schema
	}
	var s Schema
	if t.Schema != nil {
		s = *t.Schema
	}
	s.Type = "object"
	return &s
}

func (d *differ) compareFields(old, fields []*Field) {
	for _, f := range fields {
		if before := f.History.In(d.in.Previous); before != nil {
			d.compareField(before, f)
			d.compareFields(before.Fields, f.Fields)
		} else {
			d.record(Change{Field: f, What: Added, Breaking: f.Required && f.Schema.Default == ""}, true)
			d.withParent(f.Fields, Added)
		}
	}
	for _, f := range old {
		if f.History.In(d.in) == nil {
			d.record(Change{Field: f, What: Removed, Breaking: true}, true)
			d.withParent(f.Fields, Removed)
		}
	}
}

// FieldNumber starts both sides of a ChangedType that is about a protobuf field's number.
const FieldNumber = "field number "

func (d *differ) compareField(old, f *Field) {
	d.compareDeprecated(f, old.Deprecated, f.Deprecated)
	if d.new.Form == GoPackage {
		return // only the newest version has signatures and comments from source
	}
	d.compareShapes(f, &old.Schema, &f.Schema)
	if a, b := old.Detail, f.Detail; a != nil && b != nil {
		if a.Signature != b.Signature {
			d.changed(f, ChangedType, a.Signature, b.Signature, true)
		}
		if a.Number != b.Number && a.Number != 0 && b.Number != 0 {
			d.changed(f, ChangedType, FieldNumber+strconv.Itoa(a.Number), FieldNumber+strconv.Itoa(b.Number), true)
		}
	}
	if old.Required != f.Required {
		d.changed(f, ChangedRequired, strconv.FormatBool(old.Required), strconv.FormatBool(f.Required), f.Required && f.Schema.Default == "")
	}
	d.compareConstraints(f, &old.Schema, &f.Schema)
	d.compareDescriptions(f, old.Description, f.Description)
}

func (d *differ) compareDeprecated(f *Field, from, to bool) {
	if from != to {
		d.changed(f, ChangedDeprecated, strconv.FormatBool(from), strconv.FormatBool(to), false)
	}
}

// compareDescriptions ignores how the text is wrapped.
func (d *differ) compareDescriptions(f *Field, from, to string) {
	if from != to && !d.unknown(len(from), len(to)) && !slices.Equal(strings.Fields(from), strings.Fields(to)) {
		d.changed(f, ChangedDescription, from, to, false)
	}
}

// unknown reports whether an aspect, given by its size on each side, may be
// missing on one side only because that side's format cannot state it.
func (d *differ) unknown(from, to int) bool { return d.mixed && (from == 0 || to == 0) }

func (d *differ) compareShapes(f *Field, old, s *Schema) {
	if sameShape(old, s) {
		return
	}
	from, to := old.String(), s.String()
	if from == to {
		full := func(leaf *Schema) string {
			switch {
			case leaf.Ref != "":
				return leaf.Ref
			case leaf.Format != "":
				return leaf.Type + " (" + leaf.Format + ")"
			}
			return leaf.Type
		}
		from, to = old.Spell(full), s.Spell(full)
	}
	if from != to {
		c := compatibility{old: d.in.Previous, new: d.in}
		d.changed(f, ChangedType, from, to, !c.accepts(old, s, 0))
	}
}

func sameShape(a, b *Schema) bool {
	if a == nil || b == nil {
		return a == b
	}
	// A type that is only named in one version, as its source is not given, is the same type.
	sameRef := a.Ref == b.Ref || a.Ref == "" || b.Ref == ""
	return a.Type == b.Type && sameRef && a.Key == b.Key && a.Format == b.Format && sameShape(a.Elem, b.Elem) &&
		slices.EqualFunc(a.Union, b.Union, func(x, y Schema) bool { return sameShape(&x, &y) })
}
