package written

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"almanac/internal/site/source"
)

// Extensions, by what a browser does with a file that it is sent to.
const (
	inertTypes = ".png .jpg .jpeg .gif .webp .avif .ico .pdf .zip .tgz .tar .mp4 .webm .mp3 .txt .csv .json .css"
	htmlTypes  = ".html .htm .shtml .shtm .stm .mht .mhtml .hta .php .phtml .asp .aspx .jsp"
	xmlTypes   = ".svg .svgz .xml .xhtml .xht .xsl .xslt .xsd .rss .atom .rdf .mml"
)

func listed(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// hazard returns why a file could run a script or steer the host if it were published
// at an address, or "". Opened by itself, an SVG or XML file is a page of the site.
func hazard(address string, f *source.File) string {
	name, zipped := strings.CutSuffix(address, ".gz") // some hosts send these as what they hold
	extension := path.Ext(name)
	switch {
	case listed(address, "/_headers /_redirects /_worker.js /_routes.json /netlify.toml"):
		return "hosts read it as their settings"
	case listed(extension, htmlTypes):
		return "it would be served as a web page"
	case listed(extension, inertTypes), zipped && !listed(extension, xmlTypes):
		return ""
	}
	data, err := f.Bytes()
	if err != nil {
		return "" // copying it fails too, with the cause
	}
	if zipped || extension == ".svgz" {
		data = unzip(data)
	}
	start := bytes.TrimLeft(data, " \t\r\n\f\x00\xef\xbb\xbf\xfe\xff")
	switch {
	case !bytes.HasPrefix(start, []byte("<")) && !listed(extension, xmlTypes):
		return ""
	case len(data) > source.MaxText:
		return "it is too large to check for scripts"
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	data = bytes.ToValidUTF8(data, []byte("\ufffd"))
	if why := xmlHazard(data); why != "" || listed(extension, xmlTypes) {
		return why
	}
	return htmlHazard(data) // a browser may take a file of an unknown type for HTML
}

// unzip returns what gzip data holds, up to just past the limit on a text. Other data stays as it is.
func unzip(data []byte) []byte {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return data
	}
	plain, _ := io.ReadAll(io.LimitReader(r, source.MaxText+1))
	return plain
}

const entityPattern = `<!ENTITY\s+(\w+)\s+"([^"<>&%]{0,200})"\s*>`

var (
	// A doctype may define short, plain entities, as Illustrator's does. Anything more could add markup.
	plainDoctype = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^<!DOCTYPE\s+[\w:.-]+(\s+(PUBLIC|SYSTEM)(\s+("[^"<>]*"|'[^'<>]*'))+)?\s*(\[(\s*` + entityPattern + `)*\s*\]\s*)?>$`)
	})
	entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(entityPattern) })
)

// xmlHazard refuses what it cannot read, since a browser runs all that precedes a fault.
func xmlHazard(data []byte) string {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.Entity = map[string]string{}
	d.CharsetReader = readAsASCII
	for {
		start := d.InputOffset()
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return ""
		} else if err != nil {
			return "it cannot be checked for scripts (" + err.Error() + ")"
		}
		switch t := token.(type) {
		case xml.Directive:
			raw := data[start:d.InputOffset()]
			if len(d.Entity) > 0 || !plainDoctype().Match(raw) {
				return "its doctype can add markup"
			}
			maps.Copy(d.Entity, xml.HTMLEntity)
			for _, m := range slices.Backward(entity().FindAllSubmatch(raw, -1)) { // the first of a name counts
				d.Entity[string(m[1])] = string(m[2])
			}
		case xml.ProcInst:
			if t.Target == "xml-stylesheet" && (bytes.Count(t.Inst, []byte("type")) != 1 || !listed(`type="text/css"`, string(t.Inst))) {
				return "its style sheet can add markup"
			}
		case xml.StartElement:
			if why := elementHazard(t); why != "" && isRendered(t.Name.Space) {
				return why
			}
		}
	}
}

// readAsASCII accepts the encodings in which markup reads as it does in UTF-8. UTF-16 is decoded by now.
func readAsASCII(label string, r io.Reader) (io.Reader, error) {
	label = strings.ToLower(label)
	if listed(label, "utf8 utf-16 us-ascii ascii latin1") || strings.HasPrefix(label, "iso-8859-") || strings.HasPrefix(label, "windows-125") {
		return r, nil
	}
	return nil, errors.ErrUnsupported
}

// isRendered reports whether browsers act on the elements of a namespace.
func isRendered(namespace string) bool {
	return listed(strings.TrimSpace(namespace), "http://www.w3.org/2000/svg http://www.w3.org/1999/xhtml http://www.w3.org/1998/Math/MathML")
}

func htmlHazard(data []byte) string {
	root, err := html.Parse(bytes.NewReader(data))
	if err != nil {
		return "it cannot be checked for scripts (" + err.Error() + ")"
	}
	for n := range root.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		element := xml.StartElement{Name: xml.Name{Local: n.Data}}
		for _, a := range n.Attr {
			element.Attr = append(element.Attr, xml.Attr{Name: xml.Name{Local: a.Key}, Value: a.Val})
		}
		if why := elementHazard(element); why != "" {
			return why
		}
	}
	return ""
}

// elementHazard returns what an element has that can run a script, or "".
func elementHazard(e xml.StartElement) string {
	element := strings.ToLower(e.Name.Local)
	switch element {
	case "script", "handler", "iframe", "frame", "object", "embed", "applet":
		return "it has <" + element + ">"
	}
	for _, a := range e.Attr {
		switch name := strings.ToLower(a.Name.Local); name {
		case "href", "src", "action", "formaction", "base", "from", "to", "by", "values":
			if scheme := activeScheme(a.Value, element == "image" || element == "img" || element == "feimage"); scheme != "" {
				return "it has a " + scheme + " address"
			}
		case "attributename":
			if strings.HasPrefix(strings.ToLower(strings.TrimSpace(a.Value)), "on") {
				return "it sets the handler " + a.Value
			}
		case "http-equiv":
			if strings.EqualFold(strings.TrimSpace(a.Value), "refresh") {
				return "it redirects"
			}
		default:
			if strings.HasPrefix(name, "on") && a.Name.Space == "" {
				return "it has the handler " + name
			}
		}
	}
	return ""
}

// activeScheme looks in an address, or an animation's list of them, for a scheme that carries code. An image runs none.
func activeScheme(value string, image bool) string {
	value = strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return r
	}, strings.ToLower(value))
	for address := range strings.SplitSeq(value, ";") {
		if scheme, _, ok := strings.Cut(address, ":"); ok && (scheme == "javascript" || scheme == "vbscript" || scheme == "data" && !image) {
			return scheme + ":"
		}
	}
	return ""
}
