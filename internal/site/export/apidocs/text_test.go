package apidocs

import (
	"strings"
	"testing"

	"almanac/internal/site/markdown"
)

func TestPortable(t *testing.T) {
	for _, c := range [][2]string{
		{"Form: <zone>/{rack} & more", "Form: &lt;zone&gt;/&#123;rack&#125; &amp; more"},
		{"export the\nlist", "&#101;xport the list"},
		{"Hi!<https://example.com>", `Hi\![https://example.com](https://example.com)`},
		{"Use http://host:port/x there", "Use `http://host:port/x` there"},
		{`Set --mode to "a" or 'b'...`, `Set \-\-mode to &quot;a&quot; or &#39;b&#39;\.\.\.`},
		{":::tip", "&#58;::tip"},
		{"A *soft* and **hard** `<a>{b}`", "A *soft* and **hard** `<a>{b}`"},
		{"`{{< ref >}}`", "&#123;&#123;&lt; ref &gt;&#125;&#125;"},
		{"See <https://example.com/a_(b)> or [this](../other.md).", `See [https://example.com/a\_(b)](https://example.com/a_%28b%29) or this.`},
		{"Text\n- a\n  - b\n- c", "Text\n\n-   a\n    \n    -   b\n\n-   c"},
		{"Text\n\n    if a < b {\n    }", "Text\n\n```\nif a < b {\n}\n```"},
		{"# Title\nOne<br>two", "Title\n\nOne\n\ntwo"},
		{"a | b\n--|--\n`x\\|y` | <z>", "| a | b |\n|---|---|\n| x&#124;y | &lt;z&gt; |"},
	} {
		if got := portable(c[0]); got != c[1] {
			t.Errorf("%q becomes\n%q, want\n%q", c[0], got, c[1])
		}
	}
}

func FuzzEscapedTextReadsTheSame(f *testing.F) {
	for _, seed := range []string{"<script>x</script>", "1. one", "- [a](b) *c* _d_ `e` ~~f~~ \\. &amp;", "{{% x %}} $a$", "# h", "=== x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) || len(text) > 200 {
			t.Skip()
		}
		escaped := escape(text)
		if got := markdown.Plain(escaped); got != strings.Join(strings.Fields(text), " ") || strings.ContainsAny(escaped, "<{") {
			t.Errorf("%q is written as %q, and read as %q", text, escaped, got)
		}
	})
}
