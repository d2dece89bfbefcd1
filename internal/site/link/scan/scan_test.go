package scan

import (
	"slices"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for source, want := range map[string]string{
		"Use `a.b[0].c`, --dry-run=x and apps/v1.": "Use ` a.b[0].c --dry-run x and apps/v1",
		"One. Two, e.g. three\n- four":             "One | Two e.g three | four",
		"[see #1](http://example.com/a) @me.":      "[ see [ #1 http://example.com/a @me",
		"a\n```yaml\nb\n```\nc <!-- d --> `e":      "a | ~ b | c e",
		"``a ` b`` _c_d_ 中文Pod":                    "` a ` b c_d Pod",
		"`.spec` x-* &#39;":                        "` .spec x 39",
	} {
		var text Text
		text.Reset(source)
		var got []string
		for i, token := range text.Tokens {
			if i > 0 && token.Sentence != text.At(i-1).Sentence {
				got = append(got, "|")
			}
			for mark, sign := range map[Mark]string{InCode: "`", InLink: "[", InBlock: "~"} {
				if token.Has(mark) {
					got = append(got, sign)
				}
			}
			got = append(got, text.Word(i))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q\n got %s\nwant %s", source, strings.Join(got, " "), want)
		}
	}
}

func TestParts(t *testing.T) {
	for name, want := range map[string]string{"podIPs": "pod IPs", "CSIDriver": "CSI Driver", "a_b-c.D": "a b c D", "Pod": "Pod", "": ""} {
		if got := strings.Join(slices.Collect(Parts(name)), " "); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("# a `b` [c](d) --e #1 @f\n```\ng\n```\n<!-- h --> i[0].j\\_k")
	f.Fuzz(func(t *testing.T, source string) {
		var text Text
		text.Reset(source)
		end := 0
		for _, token := range text.Tokens {
			if token.Start < end || token.End <= token.Start || token.End > len(source) {
				t.Fatalf("the token %+v is out of order", token)
			}
			end = token.End
		}
	})
}
