package export

import (
	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
)

type apiVersion struct {
	Version string `json:"version"`
	// The loaded version before this one, and whether any between the two are not loaded.
	Previous *string   `json:"previous"`
	Gap      bool      `json:"gap"`
	Types    []apiType `json:"types"`
}

type apiType struct {
	ID         string     `json:"id"`
	Package    string     `json:"package"`
	Name       string     `json:"name"`
	URL        string     `json:"url"`
	Since      *string    `json:"since"`
	After      *string    `json:"after"`
	Deprecated bool       `json:"deprecated"`
	RemovedIn  *string    `json:"scheduled_removal"`
	Served     bool       `json:"served"`
	Enum       []string   `json:"enum"`
	Fields     []apiField `json:"fields"`
}

type apiField struct {
	Path         string   `json:"path"`
	Type         string   `json:"type"`
	Required     bool     `json:"required"`
	Enum         []string `json:"enum"`
	EnumOf       string   `json:"enum_of,omitempty"`
	Since        *string  `json:"since"`
	After        *string  `json:"after"`
	Deprecated   bool     `json:"deprecated"`
	Gates        []string `json:"gates"`
	Mentioned    []string `json:"mentioned_gates"`
	KEPs         []int    `json:"keps"`
	IntroducedBy *origin  `json:"introduced_by"`
}

type origin struct {
	PR       int            `json:"pr"`
	Evidence graph.Evidence `json:"evidence"`
}

func newAPI(g *graph.Graph, a *api.API) *apiVersion {
	out := &apiVersion{Version: a.Version.String(), Previous: nameOf(a.Previous), Gap: a.Gap, Types: make([]apiType, len(a.Types))}
	long := longEnums(a)
	for i, t := range a.Types {
		out.Types[i] = apiType{ID: t.ID, Package: t.Package, Name: t.Name, URL: route.Type(t), Since: nameOf(t.Since()), After: after(t.Since()),
			Deprecated: t.Deprecated, Served: t.Served(), Fields: appendFields(make([]apiField, 0, len(t.Fields)), g, long, t.Fields)}
		if plan := t.History.Schedule(); plan != nil && !plan.RemovedIn.IsZero() {
			out.Types[i].RemovedIn = OrNull(plan.RemovedIn.String())
		}
		if t.Schema != nil {
			out.Types[i].Enum = values(t.Schema.Enum)
		}
	}
	return out
}

// appendFields adds a tree of fields, each before those inside it.
func appendFields(out []apiField, g *graph.Graph, long map[*api.Type]bool, fields []*api.Field) []apiField {
	for _, f := range fields {
		entry := apiField{Path: f.Path, Type: typeOf(f), Required: f.Required, Since: nameOf(f.Since()), After: after(f.Since()), Deprecated: f.Deprecated}
		if named := f.Owner.API.EnumType(&f.Schema); long[named] {
			entry.EnumOf = route.Type(named)
		} else {
			entry.Enum = values(f.Enum())
		}
		if links := g.FieldLinks[f.History]; links != nil {
			for _, gate := range links.Gates {
				entry.Gates = append(entry.Gates, gate.Name)
			}
			for _, gate := range links.Mentioned {
				entry.Mentioned = append(entry.Mentioned, gate.Name)
			}
			for _, kep := range links.KEPs {
				entry.KEPs = append(entry.KEPs, kep.Number)
			}
			if links.Origin != nil {
				entry.IntroducedBy = &origin{links.Origin.PR, links.Origin.Evidence}
			}
		}
		out = appendFields(append(out, entry), g, long, f.Fields)
	}
	return out
}

// longEnums returns the named enums that are too long to repeat at all the fields that have them.
func longEnums(a *api.API) map[*api.Type]bool {
	const short, mostRepeated = 32, 10_000 // values
	repeated, long := map[*api.Type]int{}, map[*api.Type]bool{}
	for _, t := range a.Types {
		for f := range t.AllFields() {
			if named, n := a.EnumType(&f.Schema), len(f.Enum()); named != nil && n > short {
				repeated[named] += n
				long[named] = repeated[named] > mostRepeated
			}
		}
	}
	return long
}

// after returns the last version known to be without what a version added, if those between are not loaded.
func after(a *api.API) *string {
	if a == nil || !a.Gap {
		return nil
	}
	return nameOf(a.Previous)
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
