package upgradepage

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/export"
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
	n := len(entries)
	lists, numbers := func() [][]int { return make([][]int, 0, n) }, func() []int { return make([]int, 0, n) }
	f := &lineFile{Stamp: stamp, When: lists(), HTML: lists(), Text: lists(), PR: numbers(), Groups: numbers(), Kinds: numbers(), Later: numbers()}
	p := newPieces(n)
	var text []byte
	for len(entries) > 0 {
		e, same := entries[0], 1
		for same < len(entries) && looksSame(e, entries[same]) {
			same++
		}
		text = m.checklist.AppendEntry(text[:0], e)
		m.addItem(f, p, e, text)
		f.When, entries = append(f.When, windows(entries[:same])), entries[same:]
	}
	modules, place := m.Graph.Things[graph.Dependency], 0
	for _, pin := range m.planner().Pins[l.Index] {
		for modules[place] != pin.Module {
			place++
		}
		f.Pins = append(f.Pins, [5]int{place, p.index(pin.Version), p.index(export.Escape(pin.Version)), pin.Start, pin.End})
	}
	f.Pieces = p.all
	return f
}

func looksSame(a, b *upgrade.Entry) bool {
	return a.Note != nil && a.Note == b.Note && a.Later == b.Later && slices.Equal(a.Also, b.Also)
}

func windows(entries []*upgrade.Entry) (when []int) {
	for _, e := range entries {
		for _, w := range e.When {
			when = append(when, int(e.Part), w.FromMin, w.FromMax, w.ToMin, w.ToMax)
		}
	}
	return when
}

func (m *Maker) addItem(f *lineFile, p *pieces, e *upgrade.Entry, text []byte) {
	pr, later := -1, 0
	var body, number string
	if e.Note != nil {
		data := m.NoteData(e.Note)
		body, number = strings.TrimPrefix(string(data.Text), "<p>"), data.PR // without markup, it is the checklist's too
		pr, _ = strconv.Atoi(number)
	}
	if e.Later != nil {
		later = e.Later.Index
	}
	groups, kinds := m.facets(e)
	f.PR, f.Later = append(f.PR, pr), append(f.Later, later)
	f.HTML, f.Text = append(f.HTML, p.cutHTML(string(m.item(e)), body, number)), append(f.Text, p.cutText(text, number))
	f.Groups, f.Kinds = append(f.Groups, p.index(groups)), append(f.Kinds, p.index(kinds))
}
