package reference

import (
	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// plannedRemoval words the removal that a kind's source schedules, while the latest version still serves it.
func (s *shared) plannedRemoval(t *api.Type) string {
	plan := t.History.Schedule()
	switch {
	case plan == nil || plan.RemovedIn.IsZero() || !t.History.In(s.latest).Served():
		return ""
	case s.latest.Version.IsNumbered() && version.Compare(plan.RemovedIn.Line(), s.latest.Version.Line()) <= 0:
		return "Its removal was scheduled for " + plan.RemovedIn.String() + ", though the schema of " + s.latest.Version.String() + " still has it."
	}
	return "Its removal is scheduled for " + plan.RemovedIn.String() + "."
}

// statedRemoval returns what the links file says of a kind's removal, or nil.
func (s *shared) statedRemoval(t *api.Type) *graph.Removal {
	for i, r := range s.Graph.Removals {
		if r.Kind == t.Name && r.GroupVer == t.GroupVer && r.Group == t.Group {
			return &s.Graph.Removals[i]
		}
	}
	return nil
}

// serves reports whether a kind is served in its version, which a schema may claim for too long.
func (s *shared) serves(t *api.Type) bool {
	if !t.Served() {
		return false
	}
	stated := s.statedRemoval(t)
	return stated == nil || version.Compare(t.API.Version.Line(), stated.In.Line()) < 0
}
