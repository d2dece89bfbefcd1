package markdown

import (
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", " \n", ""},
		{"paragraphs", "One\ntwo.\n\nThree", "<p>One\ntwo.</p><p>Three</p>"},
		{"emphasis", "*a* **b** ~~c~~ snake_case_name", "<p><em>a</em> <strong>b</strong> <del>c</del> snake_case_name</p>"},
		{"heading", "## Known *issues*", `<p class="heading">Known <em>issues</em></p>`},
		{"placeholders", "Form: <zone>/<rack>, {{ .Name }} a|b <ns:name>", "<p>Form: &lt;zone&gt;/&lt;rack&gt;, {{ .Name }} a|b &lt;ns:name&gt;</p>"},
		{"placeholder block", "<address>\nis **bold**", "<p>&lt;address&gt;\nis <strong>bold</strong></p>"},
		{"placeholder named like a tag", "Use -o <table> or <code>", "<p>Use -o &lt;table&gt; or &lt;code&gt;</p>"},
		{"entities once", "a &lt;b&gt; &amp; c & d `&lt;` &copy=1 &nosuch;", "<p>a &lt;b&gt; &amp; c &amp; d <code>&amp;lt;</code> &amp;copy=1 &amp;nosuch;</p>"},
		{"escapes", `\*a\* C:\dir`, `<p>*a* C:\dir</p>`},
		{"wildcards", `"*" or "*/scale", pods/* and nodes/*, '*'`, `<p>"*" or "*/scale", pods/* and nodes/*, '*'</p>`},
		{"more wildcards", "a[*].b or c[*].d, '_' or '_', *.* and *.x", "<p>a[*].b or c[*].d, '_' or '_', *.* and *.x</p>"},
		{"pattern", "Matches [a-z]([-a-z]*[a-z])? or f[T](x)", "<p>Matches [a-z]([-a-z]*[a-z])? or f[T](x)</p>"},
		{"false definition", "[kubelet]: faster", "<p>[kubelet]: faster</p>"},
		{"kept tags", "a<br/>b <STRONG class=x>c</strong> <kbd>d</kbd>", "<p>a<br>b <strong>c</strong> <kbd>d</kbd></p>"},
		{"crossed tags", "<b><i>x</b></i>", "<p><b>&lt;i&gt;x</b>&lt;/i&gt;</p>"},
		{"stray closers", "x</li></ul></div></p>", "<p>x&lt;/li&gt;&lt;/ul&gt;&lt;/div&gt;&lt;/p&gt;</p>"},
		{"item outside a list", "<li>x</li>", "<p>&lt;li&gt;x&lt;/li&gt;</p>"},
		{"details", "<details><summary>More</summary>\n\n- a\n\n</details>", "<details><summary>More</summary><ul><li>a</li></ul></details>"},
		{"html list", "Modes:<ul><li>a</li></ul>end", "<p>Modes:</p><ul><li>a</li></ul><p>end</p>"},
		{"script", "<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"},
		{"handler", `<b onclick="x()">y</b>`, `<p>&lt;b onclick="x()"&gt;y&lt;/b&gt;</p>`},
		{"comment block", "a\n\n<!-- b\n\n- c\n-->\nd", "<p>a</p><p>d</p>"},
		{"comment in a line", "strips <!-- x --> now", "<p>strips &lt;!-- x --&gt; now</p>"},
		{"only a comment", "<!-- x -->", `<p class="plain">&lt;!-- x --&gt;</p>`},
		{"pre", "<pre>\n*a* &lt;\n</pre>", `<pre class="chroma" tabindex="0"><code>*a* &lt;</code></pre>`},
		{"link", `[a](https://example.com/?a=1&b=2 "T")`, `<p><a href="https://example.com/?a=1&amp;b=2" title="T">a</a></p>`},
		{"reference", "[a][b]\n\n[b]: https://example.com", `<p><a href="https://example.com">a</a></p>`},
		{"unsafe link", "[a](javascript:x) [b](&#106;avascript:x) <a href='data:x'>c</a>", "<p>[a](javascript:x) [b](&amp;#106;avascript:x) &lt;a href='data:x'&gt;c&lt;/a&gt;</p>"},
		{"relative link", "[a](docs/a.md)", "<p>a</p>"},
		{"bare URLs", "(https://example.com/_a_/b_(c)). www.example.com, https://<host>", `<p>(<a href="https://example.com/_a_/b_(c)">https://example.com/_a_/b_(c)</a>). <a href="https://www.example.com">www.example.com</a>, https://&lt;host&gt;</p>`},
		{"bracketed URL", "<https://example.com> <me@example.com>", `<p><a href="https://example.com">https://example.com</a> <a href="mailto:me@example.com">me@example.com</a></p>`},
		{"images", `![plan](https://example.com/a.png) <img src="https://example.com/b.png">`, `<p><a href="https://example.com/a.png">plan</a> <a href="https://example.com/b.png">https://example.com/b.png</a></p>`},
		{"badge", "[![ok](https://example.com/a.svg)](https://example.com)", `<p><a href="https://example.com">ok</a></p>`},
		{"table", "a | b\n:-: | --:\n`x\\|y` | 2", `<table tabindex="0"><thead><tr><th class="align-center">a</th><th class="align-right">b</th></tr></thead><tbody><tr><td class="align-center"><code>x|y</code></td><td class="align-right">2</td></tr></tbody></table>`},
		{"tasks", "- [x] a", `<ul><li class="task"><input type="checkbox" disabled checked aria-label="Done"> a</li></ul>`},
		{"ordered", "3. a", `<ol start="3"><li>a</li></ol>`},
		{"alert", "> [!WARNING]\n> Hot", `<div class="alert alert-warning"><p class="alert-title">Warning</p><p>Hot</p></div>`},
		{"code", "```yml\na: 1\n```", `<pre class="chroma" tabindex="0"><code><span class="nt">a</span>: <span class="m">1</span></code></pre>`},
	} {
		if got := Render(c.text, Options{}); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestRelativeLinksResolveAgainstTheSource(t *testing.T) {
	got := Render("[a](../docs/a.md#x) [b](/b.md)", Options{SourceURL: "https://example.com/o/r/blob/main/log/CHANGELOG.md"})
	want := `<p><a href="https://example.com/o/r/blob/main/docs/a.md#x">a</a> <a href="https://example.com/o/r/blob/main/b.md">b</a></p>`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestCrossLinks(t *testing.T) {
	const ref = `<a class="ref" href="/x/">`
	for _, c := range []struct{ text, span, want string }{
		{"A Pod & more", "Pod", "<p>A " + ref + "Pod</a> &amp; more</p>"},
		{"Set `--a_b=1`", "--a_b", "<p>Set <code>" + ref + "--a_b</a>=1</code></p>"},
		{"Set `Pod`", "`Pod`", "<p>Set <code>" + ref + "Pod</a></code></p>"},
		{"- **a_b_c** x", "a_b_c", "<ul><li><strong>" + ref + "a_b_c</a></strong> x</li></ul>"},
		{"[a Pod](https://example.com)", "Pod", `<p><a href="https://example.com">a Pod</a></p>`},
		{"[#1](https://example.com)", "[#1](https://example.com)", `<p><a href="https://example.com">#1</a></p>`},
		{"See https://example.com/1.", "https://example.com/1", `<p>See <a href="https://example.com/1">https://example.com/1</a>.</p>`},
		{`<a href="https://example.com">Pod</a>`, "Pod", `<p><a href="https://example.com">Pod</a></p>`},
		{"```\nPod\n```", "Pod", `<pre class="chroma" tabindex="0"><code>Pod</code></pre>`},
	} {
		at := strings.Index(c.text, c.span)
		if got := Render(c.text, Options{Links: []Link{{at, at + len(c.span), "/x/"}}}); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"Just words.": "Just words.",
		"Set `a<b` in [the **docs**](https://example.com)": "Set a<b in the docs",
		"# Title\n\n- a\n- b<br>c\n\n```go\nx :=  1\n```":  "Title a b c x := 1",
		"a | b\n--|--\n1 | 2":                              "a b 1 2",
		"<name> &amp; &amp;lt;":                            "<name> & &lt;",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}
