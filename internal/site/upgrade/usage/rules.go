// Package usage finds what a user's files use, and what an upgrade does to that.
//
// [Rules] is data, made once by package prepare. [Rules.Read] only finds uses, and
// [Rules.Check] only selects the rules that hold for them. The upgrade page does
// the same with the same data, in static/js/upgrade-check/, where a script
// mirrors the file of its name here. Both answer to testdata/cases.txt.
package usage

import (
	"strings"
	"unicode"
)

// Rules is all that a check of files needs to know of a project.
type Rules struct {
	Stamp string `json:"stamp"` // of the numbering of versions that the rules go by

	Programs []string           `json:"programs"` // the project's own, as ProgramName spells them
	GateFlag string             `json:"gateFlag"`
	Places   map[string][]Place `json:"places"` // by their last key, as PlaceKey spells it

	// Kinds has the shape of each known kind, by "apps/v1 Deployment". Shapes has the
	// fields of each shape that lead to a rule, with the shape of their value or "".
	// The field "*" stands for each value of a map.
	Kinds  map[string]string            `json:"kinds"`
	Shapes map[string]map[string]string `json:"shapes"`

	// Charts has the top keys of each Helm chart's values, in all versions, by the shape of those values.
	Charts map[string][]string `json:"charts"`

	// ByKey has each key that is worth finding, with its rules, the gravest first.
	// A key that only a note names has none.
	ByKey map[string][]Rule `json:"rules"`
	Notes []Note            `json:"notes"`
	Reach []Reach           `json:"reach"`
}

// Place is where files hold something that no schema describes.
type Place struct {
	Under   []string `json:"under"` // the keys right above it, as PlaceKey spells them
	Holds   Holds    `json:"holds"`
	Program string   `json:"program,omitzero"` // that gets the flags or gates
}

// PlaceKey spells a key of a file for a place: tools write extraArgs, extra_args or extra-args, and k3s appends with "+".
func PlaceKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '+' {
			return -1
		}
		return unicode.ToLower(r)
	}, key)
}

// Holds is what a place holds.
type Holds string

// What a place can hold.
const (
	Flags   Holds = "flags"
	Gates   Holds = "gates"
	Query   Holds = "query"
	Files   Holds = "files"
	Encoded Holds = "encoded" // files, in base64
	Fields  Holds = "fields"  // flags that an installer spells as fields of its own, which are listed as not checked
	Patches Holds = "patches" // their text, or the paths of their files
	Nothing Holds = "nothing"
)

// The sorts of key. Each is followed by what its comment shows.
const (
	KindKey   = "kind "   // "apps/v1 Deployment"
	GroupKey  = "group "  // an apiVersion, of a known kind or not
	ShapeKey  = "shape "  // a shape
	FieldKey  = "field "  // a shape and a field
	ValueKey  = "value "  // likewise; the value is the field's, or that of an item of its list
	ItemsKey  = "items "  // likewise; the value is the length of its list
	LacksKey  = "lacks "  // likewise, for a field that is not there
	GateKey   = "gate "   // a name in lower case; the value is "true", "false" or ""
	FlagKey   = "flag "   // a program and a FlagName; the value is the words that are no flags
	MetricKey = "metric " // a series
)

// FlagName spells a flag for a key: programs take "_" for "-".
func FlagName(flag string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimLeft(flag, "-"), "_", "-"))
}

// Rule is what a use means for some upgrades. Versions go by their numbers in the history.
type Rule struct {
	Start int  `json:"start"` // it holds for targets in [Start, End)
	End   int  `json:"end"`
	Since int  `json:"since"` // an upgrade brings it if it starts before this
	Past  Past `json:"past,omitzero"`
	Test  Test `json:"test,omitzero"`

	What     string `json:"what"`          // "kind", "field", "gate", "flag" or "metric"
	Name     string `json:"name,omitzero"` // a field's comes from its use
	Change   string `json:"change"`
	Breaks   bool   `json:"breaks,omitzero"`
	Release  string `json:"release"`
	After    string `json:"after,omitzero"` // where Release is not exact, the last version known to be without it
	Evidence string `json:"evidence"`
	Program  string `json:"program,omitzero"`
	Use      string `json:"use,omitzero"`
	URL      string `json:"url"`
	Note     string `json:"note,omitzero"` // the URL of the note behind it
	Text     []Span `json:"text"`          // the sentence that follows the name
}

// Unchecked is the Change of a rule that cannot be tested, so that its uses are listed as not checked.
const Unchecked = "unchecked"

// Past is what becomes of a rule in an upgrade that starts at Since or later. By default it is left out.
type Past string

// The other choices.
const (
	Gone Past = "gone" // it is marked as having happened before
	Due  Past = "due"  // it is reported as ever, being about what is yet to come
)

// Test narrows a rule to some values. Its zero value takes all.
type Test struct {
	Is      []string `json:"is,omitzero"`
	IsNot   []string `json:"isNot,omitzero"`
	Command []string `json:"command,omitzero"` // the value has the words of one of these
	Below   *float64 `json:"below,omitzero"`
	Above   *float64 `json:"above,omitzero"`
	Length  bool     `json:"length,omitzero"` // Below and Above are of the value's length
}

// Span is a piece of a sentence.
type Span struct {
	Text string `json:"text"`
	Code bool   `json:"code,omitzero"`
	URL  string `json:"url,omitzero"` // from the site's root

	Forge string `json:"forge,omitzero"` // a pull request's address, for where the site's is not known
}

// Note is a note that needs action, and names something that files can use.
type Note struct {
	When     [][4]int          `json:"when"`  // half-open ranges of the start and of the target
	Names    map[string]string `json:"names"` // by key
	Release  string            `json:"release"`
	URL      string            `json:"url"`
	Markdown string            `json:"markdown"` // its line in a checklist
	Gist     []Span            `json:"gist"`     // its start, and a link to it
	HTML     string            `json:"html"`     // a list item; empty where no page is built
}

// Reach says how far the sources of one sort of finding reach.
type Reach struct {
	Of    []string `json:"of"` // the sorts of use that it matters to: KindKey, GateKey, MetricKey, or FlagKey and a program
	Text  string   `json:"text"`
	Spans [][2]int `json:"spans"` // half-open ranges of the versions that they cover; none if they are not by version
}
