package upgrade

import (
	"slices"
	"strings"

	"almanac/internal/site/changelog"
)

var proseParts = map[changelog.Role]Part{changelog.RoleAction: Action, changelog.RoleKnownIssues: KnownIssues}

// proseEntries has what a release says of actions and known issues outside its notes.
func (h *History) proseEntries() (entries []*Entry) {
	for _, e := range h.Ends {
		if e.Release == nil {
			continue
		}
		for _, s := range e.Release.Sections {
			part, ok := proseParts[s.Role]
			if !ok {
				continue
			}
			if text := proseOf(s); !saysNothing(text) {
				entries = append(entries, &Entry{Part: part, In: e, Title: s.Title, Prose: text,
					When: []Window{{0, e.Index, e.Index, h.repeatedAt(e, s)}}})
			}
		}
	}
	return entries
}

func proseOf(s *changelog.Section) string {
	var texts []string
	for _, b := range s.Blocks {
		if b.Prose != "" {
			texts = append(texts, b.Prose)
		}
	}
	return strings.Join(texts, "\n\n")
}

// saysNothing reports whether prose is one short sentence that only leads in to
// the notes below it, or says that there are none.
func saysNothing(text string) bool {
	text = strings.ToLower(strings.Trim(text, "*_. \n"))
	if len(text) > 100 || strings.ContainsAny(text, "\n`") || strings.Contains(text, ". ") || strings.Contains(text, "](") {
		return false
	}
	if strings.HasSuffix(text, ":") || strings.Contains(text, "the following") {
		return true
	}
	for word := range strings.FieldsSeq(text) {
		if slices.Contains([]string{"no", "none", "n/a", "nothing"}, word) {
			return !strings.Contains(text, "longer") && !strings.Contains(text, " but ") && !strings.Contains(text, "except")
		}
		if !slices.Contains([]string{"there", "are", "is", "we", "have", "this", "release", "has"}, word) {
			return false
		}
	}
	return true
}

// repeatedAt returns the first later release of an end's line that takes the
// place of a section: one with the same prose, or a pre-release's final release
// with that heading. Without one it is the first end that is not built on this one.
func (h *History) repeatedAt(e *End, s *changelog.Section) int {
	text := proseOf(s)
	for _, later := range h.Ends[e.Index+1 : e.Line.End] {
		if later.Release != nil && later.until == e.until && slices.ContainsFunc(later.Release.Sections, func(o *changelog.Section) bool {
			redrafts := o.Title == s.Title && later.Version.SameNumbers(e.Version) && !later.Version.IsPre()
			return o.Role == s.Role && (proseOf(o) == text || redrafts && !saysNothing(proseOf(o)))
		}) {
			return later.Index
		}
	}
	return e.until
}
