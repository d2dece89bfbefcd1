package upgradepage

import (
	"bytes"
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

// jsonFile has the items of a lineFile as the report's JSON has them. Only the command reads it.
type jsonFile struct {
	Stamp string              `json:"stamp"`
	Items []export.StoredItem `json:"items"`
}

func (m *Maker) writeJSONFile(buf *bytes.Buffer, l *upgrade.Line, stamp string) error {
	file := jsonFile{Stamp: stamp}
	for _, entries := range m.items(l) {
		item, err := export.Store(entries[0])
		if err != nil {
			return err
		}
		file.Items = append(file.Items, item)
	}
	return export.WriteJSON(buf, &file)
}

// items returns the entries of each item of a line.
func (m *Maker) items(l *upgrade.Line) (items [][]*upgrade.Entry) {
	// Without regard to parts, the entries of one note stand together.
	entries := slices.Clone(m.planner().Entries[l.Index])
	slices.SortStableFunc(entries, upgrade.CompareEntries)
	for len(entries) > 0 {
		same := 1
		for same < len(entries) && looksSame(entries[0], entries[same]) {
			same++
		}
		items, entries = append(items, entries[:same]), entries[same:]
	}
	return items
}

func (m *Maker) lineFile(l *upgrade.Line, stamp string) *lineFile {
	items := m.items(l)
	n := len(items)
	lists, numbers := func() [][]int { return make([][]int, 0, n) }, func() []int { return make([]int, 0, n) }
	f := &lineFile{Stamp: stamp, When: lists(), HTML: lists(), Text: lists(), PR: numbers(), Groups: numbers(), Kinds: numbers(), Later: numbers()}
	p := newPieces(n)
	var text []byte
	for _, entries := range items {
		text = m.checklist.AppendEntry(text[:0], entries[0])
		m.addItem(f, p, entries[0], text)
		f.When = append(f.When, windows(entries))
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
