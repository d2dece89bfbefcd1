package frontmatter

import (
	"fmt"
	"strings"
	"testing"
)

var cases = map[string]string{
	"---\ntitle: A <b>\n---\nBody":                      `"A <b>" 3 "Body"`,
	"--- \n# a comment\nTitle : 1.10\n---\t\nBody":      `"1.10" 4 "Body"`,
	"---\n'a b': 1\ntitle: A\n---\n":                    `"A" 4 ""`,
	"---\n---\nBody":                                    `"" 2 "Body"`,
	"+++\ntitle = \"A\" # for now\n[x]\ntitle=1\n+++\n": `"A" 5 ""`,
	"+++\ntitle = 2026-01-02\n+++\nBody":                `"2026-01-02" 3 "Body"`,
	"---\nText between rules.\n---\n":                   `"" 0 "---\nText between rules.\n---\n"`,
	"---\n## 1.0\nFixed: it\n---\n":                     `"" 0 "---\n## 1.0\nFixed: it\n---\n"`,
	"---\n**Note**: it\n---\n":                          `"" 0 "---\n**Note**: it\n---\n"`,
	"---\ntitle: A\n...\nBody":                          `"A" 3 "Body"`,
	"---\ntitle: A\n":                                   `"" 0 "---\ntitle: A\n"`,
	"---\na: 1\ntitle: A: B\n---\nBody":                 `"" 4 "Body" fault at 3`,
	"+++\na = 1\ntitle = A\n+++\nBody":                  `"" 4 "Body" fault at 3`,
	"+++\n#" + strings.Repeat("x", MaxTOML) + "\n+++\n": `"" 3 "" fault at 1`,
}

func TestCut(t *testing.T) {
	for text, want := range cases {
		h, body := Cut(text)
		got := fmt.Sprintf("%q %d %q", h.String("title"), h.Lines, body)
		if h.Fault != nil {
			got += fmt.Sprint(" fault at ", h.Fault.Line)
		}
		if got != want {
			t.Errorf("%.60q gives %s, want %s", text, got, want)
		}
	}
}

func TestLinesAreTheFiles(t *testing.T) {
	if h, _ := Cut("---\na: 1\nb: 2\n---\n"); h.Get("b").Line != 3 {
		t.Errorf("b is on line %d", h.Get("b").Line)
	}
}

func FuzzCut(f *testing.F) {
	for text := range cases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		h, body := Cut(text)
		if !strings.HasSuffix(text, body) || h.Lines == 0 && body != text {
			t.Errorf("%q has the body %q", text, body)
		}
	})
}
