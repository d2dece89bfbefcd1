package check

import (
	"bytes"
	"encoding/xml"
	"net/url"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"almanac/internal/site/output"
)

// scanner is one worker's reading of files.
type scanner struct {
	*checker
	files    []*file
	findings findings
	links    int

	file *file
	from *url.URL // what the file's relative links start from
	page pageState
}

func newScanner(c *checker) *scanner {
	return &scanner{checker: c, findings: findings{}}
}

func (s *scanner) scan(f *output.File, data []byte) bool {
	s.file = &file{File: f, size: int64(len(data))}
	s.files = append(s.files, s.file)
	s.from = &url.URL{Path: s.base + pageURL(f.Path)}
	switch ext := strings.ToLower(path.Ext(f.Path)); {
	case ext == ".html" || ext == ".htm":
		s.scanPage(data)
	case ext == ".css":
		s.scanStyle(data)
	case s.Copied != nil && s.Copied(f.Path):
	case ext == ".js":
		s.scanScript(data)
	case ext == ".xml":
		s.scanXML(data)
	case ext == ".json" && strings.HasPrefix(f.Path, "data/"):
		s.scanData(data)
	}
	return true
}

// link records a reference, and returns it from the host's root, or "" if it leaves the site.
func (s *scanner) link(reference string) string {
	reference = strings.TrimSpace(reference)
	target := reference
	if !isPlainPath(reference) {
		if hasHost(reference) {
			return ""
		}
		address, anchor, anchored := strings.Cut(reference, "#")
		address, _, _ = strings.Cut(address, "?")
		u, err := url.Parse(address)
		if err != nil {
			s.findings.add(finding{badLink, reference}, s.file)
			return ""
		}
		u = s.from.ResolveReference(u)
		if u.Host != "" {
			return ""
		}
		if target = u.EscapedPath(); anchored {
			target += "#" + anchor
		}
	}
	s.links++
	s.findings.add(finding{link, target}, s.file)
	return target
}

// ownLink is link for where the site gives its own address in full, as in a
// feed. In a page's text a full URL is not checked, since one host may serve more than the site.
func (s *scanner) ownLink(reference string) string {
	if rest, ok := strings.CutPrefix(reference, s.Routes.Absolute("/")); ok && !strings.HasPrefix(rest, "/") {
		reference = s.Routes.Href("/") + rest
	}
	return s.link(reference)
}

// isPlainPath reports whether a reference needs no resolving, as nearly all do not.
func isPlainPath(reference string) bool {
	return strings.HasPrefix(reference, "/") && !strings.HasPrefix(reference, "//") &&
		!strings.ContainsAny(reference, "?%") && !strings.Contains(reference, "/.")
}

// hasHost reports whether a reference starts with a scheme or a host.
func hasHost(reference string) bool {
	end := strings.IndexAny(reference, ":/?#")
	return end > 0 && reference[end] == ':' || strings.HasPrefix(reference, "//")
}

// scanStyle finds url() and @import.
func (s *scanner) scanStyle(data []byte) {
	lexer := css.NewLexer(parse.NewInputBytes(bytes.Clone(data)))
	importing := false
	for {
		token, text := lexer.Next()
		reference := ""
		switch {
		case token == css.ErrorToken:
			return
		case token == css.WhitespaceToken:
			continue
		case token == css.URLToken:
			reference = strings.TrimSuffix(string(text[bytes.IndexByte(text, '(')+1:]), ")")
		case token == css.StringToken && importing:
			reference = string(text)
		}
		importing = token == css.AtKeywordToken && bytes.EqualFold(text, []byte("@import"))
		// url(#id) names an element of whichever page uses the sheet.
		if reference = strings.Trim(reference, " \t\n\"'"); reference != "" && reference[0] != '#' {
			s.link(reference)
		}
	}
}

// scanScript finds the modules that a minified module imports.
func (s *scanner) scanScript(data []byte) {
	for _, opening := range []string{`from"`, `import"`, `import("`} {
		for _, after := range bytes.Split(data, []byte(opening))[1:] {
			name, _, _ := bytes.Cut(after, []byte(`"`))
			if bytes.HasPrefix(name, []byte("./")) || bytes.HasPrefix(name, []byte("../")) {
				s.link(string(name))
			}
		}
	}
}

// scanXML finds the links of feeds, sitemaps and the OpenSearch description.
func (s *scanner) scanXML(data []byte) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	element := ""
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		switch t := token.(type) {
		case xml.StartElement:
			element = t.Name.Local
			for _, attr := range t.Attr {
				if attr.Name.Local == "href" || attr.Name.Local == "template" {
					s.ownLink(attr.Value)
				}
			}
		case xml.CharData:
			if element == "link" || element == "loc" || element == "Image" {
				s.ownLink(string(t))
			}
		case xml.EndElement:
			element = ""
		}
	}
}

// scanData finds the values of "url" and "api" in a JSON file, which lack the sub-path.
func (s *scanner) scanData(data []byte) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	wanted := false
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return
		}
		if token.Kind() != '"' {
			continue
		}
		if parent, length := decoder.StackIndex(decoder.StackDepth()); parent == '{' && length%2 == 1 {
			name := token.String()
			wanted = name == "url" || name == "api"
		} else if wanted {
			if value := token.String(); strings.HasPrefix(value, "/") {
				s.link(s.Routes.Href(value))
			}
		}
	}
}
