package export

import (
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
)

type apiVersion struct {
	Version string    `json:"version"`
	Types   []apiType `json:"types"`
}

type apiType struct {
	ID         string     `json:"id"`
	Package    string     `json:"package"`
	Name       string     `json:"name"`
	URL        string     `json:"url"`
	Since      *string    `json:"since"`
	Deprecated bool       `json:"deprecated"`
	Served     bool       `json:"served"`
	Enum       []string   `json:"enum"`
	Fields     []apiField `json:"fields"`
}

type apiField struct {
	Path         string   `json:"path"`
	Type         *string  `json:"type"`
	Required     bool     `json:"required"`
	Enum         []string `json:"enum"`
	Since        *string  `json:"since"`
	Deprecated   bool     `json:"deprecated"`
	Gates        []string `json:"gates"`
	KEPs         []int    `json:"keps"`
	IntroducedBy *origin  `json:"introduced_by"`
}

type origin struct {
	PR       int            `json:"pr"`
	Evidence graph.Evidence `json:"evidence"`
}

func newAPI(g *graph.Graph, a *api.API) *apiVersion {
	out := &apiVersion{Version: a.Version.String(), Types: make([]apiType, len(a.Types))}
	for i, t := range a.Types {
		entry := apiType{ID: t.ID, Package: t.Package, Name: t.Name, URL: route.Type(t), Since: nameOf(added(t.History.Changes, a)),
			Deprecated: t.Deprecated, Served: t.Kind != nil && t.Kind.Served, Enum: enumOf(a, t.Schema)}
		entry.Fields = appendFields(make([]apiField, 0, len(t.Fields)), g, t.Fields, added(t.History.Changes, a))
		out.Types[i] = entry
	}
	return out
}

// appendFields adds a tree of fields. None is older than its parent, which came in since.
func appendFields(out []apiField, g *graph.Graph, fields []*api.Field, since *api.API) []apiField {
	for _, f := range fields {
		own := added(f.History.Changes, f.Owner.API)
		if own == nil || since != nil && version.Compare(own.Version, since.Version) < 0 {
			own = since
		}
		entry := apiField{Path: f.Path, Type: OrNull(typeOf(f)), Required: f.Required, Enum: enumOf(f.Owner.API, &f.Schema),
			Since: nameOf(own), Deprecated: f.Deprecated}
		if links := g.FieldLinks[f.History]; links != nil {
			for _, gate := range links.Gates {
				entry.Gates = append(entry.Gates, gate.Name)
			}
			for _, kep := range links.KEPs {
				entry.KEPs = append(entry.KEPs, kep.Number)
			}
			if links.Origin != nil {
				entry.IntroducedBy = &origin{links.Origin.PR, links.Origin.Evidence}
			}
		}
		out = appendFields(append(out, entry), g, f.Fields, own)
	}
	return out
}

// added returns the last version up to a that added something, or nil.
func added(changes []api.Change, a *api.API) (in *api.API) {
	for _, c := range changes {
		if c.What == api.Added && version.Compare(c.In.Version, a.Version) <= 0 {
			in = c.In
		}
	}
	return in
}

func nameOf(a *api.API) *string {
	if a == nil {
		return nil
	}
	return OrNull(a.Version.String())
}

// enumOf returns the values that a schema allows: its own, its items' or its named type's.
func enumOf(a *api.API, s *api.Schema) (values []string) {
	for depth := 0; s != nil && len(s.Enum) == 0 && depth < 8; depth++ {
		if s.Elem != nil {
			s = s.Elem
		} else if t := a.Type(s.Ref); t != nil {
			s = t.Schema
		} else {
			return nil
		}
	}
	for i := 0; s != nil && i < len(s.Enum); i++ {
		values = append(values, s.Enum[i].Value)
	}
	return values
}

func typeOf(f *api.Field) string {
	if f.Schema.Type == "" && f.Detail != nil {
		return f.Detail.Symbol
	}
	return spell(&f.Schema)
}

func spell(s *api.Schema) string {
	switch {
	case s.Elem != nil && s.Type == "array":
		return "[]" + spell(s.Elem)
	case s.Elem != nil:
		return "map[string]" + spell(s.Elem)
	}
	return strings.TrimSpace(s.Type)
}
