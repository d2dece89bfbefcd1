package written

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
)

func svg(content string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">` + content + `</svg>`
}

func zipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.String()
}

func wide(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

func TestFilesThatCanRunAScriptAreNotPublished(t *testing.T) {
	script := svg(`<script>go()</script>`)
	for _, c := range [][3]string{
		{"a.svg", script, "<script>"},
		{"A b.SVG", script, "<script>"},
		{"a.svg", wide(script), "<script>"},
		{"a.svgz", zipped(script), "<script>"},
		{"a.svg.gz", zipped(script), "<script>"},
		{"a.svg", svg(`<g onload="go()"/>`), "the handler onload"},
		{"a.svg", svg(`<a xlink:href=" Java&#9;script:go()"/>`), "a javascript: address"},
		{"a.svg", svg(`<a><animate attributeName="href" values="#a;javascript:go()"/></a>`), "a javascript: address"},
		{"a.svg", svg(`<use href="data:image/svg+xml,x"/>`), "a data: address"},
		{"a.svg", svg(`<foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>`), "<iframe>"},
		{"a.svg", `<!DOCTYPE svg [<!ENTITY s "&#60;script/>">]>` + svg("&s;"), "its doctype"},
		{"a.svg", `<!DOCTYPE svg [<!ATTLIST svg onload CDATA "go()">]>` + svg(""), "its doctype"},
		{"a.svg", `<!DOCTYPE svg [<!ENTITY j "javascript">]>` + svg(`<a href="&j;:go()"/>`), "a javascript: address"},
		{"a.svg", svg("<g>"), "cannot be checked"},
		{"a.xml", `<a xmlns:h="http://www.w3.org/1999/xhtml"><h:script/></a>`, "<script>"},
		{"a.xml", `<?xml-stylesheet type="text/xsl" href="b.xsl"?><a/>`, "its style sheet"},
		{"a.xhtml", `<html xmlns="http://www.w3.org/1999/xhtml"><body onload="go()"/></html>`, "the handler onload"},
		{"a.shtml", "Hello", "a web page"},
		{"example", "<html><script>go()</script></html>", "<script>"},
		{"_redirects", "/* https://example.com/", "their settings"},
	} {
		pages, problems := load(map[string]string{"index.md": "[file](<" + c[0] + "#top>) ![image](<" + c[0] + ">)", c[0]: c[1]})
		contains(t, problems, c[0]+": warning: this file is not published", c[2])
		if html := pages[0].HTML(Options{}); len(Assets(pages)) > 0 || strings.Contains(html, "href") || strings.Contains(html, "src") {
			t.Errorf("%q is published or linked: %s", c[1], html)
		}
	}
}

func TestOrdinaryFilesArePublished(t *testing.T) {
	for _, c := range [][2]string{
		{"a.svg", svg(`<style>a{fill:red}</style><a href="https://example.com/"><text aria-label="JavaScript: a tour">&lt;script&gt;</text></a><use xlink:href="#a"/>`)},
		{"a.svg", svg(`<image href="data:image/png;base64,AAAA"/><foreignObject><div xmlns="http://www.w3.org/1999/xhtml">One<br/></div></foreignObject>`)},
		{"a.svg", "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\"\n \"http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd\" [\n" +
			"\t<!ENTITY ns_svg \"http://www.w3.org/2000/svg\">\n]>\n<!-- drawn --><svg xmlns=\"&ns_svg;\"><text>caf\xe9&nbsp;</text></svg>"},
		{"a.svg", wide(`<?xml version="1.0" encoding="UTF-16"?>` + svg(""))},
		{"a.svgz", zipped(svg("<g/>"))},
		{"pom.xml", `<project><script once="true">make</script></project>`},
		{"a.drawio", `<mxfile><diagram name="One"/></mxfile>`},
		{"a.txt", "<script>go()</script>"},
		{"a.yaml", "html: <script>go()</script>"},
	} {
		pages, problems := load(map[string]string{"index.md": "[file](" + c[0] + ")", c[0]: c[1]})
		if problems != "" || len(Assets(pages)) != 1 {
			t.Errorf("%q is not published: %s", c[1], problems)
		}
	}
}
