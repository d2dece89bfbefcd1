package upgrade

import "almanac/internal/site/version"

// pathEntries has, for an upgrade that skips a line, each line from the start's to the target's.
func (h *History) pathEntries() (entries []*Entry) {
	all := len(h.Ends)
	for i, l := range h.Lines {
		e := &Entry{Part: Path, Support: h.g.Catalog.SupportOf(l.Version)}
		for _, end := range h.Ends[l.Start:l.End] {
			if !end.Version.IsPre() && end.Version.IsNumbered() && (e.In == nil || end.warning() == "") {
				e.In, e.Last = end, end.Version
			}
		}
		if e.In == nil {
			continue
		}
		if s := e.Support; s != nil && s.Latest.SameLine(l.Version) && version.Compare(s.Latest, e.Last) > 0 {
			e.Last = s.Latest
		}
		e.When = []Window{{0, l.Start, l.End, all}}
		if i+2 < len(h.Lines) {
			e.When = append(e.When, Window{l.Start, l.End, h.Lines[i+2].Start, all})
		}
		if i >= 2 {
			e.When = append(e.When, Window{0, h.Lines[i-2].End, l.Start, l.End})
		}
		entries = append(entries, e)
	}
	return entries
}

// supportEntries has the support of the lines that an upgrade starts and ends in.
func (h *History) supportEntries() (entries []*Entry) {
	for _, l := range h.Lines {
		if s := h.g.Catalog.SupportOf(l.Version); s != nil && (s.Ended || !s.EndOfLife.IsZero()) {
			entries = append(entries, &Entry{Part: Support, In: h.First(l), Support: s,
				When: []Window{{l.Start, l.End, l.Start, len(h.Ends)}, {0, l.Start, l.Start, l.End}}})
		}
	}
	return entries
}
