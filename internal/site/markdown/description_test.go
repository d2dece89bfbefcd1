package markdown

import (
	"strings"
	"testing"
)

func TestADescriptionKeepsItsCharacters(t *testing.T) {
	for _, text := range []string{
		`'__' is spelled '__low__', and a word is spelled '__{word}__'`,
		`try {"rule": "self.__kind__ == self.a__dash__b"}`,
		"the labels __name__ and __meta_zone_ and __address__",
		`it matches ^v\d+\.\d+(\-rc\+\$)?$ in C:\\Lids\\Spare`,
		"at most 2*width*height bytes",
	} {
		if got := Render(text, Options{Description: true}); got != "<p>"+text+"</p>" {
			t.Errorf("%s\nbecomes %s", text, got)
		}
	}
	for text, want := range map[string]string{
		`_any_ rule, *all* of them, __Note__: __two words__ \*a\* (_b_)`: "<p><em>any</em> rule, <em>all</em> of them, <strong>Note</strong>: <strong>two words</strong> *a* (<em>b</em>)</p>",
		`1\. no list`: "<p>1. no list</p>",
		"``` <size> ::= <n><unit>\n\n<unit> ::= k | M ```\n\nAfter.": "<code>&lt;size&gt; ::= &lt;n&gt;&lt;unit&gt;\n\n&lt;unit&gt; ::= k | M</code></pre><p>After.</p>",
		"``` type Lid struct {\n}\n```":                              "<code>type Lid struct {\n}</code></pre>",
		"```text title=a b\nsay ```\nmore\n```":                      "<code>say ```\nmore</code></pre>",
	} {
		if got := Render(text, Options{Description: true}); !strings.HasSuffix(got, want) {
			t.Errorf("%s\nbecomes %s", text, got)
		}
	}
}
