// Package searchbench measures a site's search: it draws known-item queries from
// the graph, and puts them to the search page in a browser.
package searchbench

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
)

// Query is a search for one known item.
type Query struct {
	Sort string // what kind of query it is
	Text string
	// Targets are the right first hits: the item, and any other that the text
	// describes just as well, such as a second note with the very same words.
	Targets []string
	Also    []string // further pages that show the item
}

// Draw returns so many queries of each sort that the site has items for. Items
// are drawn evenly from the graph; nothing here knows how the search ranks.
func Draw(g *graph.Graph, site route.Site, seed uint64, perSort int) []Query {
	d := &drawer{g: g, site: site, random: rand.New(rand.NewPCG(seed, seed)), perSort: perSort}
	d.readTexts()
	d.things()
	d.reference()
	d.words()
	return d.queries
}

// Topics returns pairs and triples of neighbouring words from random notes, as a
// reader types who is after a subject. Their hits are many and scattered, so
// they are the costly case for a cold search.
func Topics(g *graph.Graph, seed uint64, n int) []string {
	d := &drawer{g: g, random: rand.New(rand.NewPCG(seed, seed)), perSort: n}
	draw(d, "topic", g.Changes, func(c *graph.Change) Query {
		words := slices.DeleteFunc(strings.Fields(spell(markdown.Plain(c.Final.Text))), func(w string) bool { return len(w) < 3 })
		length := 2 + d.random.IntN(2)
		if len(words) < length {
			return Query{}
		}
		start := d.random.IntN(len(words) - length + 1)
		return Query{Text: strings.Join(words[start:start+length], " ")}
	})
	var topics []string
	for _, q := range d.queries {
		topics = append(topics, q.Text)
	}
	return topics
}

type drawer struct {
	g       *graph.Graph
	site    route.Site
	random  *rand.Rand
	perSort int
	queries []Query

	kinds               []*api.Type
	fields              []*api.Field
	notes, descriptions []text
}

// A text is a note or a description.
type text struct {
	words         []string
	spelled       string // in lower case, with one space around each run of letters and digits
	targets, also []string
}

// draw adds queries for random items. It passes over an item for which query returns no text.
func draw[T any](d *drawer, sort string, items []T, query func(T) Query) {
	left := d.perSort
	for _, i := range d.random.Perm(len(items)) {
		if left == 0 {
			return
		}
		if q := query(items[i]); q.Text != "" {
			q.Sort = sort
			d.queries = append(d.queries, q)
			left--
		}
	}
}

func (d *drawer) things() {
	by := func(text func(*graph.Thing) string) func(*graph.Thing) Query {
		return func(t *graph.Thing) Query { return Query{Text: text(t), Targets: []string{d.site.Thing(t)}} }
	}
	name := func(t *graph.Thing) string { return t.Name }
	things := d.g.Things
	draw(d, "PR", things[graph.PR], func(t *graph.Thing) Query {
		q := by(func(*graph.Thing) string { return pick(d, []string{t.Key, t.Name, d.g.Repo + "/pull/" + t.Key}) })(t)
		for _, n := range t.Notes {
			q.Also = append(q.Also, route.Note(n))
		}
		return q
	})
	draw(d, "release", d.g.Releases, func(r *graph.Release) Query {
		return Query{Text: r.Version.String(), Targets: []string{route.Release(r)}}
	})
	for _, t := range []graph.ThingType{graph.Flag, graph.Metric, graph.Gate, graph.KEP, graph.CVE, graph.Author, graph.Dependency} {
		draw(d, string(t), things[t], by(name))
	}
	draw(d, "sig", things[graph.SIG], by(func(t *graph.Thing) string { return strings.ToLower(t.Name) }))
	draw(d, "name with a typo", things[graph.Gate], by(func(t *graph.Thing) string { return d.typo(t.Name) }))
	draw(d, "start of a name", things[graph.Gate], func(t *graph.Thing) Query {
		q := Query{Text: t.Name[:len(t.Name)*3/4]}
		for _, other := range things[graph.Gate] {
			if strings.HasPrefix(other.Name, q.Text) {
				q.Targets = append(q.Targets, d.site.Thing(other))
			}
		}
		return q
	})
}

func (d *drawer) reference() {
	kindsNamed := func(text, name string) Query {
		q := Query{Text: text}
		for _, t := range d.kinds {
			if t.Name == name {
				q.Targets = append(q.Targets, route.Type(t))
			}
		}
		return q
	}
	fieldsLike := func(text string, f *api.Field, anyOwner bool) Query {
		q := Query{Text: text}
		for _, other := range d.fields {
			if anyOwner && other.Name == f.Name || other.Path == f.Path && other.Owner.Name == f.Owner.Name {
				q.Targets = append(q.Targets, route.Field(other))
			}
		}
		return q
	}
	draw(d, "kind", d.kinds, func(t *api.Type) Query { return kindsNamed(t.Name, t.Name) })
	draw(d, "kind with a typo", d.kinds, func(t *api.Type) Query { return kindsNamed(d.typo(strings.ToLower(t.Name)), t.Name) })
	draw(d, "field", d.fields, func(f *api.Field) Query { return fieldsLike(f.Name, f, true) })
	draw(d, "type and field", d.fields, func(f *api.Field) Query { return fieldsLike(f.Owner.Name+"."+f.Path, f, false) })
	draw(d, "path from a kind", d.kinds, func(t *api.Type) Query {
		path, last := strings.ToLower(t.Name), (*api.Field)(nil)
		for fields, depth := t.Fields, 2+d.random.IntN(5); depth > 0 && len(fields) > 0; depth-- {
			if deeper := slices.DeleteFunc(slices.Clone(fields), func(f *api.Field) bool { return len(f.Children()) == 0 }); depth > 1 && len(deeper) > 0 {
				fields = deeper
			}
			last = pick(d, fields)
			path, fields = path+"."+last.Name, last.Children()
		}
		if last == nil {
			return Query{}
		}
		return fieldsLike(path, last, false)
	})
}

func (d *drawer) words() {
	all := slices.Concat(d.notes, d.descriptions)
	run := func(length int, quote string) func(text) Query {
		return func(t text) Query {
			if len(t.words) < length {
				return Query{}
			}
			start := d.random.IntN(len(t.words) - length + 1)
			words := strings.ReplaceAll(strings.Join(t.words[start:start+length], " "), `"`, "")
			return having(all, quote+words+quote, spell(words))
		}
	}
	draw(d, "six words of a note", d.notes, run(6, ""))
	draw(d, "phrase of a note", d.notes, run(4, `"`))
	draw(d, "six words of a description", d.descriptions, run(6, ""))
	draw(d, "keywords of a note", d.notes, func(t text) Query {
		words := slices.DeleteFunc(strings.Fields(t.spelled), func(w string) bool { return len(w) < 5 })
		slices.Sort(words)
		if words = slices.Compact(words); len(words) < 4 {
			return Query{}
		}
		d.random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		return having(all, strings.Join(words[:4], " "), t.spelled)
	})
}

// having returns a query whose targets are the texts that hold a run of words.
func having(texts []text, query, spelled string) Query {
	q := Query{Text: query}
	for _, t := range texts {
		if strings.Contains(t.spelled, spelled) {
			q.Targets, q.Also = append(q.Targets, t.targets...), append(q.Also, t.also...)
		}
	}
	return q
}

func (d *drawer) readTexts() {
	newText := func(source string, targets ...string) text {
		plain := markdown.Plain(source)
		return text{words: strings.Fields(plain), spelled: spell(plain), targets: targets}
	}
	for _, c := range d.g.Changes {
		t := newText(c.Final.Text)
		for _, n := range c.Notes {
			t.targets = append(t.targets, route.Note(n))
			for _, thing := range n.Things {
				if thing.Type == graph.PR {
					t.also = append(t.also, d.site.Thing(thing))
				}
			}
		}
		d.notes = append(d.notes, t)
	}
	latest := d.g.API.Latest()
	if latest == nil {
		return
	}
	for _, t := range latest.Types {
		if t.Kind != nil {
			d.kinds = append(d.kinds, t)
		}
		d.descriptions = append(d.descriptions, newText(t.Description, route.Type(t)))
		for f := range t.AllFields() {
			d.fields = append(d.fields, f)
			d.descriptions = append(d.descriptions, newText(f.Description, route.Field(f)))
		}
	}
}

func spell(plain string) string {
	words := strings.FieldsFunc(strings.ToLower(plain), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}

// typo drops, adds, changes or swaps one letter, anywhere in a name.
func (d *drawer) typo(name string) string {
	if len(name) < 5 {
		return ""
	}
	i, letter := d.random.IntN(len(name)-1), string(rune('a'+d.random.IntN(26)))
	return name[:i] + pick(d, []string{name[i+1:], letter + name[i:], letter + name[i+1:], name[i+1:i+2] + name[i:i+1] + name[i+2:]})
}

func pick[T any](d *drawer, items []T) T { return items[d.random.IntN(len(items))] }
