package reference

import (
	"cmp"
	"html/template"
	"slices"
	"strings"
	"sync"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
)

// TypePage is the data of api-type.html.
type TypePage struct {
	Top           template.HTML // of api-top.html
	About         template.HTML // of api-about.html
	Heading       string        // "Fields", "Methods" or "Symbols"
	Fields        template.HTML // of api-field.html, or of api-symbols.html
	Main          template.HTML // of a kind, Fields without the standard ones, and spec first
	Standard      template.HTML // and those: apiVersion, kind and metadata
	StandardNames string        // their names, with commas
	Index         string        // the URL of the version's index, from which a script lists its kinds
	Symbols       bool          // Fields is of api-symbols.html
	NoSchema      bool          // a kind whose definition has none
	Sections      []Section     // those after the fields
	Contents      template.HTML // of api-contents.html, one for each section
}

// Contents is the data of api-contents.html: a link to a section.
type Contents struct {
	URL   string // "#" and its anchor
	Title string // its heading
	Count string // how many items it has, or an operation's method
}

// Section is the data of api-section.html.
type Section struct {
	ID    string        // its anchor, such as "api--history"
	Title string        // its heading
	Count string        // how many items it has, or empty
	Body  template.HTML // all below the heading
}

// typePages makes a page for each type in each version.
type typePages struct {
	*shared
	fields     *fieldRows
	operations *operationRows
	stories    *stories

	uses      map[*api.API]func() map[*api.Type]*users
	moved     map[*api.API]func() map[movedKey][]*api.Field
	events    par.Memo[*api.TypeHistory, []typeEvent]
	skeletons par.Memo[string, template.HTML]
}

func newTypePages(s *shared, fields *fieldRows, operations *operationRows, stories *stories) *typePages {
	p := &typePages{shared: s, fields: fields, operations: operations, stories: stories,
		uses: map[*api.API]func() map[*api.Type]*users{}, moved: map[*api.API]func() map[movedKey][]*api.Field{}}
	for _, a := range s.history.Versions {
		p.uses[a] = sync.OnceValue(func() map[*api.Type]*users {
			return findUses(a, s.versions[a].index-s.versions[s.latest].index < tracedVersions)
		})
		p.moved[a] = sync.OnceValue(func() map[movedKey][]*api.Field { return findMoved(a) })
	}
	return p
}

func (p *typePages) pages(a *api.API) []page.Page {
	pages := make([]page.Page, len(a.Types))
	for i, t := range a.Types {
		pages[i] = page.Page{URL: route.Type(t), Origin: origin(t), Template: "api-type.html", Build: func() (page.Meta, any) { return p.page(t) }}
	}
	return pages
}

func (p *typePages) page(t *api.Type) (page.Meta, any) {
	head := page.Head{Title: t.Title(), Code: true, Badges: typeBadges(t)}
	if t.Form == api.GoPackage {
		head.Crumbs = p.crumbs(t.API)
	} else {
		head.Crumbs = p.crumbs(t.API, page.Link{Text: t.Package, URL: p.versions[t.API].link.URL + "#" + route.PackageAnchor(t.Package)})
	}
	data := &TypePage{Top: p.top(head, p.typePicker(t)), About: p.about(t), Heading: "Fields", Index: p.versions[t.API].link.URL,
		NoSchema: t.Kind != nil && t.Schema == nil && len(t.Fields) == 0}
	switch {
	case t.Kind != nil:
		p.kindFields(t, data)
	case t.Form == api.GoPackage:
		data.Heading, data.Symbols, data.Fields = "Symbols", true, p.fields.symbols(t)
	case t.Form == api.Service:
		data.Heading = "Methods"
		fallthrough
	default:
		data.Fields = p.fields.list(t.Fields, t.API, 0)
	}
	sections := slices.DeleteFunc([]Section{
		p.skeletonSection(t), p.columnsSection(t), p.usesSection(t), p.operationsSection(t), p.historySection(t), p.notesSection(t),
	}, func(s Section) bool { return s.Body == "" })
	data.Sections = sections
	data.Contents = page.Each(p.Renderer, "api-contents.html", sections, func(s Section) Contents { return Contents{"#" + s.ID, s.Title, s.Count} })

	name := t.Title() + " (" + t.Package + ")"
	if t.Form == api.GoPackage || t.Package == "schemas" {
		name = t.Title()
	}
	version := t.API.Version.String()
	description := cmp.Or(p.summary(t.Description), name+" in version "+version+" of the API, with its history.")
	return page.Meta{Title: name + " · API " + version, Description: description, Section: route.APIIndex, Script: script}, data
}

// kindFields renders a kind's fields in the source's order, and again as a reader wants them.
func (p *typePages) kindFields(t *api.Type, data *TypePage) {
	rows := make([]template.HTML, len(t.Fields))
	for i := range rows {
		rows[i] = p.fields.list(t.Fields[i:i+1], t.API, 0)
	}
	data.Fields = join(rows, same)
	main, standard := kubernetes.Outline(t)
	if len(main) == 0 {
		return
	}
	row := func(i int) template.HTML { return rows[i] }
	data.Main, data.Standard = join(main, row), join(standard, row)
	var names []string
	for _, i := range standard {
		names = append(names, t.Fields[i].Name)
	}
	data.StandardNames = strings.Join(names, ", ")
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
	add(t.Served() && t.Format == api.CRD, "Served", "")
	add(t.Kind != nil && !t.Kind.Served, "Not served", "red")
	add(t.Kind != nil && t.Kind.Storage, "Storage", "")
	add(t.Deprecated, "Deprecated", "red")
	return badges
}

func (p *typePages) columnsSection(t *api.Type) Section {
	if t.Kind == nil || len(t.Kind.Columns) == 0 {
		return Section{}
	}
	return Section{ID: "api--columns", Title: "Printer columns", Body: p.HTML("api-columns.html", t.Kind.Columns)}
}

func (p *typePages) operationsSection(t *api.Type) Section {
	if len(t.Operations) == 0 {
		return Section{}
	}
	ops := currentFirst(t.Operations)
	return Section{ID: "api--operations", Title: "Operations", Count: english.Number(len(ops)), Body: p.operations.list(ops, t.API, t)}
}

// Skeleton is the data of api-skeleton.html.
type Skeleton struct {
	YAML template.HTML // with chroma's classes
}

func (p *typePages) skeletonSection(t *api.Type) Section {
	if t.Kind == nil {
		return Section{}
	}
	yaml := kubernetes.Skeleton(t)
	body := p.skeletons.Get(yaml, func() template.HTML {
		return p.HTML("api-skeleton.html", &Skeleton{template.HTML(markdown.Highlight(yaml, "yaml"))})
	})
	return Section{ID: "api--yaml", Title: "YAML skeleton", Body: body}
}
