package upgradepage

import (
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/upgrade"
)

// lineFile is all that reports need of one line. Its items are stored as columns, and
// their texts as indexes of Pieces. An item is the entries that differ only in their part.
type lineFile struct {
	Stamp  string   `json:"stamp"`
	Pieces []string `json:"pieces"`

	When   [][]int `json:"when"` // five numbers at a time: a part, then a window
	HTML   [][]int `json:"html"`
	Text   [][]int `json:"text"` // in a checklist
	PR     []int   `json:"pr"`   // 0 for a note without one, and -1 for what is no note
	Groups []int   `json:"groups"`
	Kinds  []int   `json:"kinds"`
	Later  []int   `json:"later"` // the end that lists a lost fix again, or 0

	// Each pin is a module's place, its version as text and as Markdown, and a range of ends.
	Pins [][5]int `json:"pins"`
}

func (m *Maker) lineFile(l *upgrade.Line, stamp string) *lineFile {
	// Without regard to parts, the entries of one note stand together.
	entries := slices.Clone(m.planner().Entries[l.Index])
	slices.SortStableFunc(entries, upgrade.CompareEntries)
	f, p := &lineFile{Stamp: stamp}, newPieces(len(entries))
	for i, e := range entries {
		if i == 0 || !looksSame(e, entries[i-1]) {
			m.addItem(f, p, e)
		}
		when := &f.When[len(f.When)-1]
		for _, w := range e.When {
			*when = append(*when, int(e.Part), w.FromMin, w.FromMax, w.ToMin, w.ToMax)
		}
	}
	modules, place := m.Graph.Things[graph.Dependency], 0
	for _, pin := range m.planner().Pins[l.Index] {
		for modules[place] != pin.Module {
			place++
		}
		f.Pins = append(f.Pins, [5]int{place, p.index(pin.Version), p.index(upgrade.Escape(pin.Version)), pin.Start, pin.End})
	}
	f.Pieces = p.all
	return f
}

func looksSame(a, b *upgrade.Entry) bool {
	return a.Note != nil && a.Note == b.Note && a.Later == b.Later && slices.Equal(a.Also, b.Also)
}

func (m *Maker) addItem(f *lineFile, p *pieces, e *upgrade.Entry) {
	text := m.checklist.Entry(e)
	pr, later := -1, 0
	var htmlBody, textBody string
	if e.Note != nil {
		// A note without markup has one body for both.
		htmlBody = strings.TrimPrefix(string(m.NoteData(e.Note).Text), "<p>")
		textBody = text[:max(0, strings.LastIndex(text, " ("))]
		if pr = 0; len(e.Note.PRs) > 0 {
			pr = e.Note.PRs[0]
		}
	}
	if e.Later != nil {
		later = e.Later.Index
	}
	groups, kinds := m.facets(e)
	f.When, f.PR, f.Later = append(f.When, nil), append(f.PR, pr), append(f.Later, later)
	f.HTML, f.Text = append(f.HTML, p.cut(string(m.item(e)), htmlBody, pr)), append(f.Text, p.cut(text, textBody, pr))
	f.Groups, f.Kinds = append(f.Groups, p.index(groups)), append(f.Kinds, p.index(kinds))
}
