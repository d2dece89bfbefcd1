package written

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/diag"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/source"
)

func load(files map[string]string) ([]*Page, string) {
	root := fstest.MapFS{}
	var sources []*source.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		root[name] = &fstest.MapFile{Data: []byte(files[name])}
		f := source.New(root, name)
		f.URL = "https://example.com/o/r/blob/main/docs/" + name
		sources = append(sources, f)
	}
	var problems diag.List
	return Load(sources, route.Path, route.Generated(), &problems), problems.String()
}

func equal(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("\n got %v\nwant %s", got, want)
	}
}

func contains(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

func TestURLsTitlesAndOrder(t *testing.T) {
	pages, problems := load(map[string]string{
		"README.md":            "# Home\n\n[Z](zebra.md) before [guide](guide/)",
		"about-us.md":          "No heading.",
		"zebra.md":             "+++\ntitle = \"Stripes\"\n+++\n",
		"last.md":              "---\ntitle: \"First: really\"\nweight: 1\ndescription: Short.\n---\n# Other",
		"draft.md":             "---\ndraft: true\n---\n",
		"guide/index.md":       "Guide\n=====",
		"guide/deep/Setup.htm": "<html><head><title>Set up</title></head><body>x</body></html>",
		"logo.png":             "\x89PNG",
	})
	var got []string
	for _, p := range pages {
		got = append(got, p.URL+" "+p.Title)
	}
	equal(t, problems+strings.Join(got, ", "), "/ Home, /last/ First: really, /zebra/ Stripes, /guide/ Guide, /guide/deep/setup/ Set up, /about-us/ About us")
	equal(t, []any{pages[1].Summary, pages[5].Summary, pages[4].Parent.URL, len(pages[3].Children)}, "[Short. No heading. /guide/ 1]")
}

const guide = `# Title

Intro with <name> and https://example.com/a_b_.

## Déjà_vu & more!

> [!TIP]
> Rest[^1].

<table>
stays **Markdown**

#### Déjà_vu & more!

- [x] done

## Search {#find}

a | b
--|--:
1 | 2

~~~go
var a
~~~

[^1]: A note.
`

func TestMarkdown(t *testing.T) {
	pages, problems := load(map[string]string{"a.md": guide})
	equal(t, problems, "")
	opts := Options{Taken: []string{"find"}}
	got := pages[0].HTML(opts)
	contains(t, got, `<div id="title">`, "with &lt;name&gt; and", `<a href="https://example.com/a_b">`, `<h2 id="déjà_vu--more">`, `<h3 id="déjà_vu--more-1">`,
		`<h2 id="find~">Search<a`, `<div class="alert alert-tip">`, `<p class="alert-title">Tip</p><p>Rest<sup id="fnref:1">`, `<li id="fn:1">`,
		"&lt;table&gt;\nstays <strong>", `<li class="task"><input type="checkbox" disabled checked`, `<table tabindex="0">`, `<td class="align-right">2`, `<span class="k">var`)
	equal(t, pages[0].Contents(opts), "[{2 déjà_vu--more Déjà_vu & more! } {3 déjà_vu--more-1 Déjà_vu & more! } {2 find~ Search }]")
	equal(t, pages[0].Parts[1].Text, "Tip Rest. <table> stays Markdown")
}

func TestLinks(t *testing.T) {
	pages, problems := load(map[string]string{
		"index.md": "",
		"a/b.md": "[1](c.md#x) [2](../) [3](c) [4](../c/) [5](/a/c.md) [6](/releases/) [7](../../releases/v1.0.0/) [8](../../LICENSE) [9](#top)\n" +
			"![plan](<img/Floor Plan.PNG>) [data](../data.csv) ![far](https://example.com/a.png)\n[gone](missing.md)",
		"a/c.md":               "",
		"a/img/Floor Plan.PNG": "x",
		"data.csv":             "x",
		"unused.csv":           "x",
	})
	equal(t, problems, "a/b.md:3: warning: no page or file is at missing.md, so the link is shown as text; correct the path, or use a full URL\n")
	assets := Assets(pages)
	equal(t, []any{len(assets), assets[0].File.Path, strings.HasSuffix(assets[0].URL, ".png"), assets[1].URL}, "[2 a/img/Floor Plan.PNG true /data.csv]")
	contains(t, pages[1].HTML(Options{Base: "/sub"}), `"/sub/a/c/#x">1`, `"/sub/">2`, `"/sub/a/c/">3`, `"/sub/a/c/">4`, `"/sub/a/c/">5`, `"/sub/releases/">6`,
		`"/sub/releases/v1.0.0/">7`, `"https://example.com/o/r/blob/main/LICENSE">8`, `"#top">9`, `<img src="/sub`+assets[0].URL+`" alt="plan"`,
		`"/sub/data.csv">data`, `<a href="https://example.com/a.png">far</a>`, "<span>gone</span>")
}

func TestCrossLinks(t *testing.T) {
	pages, _ := load(map[string]string{"a.md": "## Pod\n\nA *Pod*, `Pod` or [Pod](https://example.com).\n\n    Pod"})
	var asked []string
	got := pages[0].HTML(Options{Links: func(text string) (links []markdown.Link) {
		asked = append(asked, text)
		for i := range text {
			if strings.HasPrefix(text[i:], "Pod") {
				links = append(links, markdown.Link{Start: i, End: i + 3, URL: "/pod/"})
			}
		}
		return links
	}})
	equal(t, asked, "[A Pod, `Pod` or Pod.]")
	contains(t, got, `<p>A <em><a class="ref" href="/pod/">Pod</a></em>, <code><a class="ref" href="/pod/">Pod</a></code> or <a href="https://example.com">Pod</a>.</p>`)
}

const fragment = `<!--{
	"Title": "The Rules",
	"Subtitle": "Draft one",
	"Path": "/ref/rules"
}-->
<h2 id="Intro_A" onclick="x()" style="color:red">Intro</h2>
<p><a name="Old"></a><a id="Intro_A" href="/ref/rules#Old">self</a> <a href="/doc/faq">faq</a> <a href="javascript:x()">bad</a>
<script>x()</script>
<pre>
if a &lt; b {}
</pre>
<pre class="grammar">if <i>x</i></pre>
<pre class="ebnf">Sum = Term "+" Sum .</pre>`

func TestHTMLFragment(t *testing.T) {
	pages, problems := load(map[string]string{"rules.html": fragment})
	contains(t, problems, "rules.html:8: warning: a page cannot have <script>")
	equal(t, pages[0].Title+"/"+pages[0].Description, "The Rules/Draft one")
	got := pages[0].HTML(Options{})
	contains(t, got, `<h2 id="Intro_A">`, `<span id="Old">`, `<a href="/rules/#Old">self`, `href="https://go.dev/doc/faq"`, "<span>bad</span>",
		`<span class="k">if </span>a &lt; b`, "<code>if <i>x</i></code>",
		`<span id="Sum">Sum</span> = <span>Term</span> <span class="s">"+"</span> <a href="#Sum">Sum</a> .`)
	if strings.Contains(got, "x()") {
		t.Errorf("a script is left in %s", got)
	}
}

func TestProblems(t *testing.T) {
	pages, problems := load(map[string]string{
		"a.md": "", "A/index.html": "",
		"b/index.md": "", "b/README.md": "",
		"c.md":   "---\ntitle: a: b\n---\n# Kept",
		"d.md":   "---\nweight: heavy\n---\nx\n\n" + strings.Repeat(">", 100),
		"e.html": strings.Repeat("<div>", 1000),
	})
	contains(t, problems, "a.md: this file and A/index.html are both the page /a/", "b/README.md: note: left out", "c.md:2: warning: the page's header is ignored",
		"d.md:2: warning: weight is not a number", "d.md:6: warning: lists or quotes are nested too deeply", "e.html:1: warning: HTML elements are nested")
	equal(t, pages[2].Title, "Kept")
}

func TestNoDraftIsPublished(t *testing.T) {
	pages, problems := load(map[string]string{
		"a.md": "+++\ndraft = true # until May\n+++\n", "b.md": "---\ndraft: yes\n---\n", "c.md": "---\nDraft: 'True'\n---\n",
		"d.md": "---\ndraft: soon\n---\n", "e.md": "---\ndraft: true\ntitle: a: b\n---\n",
		"f.md": "+++\ntitle = \"Plan\" # for now\ndraft = false\n+++\n",
	})
	if len(pages) != 1 || pages[0].Title != "Plan" {
		t.Errorf("got %d pages, the first %q", len(pages), pages[0].Title)
	}
	contains(t, problems, "d.md:2: warning: draft is neither true nor false", "e.md:3: warning: the page is left out")
}

func TestADraftWithAnOddHeaderIsNotPublished(t *testing.T) {
	for header, warned := range map[string]bool{
		"---\npublished: false\n---": false, "---\ndraft: true\n...": false, "---\ndraft: true\npublished: 2030-01-02\n---": false,
		"\n---\ndraft: true\n---": true, "---\ndraft:true\n---": true, "---\ndraft = true\n---": true, "+++\ndraft = true": true,
		`{"title": "A", "draft": true}`: true, "<!-- Licence -->\n---\ndraft: true\n---": true, "---\n## Later\ndraft: yes\n---": true,
	} {
		if pages, problems := load(map[string]string{"a.md": header + "\n\nSoon.\n"}); len(pages) != 0 || strings.Contains(problems, "a.md:1: warning") != warned {
			t.Errorf("%q gives %d pages and %q", header, len(pages), problems)
		}
	}
	if pages, _ := load(map[string]string{"a.md": "---\n\nWrite this:\n\n```yaml\ndraft: true\n```\n", "b.md": "Write\ndraft: true\n"}); len(pages) != 2 {
		t.Error("a page that tells of drafts is left out")
	}
}

func TestOnlyAHeadingThatIsTheTitleLeavesTheText(t *testing.T) {
	for text, want := range map[string]string{
		"![](https://example.com/a.svg)\n\n# Install\n\nRun it.":  "Install []",
		"---\ntitle: Install\n---\n# install\n\nRun it.":          "Install []",
		"---\ntitle: Install\n---\n# Before you start\n\nRun it.": "Install [Before you start]",
		"---\ntitle: Install\n---\nRun it.\n\n# Uninstall\n":      "Install [Uninstall]",
		"Run it.\n\n# Uninstall\n":                                "Setup [Uninstall]",
	} {
		pages, _ := load(map[string]string{"setup.md": text})
		var headings []string
		for _, part := range pages[0].Contents(Options{}) {
			headings = append(headings, part.Title)
		}
		equal(t, fmt.Sprint(pages[0].Title, " ", headings), want)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(guide)
	f.Add(fragment)
	f.Add("---\ntitle: x\n---\n[a](../b.html#c) ![b](c.png)")
	f.Fuzz(func(t *testing.T, text string) {
		pages, _ := load(map[string]string{"a/a.md": text, "b.html": text, "a/c.png": ""})
		for _, p := range pages {
			got := p.HTML(Options{Base: "/sub"})
			if p.Title == "" || strings.Contains(got, "<script") || strings.Count(got, ` href="/`) > strings.Count(got, ` href="/sub/`)+strings.Count(text, "href=") {
				t.Errorf("%q gives the title %q and %s", text, p.Title, got)
			}
		}
	})
}
