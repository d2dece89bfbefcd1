package export

import (
	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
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
	Type         string   `json:"type"`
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
		out.Types[i] = apiType{ID: t.ID, Package: t.Package, Name: t.Name, URL: route.Type(t), Since: nameOf(t.Since()),
			Deprecated: t.Deprecated, Served: t.Served(), Fields: appendFields(make([]apiField, 0, len(t.Fields)), g, t.Fields)}
		if t.Schema != nil {
			out.Types[i].Enum = values(t.Schema.Enum)
		}
	}
	return out
}

// appendFields adds a tree of fields, each before those inside it.
func appendFields(out []apiField, g *graph.Graph, fields []*api.Field) []apiField {
	for _, f := range fields {
		entry := apiField{Path: f.Path, Type: typeOf(f), Required: f.Required, Enum: values(f.Enum()), Since: nameOf(f.Since()), Deprecated: f.Deprecated}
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
		out = appendFields(append(out, entry), g, f.Fields)
	}
	return out
}

func nameOf(a *api.API) *string {
	if a == nil {
		return nil
	}
	return OrNull(a.Version.String())
}

func values(enum []api.EnumValue) (list []string) {
	for _, e := range enum {
		list = append(list, e.Value)
	}
	return list
}

// typeOf spells a field's type. A Go symbol has its sort instead: "func", "method".
func typeOf(f *api.Field) string {
	if f.Detail != nil && f.Detail.Symbol != "" {
		return f.Detail.Symbol
	}
	return f.Schema.String()
}
