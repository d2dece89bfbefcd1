package check

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
)

// run checks files beside a few sound ones. BASE in them stands for the sub-path.
func run(t testing.TB, base string, files map[string]string) string {
	t.Helper()
	routes := route.NewSite("https://example.com"+base+"/", true)
	all := map[string]string{
		"index.html":       "<h1 id=home>Home</h1>",
		"b/index.html":     `<h2 id="café">x</h2><a name=old></a><p id=Case><p id="1%">`,
		"moved/index.html": `<noscript><meta http-equiv=refresh content="0;url=BASE/b/"></noscript>`,
		"img/a b.png":      "",
	}
	for path, text := range files {
		all[path] = text
	}
	var plan output.Plan
	for path, text := range all {
		plan.Files = append(plan.Files, output.Bytes(path, "source", []byte(strings.ReplaceAll(text, "BASE", routes.Base))))
	}
	var problems diag.List
	Run(t.Context(), plan, Options{
		Routes:   routes,
		Scripted: func(path, anchor string) bool { return path == "b/index.html" && anchor == "spec.x" },
		Copied:   func(path string) bool { return strings.Contains(path, "mine") },
	}, &problems)
	return problems.String()
}

var bases = []string{"", "/k8s", "/my%20docs/v1"}

func TestSoundFiles(t *testing.T) {
	for _, base := range bases {
		got := run(t, base, map[string]string{
			"a/index.html": `<link rel=canonical href="https://example.comBASE/a/"><p id=here><a name=here></a>
				<a href=BASE/></a><a href="BASE/b"></a><a href="BASE/b/index.html#old"></a><a href="../b/?q=1&amp;r=#Case"></a><a href=""></a>
				<a href="#here"></a><a href="#"></a><a href="#top"></a><a href="#:~:text=x"></a><a href="BASE/b/#caf%C3%A9"></a><a href="../b/#1%"></a>
				<a href="BASE/b/#spec.x"></a><a href="BASE/moved/#old"></a><a href="BASE/img/a%20b.png#page=2"></a>
				<a href="https://example.comBASE/blog/"></a><a href="//example.org/x"></a><a href="mailto:a@example.com"></a>
				<img src="../img/a b.png" srcset="data:image/png;base64,AA 1x, ../img/a%20b.png 2x">
				<p>&lt;placeholder&gt; &amp; R&amp;D <code>&amp;lt;</code> becomes "&amp;gt;" <script>x = "<a href=no>&amp;"</script><!-- <a href=no> -->
				<title>About &amp;lt;</title>`,
			"c/index.html":   `<base href="BASE/img/"><img src="a%20b.png">`,
			"assets/a.css":   `@import "b.css";a{background:url( '../img/a%20b.png' ),url(#x),url(data:,x)}/* url(no) */`,
			"assets/b.css":   "",
			"assets/a.js":    `import{a}from"./a.js";import("./a.js");x="from"+y`,
			"feed.xml":       `<rss><link>https://example.comBASE/b/#old</link><title>/no/</title></rss>`,
			"data/site.json": `{"url":"/b/","text":"/no/","api":["/b/#old"],"other":["url","/no/"]}`,
			"data/mine.json": `{"url":"/no/"}`,
		})
		if got != "" {
			t.Errorf("under %q:\n%s", base, got)
		}
	}
}

func TestFaults(t *testing.T) {
	const page, missing, anchor = "a/index.html", ", which does not exist", ", but that page has no such anchor"
	for _, c := range []struct{ path, text, want string }{
		{page, `<a href=BASE/no/>`, "source: /a/ links to BASE/no/" + missing},
		{page, `<a href=BASE/B/>`, "BASE/B/" + missing},
		{page, `<a href="no.html?x">`, "BASE/a/no.html" + missing},
		{page, `<a href=BASE/img/>`, "BASE/img/" + missing},
		{page, `<a href="BASE/b/#case">`, "BASE/b/#case" + anchor},
		{page, `<a href="#home">`, "BASE/a/#home" + anchor},
		{page, `<a href="BASE/b/#spec.y">`, anchor},
		{page, `<a href="BASE/moved/#home">`, anchor},
		{page, `<a href="100%">`, `"100%", which is not a URL`},
		{page, `<img src=x.png>`, missing},
		{page, `<img srcset="../img/a%20b.png, x.png 2x">`, "BASE/a/x.png" + missing},
		{page, `<script src=BASE/x.js></script>`, missing},
		{page, `<form action=BASE/search/>`, missing},
		{page, `<svg><use href="#icon"/></svg>`, anchor},
		{page, `<noscript><a href=no></a></noscript>`, missing},
		{page, `<link rel=canonical href="https://example.comBASE/no/">`, missing},
		{page, `<meta content="https://example.comBASE/no.png" property=og:image>`, missing},
		{page, `<meta http-equiv=refresh content="0; URL=BASE/a/">`, "redirects in a circle"},
		{page, `<p id=x><b id="x">`, `warning: /a/ has the id "x" more than once`},
		{page, `<p>a &amp;lt;zone> b`, `warning: /a/ shows "&lt;zone>", which is escaped twice`},
		{page, `<code>x</code><title>it&amp;#39;s</title>`, "escaped twice"},
		{page, `<meta name=description content="R&amp;amp;D">`, "escaped twice"},
		{"assets/a.css", `a{background:url(x.png)}`, "/assets/a.css links to BASE/assets/x.png" + missing},
		{"mine.css", `@import 'x.css';`, missing},
		{"assets/a.js", `import"./x.js"`, missing},
		{"sitemap.xml", `<urlset><url><loc>https://example.comBASE/no/</loc></url></urlset>`, missing},
		{"data/a.json", `{"notes":[{"api":["/b/","/b/#no"]}]}`, anchor},
	} {
		for _, base := range bases {
			got, want := run(t, base, map[string]string{c.path: c.text}), strings.ReplaceAll(c.want, "BASE", base)
			if !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
				t.Errorf("%s under %q: got\n%swant one problem with %q", c.text, base, got, want)
			}
		}
	}
}

func TestLinkThatLacksTheSubPath(t *testing.T) {
	for _, href := range []string{"/b/", "/k8s-old/b/", "../../b/"} {
		if got := run(t, "/k8s", map[string]string{"a/index.html": "<a href=" + href + ">"}); !strings.Contains(got, "outside the site's sub-path /k8s/") {
			t.Errorf("%s: got %q", href, got)
		}
	}
}

func TestOneFaultOnManyPagesIsOneMessage(t *testing.T) {
	files := map[string]string{}
	for i := range 100 {
		files[fmt.Sprintf("p/%02d/index.html", i)] = "<a href=/no/></a><a href=/no/></a>"
		if got := run(t, "", files); i < maxNamed && strings.Count(got, "\n") != i+1 {
			t.Fatalf("%d pages got\n%s", i+1, got)
		}
	}
	if got := run(t, "", files); !strings.HasPrefix(got, "source: /p/00/ (like 99 other files) links to /no/,") || strings.Count(got, "\n") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestFileThatCannotBeMadeIsNoDeadLink(t *testing.T) {
	var problems diag.List
	Run(t.Context(), output.Plan{Files: []output.File{
		output.Bytes("index.html", "", []byte("<a href=/a>")),
		{Path: "a", Render: func(*bytes.Buffer) error { return errors.New("fault") }},
	}}, Options{}, &problems)
	if got := problems.String(); got != "cannot make /a: fault\n" {
		t.Errorf("got %q", got)
	}
}

func TestNestedFields(t *testing.T) {
	ref := func(name string) *api.Schema { return &api.Schema{Type: name, Ref: "v1/" + name} }
	a := &api.API{Types: []*api.Type{
		{Package: "v1", Name: "Crate", Fields: []*api.Field{
			{Name: "parts", Schema: api.Schema{Type: "array", Elem: ref("Part")}},
			{Name: "spare", Schema: *ref("Parts")},
			{Name: "loop", Schema: *ref("Loop")},
			{Name: "a.b", Fields: []*api.Field{{Name: "c d", Schema: *ref("Crate")}}},
		}},
		{Package: "v1", Name: "Loop", Form: api.Value, Schema: &api.Schema{Type: "array", Elem: ref("Loop")}},
		{Package: "v1", Name: "Part", Fields: []*api.Field{{Name: "size"}}},
		{Package: "v1", Name: "Parts", Form: api.Value, Schema: &api.Schema{Type: "map", Elem: ref("Part")}},
	}}
	api.NewHistory([]*api.API{a})
	for anchor, want := range map[string]bool{
		"parts.size": true, "spare.size": true, "a.b.c~20d.parts.size": true,
		"parts.Size": false, "parts.": false, "partsize": false, "parts.size.x": false, "loop.x": false, "size": false,
	} {
		if got := hasField(a, a.Type("v1/Crate").Fields, anchor); got != want {
			t.Errorf("%s: got %v", anchor, got)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(`<base href=x/><a href="../a?b#c" id=x><img srcset="a 1x, b"><meta http-equiv=refresh content="0;url='a'">&amp;lt;`)
	f.Add(`@import "a";a{b:url(c)} import("./a") <loc>/a</loc>`)
	f.Add(`{"url":"/a/#b","api":["/"]}`)
	f.Fuzz(func(t *testing.T, text string) {
		got := run(t, "/k8s", map[string]string{"a.html": text, "a.css": text, "a.js": text, "a.xml": text, "data/a.json": text})
		if strings.ContainsAny(got, "\x1b\r\x00") {
			t.Errorf("a message holds a control character: %q", got)
		}
	})
}
