package search

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
)

// maxText is the most characters of one record's text that are indexed and kept for snippets.
const maxText = 250_000

// A record is one possible hit.
type record struct {
	// What a hit shows.
	title  string
	url    string // empty for a text of releases, which places gives
	detail string
	places []place
	text   string

	// What finds it, besides its text.
	head   string   // what it is called; weighs most
	extra  []string // words that are not shown; they weigh as text
	names  []name
	weight standing

	// What the filters know of it.
	sigs     []string
	kinds    []changelog.Kind
	releases []*graph.Release
}

// reset empties a record but keeps the room in its lists, which are therefore only ever appended to.
func (r *record) reset() {
	*r = record{places: r.places[:0], extra: r.extra[:0], names: r.names[:0], sigs: r.sigs[:0], kinds: r.kinds[:0], releases: r.releases[:0]}
}

// A place is an anchor on a release's page.
type place struct {
	release *graph.Release
	anchor  string
}

// standing moves all of a record's weights up or down by a step.
type standing int8

const (
	minor     standing = -1
	ordinary  standing = 0
	prominent standing = 1
)

// A name leads straight to a record. Of two records with one name, the higher rank is first.
type name struct {
	text string
	mark byte
	rank int // 0 to maxWeight
}

// The last character of a name's term keeps it apart from words, yet in their shard.
const (
	nameMark   = '!'
	numberMark = '#' // a PR
	handleMark = '@' // an author
)

// call gives a record names.
func (r *record) call(rank int, names ...string) {
	for _, text := range names {
		r.callMarked(nameMark, rank, text)
	}
}

func (r *record) callMarked(mark byte, rank int, text string) {
	r.names = append(r.names, name{text, mark, min(max(rank, 0), maxWeight)})
}

// A class is the records of one value of the type filter, each made when its turn comes.
type class struct {
	id, label string
	count     int
	fill      func(r *record, i int)
}

func classOf[T any](id, label string, items []T, fill func(*record, T)) class {
	return class{id, label, len(items), func(r *record, i int) { fill(r, items[i]) }}
}

// copyRecord fills a record from one that was made beforehand, and is used only once.
func copyRecord(r *record, made record) { *r = made }

// appendRow appends what the browser shows of a record, for a JSON string of
// tab-separated columns: title, URL, detail, places and text.
func (r *record) appendRow(row []byte) []byte {
	for _, column := range []string{r.title, r.url, r.detail} {
		row = append(appendText(row, column), `\t`...)
	}
	for i, p := range r.places {
		if i > 0 {
			row = append(row, ' ')
		}
		row = append(row, route.Version(p.release.Version)...)
		if i == 0 || p.anchor != r.places[i-1].anchor {
			row = appendText(append(row, '#'), p.anchor)
		}
	}
	return appendText(append(row, `\t`...), r.text)
}

// appendText appends text for the inside of a JSON string. Control characters become spaces.
func appendText(row []byte, text string) []byte {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	done := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' {
			row, done = append(append(row, text[done:i]...), ' '), i+1
		} else if c == '"' || c == '\\' {
			row, done = append(append(row, text[done:i]...), '\\'), i
		}
	}
	return append(row, text[done:]...)
}

// details joins the facts that are known into a hit's second line.
func details(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(s string) bool { return s == "" }), " · ")
}

// when returns text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// counted returns "1 note" or "2 notes", and nothing for none.
func counted(n int, noun string) string {
	return when(n > 0, strconv.Itoa(n)+" "+noun+when(n > 1, "s"))
}

// include appends the items that a short list lacks.
func include[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
