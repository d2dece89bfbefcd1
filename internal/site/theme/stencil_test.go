package theme

import (
	"bytes"
	"html/template"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

type row struct {
	Text, URL string
	Body      template.HTML
	On        bool
	Count     int
	Items     []string
	Next      *row
}

const rowTemplate = `<div title="{{.Text}}" {{if .On}}class="on"{{end}}>
  <a href="{{.URL}}">{{.Text}}</a> <a href="/find?q={{range .Items}}{{.}}{{end}}">{{.Count}}</a>
  {{with .Next}}<i data-x="a {{.Text}}">{{or .Text .URL}}</i>{{end}}
  {{if .On}}<a href="#{{.URL}}"></a>{{end}}
  <div>{{.Body}}</div>
</div>`

func compile(text string) *compiled {
	return &compiled{Template: template.Must(template.New("t").Parse(text)), stencils: &stencils{}}
}

// tree writes HTML as a browser would see it, with runs of white space as one.
func tree(t *testing.T, source string) string {
	t.Helper()
	doc, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	for n := range doc.Descendants() {
		b.WriteString("|" + strings.Join(strings.Fields(n.Data), " "))
		for _, a := range n.Attr {
			b.WriteString(" " + a.Key + "=" + strings.Join(strings.Fields(a.Val), " "))
		}
	}
	return b.String()
}

func TestStencilsGiveThePageThatTheTemplateGives(t *testing.T) {
	texts := []string{"", "word", "two words", `"><script>alert(1)</script>`, "a&amp;b", "a & b", "it's", "x=`y`", "javascript:alert(1)",
		"https://example.com/a:b", "/a/b/#c", "/a?b=c&d=e", "é", "nul\x00", markerStart + "0/z", "v1+x",
		"/a/?lt=1&amp=2&copy", "/a?b", "/a=b", "@a,b$c~"}
	bodies := []template.HTML{"", "<p>a block", "<b>inline</b> text"}
	random := rand.New(rand.NewPCG(7, 7))
	pick := func() string { return texts[random.IntN(len(texts))] }
	c, filled := compile(rowTemplate), 0
	for range 3000 {
		data := &row{Text: pick(), URL: pick(), Body: bodies[random.IntN(3)], On: random.IntN(2) == 0, Count: random.IntN(2)}
		if random.IntN(4) == 0 {
			data.Items = []string{pick()}
		}
		if random.IntN(2) == 0 {
			data.Next = &row{Text: pick(), URL: pick()}
		}
		var got, want bytes.Buffer
		if err := c.execute(&want, data); err != nil {
			t.Fatal(err)
		}
		if !c.stencils.render(&got, c, data) {
			continue
		}
		if filled++; tree(t, got.String()) != tree(t, want.String()) {
			t.Fatalf("for %+v\n got %s\nwant %s", data, &got, &want)
		}
	}
	if filled < 500 {
		t.Errorf("only %d of 3000 came from stencils", filled)
	}
}

// A user's template may put a string anywhere.
func TestStencilsEscapeAsEveryContextNeeds(t *testing.T) {
	for _, text := range []string{
		`<script>var a = {{.Text}}, b = "{{.Text}}"</script>`, `<script>var a = {{.Text}}</script>`, `<script type="application/json">{{.Text}}</script>`,
		`<p onclick="f({{.Text}})">`, `<p onclick="f('{{.Text}}')">`, `<style>p { color: {{.Text}} }</style>`, `<p style="color: {{.Text}}">`, `<p {{.Text}}>`, `<h{{.Text}}>`,
		`<p title='"" {{.Text}}'>`, `<p title='"{{.Text}}'>`, `<p title={{.Text}}>`, `<img srcset="{{.Text}}">`, `<a href="{{.Text}}">`, `<!-- {{.Text}} -->`,
		`<title>{{.Text}}{{.Body}}</title>`, `<textarea>{{.Body}}</textarea>`, `<p title="{{.Body}}">`, `<script>{{.Body}}</script>`, `<pre>{{.Text}}</pre>`,
	} {
		c := compile(text)
		for _, s := range []string{"red", "2", "hidden", `a' onload='b`, `a"; b("`, "</script> &amp;", "/a?b=c&d=e", "javascript:a"} {
			for _, body := range []template.HTML{`<i title="a">b</i>`, "<p>c"} {
				var got, want bytes.Buffer
				data := &row{Text: s, Body: body}
				if err := c.execute(&want, data); err != nil {
					t.Fatal(err)
				}
				if c.stencils.render(&got, c, data) && tree(t, got.String()) != tree(t, want.String()) {
					t.Errorf("%s with %q\n got %s\nwant %s", text, s, &got, &want)
				}
			}
		}
	}
}

type withMethod struct{ Text string }

func (w withMethod) Upper() string { return strings.ToUpper(w.Text) }

func TestDataThatIsNotPlainGetsNoStencil(t *testing.T) {
	for _, data := range []any{withMethod{"a"}, map[string]string{"Text": "a"}, struct{ Text any }{"a"}, struct{ Text template.URL }{"a"}, nil} {
		c := compile(`<p>{{.Text}}`)
		if c.stencils.render(new(bytes.Buffer), c, data) {
			t.Errorf("%T was filled into a stencil", data)
		}
	}
}

func TestOnlyTemplatesThatMerelyPrintGetStencils(t *testing.T) {
	root := template.Must(template.New("").Parse(`{{define "plain"}}{{if and .A (not .B)}}{{template "leaf" .}}{{end}}{{end}}
		{{define "leaf"}}{{.A}}{{end}}{{define "compares"}}{{range .}}{{else}}{{if eq .A "x"}}{{end}}{{end}}{{end}}
		{{define "includes"}}{{template "compares" .}}{{end}}`))
	for name, want := range map[string]bool{"plain": true, "compares": false, "includes": false} {
		if got := onlyPrints(root, name, map[string]bool{}); got != want {
			t.Errorf("onlyPrints(%s) = %v", name, got)
		}
	}
}

func TestAnyAccentIsReadable(t *testing.T) {
	for _, hex := range []string{"#ffff00", "#000000", "#ffffff", "#326ce5", "#800000"} {
		for _, surface := range []rgb{lightSurface, darkSurface} {
			if got := contrast(parseAccent(hex).readableOn(surface, 5), surface); got < 5 {
				t.Errorf("%s on %s has contrast %.1f", hex, surface, got)
			}
		}
	}
}
