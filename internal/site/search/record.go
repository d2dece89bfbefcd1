package search

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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

	tags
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
	term string
	rank int // 0 to maxWeight
}

// The last character of a name's term keeps it apart from words, yet in their shard.
const (
	nameMark   = "!"
	numberMark = "#" // a PR
	handleMark = "@" // an author
)

// call gives a record names.
func (r *record) call(rank int, names ...string) {
	for _, text := range names {
		r.callMarked(nameMark, rank, text)
	}
}

func (r *record) callMarked(mark string, rank int, text string) {
	if key := nameKey(text); key != "" {
		r.names = append(r.names, name{key + mark, min(max(rank, 0), maxWeight)})
	}
}

// A class is the records of one value of the type filter. Its records are made
// late and in parallel, since turning Markdown into text is most of the work.
type class struct {
	id, label string
	count     int
	record    func(i int) record
}

func classOf[T any](id, label string, items []T, toRecord func(T) record) class {
	return class{id, label, len(items), func(i int) record { return toRecord(items[i]) }}
}

// appendRow appends what the browser shows of a record, as a JSON string of
// tab-separated columns: title, URL, detail, places and text.
func (r *record) appendRow(row []byte) []byte {
	row = append(row, '"')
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
	return append(appendText(append(row, `\t`...), r.text), '"')
}

// appendText appends text for the inside of a JSON string. Control characters become spaces.
func appendText(row []byte, text string) []byte {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	for i := range len(text) {
		switch c := text[i]; {
		case c < ' ':
			row = append(row, ' ')
		case c == '"' || c == '\\':
			row = append(row, '\\', c)
		default:
			row = append(row, c)
		}
	}
	return row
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
