package markdown

import (
	"fmt"
	"strings"
	"testing"
)

var repeat = strings.Repeat

func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func growing(unit, suffix string, n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(repeat(unit, i) + suffix)
	}
	return b.String()
}

// stalling are inputs on which the libraries take seconds or gigabytes, with a word of the limit that stops each.
func stalling() map[string][2]string {
	return map[string][2]string{
		"size":            {repeat("word ", 60_000), "longer"},
		"short rows":      {repeat("a|", 2000) + "\n" + repeat("-|", 2000) + "\n" + repeat("a\n", 4000), "cells"},
		"quoted table":    {"> " + repeat("a|", 2000) + "\n> " + repeat("-|", 2000) + "\n" + repeat("a\n", 4000), "cells"},
		"reference":       {"[a]: https://example.com/" + repeat("x", 32_000) + "\n\n" + repeat("[a]\n\n", 6000), "references"},
		"reference below": {"[a]:\nhttps://example.com/" + repeat("x", 8000) + "\n\n" + repeat("[a]\n\n", 6000), "references"},
		"quotes":          {repeat(">", 64_000), "nested"},
		"lists":           {repeat("- ", 32_000) + "a", "nested"},
		"indented lists":  {growing("  ", "- a\n", 400), "nested"},
		"blank in depth":  {repeat("- ", 40) + "a" + repeat("\n", 200_000), "nested"},
		"open links":      {repeat("[a](", 16_000), "brackets"},
		"emphasis":        {repeat("*a_ ", 16_000), "emphasis"},
		"backticks":       {growing("`", " a\n", 600), "backticks"},
		"long search":     {repeat("[a](", 2000) + repeat("a", 200_000), "brackets"},
		"false fence":     {"- a\n  ```\nb\n  ```\n```\n" + repeat("*a_ ", 16_000), "emphasis"},
		"hidden fence":    {"<!--\n```\n-->\n" + repeat("*a_ ", 16_000), "emphasis"},
		"escaped pipes":   {"a|b\n-|-\n" + repeat("`\\|`|a\n", 20_000), "marks"},
	}
}

func TestPastALimitTextIsPlain(t *testing.T) {
	for name, c := range stalling() {
		if got := Check(c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%s: Check says %q", name, got)
			continue
		}
		if got := Render(c[0], Options{}); !strings.HasPrefix(got, `<p class="plain">`) || len(got) > 6*len(c[0]) {
			t.Errorf("%s: got %d bytes, %.40s", name, len(got), got)
		}
		if got := ParseMarkdown(c[0], ""); got.Limit == "" || got.Line < 1 {
			t.Errorf("%s: as a page it is within the limits", name)
		}
	}
}

func TestLongRealTextsAreWithinTheLimits(t *testing.T) {
	for name, text := range map[string]string{
		"downloads": "file | hash\n--- | ---\n" + repeat("[a_b.tar.gz](https://example.com/a_b.tar.gz) | `"+repeat("f", 128)+"`\n", 1000),
		"list":      repeat("- **Fixed** [a] in `b_c` ([#1](https://example.com/1))\n", 3000),
		"code":      "- a\n  ```\n  b\n  ```\n\n```json\n" + repeat(`["*", [1]],`+"\n", 10_000) + "```",
		"nested":    growing("  ", "- a\n", 10),
	} {
		if got := Check(text); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestEntitiesComeInShortRuns(t *testing.T) {
	for _, got := range []string{Render(repeat("&amp;", 5000), Options{}), highlighted(repeat("&", 5000), "")} {
		if strings.Contains(got, repeat("&amp;", entityRun+1)) || strings.Count(got, "&amp;") != 5000 {
			t.Errorf("got %.60s", got)
		}
	}
}

// BenchmarkWorstCases times the inputs past a limit, and the dearest ones just within.
func BenchmarkWorstCases(b *testing.B) {
	fill := func(unit string) string { return repeat(unit, (maxNote-1)/len(unit)) }
	fence := func(language, unit string) string {
		return "```" + language + "\n" + repeat(repeat(unit, (maxCodeLine-1)/len(unit))+"\n", maxHighlight/maxCodeLine) + "\n```"
	}
	cases := map[string]string{
		"within/open links":  repeat("[a](", 120) + repeat("a", maxNote-500),
		"within/emphasis":    fill(repeat("*a_ ", maxMarks/2) + "\n\n"),
		"within/brackets":    repeat("[a]\n", 120) + repeat("a\n", 120_000),
		"within/closers":     "*[\n" + repeat("]\n", 4000),
		"within/links":       "* a\n" + fill("[a](b)\n")[10:],
		"within/backticks":   growing("`", " a\n", 16) + repeat("a\n", 120_000),
		"within/code spans":  "* " + fill("`a` ")[10:],
		"within/cells":       repeat("a|", 199) + "\n" + repeat("-|", 199) + "\n" + repeat("a\n", 240),
		"within/tags":        fill("<b><a href=x></i>"),
		"within/angles":      fill("<a "),
		"within/comments":    fill("<!--\n"),
		"within/urls":        "* " + fill("http://")[10:],
		"within/definitions": numbered("[%d]: a\n", 120) + repeat("a\n", 100_000),
		"within/items":       fill("- a\n"),
		"within/go comment":  fence("go", "/ /"),
		"within/yaml":        fence("yaml", "a b "),
		"within/yaml quotes": fence("yaml", "' \"{ "),
		"within/shell":       fence("sh", "$( <<a "),
		"within/c++":         fence("c++", "a b("),
		"within/html":        fence("html", "<script>"),
	}
	for name, c := range stalling() {
		cases["past/"+name] = c[0]
	}
	for name, text := range cases {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Render(text, Options{})
			}
		})
		b.Run(name+"/page", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				ParseMarkdown(text, "").HTML(PageOptions{})
			}
		})
	}
}

func TestLongAddressesAndCodeLines(t *testing.T) {
	for size, linked := range map[int]bool{maxURL - 100: true, maxURL: false} {
		if got := Render("[a](https://example.com/"+repeat("x", size)+")", Options{}); strings.Contains(got, "href") != linked {
			t.Errorf("an address of %d bytes gives %.40s", size, got)
		}
	}
	for size, coloured := range map[int]bool{maxCodeLine - 100: true, maxCodeLine: false} {
		if got := highlighted("var "+repeat("x", size), "go"); strings.Contains(got, "<span") != coloured {
			t.Errorf("a line of %d bytes gives %.60s", size, got)
		}
	}
}
