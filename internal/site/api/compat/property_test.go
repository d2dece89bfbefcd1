package compat_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"almanac/internal/site/api"
)

const namedTypes = 4

// shape is a schema apart from how it is written.
type shape struct {
	leaf     string // keywords; or else
	ref      int    // a named type, from 1; or else
	form     string // "items", "additionalProperties", "oneOf", "anyOf" or "properties" of
	parts    []*shape
	required []bool
}

var leaves = []string{"type: string", "type: string, maxLength: 5", "type: string, maxLength: 9", "type: string, enum: [a, b]", "type: string, enum: [b, c]",
	"type: integer", "type: integer, minimum: 1", "type: number", "type: boolean", "type: string, nullable: true", "type: string, format: date"}

func randomShape(r *rand.Rand, depth int) *shape {
	switch n := r.IntN(10); {
	case depth == 0 || n < 3 && depth < 3:
		s := &shape{form: "properties"}
		for range 1 + r.IntN(3) {
			s.parts, s.required = append(s.parts, randomShape(r, depth+1)), append(s.required, r.IntN(3) == 0)
		}
		return s
	case n == 3 && depth < 3:
		return &shape{form: []string{"items", "additionalProperties"}[r.IntN(2)], parts: []*shape{randomShape(r, depth+1)}}
	case n == 4 && depth < 3:
		return &shape{form: []string{"oneOf", "anyOf"}[r.IntN(2)], parts: []*shape{randomShape(r, depth+1), randomShape(r, depth+1)}}
	case n == 5:
		return &shape{ref: 1 + r.IntN(namedTypes)}
	}
	return &shape{leaf: leaves[r.IntN(len(leaves))]}
}

func randomTypes(r *rand.Rand) []*shape {
	types := make([]*shape, namedTypes)
	for i := range types {
		types[i] = randomShape(r, 0)
	}
	return types
}

// writer spells shapes: plainly or, with a source of chance, in any way that means the same.
type writer struct {
	r       *rand.Rand
	types   []*shape
	names   []string
	schemas []string
	inlined int
}

func (w *writer) chance() bool { return w.r != nil && w.r.IntN(4) == 0 }

func (w *writer) shuffled(list []string) string {
	if w.r != nil {
		w.r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	return strings.Join(list, ", ")
}

func (w *writer) write(s *shape) string {
	text := w.plain(s)
	if w.chance() {
		w.schemas = append(w.schemas, fmt.Sprintf("Part%d: %s", len(w.schemas), text))
		text = fmt.Sprintf(`{$ref: "@Part%d"}`, len(w.schemas)-1)
	}
	if w.chance() {
		text = "{allOf: [" + text + "]}"
	}
	return text
}

func (w *writer) plain(s *shape) string {
	switch {
	case s.ref > 0 && w.inlined < 3 && w.chance():
		w.inlined++
		return w.plain(w.types[s.ref-1])
	case s.ref > 0:
		return `{$ref: "@` + w.names[s.ref-1] + `"}`
	case s.leaf != "":
		return "{" + s.leaf + "}"
	}
	var parts, objects, required []string
	for i, part := range s.parts {
		if parts = append(parts, w.write(part)); s.form == "properties" {
			parts[i] = fmt.Sprintf("f%d: %s", i, parts[i])
			if objects = append(objects, "{properties: {"+parts[i]+"}}"); s.required[i] {
				required = append(required, fmt.Sprint("f", i))
			}
		}
	}
	switch {
	case s.form == "properties" && w.chance():
		return "{required: [" + w.shuffled(required) + "], allOf: [" + w.shuffled(objects) + "]}"
	case s.form == "properties":
		return "{type: object, required: [" + w.shuffled(required) + "], properties: {" + w.shuffled(parts) + "}}"
	case strings.HasSuffix(s.form, "Of"):
		return "{" + s.form + ": [" + w.shuffled(parts) + "]}"
	}
	return "{" + s.form + ": " + parts[0] + "}"
}

// spell writes an API that both takes and returns its first type.
func spell(types []*shape, r *rand.Rand) string {
	w := &writer{r: r, types: types}
	for i := range types {
		if w.names = append(w.names, fmt.Sprint("T", i)); w.chance() {
			w.names[i] = fmt.Sprint("Renamed", i)
		}
	}
	var named, all []string
	for i, s := range types {
		named = append(named, w.names[i]+": "+w.plain(s))
		all = append(all, fmt.Sprintf("t%d: %s", i, w.write(&shape{ref: i + 1})))
	}
	content := body("{properties: {" + strings.Join(all, ", ") + "}}")
	return document("paths: {/t: {post: {requestBody: "+content+", responses: {200: "+content+"}}}}", "components: {schemas: {"+w.shuffled(append(named, w.schemas...))+"}}")
}

func TestRewritingASchemaIsNoChange(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		types := randomTypes(r)
		before, after := spell(types, nil), spell(types, r)
		for _, pair := range [][2]string{{before, after}, {after, before}} {
			for c := range load(t, "a.yaml", pair[0], pair[1]).AllChanges() {
				// A name may come or go, and nothing else.
				if c.Breaking || c.Effect != 0 || c.Path != "" || c.Operation != nil {
					t.Fatalf("%s\n%s\n%s %s: %s → %s", pair[0], pair[1], c.Path, c.What, c.From, c.To)
				}
			}
		}
	}
}

// edited returns a copy of a shape with some of its parts made anew.
func edited(r *rand.Rand, s *shape, depth int) *shape {
	if depth > 0 && r.IntN(8) == 0 {
		return randomShape(r, depth)
	}
	c := &shape{leaf: s.leaf, ref: s.ref, form: s.form}
	for i, part := range s.parts {
		if c.parts = append(c.parts, edited(r, part, depth+1)); s.required != nil {
			c.required = append(c.required, s.required[i] != (r.IntN(12) == 0))
		}
	}
	return c
}

func TestSwappingTheVersionsSwapsNarrowingAndWidening(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	opposite := map[api.Effect]api.Effect{api.Narrows: api.Widens, api.Widens: api.Narrows, api.Narrows | api.Widens: api.Narrows | api.Widens}
	seen := map[api.Effect]int{}
	for range 250 {
		types := randomTypes(r)
		before, i := spell(types, nil), r.IntN(namedTypes)
		types[i] = edited(r, types[i], 0)
		after := spell(types, nil)
		there, back := load(t, "a.yaml", before, after), load(t, "a.yaml", after, before)
		if seen[effect(there)]++; effect(back) != opposite[effect(there)] {
			t.Fatalf("%s\n%s\nthere %s: %s\nback %s: %s", before, after, effect(there), brief(there), effect(back), brief(back))
		}
	}
	if len(seen) != 4 {
		t.Errorf("the edits had only the effects %v", seen)
	}
}
