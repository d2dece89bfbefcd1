package upgrade

import (
	"fmt"
	"slices"
)

// Report is what one upgrade brings.
type Report struct {
	From, To *End
	Assumed  []string  // sentences on versions that were taken for others
	Sections []Section // in order: warnings, then line by line, then what is set apart
	Moves    []Move
}

// Section is the entries of one part, and of one line if the part is repeated for each.
type Section struct {
	Part    Part
	Line    *Line // nil for a part that is about the whole upgrade
	Entries []*Entry
}

// Between returns the report for two versions as a user types them.
func (p *Planner) Between(from, to string) (*Report, error) {
	start, first, fromErr := p.Resolve(from)
	target, second, toErr := p.Resolve(to)
	switch {
	case fromErr != nil && toErr != nil:
		return nil, fmt.Errorf("%w; and %w", fromErr, toErr)
	case fromErr != nil:
		return nil, fromErr
	case toErr != nil:
		return nil, toErr
	case start.Index > target.Index:
		return nil, fmt.Errorf("the range is reversed: %s is newer than %s; swap them to see what going back would undo", start.Version, target.Version)
	}
	r := p.Report(start, target)
	r.Assumed = slices.Concat(first, second)
	return r, nil
}

// Report selects the entries of an upgrade. It is empty unless from is older than to.
func (p *Planner) Report(from, to *End) *Report {
	r := &Report{From: from, To: to}
	if from.Index >= to.Index {
		return r
	}
	var whole [len(Parts)][]*Entry
	for _, line := range p.Lines[from.Line.Index : to.Line.Index+1] {
		for _, e := range p.Entries[line.Index] {
			last := len(r.Sections) - 1
			switch {
			case !e.Applies(from, to):
			case !e.Part.Info().PerLine:
				whole[e.Part] = append(whole[e.Part], e)
			case last >= 0 && r.Sections[last].Part == e.Part && r.Sections[last].Line == line:
				r.Sections[last].Entries = append(r.Sections[last].Entries, e)
			default:
				r.Sections = append(r.Sections, Section{e.Part, line, []*Entry{e}})
			}
		}
	}
	sections := func(parts ...Part) (found []Section) {
		for _, part := range parts {
			if len(whole[part]) > 0 {
				found = append(found, Section{Part: part, Entries: whole[part]})
			}
		}
		return found
	}
	r.Sections = slices.Concat(sections(Caveat, Path, Support, WouldLose), r.Sections, sections(AlreadyHave))
	r.Moves = p.moves(from, to)
	return r
}

// Entries returns the entries of some parts, in the order of the report.
func (r *Report) Entries(parts ...Part) (entries []*Entry) {
	for _, s := range r.Sections {
		if slices.Contains(parts, s.Part) {
			entries = append(entries, s.Entries...)
		}
	}
	return entries
}

// Empty reports whether the report lists no change.
func (r *Report) Empty() bool {
	return len(r.Moves) == 0 && !slices.ContainsFunc(r.Sections, func(s Section) bool { return !s.Part.Info().About })
}

// KeepsAll returns the first release of the target's line that lists every fix
// which the upgrade would lose, or nil if it loses none.
func (r *Report) KeepsAll() (end *End) {
	for _, e := range r.Entries(WouldLose) {
		if e.Later != nil && (end == nil || e.Later.Index > end.Index) {
			end = e.Later
		}
	}
	return end
}

// Hint returns the sentences under the heading of a part, or "".
func (r *Report) Hint(part Part) string {
	if part == WouldLose && r.KeepsAll() != nil {
		return part.Info().Hint + " To keep them all, go to " + r.KeepsAll().Label() + " or later."
	}
	return part.Info().Hint
}
