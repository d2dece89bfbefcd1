package search

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// maxPathEnd is the most steps of a path, short of all, that name a field.
const maxPathEnd = 4

// reference makes the records of the API.
type reference struct {
	g        *graph.Graph
	families []*family
	releases map[*api.API]*graph.Release
	texts    map[string]string // descriptions repeat
}

func apiVersions(g *graph.Graph) []*api.API {
	if g.API == nil {
		return nil
	}
	return g.API.Versions
}

// stableFirst returns the API versions, newest first, with the pre-releases at the end.
func stableFirst(g *graph.Graph) []*api.API {
	versions := slices.Clone(apiVersions(g))
	slices.SortStableFunc(versions, func(a, b *api.API) int { return preRelease(a.Version) - preRelease(b.Version) })
	return versions
}

func newReference(g *graph.Graph) *reference {
	ref := &reference{g: g, releases: map[*api.API]*graph.Release{}, texts: map[string]string{}}
	if len(apiVersions(g)) > 0 {
		ref.families = findFamilies(g.API)
	}
	for _, release := range g.Releases {
		if release.API != nil && (ref.releases[release.API] == nil || version.Compare(release.Version, release.API.Version) == 0) {
			ref.releases[release.API] = release
		}
	}
	return ref
}

// classes keeps the order of the families in each class, which paths relies on.
func (ref *reference) classes() []class {
	var types, packages []*family
	var fields, symbols []*api.Field
	for _, f := range ref.families {
		if f.best().Form == api.GoPackage {
			packages, symbols = append(packages, f), append(symbols, f.fields...)
		} else {
			types, fields = append(types, f), append(fields, f.fields...)
		}
	}
	operations := apiClass("operation", "Operation")
	operations.Interest = 70
	return []class{
		classOf(apiClass("type", "API type"), types, ref.typeRecord),
		classOf(apiClass("field", "API field"), fields, ref.fieldRecord),
		ref.packageClass(packages),
		classOf(apiClass("symbol", "Symbol"), symbols, ref.fieldRecord),
		classOf(operations, ref.operations(), ref.operationRecord),
	}
}

func apiClass(id, label string) classInfo {
	return classInfo{ID: id, Label: label, Tone: "purple", Code: true}
}

func (ref *reference) plain(description string) string {
	text, ok := ref.texts[description]
	if !ok {
		text = markdown.Plain(description)
		ref.texts[description] = text
	}
	return text
}

func (ref *reference) typeRecord(r *record, f *family) {
	t := f.best()
	r.title, r.head, r.url, r.text = t.Name, t.Name, route.Type(t), ref.plain(t.Description)
	rank := maxWeight - 1
	if t.Kind != nil || t.Form == api.GoPackage {
		rank, r.weight = maxWeight, prominent
	}
	if !isCurrent(t, ref.g.API) {
		rank, r.weight = rank-2, minor
	}
	if t.Form == api.GoPackage {
		r.title, r.head = t.Package, t.Package
		r.call(rank, t.Package)
		r.call(rank-1-min(strings.Count(t.Package, "/"), 1), t.Name)
	} else {
		r.call(rank, t.Name)
		for _, member := range f.members {
			r.extra = xslices.AppendNew(r.extra, member.Package)
			r.call(rank, member.Key(), xstrings.When(member.Group != "", member.Name+" "+member.Package))
		}
		r.call(rank, xstrings.When(t.ID != t.Key(), t.ID))
	}
	if t.Kind != nil {
		r.call(rank-3, t.Kind.Plural, xstrings.When(t.Kind.Plural != "", t.Kind.Plural+"."+t.Group))
		key := nameKey(t.Name)
		for _, short := range append(slices.Clip(t.Kind.ShortNames), kubernetes.ShortName(t.Group, t.Name)) {
			if short = nameKey(short); short != "" && short != key {
				r.call(rank-3, short)
				r.aliases = append(r.aliases, alias{short, key, declared})
			}
		}
		if initials := initialsOf(t.Name); initials != "" {
			r.aliases = append(r.aliases, alias{initials, key, guessed})
		}
	}
	if t.Schema != nil {
		r.addValues(t.Schema.Enum)
	}
	history := ref.history(r, t, t.History.Changes, ref.g.TypeLinks[t.History])
	r.detail = details(xstrings.When(t.Kind != nil, "Kind"), xstrings.When(t.Form != api.GoPackage, t.Package), history, xstrings.When(t.Deprecated, "deprecated"))
}

func (r *record) addValues(enum []api.EnumValue) {
	for _, value := range enum {
		r.extra = append(r.extra, value.Value, value.Description)
	}
}

func (ref *reference) fieldRecord(r *record, f *api.Field) {
	t := f.Owner
	r.title, r.head, r.url, r.text = t.Name+"."+f.Path, f.Name, route.Field(f), ref.plain(f.Description)
	r.extra = append(r.extra, strings.TrimSuffix(r.title, f.Name))
	const mostRepeated = 32 // the values of a longer named enum find its own page
	if enum := f.Enum(); len(enum) <= mostRepeated || t.API.EnumType(&f.Schema) == nil {
		r.addValues(enum)
	}
	// Of the fields that share a name, one that notes speak of is first, and a deep one last.
	links, rank := ref.g.FieldLinks[f.History], 4
	if links != nil && (len(links.Notes) > 0 || links.Origin != nil) {
		rank++
	}
	if depth := strings.Count(f.Path, "."); depth > 3 {
		rank, r.weight = rank-2, minor
	} else if depth > 1 || t.Form == api.GoPackage && depth > 0 {
		rank--
	}
	qualified := maxWeight - 1
	if !isCurrent(t, ref.g.API) {
		rank, qualified, r.weight = rank-2, qualified-2, minor
	}
	r.call(qualified, r.title)
	r.call(rank, f.Name, xstrings.When(f.Path != f.Name, f.Path))
	// The end of a path leads to the field too: "timeouts.request" in an inline schema, or a method's own name.
	for end, steps := len(f.Path), 0; end > 0 && steps < maxPathEnd; steps++ {
		if end = strings.LastIndexByte(f.Path[:end], '.'); end > 0 {
			r.call(rank, f.Path[end+1:])
		}
	}
	shape := f.Schema.String()
	if t.Form == api.GoPackage && f.Detail != nil {
		shape = f.Detail.Symbol
		r.call(qualified, xstrings.When(t.Package != t.Name, t.Package+"."+f.Path))
		r.text = cmp.Or(r.text, f.Detail.Signature)
	}
	r.detail = details(shape, t.Package, ref.history(r, t, f.History.Changes, links), xstrings.When(f.Deprecated, "deprecated"))
}

// history says which versions have a type or field. It files the record under the
// releases that added and removed it, and under the SIG that it came from.
func (ref *reference) history(r *record, in *api.Type, changes []api.Change, links *graph.APILinks) string {
	if links != nil && links.Origin != nil && links.Origin.SIG != nil {
		r.sigs = append(r.sigs, links.Origin.SIG.Key)
	}
	since := ""
	for _, c := range changes {
		if c.What != api.Added && c.What != api.Removed || c.In.Gap {
			continue
		}
		if release := ref.releases[c.In]; release != nil {
			r.releases = xslices.AppendNew(r.releases, release)
		}
		if c.What == api.Added {
			since = "since " + c.In.Version.String()
		}
	}
	if !isCurrent(in, ref.g.API) {
		return "last in " + in.API.Version.String()
	}
	return cmp.Or(since, xstrings.When(in.API.Version.IsNumbered(), in.API.Version.String()))
}

// An operation is on its kind's page or, with no owner, among those of its API version.
type operation struct {
	*api.Operation
	owner *api.Type
	in    *api.API
}

// operations returns those of each kind's best version, and the newest of the rest.
func (ref *reference) operations() []operation {
	var all []operation
	for _, f := range ref.families {
		for _, op := range f.best().Operations {
			all = append(all, operation{op, f.best(), f.best().API})
		}
	}
	seen := map[[2]string]bool{}
	for _, a := range stableFirst(ref.g) {
		for _, op := range a.Operations {
			if key := [2]string{op.Method, op.Path}; !seen[key] {
				seen[key] = true
				all = append(all, operation{op, nil, a})
			}
		}
	}
	return all
}

func (ref *reference) operationRecord(r *record, op operation) {
	r.title, r.url, r.detail = strings.ToUpper(op.Method)+" "+op.Path, operationURL(op), details(op.ID, op.in.Version.String())
	r.text = strings.TrimSpace(op.Summary + " " + xstrings.When(op.Description != op.Summary, ref.plain(op.Description)))
	r.call(maxWeight-2, op.ID, r.title)
	if op.owner != nil {
		r.weight = minor // every kind has the same dozen, and its own page leads to them
	} else {
		r.head = r.title + " " + op.ID
	}
}

func operationURL(op operation) string {
	if op.owner != nil {
		return route.Type(op.owner) + "#" + route.OperationAnchor(op.Operation)
	}
	return route.Operation(op.in, op.Operation)
}
