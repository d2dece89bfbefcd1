package compat

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
)

// onTheWire has the keys that the model has no place for, but that are known to bind a client:
// what it may do when one of their values goes, and when one comes.
var onTheWire = map[string]struct {
	went, came api.Effect
	values     string
}{
	"allowEmptyValue":          {api.Narrows, api.Widens, "with an empty value"},
	"allowReserved":            {api.Narrows, api.Widens, "with a reserved character that is not escaped"},
	"$ref":                     {went: eitherWay},
	"encoding":                 {went: eitherWay},
	"itemEncoding":             {went: eitherWay},
	"prefixEncoding":           {went: eitherWay},
	"a rule's optionalOldSelf": {api.Widens, api.Narrows, "that creates the value"},
}

// others lists what is not understood.
func (w *walker) others(old, facts []api.Fact) {
	if slices.Equal(old, facts) {
		return
	}
	went, came := difference(factLines(old), factLines(facts))
	f := finding{what: api.ChangedOther, from: lines(went), to: lines(came)}
	for i, line := range slices.Concat(went, came) {
		name, value, _ := strings.Cut(line, ": ")
		if key, known := onTheWire[name]; known && value != "false" {
			if f.values = key.values; i < len(went) {
				f.effect |= key.went
			} else {
				f.effect |= key.came
			}
		}
	}
	if f.unsure = f.effect; f.from != f.to {
		w.add(f)
	}
}

// othersOf is others for two values. What describes an inline schema moves to its type when it
// gets a name, so it then counts only if both sides have it.
func (w *walker) othersOf(old, v *view) {
	if !slices.Equal(old.other, v.other) {
		gotName := len(old.refs)+len(old.merged) != len(v.refs)+len(v.merged)
		rest := func(v *view) []api.Fact {
			return slices.DeleteFunc(slices.Clone(v.other), func(f api.Fact) bool { return f.Name == api.Aside || gotName && f.Name == "deprecated" })
		}
		aside := func(v *view) []string { return (&view{facts: v.other}).all(api.Aside) }
		if from, to := aside(old), aside(v); !gotName || from != nil && to != nil {
			went, came := difference(from, to)
			w.descriptions(lines(went), lines(came))
		}
		w.others(rest(old), rest(v))
	}
	if w.prefix != "" {
		w.listAccess(old, v)
	}
}

// listAccess lists the readOnly and writeOnly of what is no field. A field's are judged with the field.
func (w *walker) listAccess(old, v *view) {
	for _, name := range []string{"readOnly", "writeOnly"} {
		w.other(w.prefix+name, old.fact(name), v.fact(name))
	}
}

func (w *walker) otherLines(old, list []string) {
	if went, came := difference(old, list); len(went)+len(came) > 0 {
		w.add(finding{what: api.ChangedOther, from: lines(went), to: lines(came)})
	}
}

// other is others for one text.
func (w *walker) other(name, from, to string) {
	if from == to {
		return
	}
	fact := func(value string) []api.Fact {
		if value == "" {
			return nil
		}
		return []api.Fact{{Name: name, Value: value}}
	}
	w.others(fact(from), fact(to))
}
