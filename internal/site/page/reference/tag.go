package reference

import (
	"cmp"
	"html/template"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// TagPage is the data of api-tag.html.
type TagPage struct {
	Top        template.HTML // of api-top.html
	Operations template.HTML // of api-operations.html
	Contents   template.HTML // of api-contents.html, one for each operation
	Index      string        // the URL of the version's index, from which a script lists its tags and types
}

// tag is the operations under one heading.
type tag struct {
	api.Tag
	key        string
	operations []*api.Operation
}

// byTag groups the operations that belong to no kind: the tags that the source
// describes in its order, then the rest by name.
func byTag(a *api.API) []tag {
	var tags []tag
	index := map[string]int{}
	at := func(name string) *tag {
		key := route.Segment(name)
		if _, ok := index[key]; !ok {
			index[key], tags = len(tags), append(tags, tag{Tag: api.Tag{Name: name}, key: key})
		}
		return &tags[index[key]]
	}
	for _, described := range a.Tags {
		at(described.Name).Tag = described
	}
	described := len(tags)
	for _, op := range a.Operations {
		for _, name := range op.Headings() {
			if t := at(name); len(t.operations) == 0 || t.operations[len(t.operations)-1] != op {
				t.operations = append(t.operations, op)
			}
		}
	}
	slices.SortFunc(tags[described:], func(x, y tag) int { return cmp.Compare(x.key, y.key) })
	return slices.DeleteFunc(tags, func(t tag) bool { return len(t.operations) == 0 })
}

// tagPages makes a page for each tag's operations.
type tagPages struct {
	*shared
	operations *operationRows
}

func (p tagPages) pages(a *api.API) (pages []page.Page) {
	for _, t := range p.versions[a].tags {
		pages = append(pages, page.Page{URL: route.Operations(a, t.Name), Origin: "the tag " + t.Name, Template: "api-tag.html", Build: func() (page.Meta, any) {
			count := english.Count(len(t.operations), "operation", "operations")
			head := page.Head{Title: t.Name, Badges: []page.Badge{{Text: count}}, Text: p.Description(t.Description),
				Crumbs: p.crumbs(a, page.Link{Text: "Operations", URL: p.versions[a].link.URL + "#api--operations"})}
			picker := p.picker(a, func(other *api.API) string {
				if slices.ContainsFunc(p.versions[other].tags, func(u tag) bool { return u.key == t.key }) {
					return p.Href(route.Operations(other, t.Name))
				}
				return ""
			})
			meta := page.Meta{Title: t.Name + " operations · API " + a.Version.String(), Section: route.APIIndex, Script: script,
				Description: cmp.Or(p.summary(t.Description), count+" tagged "+t.Name+", with parameters and responses.")}
			contents := page.Each(p.Renderer, "api-contents.html", t.operations, func(op *api.Operation) Contents {
				return Contents{URL: route.Fragment(route.OperationAnchor(op)), Title: markdown.Shorten(cmp.Or(op.Summary, op.Path), 60), Count: op.Method}
			})
			return meta, &TagPage{Top: p.top(head, picker), Operations: p.operations.list(t.operations, a, nil), Contents: contents, Index: p.versions[a].link.URL}
		}})
	}
	return pages
}
