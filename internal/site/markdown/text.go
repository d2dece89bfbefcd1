package markdown

import (
	"regexp"
	"strings"
)

// prose writes a run of the source's text, linking its bare URLs and cross-links.
func (r *renderer) prose(start, end int) {
	for !r.inLink && !r.textOnly {
		from, to := findURL(r.src[start:end])
		if from == to {
			break
		}
		r.crossLinked(start, start+from, true)
		address := decode(r.src[start+from : start+to])
		r.openLink(withScheme(address), "")
		r.literal(address)
		r.raw("</a>")
		start += to
	}
	r.crossLinked(start, end, true)
}

// code writes a part of a code span.
func (r *renderer) code(start, end int) { r.crossLinked(start, end, false) }

// crossLinked writes a run of the source with the links that fall in it. A link
// that reaches beyond the run, as over backticks or a line break, is cut to fit.
func (r *renderer) crossLinked(start, end int, escapes bool) {
	for !r.inLink && len(r.links) > 0 && r.links[0].Start < end {
		link := r.links[0]
		from, to := max(link.Start, start), min(link.End, end)
		if from < to {
			r.piece(start, from, escapes)
			r.raw(`<a class="ref"`)
			r.attribute("href", link.URL)
			r.raw(">")
			r.piece(from, to, escapes)
			r.raw("</a>")
			start = to
		}
		if link.End > end {
			break
		}
		r.links = r.links[1:]
	}
	r.piece(start, end, escapes)
}

func (r *renderer) piece(start, end int, escapes bool) {
	text := r.src[start:end]
	if escapes && r.patterns && strings.Contains(text, `\`) {
		text = escapeSequence.ReplaceAllStringFunc(text, func(s string) string {
			if len(s) == 2 && strings.IndexByte(`\.()+-$^?/{}`, s[1]) >= 0 {
				return `\\\` + s[1:]
			}
			return s
		})
	}
	if escapes {
		text = decode(text)
	}
	r.literal(text)
}

// escapeSequence is a backslash with its character, or an escaped start of a list with what follows.
var escapeSequence = regexp.MustCompile(`^\d*\\[-+.)] |\\.`)

// maxTitle keeps a link reference from repeating a long title.
const maxTitle = 300

func (w *writer) openLink(href, title string) {
	w.raw("<a")
	w.attribute("href", href)
	if title != "" && len(title) <= maxTitle {
		w.attribute("title", title)
	}
	w.raw(">")
}
