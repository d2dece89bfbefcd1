package search

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/xstrings"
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
	head    string   // what it is called; weighs most
	extra   []string // words that are not shown; they weigh as text
	names   []name
	aliases []alias
	weight  standing

	// What the filters know of it.
	sigs     []string
	kinds    []changelog.Kind
	releases []*graph.Release
}

// reset empties a record but keeps the room in its lists, which are therefore only ever appended to.
func (r *record) reset() {
	*r = record{places: r.places[:0], extra: r.extra[:0], names: r.names[:0], aliases: r.aliases[:0], sigs: r.sigs[:0], kinds: r.kinds[:0], releases: r.releases[:0]}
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
// A kind of thing whose prefix is one character, such as "#" or "@", has that for its mark.
const nameMark = '!'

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
	classInfo
	unused func(i int) bool // nil if every number has a record
	fill   func(r *record, i int)
}

// classInfo is what the browser knows of a class. For things, it comes from graph.Kinds.
type classInfo struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Count int    `json:"count"` // with its unused numbers
	Tone  string `json:"tone,omitzero"`
	Code  bool   `json:"code,omitzero"` // its titles are identifiers
	// Interest is how much a match in its texts counts, in percent, if not 100.
	Interest int `json:"interest,omitzero"`

	One       string   `json:"one,omitzero"`       // of things only: what a sentence calls one
	Folder    string   `json:"folder,omitzero"`    // the first element of its URLs, for the 404 page
	Prefix    string   `json:"prefix,omitzero"`    // what stands before a name
	Numbers   int      `json:"numbers,omitzero"`   // a name is the class's id and so many numbers
	Addresses []string `json:"addresses,omitzero"` // what stands before the number in a URL
}

func classOf[T any](info classInfo, items []T, fill func(*record, T)) class {
	info.Count = len(items)
	return class{classInfo: info, fill: func(r *record, i int) { fill(r, items[i]) }}
}

// sparseClass is classOf for a list in which nil is an unused number.
func sparseClass[T any](info classInfo, items []*T, fill func(*record, *T)) class {
	c := classOf(info, items, fill)
	c.unused = func(i int) bool { return items[i] == nil }
	return c
}

// copyRecord fills a record from one that was made beforehand, and is used only once.
func copyRecord(r *record, made record) { *r = made }

// A row is what the browser shows of a record. That of an unused number is empty.
type row struct {
	data     []byte // for a JSON string of tab-separated columns: title, URL, detail, places and text
	identity uint64 // a hash that outlasts a change of its text, or a new version of its API
}

func (r *record) row() row {
	identity := r.title
	if len(r.places) > 0 {
		identity += r.places[0].anchor
	}
	return row{r.appendRow(make([]byte, 0, len(r.text)+128)), xxh3.HashString(identity)}
}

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

// counted returns "1 note" or "2 notes", and nothing for none.
func counted(n int, noun string) string {
	return xstrings.When(n > 0, strconv.Itoa(n)+" "+noun+xstrings.When(n > 1, "s"))
}
