package markdown

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"almanac/internal/testenv"
)

// checkSafe reads markup as a browser would, inside a page that it must not disturb.
func checkSafe(t *testing.T, source, markup string, isPage bool) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(`<table><tr><td><ul><li><div id="in">` + markup + `<hr id="last"></div></li></ul></td></tr></table>`))
	if err != nil { // too deep for this parser
		return
	}
	ids := map[string]*html.Node{}
	for n := range root.Descendants() {
		if n.Type != html.ElementNode || ids["in"] == nil && attr(n, "id") != "in" {
			continue
		}
		if elements[n.Data].as != n.Data || n.Data == "h1" || !isPage && (n.Data == "img" || headingLevel(n) > 0) {
			t.Fatalf("%q gives <%s> in %s", source, n.Data, markup)
		}
		for _, a := range n.Attr {
			scheme, _, hasScheme := strings.Cut(strings.ToLower(a.Val), ":")
			hasScheme = hasScheme && !strings.ContainsAny(scheme, "/?#")
			switch {
			case a.Key == "id" && ids[a.Val] == nil && (isPage || a.Val == "in" || a.Val == "last"):
				ids[a.Val] = n
			case a.Key == "id", a.Key == "style", strings.HasPrefix(a.Key, "on"),
				a.Key == "src" && (hasScheme || strings.HasPrefix(a.Val, "//")),
				a.Key == "href" && hasScheme && !slices.Contains([]string{"http", "https", "ftp", "mailto", "tel"}, scheme):
				t.Fatalf("%q gives %s=%q in %s", source, a.Key, a.Val, markup)
			}
		}
	}
	if ids["last"] == nil || ids["last"].Parent != ids["in"] {
		t.Fatalf("%q breaks the page around it: %s", source, markup)
	}
}

func checkRender(t *testing.T, text string) {
	t.Helper()
	opts := Options{SourceURL: "https://example.com/a/b.md"}
	for i := 0; i+5 < len(text); i += 11 {
		if utf8.RuneStart(text[i]) && utf8.RuneStart(text[i+5]) {
			opts.Links = append(opts.Links, Link{i, i + 5, "/x/"})
		}
	}
	checkSafe(t, text, Render(text, opts), false)
	if plain := Plain(text); strings.Contains(plain, "\n") {
		t.Fatalf("Plain(%q) = %q", text, plain)
	}
}

func checkDocuments(t *testing.T, text string) {
	t.Helper()
	opts := PageOptions{Taken: []string{"in", "last"}, Links: func(s string) []Link { return []Link{{0, len(s), "/x/"}} }}
	checkSafe(t, text, ParseMarkdown(text, "").HTML(opts), true)
	checkSafe(t, text, ParseHTML(text, "", "").HTML(opts), true)
}

var pieces = append(strings.Split("a|b c|_|*|**|~~|`|``|```|[|]|](|)|(|![|]: |[^1]|[^1]: |<|>|> |- |1. |# |---|&amp;|&#10;|&|\\|:|.|!|\"|https://example.com/|www.a.b|javascript:x|//a|/a|#a|"+
	"[a](https://example.com)|[!NOTE]|[x] |<!--|-->|<br>|<hr>|<img src=a onerror=x>|<img src=//a/b id=a>|<a href=/a>|<a href=javascript:x>|<p id=a>|<input type=checkbox>|<plaintext>", "|"),
	"\n", "\n", "\n\n", " ", "  ", "\t", "|", "a | b\n--|--\n", "a | b\n")

func randomText(r *rand.Rand) string {
	tags := strings.Fields("a b p ul li dl dd table tr td caption div details summary blockquote pre code script svg math section button h1 h2 select form")
	var b strings.Builder
	for range 1 + r.IntN(14) {
		if r.IntN(4) > 0 {
			b.WriteString(pieces[r.IntN(len(pieces))])
		} else if text, tag := b.String(), tags[r.IntN(len(tags))]; r.IntN(3) > 0 {
			b.Reset()
			b.WriteString("<" + tag + ">" + text + "</" + tag + ">")
		} else {
			b.WriteString([]string{"<", "</"}[r.IntN(2)] + tag + ">")
		}
	}
	return b.String()
}

func TestRandomTextIsSafe(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		text := randomText(r)
		checkRender(t, text)
		checkDocuments(t, text)
	}
}

func addSeeds(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		f.Add(randomText(r))
	}
	f.Add("## Files\n\nname | hash\n---- | ---\n[a](https://example.com/a) | `f0`\n\nSee a_b at https://example.com.")
}

func FuzzRender(f *testing.F) {
	addSeeds(f)
	f.Fuzz(checkRender)
}

func FuzzDocument(f *testing.F) {
	addSeeds(f)
	f.Fuzz(checkDocuments)
}

func TestCodeColoursHaveContrast(t *testing.T) {
	luminance := func(colour string) (sum float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			n, _ := strconv.ParseUint(colour[1+2*i:3+2*i], 16, 8)
			sum += weight * math.Pow((float64(n)/255+0.055)/1.055, 2.4)
		}
		return sum + 0.05
	}
	for _, c := range colours {
		if light, dark := luminance("#f6f8fa")/luminance(c.light), luminance(c.dark)/luminance("#161b22"); min(light, dark) < 4.5 {
			t.Errorf("%s has contrasts of %.2f and %.2f", c.selectors, light, dark)
		}
	}
}

func highlighted(code, language string) string {
	var w writer
	w.highlight(code, language)
	return string(w.out)
}

func TestHighlight(t *testing.T) {
	for language, code := range map[string]string{"go": "func f()", "C++": "int a;", "yml": "a: b", "proto": "message A {}", "shell title=x": "echo 'a'", "json": `{"a": 1}`, "ebnf": `A = "a" .`} {
		got := highlighted(code, language)
		if !strings.Contains(got, "<span class=") || stripTags([]byte(got)) != code {
			t.Errorf("%s: got %s", language, got)
		}
	}
	if got := highlighted(repeat("/* a\n\n   b */\nvar c\n\n", 500), "go"); strings.Count(got, `"k">var`) != 500 || strings.Count(got, "b */\n</span>") != 500 {
		t.Errorf("long code is coloured wrongly: %.200s", got)
	}
	if got := highlighted(repeat("var a\n", maxHighlight), "go") + highlighted("var a", "no-such"); strings.Contains(got, "<span") {
		t.Error("a block past the limit, or in an unknown language, has colours")
	}
}

// realTexts returns the bullets and the download tables of a changelog.
func realTexts(tb testing.TB) (notes, tables []string) {
	data, err := os.ReadFile(testenv.Corpus(tb, "kubernetes", "changelog", "CHANGELOG-1.30.md"))
	if err != nil {
		tb.Fatal(err)
	}
	for block := range strings.SplitSeq(string(data), "\n\n") {
		if strings.HasPrefix(block, "filename") {
			tables = append(tables, block)
		}
		for _, bullet := range strings.Split("\n"+block, "\n- ")[1:] {
			if text, _, ok := strings.Cut(bullet, " ([#"); ok {
				notes = append(notes, text)
			}
		}
	}
	return notes, tables
}

func TestRealTextsRenderAlikeBothWays(t *testing.T) {
	notes, tables := realTexts(t)
	for _, text := range append(notes, tables...) {
		checkRender(t, text)
	}
}

func BenchmarkCorpus(b *testing.B) {
	notes, tables := realTexts(b)
	render := func(text string) string { return Render(text, Options{}) }
	for _, c := range []struct {
		name  string
		texts []string
		call  func(string) string
	}{{"notes", notes, render}, {"plain", notes, Plain}, {"tables", tables, render}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(strings.Join(c.texts, "")) / len(c.texts)))
			for i := 0; b.Loop(); i++ {
				c.call(c.texts[i%len(c.texts)])
			}
		})
	}
}
