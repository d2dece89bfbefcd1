package compat

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// Acceptance is a maintainer's word that a break is meant.
type Acceptance struct {
	Type   string          // a type's name, key or ID, or an operation: "POST /pets"
	Path   string          // within it; empty for the type or operation itself, and "*" for all of it
	What   api.What        // empty for any
	In     version.Version // the version that makes the break; zero for any
	Reason string
	Pos    diag.Pos
}

// Accept gives each break of a history the reason of the acceptance that names it, and warns
// of those that name none. With one version there is nothing to hold them against.
func Accept(h *api.History, list []Acceptance, problems *diag.List) {
	for _, entry := range list {
		inReach, matched := entry.In.IsZero() && len(h.Versions) > 1, false
		for _, a := range h.Versions {
			if a.Previous != nil && (entry.In.IsZero() || version.Compare(a.Previous.Version, entry.In) < 0 && version.Compare(entry.In, a.Version) <= 0) {
				inReach, matched = true, entry.Apply(a) || matched
			}
		}
		if inReach && !matched {
			entry.WarnUnmatched(problems)
		}
	}
}

// WarnUnmatched reports that the acceptance names no break.
func (e Acceptance) WarnUnmatched(problems *diag.List) {
	fix := `correct it or remove it; for a break that is already past, add its version under "in"`
	if !e.In.IsZero() {
		fix = "correct it or remove it"
	}
	problems.Warn(e.Pos, "no breaking change matches the accepted "+strings.TrimSpace(e.Type+" "+e.Path), fix)
}

// Apply accepts the breaks of one version that the acceptance names, and reports whether there are any.
func (e Acceptance) Apply(a *api.API) (matched bool) {
	fits := func(c *api.Change) bool {
		return c.In == a && c.Breaking && (e.Path == "*" || e.Path == c.Path) && (e.What == "" || e.What == c.What)
	}
	accept := func(changes []api.Change) {
		for i := range changes {
			if fits(&changes[i]) {
				changes[i].Accepted = e.Reason
			}
		}
	}
	for i := range a.Changes {
		c := &a.Changes[i]
		if t := c.Type; fits(c) && slices.Contains([]string{t.Name, t.Key(), t.ID}, e.Type) {
			matched, c.Accepted = true, e.Reason
			if accept(t.History.Changes); c.Field != nil {
				accept(c.Field.History.Changes)
			}
		}
	}
	isNamed := func(op *api.Operation) bool {
		method, path, _ := strings.Cut(e.Type, " ")
		return strings.EqualFold(method, op.Method) && strings.TrimSpace(path) == op.Path
	}
	for i := range a.OperationChanges {
		if c := &a.OperationChanges[i]; fits(&c.Change) && (isNamed(c.Operation) || slices.ContainsFunc(c.Also, isNamed)) {
			matched, c.Accepted = true, e.Reason
		}
	}
	return matched
}
