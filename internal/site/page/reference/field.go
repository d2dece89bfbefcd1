package reference

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"sync"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
	"almanac/internal/site/theme"
)

// Field is the data of api-field.html: a field, an RPC method or a Go symbol.
type Field struct {
	Anchor      string        // its id; empty for a field of a request or response
	URL         string        // "#" and the anchor
	Parent      string        // the path above it, with its dot
	Name        string        // its own name
	Type        template.HTML // its type, with links
	Required    bool          // a request must have it
	Deprecated  string        // "Deprecated", with the version if known
	Since       string        // "since v1.30", or "added after v1.12, by v1.28"
	Age         string        // orders the versions of Since: how many loaded ones are newer
	WithType    bool          // it came with its type
	New         bool          // it came with this very version
	Signature   template.HTML // of a Go symbol or an RPC method
	Description template.HTML // rendered Markdown
	Limits      template.HTML // of api-limits.html
	Origin      template.HTML // of api-origin.html
	History     template.HTML // of api-story.html
	Nested      template.HTML // of api-nested.html
	More        template.HTML // Limits, Origin, History and Nested together
}

// Nested is the data of api-nested.html: the fields below a field.
type Nested struct {
	Label  string        // "24 fields of Container"
	URL    string        // the page that has them, for a named type
	Fields template.HTML // or the fields themselves, for an inline object
	Open   bool          // they start unfolded
}

// fieldRows renders fields, RPC methods and Go symbols.
type fieldRows struct {
	*shared
	stories    *stories
	goPackages func() map[string][]*api.Type // of the newest version, by the name that code uses
	signatures par.Memo[string, template.HTML]
}

func newFieldRows(s *shared, stories *stories) *fieldRows {
	return &fieldRows{shared: s, stories: stories, goPackages: sync.OnceValue(func() map[string][]*api.Type { return byImportName(s.history.Versions[0]) })}
}

// slot stands for the fields of an inline object while the field around them is
// rendered, so that each is written once and not again for every level above it.
const slot = "<li data-fields>"

func (r *fieldRows) list(fields []*api.Field, a *api.API, depth int) template.HTML {
	buf := theme.Buffer()
	defer theme.Release(buf)
	r.write(buf, fields, a, depth)
	return template.HTML(buf.String())
}

func (r *fieldRows) write(buf *bytes.Buffer, fields []*api.Field, a *api.API, depth int) {
	for _, f := range fields {
		data := r.field(f, a)
		data.Nested = r.fold(f, a, depth, slot)
		for rest, more := string(r.row(&data)), true; more; {
			var before string
			before, rest, more = strings.Cut(rest, slot)
			if buf.WriteString(before); more {
				r.write(buf, f.Fields, a, depth+1)
			}
		}
	}
}

func (r *fieldRows) row(data *Field) template.HTML {
	data.More = data.Limits + data.Origin + data.History + data.Nested
	return r.HTML("api-field.html", data)
}

// maxPath is the longest path that a field's row spells in full. Past it only the id does.
const maxPath = 300

func (r *fieldRows) field(f *api.Field, a *api.API) Field {
	data := Field{Name: f.Name, Required: f.Required}
	var markers []string
	var extra []Limit
	var links []api.DocLink
	if d := f.Detail; d != nil {
		markers, extra, links, data.Signature = d.Markers, r.detailLimits(f), d.Links, r.signature(f)
	}
	data.Description = r.describe(f.Description, links, a)
	if data.Signature == "" {
		data.Type = r.schemaHTML(&f.Schema, a)
	}
	if f.Deprecated {
		data.Deprecated = "Deprecated"
	}
	if f.History == nil {
		data.Limits = r.limits(&f.Schema, a, markers)
		return data
	}
	data.Anchor, data.Parent = route.Anchor(f.Path), f.Path[:max(0, strings.LastIndex(f.Path, f.Name))]
	if len(data.Parent) <= maxPath {
		data.URL = route.Fragment(data.Anchor)
	} else {
		data.Parent = "…" + data.Parent[strings.LastIndexByte(data.Parent[:len(data.Parent)-1], '.')+1:]
	}
	if in := f.DeprecatedSince(); in != nil && deprecatedEarlier(f) {
		data.Deprecated += " by " + in.Version.String()
	} else if in != nil {
		data.Deprecated += " " + in.When()
	}
	if in := f.Since(); in != nil {
		data.Since, data.New = "since "+in.Version.String(), in == a && !in.Gap
		data.Age, data.WithType = strconv.Itoa(r.versions[in].index), in == f.Owner.Since()
		if in.Gap {
			data.Since = "added " + in.When()
		}
	}
	known := cmp.Or(r.Graph.FieldLinks[f.History], &noLinks)
	for _, gate := range f.Gates {
		if !slices.ContainsFunc(known.Gates, func(t *graph.Thing) bool { return t.Key == strings.ToLower(gate) }) {
			extra = append(extra, Limit{Name: "feature gate", Code: gate})
		}
	}
	data.Limits = r.limits(&f.Schema, a, markers, extra...)
	data.Origin, data.History = r.stories.origin(known, a), r.stories.fieldHistory(f, known)
	return data
}

var noLinks graph.APILinks

func deprecatedEarlier(f *api.Field) bool {
	return f != nil && f.Detail != nil && f.Detail.DeprecatedEarlier
}

func (r *fieldRows) detailLimits(f *api.Field) (limits []Limit) {
	d := f.Detail
	if d.Number != 0 {
		limits = append(limits, Limit{Name: "field number", Code: strconv.Itoa(d.Number)})
	}
	if len(d.Platforms) > 0 {
		limits = append(limits, Limit{Name: "only on " + strings.Join(d.Platforms, ", ")})
	}
	if d.Proposal != 0 {
		limits = append(limits, Limit{Link: r.proposalLink(d.Proposal)})
	}
	if d.DeprecatedBy != 0 && f.Deprecated {
		limits = append(limits, Limit{Name: "deprecated by", Link: r.proposalLink(d.DeprecatedBy)})
	}
	return limits
}

// nested renders the fields below a request or a response.
func (r *fieldRows) nested(f *api.Field, a *api.API, depth int) template.HTML {
	return r.fold(f, a, depth, r.list(f.Fields, a, depth+1))
}

// fold puts the rows of a field's inline object into a fold, or links to the fields of its named type.
func (r *fieldRows) fold(f *api.Field, a *api.API, depth int, rows template.HTML) template.HTML {
	if len(f.Fields) > 0 {
		data := Nested{Label: english.Count(len(f.Fields), "field", "fields"), Fields: rows, Open: startsOpen(f, depth)}
		if kubernetes.IsPodTemplate(f) {
			data.Label, data.Open = "Embedded pod template, "+english.Count(countFields(f.Fields), "field", "fields"), false
		}
		return r.HTML("api-nested.html", &data)
	}
	t := a.Holder(&f.Schema)
	if t == nil {
		return ""
	}
	parts := r.types[t]
	return parts.nested.get(func() template.HTML {
		return r.HTML("api-nested.html", &Nested{Label: english.Count(len(t.Fields), "field of ", "fields of ") + t.Name, URL: parts.url})
	})
}

// startsOpen shows the outline of a schema, and any part of it that is short.
func startsOpen(f *api.Field, depth int) bool {
	const short = 12
	return depth == 0 || countFields(f.Fields) <= short
}

func countFields(fields []*api.Field) int {
	n := len(fields)
	for _, f := range fields {
		n += countFields(f.Fields)
	}
	return n
}
