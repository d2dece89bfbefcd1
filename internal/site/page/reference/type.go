package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// TypePage is the data of api-type.html.
type TypePage struct {
	Top      template.HTML // of api-top.html
	About    template.HTML // of api-about.html
	Heading  string        // "Fields", "Methods" or "Symbols"
	Fields   template.HTML // of api-field.html, or of api-symbols.html
	Symbols  bool
	NoSchema bool // a kind whose definition has none
	Sections []Section
	Contents template.HTML // of api-contents.html, one for each section
}

// Top is the data of api-top.html, which starts every page of a version.
type Top struct {
	Head   template.HTML // of head.html
	Picker Picker
}

// About is the data of api-about.html: what a type says of itself.
type About struct {
	Warning     string // a kind's own words on its deprecation
	Instead     page.Link
	Description template.HTML
	Limits      template.HTML // of api-limits.html
	Facts       template.HTML // of api-fact.html
}

// Fact is the data of api-fact.html.
type Fact struct {
	Name  string
	Code  string        // a value that is an identifier
	Value template.HTML // or any other
}

// Contents is the data of api-contents.html: a link to a section.
type Contents struct{ URL, Title, Count string }

// Section is the data of api-section.html.
type Section struct {
	ID, Title string
	Count     string
	Body      template.HTML
}

func (b *builder) top(head page.Head, picker Picker) template.HTML {
	return b.HTML("api-top.html", &Top{Head: b.HTML("head.html", &head), Picker: picker})
}

func (b *builder) typePage(t *api.Type) (page.Meta, any) {
	head := page.Head{Title: title(t), Code: true, Badges: typeBadges(t)}
	if t.Form == api.GoPackage {
		head.Crumbs = b.crumbs(t.API)
	} else {
		head.Crumbs = b.crumbs(t.API, page.Link{Text: t.Package, URL: b.versions[t.API].link.URL + "#" + route.PackageAnchor(t.Package)})
	}
	data := &TypePage{Top: b.top(head, b.typePicker(t)), About: b.about(t), Heading: "Fields", NoSchema: t.Kind != nil && t.Schema == nil && len(t.Fields) == 0}
	switch t.Form {
	case api.GoPackage:
		data.Heading, data.Symbols, data.Fields = "Symbols", true, b.symbols(t)
	case api.Service:
		data.Heading = "Methods"
		fallthrough
	default:
		data.Fields = b.fields(t.Fields, t.API, 0)
	}
	sections := slices.DeleteFunc([]Section{
		b.skeletonSection(t), b.columnsSection(t), b.usesSection(t), b.operationsSection(t), b.historySection(t), b.notesSection(t),
	}, func(s Section) bool { return s.Body == "" })
	data.Sections = sections
	data.Contents = page.Each(b.Renderer, "api-contents.html", sections, func(s Section) Contents { return Contents{"#" + s.ID, s.Title, s.Count} })

	name := title(t) + " (" + t.Package + ")"
	if t.Form == api.GoPackage || t.Package == "schemas" {
		name = title(t)
	}
	version := t.API.Version.String()
	description := cmp.Or(b.summary(t.Description), name+" in version "+version+" of the API, with its history.")
	return page.Meta{Title: name + " · API " + version, Description: description, Section: route.APIIndex, Script: script}, data
}

func typeBadges(t *api.Type) (badges []page.Badge) {
	add := func(has bool, text, tone string) {
		if has {
			badges = append(badges, page.Badge{Text: text, Tone: tone})
		}
	}
	add(t.Kind != nil, "Kind", "blue")
	add(t.Form == api.Service, "Service", "blue")
	add(t.Form == api.GoPackage, "Package", "blue")
	add(t.Kind != nil && t.Maturity() == api.Stable, "Stable", "green")
	add(t.Maturity() == api.Beta, "Beta", "purple")
	add(t.Maturity() == api.Alpha, "Alpha", "amber")
	add(t.Served() && t.Format == "crd", "Served", "")
	add(t.Kind != nil && !t.Kind.Served, "Not served", "red")
	add(t.Kind != nil && t.Kind.Storage, "Storage", "")
	add(t.Deprecated, "Deprecated", "red")
	return badges
}

func (b *builder) about(t *api.Type) template.HTML {
	data := About{Description: b.describe(t.Description, t.Links, t.API)}
	var facts []Fact
	code := func(name, value string) {
		if value != "" {
			facts = append(facts, Fact{Name: name, Code: value})
		}
	}
	html := func(name string, value template.HTML) {
		if value != "" {
			facts = append(facts, Fact{Name: name, Value: value})
		}
	}
	if k := t.Kind; k != nil {
		code("API version", t.APIVersion())
		html("Scope", template.HTML(escape(k.Scope)))
		code("Resource", k.Plural)
		code("Short names", strings.Join(k.ShortNames, ", "))
		data.Warning, data.Instead = b.warning(t)
	}
	if t.Schema != nil {
		if t.Form == api.Value {
			html("Type", "<code>"+b.schemaHTML(t.Schema, t.API)+"</code>")
		}
		data.Limits = b.limits(t.Schema, t.Schema.Enum, t.Markers)
	} else {
		data.Limits = b.limits(&api.Schema{}, nil, t.Markers)
	}
	if a := t.Since(); a != nil {
		html("Added", b.HTML("link.html", page.Link{Text: strings.TrimPrefix(a.When(), "in "), URL: b.versions[a].changes}))
	}
	html("All versions", b.siblings(t))
	if links := b.Graph.TypeLinks[t.History]; links != nil {
		html("Gated by", b.gates(links.Gates, t.API))
		html("KEPs", b.thingLinks(links.KEPs))
	}
	if t.SourceURL != "" {
		html("Source", b.HTML("link.html", page.Link{Text: t.SourceURL[strings.LastIndexByte(t.SourceURL, '/')+1:], URL: t.SourceURL}))
	}
	code("Former names", strings.Join(t.Aliases, ", "))
	data.Facts = page.Each(b.Renderer, "api-fact.html", facts, same)
	return b.HTML("api-about.html", &data)
}

// warning says that a kind is on its way out, and what to use.
func (b *builder) warning(t *api.Type) (text string, instead page.Link) {
	if !t.Deprecated && t.Kind.Served {
		return "", instead
	}
	text = cmp.Or(t.Kind.DeprecationWarning, qualified(t)+" is deprecated.")
	if !t.Kind.Served {
		text = qualified(t) + " is defined, but not served. " + t.Kind.DeprecationWarning
	}
	if use := b.history.Replacement(t, t.API); use != nil && !use.Deprecated {
		instead = page.Link{Text: "Use " + qualified(use), URL: b.types[use].url}
	}
	return text, instead
}

func (b *builder) thingLinks(things []*graph.Thing) template.HTML {
	return page.Each(b.Renderer, "link.html", things, b.ThingLink)
}

// Sibling is the data of api-sibling.html: a type in one version of its group.
type Sibling struct {
	Link    page.Link
	Remark  string // "default", "until v1.31"
	Current bool
}

func (b *builder) siblings(t *api.Type) template.HTML {
	siblings := b.history.Siblings(t)
	for _, th := range b.history.Named(t.Name) {
		// The kind may have moved here from another group.
		if old := th.Newest(); t.Kind != nil && old.Kind != nil && old.Group != t.Group && th.In(b.latest) == nil {
			if use := b.history.Replacement(old, b.latest); use != nil && use.Group == t.Group {
				siblings = append(siblings, cmp.Or(th.In(t.API), old))
			}
		}
	}
	if len(siblings) < 2 {
		return ""
	}
	return page.Each(b.Renderer, "api-sibling.html", siblings, func(s *api.Type) Sibling {
		data := Sibling{Link: page.Link{Text: s.GroupVer, URL: b.types[s].url}, Current: s == t}
		if s.Group != t.Group {
			data.Link.Text = s.Package
		}
		switch {
		case b.versions[s.API].index > b.versions[t.API].index:
			data.Remark = "last in " + s.API.Version.String()
		case s.API != t.API:
			data.Remark = "in " + s.API.Version.String()
		case s.Kind != nil && !s.Kind.Served:
			data.Remark = "not served"
		case s.Kind != nil && s.Deprecated:
			data.Remark = "deprecated"
		case s.Kind != nil && s == siblings[0]:
			data.Remark = "default"
		}
		return data
	})
}

func (b *builder) columnsSection(t *api.Type) Section {
	if t.Kind == nil || len(t.Kind.Columns) == 0 {
		return Section{}
	}
	return Section{ID: "api--columns", Title: "Printer columns", Body: b.HTML("api-columns.html", t.Kind.Columns)}
}
