package cli

import (
	"fmt"
	"strings"
	"testing"
)

// excess is a source past one limit, and what a build says of it.
type excess struct {
	key, file, text string
	status          int
	message         string
}

func excesses() map[string]excess {
	repeat := strings.Repeat
	note := func(text, message string) excess {
		return excess{"changelogs", "big.md", "## 1.0.0\n\n- Before.\n- Kept " + text + "\n- After.\n", 0, "big.md:4: warning: " + message}
	}
	list := func(key, file, text, limit string) excess {
		return excess{"changelogs: CHANGELOG.md\n" + key, file, text, 0, file + ":1: warning: the file has more than " + limit}
	}
	aliases := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return map[string]excess{
		"note size":      note(repeat("word ", 60_000), "the text is longer than 256 KB"),
		"nesting":        note("\n  "+repeat(">", 64_000), "lists or quotes are nested too deeply"),
		"table cells":    note("\n\n  "+repeat("a|", 2000)+"\n  "+repeat("-|", 2000)+repeat("\n  a", 4000), "tables have more than 50000 cells"),
		"emphasis":       note(repeat("*a_ ", 16_000), "a paragraph or table has more than 3000"),
		"open links":     note(repeat("[a](", 16_000), "a paragraph or table has more than 3000"),
		"references":     note(repeat("[a] ", 2000)+"\n\n[a]: https://example.com/"+repeat("x", 32_000), "reference links add more than 1 MB"),
		"page size":      {"pages", "big.md", "Kept " + repeat("word\n\n", 700_000), 0, "big.md:1: warning: the text is longer than 4096 KB"},
		"HTML nesting":   {"pages", "big.html", "Kept " + repeat("<div>", 100_000), 0, "big.html:1: warning: HTML elements are nested"},
		"YAML aliases":   {"dates", "big.yaml", aliases, 1, "big.yaml:6: YAML aliases expand"},
		"YAML nesting":   {"dates", "big.yaml", repeat("[", 100_000), 1, "big.yaml:1: the YAML is nested more than 256"},
		"YAML size":      {"dates", "big.yaml", "[" + repeat("a,", 2_000_000) + "]", 1, "big.yaml:1: the YAML has more than"},
		"JSON nesting":   {"changelogs", "big.json", repeat("[", 100_000), 1, "big.json:1: the JSON is nested more than"},
		"TOML nesting":   {"pages", "big.md", "+++\n" + repeat("a.", 30_000) + "a = 1\n+++\nKept", 0, "big.md:1: warning: the page's header is ignored: the TOML is nested more than 256"},
		"Go nesting":     {"api", "big.go", "package big\ntype A " + repeat("struct{ B ", 2000) + "int" + repeat("}", 2000), 1, "nested more than 32"},
		"Go embedding":   {"api", "big.go", "package big\n" + numbered("type T%d struct{ t }\nfunc (t) M%[1]d() {}\n", 400) + "type t struct{}", 1, "big.go:1: the package's types get more than 100,000"},
		"schema nesting": {"api", "big.json", `{"$schema": "http://json-schema.org/schema", ` + repeat(`"not": {`, 100_000), 1, "big.json:1: the JSON nests more than 500"},
		"flags":          list("flags", "big.txt", numbered("  --f%d  Help.\n", 100_000), "50000 flags"),
		"metrics":        list("metrics", "big.txt", numbered("m%d 1\n", 100_000), "50000 metrics"),
		"advisories":     list("advisories", "big.json", "["+repeat("{},", 2_000_000)+"{}]", "1,000,000 objects"),
		"config size":    {"pages", "almanac.yaml", repeat("#\n", 1<<20), 1, "larger than 1 MB"},
	}
}

func (e excess) enter(tb testing.TB) {
	files := map[string]string{"almanac.yaml": e.key + ": " + e.file}
	files[e.file] = e.text
	inProject(tb, files)
}

func TestPastALimitTheMessageNamesThePlace(t *testing.T) {
	for name, e := range excesses() {
		t.Run(name, func(t *testing.T) {
			e.enter(t)
			mentions(t, expect(t, e.status, "build").stderr, e.message)
			if e.status != 0 {
				return
			}
			if site := filesIn(t, "public"); e.key == "pages" {
				mentions(t, site["big/index.html"], "Kept")
			} else if e.key == "changelogs" {
				mentions(t, site["releases/v1.0.0/index.html"], "Before.", "Kept", "After.")
			}
		})
	}
}

func BenchmarkPastALimit(b *testing.B) {
	for name, e := range excesses() {
		b.Run(name, func(b *testing.B) {
			e.enter(b)
			b.ReportAllocs()
			for b.Loop() {
				expect(b, e.status, "build")
			}
		})
	}
}

func TestADescriptionPastALimitIsNamed(t *testing.T) {
	text := func(name string) string { return `"description": "` + name + strings.Repeat(" *a_", 4000) + `"` }
	inProject(t, map[string]string{"almanac.yaml": "api: [{version: v1.0, path: api.json}]", "api.json": `{"swagger": "2.0",
		"info": {` + text("info") + `},
		"tags": [{"name": "pumps", ` + text("tag") + `}],
		"paths": {"/pumps": {"get": {` + text("get") + `, "parameters": [{"name": "q", "in": "query", ` + text("q") + `}], "responses": {"200": {` + text("ok") + `}}}}},
		"definitions": {"Pump": {` + text("type") + `, "properties": {"rate": {"type": "string", ` + text("field") + `}}}}}`})
	messages := expect(t, 0, "build").stderr
	for name, line := range map[string]int{"the API": 2, "pumps": 3, "GET /pumps": 4, "q": 4, "the response 200": 4, "Pump": 5, "rate": 5} {
		mentions(t, messages, fmt.Sprintf("api.json:%d: warning: in the description of %s, a paragraph", line, name))
	}
}

func TestOneNoteIsOnABoundedNumberOfPages(t *testing.T) {
	for name, c := range map[string]struct{ before, item, after string }{
		"flags":     {"Added", " --f%d", " (#1)"},
		"CVEs":      {"Fixed", " CVE-2024-1%04d", " (#1)"},
		"KEPs":      {"See", " KEP-%d", " (#1)"},
		"own PRs":   {"Mend (#1", ", #1%d", ")"},
		"cited PRs": {"See", " #1%d", " for more (#1)"},
		"authors":   {"Mend (#1", ", @ada%d", ")"},
		"SIGs":      {"Mend (#1) [SIG Node", ", S%d", "]"},
	} {
		t.Run(name, func(t *testing.T) {
			var items strings.Builder
			for i := range 300 {
				fmt.Fprintf(&items, c.item, i+1)
			}
			inProject(t, map[string]string{"CHANGELOG.md": "## 1.0.0\n- " + c.before + items.String() + c.after + "\n"})
			mentions(t, expect(t, 0, "build").stderr, "CHANGELOG.md:2: warning: the note names more than 200 things")
			pages := 0
			for file := range filesIn(t, "public") {
				if strings.HasSuffix(file, ".html") && strings.Count(file, "/") <= 2 { // a SIG has further pages below its own
					pages++
				}
			}
			if pages < 200 || pages > 250 {
				t.Errorf("the site has %d pages, want those of 200 things", pages)
			}
		})
	}
}
