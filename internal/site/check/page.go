package check

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// pageState is what a scanner knows of the page that it is reading.
type pageState struct {
	ids     map[uint64]bool
	names   []uint64 // of <a name>, which may repeat an id
	code    int      // how many elements for code are open
	hidden  bool     // the next text is a script or a style
	shown   []shown  // entities that a reader sees outside code
	literal []string // entities in code
}

// shown is an entity with the text around it.
type shown struct{ entity, context string }

func (s *scanner) scanPage(data []byte) {
	s.page = pageState{ids: map[uint64]bool{}}
	p := &s.page
	for z := html.NewTokenizer(bytes.NewReader(data)); ; {
		switch z.Next() {
		case html.StartTagToken, html.SelfClosingTagToken:
			s.scanTag(z)
		case html.EndTagToken:
			if name, _ := z.TagName(); isCode(atom.Lookup(name)) {
				p.code = max(0, p.code-1)
			}
			p.hidden = false
		case html.TextToken:
			if !p.hidden && bytes.IndexByte(z.Raw(), '&') >= 0 {
				p.readText(z.Text())
			}
		case html.ErrorToken:
			s.finishPage()
			return
		}
	}
}

func (s *scanner) finishPage() {
	f, p := s.file, &s.page
	f.page, f.ids = true, slices.Grow(p.names, len(p.ids))
	for id := range p.ids {
		f.ids = append(f.ids, id)
	}
	slices.Sort(f.ids)
	for _, e := range p.shown {
		// A title or a summary repeats the text of a code span without its markup.
		if !slices.Contains(p.literal, e.entity) {
			s.findings.add(finding{escaped, e.context}, f)
		}
	}
}

func isCode(tag atom.Atom) bool {
	return tag == atom.Code || tag == atom.Pre || tag == atom.Kbd || tag == atom.Samp || tag == atom.Textarea
}

func (s *scanner) scanTag(z *html.Tokenizer) {
	name, more := z.TagName()
	tag := atom.Lookup(name)
	switch {
	case tag == atom.Noscript:
		z.NextIsNotRawText() // a reader without JavaScript follows its links
	case tag == atom.Script || tag == atom.Style:
		s.page.hidden = true
	case isCode(tag):
		s.page.code++
	}
	var role, content string // of a <meta>
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		switch {
		case tag != atom.Meta:
			s.scanAttribute(tag, key, value)
		case string(key) == "content":
			s.page.readText(value)
			content = string(value)
		case string(key) == "property" || string(key) == "http-equiv":
			role = strings.ToLower(string(value))
		}
	}
	switch role {
	case "og:url", "og:image":
		s.ownLink(content)
	case "refresh":
		if at := strings.Index(strings.ToLower(content), "url="); at >= 0 && at+len("url=") <= len(content) {
			s.file.forward = s.ownLink(strings.Trim(content[at+len("url="):], `'"`))
		}
	}
}

func (s *scanner) scanAttribute(tag atom.Atom, key, value []byte) {
	switch string(key) {
	case "id":
		id := xxh3.Hash(value)
		if s.page.ids[id] {
			s.findings.add(finding{duplicate, string(value)}, s.file)
		}
		s.page.ids[id] = true
	case "name":
		if tag == atom.A {
			s.page.names = append(s.page.names, xxh3.Hash(value))
		}
	case "href", "xlink:href":
		s.scanHref(tag, string(value))
	case "src", "poster", "action":
		s.link(string(value))
	case "data":
		if tag == atom.Object {
			s.link(string(value))
		}
	case "srcset":
		s.scanSrcset(string(value))
	case "title", "alt", "aria-label", "placeholder":
		s.page.readText(value)
	}
}

func (s *scanner) scanHref(tag atom.Atom, href string) {
	switch tag {
	case atom.Link:
		s.ownLink(href)
	case atom.Base:
		if u, err := url.Parse(href); err == nil {
			s.from = s.from.ResolveReference(u)
		}
	default:
		s.link(href)
	}
}

// scanSrcset reads "a.png 1x, b.png 2x". A URL may hold commas, but no space.
func (s *scanner) scanSrcset(list string) {
	for list = xstrings.OneLine(list); list != ""; list = strings.TrimLeft(list, " ,") {
		var reference string
		if reference, list, _ = strings.Cut(list, " "); !strings.HasSuffix(reference, ",") {
			_, list, _ = strings.Cut(list, ",")
		}
		s.link(strings.TrimRight(reference, ","))
	}
}

// entities are what escaping makes of a character.
var entities = []string{"&amp;", "&lt;", "&gt;", "&quot;", "&#34;", "&#39;", "&#43;"}

// readText notes the entities in a text that has been unescaped once already.
func (p *pageState) readText(text []byte) {
	if bytes.IndexByte(text, '&') < 0 {
		return
	}
	for _, entity := range entities {
		before, after, found := bytes.Cut(text, []byte(entity))
		switch {
		case !found:
		case p.code > 0 || inQuotes(before, after):
			p.literal = xslices.AppendNew(p.literal, entity)
		default:
			before = before[bytes.LastIndexAny(before, " \n")+1:]
			if end := bytes.IndexAny(after, " \n"); end >= 0 {
				after = after[:end]
			}
			const near = 30
			context := string(before[max(0, len(before)-near):]) + entity + string(after[:min(len(after), near)])
			p.shown = append(p.shown, shown{entity, strings.ToValidUTF8(context, "")})
		}
	}
}

// inQuotes reports whether an entity stands alone in quotation marks, in a text about entities.
func inQuotes(before, after []byte) bool {
	return bytes.HasSuffix(before, []byte(`"`)) && bytes.HasPrefix(after, []byte(`"`))
}
