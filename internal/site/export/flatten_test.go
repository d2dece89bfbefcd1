package export

import (
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var flattened = map[string]string{
	"Use `a <b>` and **not** <c>":                  "Use `a <b>` and **not** &lt;c>",
	"One\n\n# Two\n- [x] three":                    `One # Two - \[x\] three`,
	"Run:\n```sh\npump  up\n  --now\n```\nDone":    "Run: `pump up --now` Done",
	"[a `b`](https://example.com/x_(y)) c":         "[a `b`](https://example.com/x_%28y%29) c",
	"[a](javascript:alert(1)) ![b](https://e.com)": `\[a\](javascript:alert(1)) !\[b\](https://e.com)`,
	"an open ` and \\<b>":                          "an open \\` and &lt;b>",
	"``a`b``":                                      "`` a`b ``",
	"https://example.com/`<b>`":                    "https://example.com/ `<b>`",
	"# not a heading":                              `\# not a heading`,
	"1. not a list":                                `1\. not a list`,
	"red \x1b[31m\u202e end\\":                     `red \x1b\[31m\u202e end\\`,
}

func flatten(text string) string { return string(appendFlattened(nil, text)) }

func TestFlatten(t *testing.T) {
	for in, want := range flattened {
		if got := flatten(in); got != want {
			t.Errorf("Flatten(%q)\n got %s\nwant %s", in, got, want)
		}
	}
}

// Whatever a note says, it stays one item of a list, with no HTML, image or odd link.
func FuzzFlatten(f *testing.F) {
	for in := range flattened {
		f.Add(in)
	}
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	f.Fuzz(func(t *testing.T, in string) {
		line := flatten(in) + " (" + Escape(in) + " " + CodeSpan(in) + ")"
		if strings.ContainsFunc(line, unicode.IsControl) {
			t.Fatalf("a control character in %q", line)
		}
		items := 0
		_ = ast.Walk(parser.Parse(text.NewReader([]byte("- "+line+"\n- next\n"))), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			switch n := n.(type) {
			case *ast.RawHTML, *ast.HTMLBlock, *ast.Image, *ast.Heading, *ast.FencedCodeBlock, *ast.Blockquote:
				t.Fatalf("%s in %q", n.Kind(), line)
			case *ast.Link:
				if !strings.HasPrefix(string(n.Destination), "http") {
					t.Fatalf("a link to %s in %q", n.Destination, line)
				}
			case *ast.ListItem:
				if entering {
					items++
				}
			}
			return ast.WalkContinue, nil
		})
		if items != 2 {
			t.Fatalf("%d items from %q", items, line)
		}
	})
}
