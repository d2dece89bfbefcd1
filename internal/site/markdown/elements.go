package markdown

import "strings"

// An elementRule is what a text may do with one HTML element.
type elementRule struct {
	as         string // the element that is written for it, if not itself
	attributes string // those that a page keeps on it, besides commonAttributes
	inline     bool
	void       bool
	formatting bool // a parser opens it again in every block, until it is closed

	// The rest is about notes and descriptions, which anybody may have written. They keep
	// no attribute but an address, and a tag without its partner is taken for a
	// placeholder, as in "--output=<table>", and shown as typed.
	inNotes bool
	tight   bool   // its text is not wrapped in paragraphs
	only    bool   // it holds only the tags that name it as a parent
	local   bool   // it must end in the paragraph where it starts
	parents string // if any, it stands only in one of these
}

// elements is the one policy on tags. A written page may use all of these. Any
// other is shown as typed in Markdown, and leaves only its content in HTML.
var elements = byName(map[string]elementRule{
	"a":                                    {inNotes: true, inline: true, formatting: true, attributes: "href"},
	"b code em i s small strong u":         {inNotes: true, inline: true, formatting: true},
	"tt":                                   {inNotes: true, inline: true, formatting: true, as: "code"},
	"del ins kbd mark samp sub sup var":    {inNotes: true, inline: true},
	"img":                                  {inNotes: true, inline: true, void: true, attributes: "alt height src width"},
	"br":                                   {inNotes: true, inline: true, void: true},
	"hr":                                   {inNotes: true, void: true},
	"p blockquote":                         {inNotes: true},
	"details":                              {inNotes: true, attributes: "open"},
	"summary":                              {inNotes: true, tight: true, local: true, parents: "details"},
	"ul":                                   {inNotes: true, tight: true, only: true},
	"ol":                                   {inNotes: true, tight: true, only: true, attributes: "reversed start type"},
	"li":                                   {inNotes: true, tight: true, parents: "ul ol", attributes: "value"},
	"table":                                {inNotes: true, tight: true, local: true, only: true},
	"thead tbody":                          {inNotes: true, tight: true, local: true, only: true, parents: "table"},
	"tr":                                   {inNotes: true, tight: true, local: true, only: true, parents: "table thead tbody"},
	"td":                                   {inNotes: true, tight: true, local: true, parents: "tr", attributes: "colspan rowspan"},
	"th":                                   {inNotes: true, tight: true, local: true, parents: "tr", attributes: "colspan rowspan scope"},
	"abbr bdi cite dfn q span":             {inline: true},
	"time":                                 {inline: true, attributes: "datetime"},
	"wbr":                                  {inline: true, void: true},
	"input":                                {inline: true, void: true, attributes: "checked"},
	"strike":                               {as: "s", formatting: true},
	"big font":                             {as: "span", formatting: true},
	"picture":                              {as: "span"},
	"source":                               {as: "span", void: true},
	"col":                                  {void: true, attributes: "span"},
	"colgroup":                             {attributes: "span"},
	"caption dd div dl dt pre tfoot":       {},
	"figcaption figure h1 h2 h3 h4 h5 h6":  {},
	"article aside footer header main nav": {as: "div"}, // the layout has the landmarks
	"center section":                       {as: "div"},
})

const (
	commonAttributes = "class dir lang title"
	// ignoredInNotes may stand on a note's tag, and are left out. With any other attribute, the tag shows as typed.
	ignoredInNotes = "align border class height id name open rel target title valign width"
	// droppedElements leave an HTML page with their content.
	droppedElements = "applet audio button canvas embed frameset iframe math noembed noframes noscript object script select style svg template textarea video"
)

func byName(rules map[string]elementRule) map[string]elementRule {
	each := map[string]elementRule{}
	for names, rule := range rules {
		for name := range strings.FieldsSeq(names) {
			own := rule
			if own.as == "" {
				own.as = name
			}
			each[name] = own
		}
	}
	return each
}

// isNoteBlock reports whether notes keep an element, and it ends a paragraph.
func isNoteBlock(name string) bool { return elements[name].inNotes && !elements[name].inline }
