package cli

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// A shape makes a project of size n in which a naive site would repeat n things n times.
// Package reference has more shapes of an API.
var shapes = map[string]func(n int) map[string]string{
	"lines":        changelogOf("## 1.%d.0\n- Mend leak %[1]d (#%[1]d, @ada)\n"),
	"patches":      changelogOf("## 1.0.%d\n- Mend leak %[1]d (#%[1]d, @ada)\n"),
	"pre-releases": changelogOf("## 1.0.0-rc.%d\n- Mend leak %[1]d (#%[1]d, @ada)\n"),
	"one text":     changelogOf("## 1.%d.1\n- Mend a leak in the pump when it runs dry (#%[1]d, @ada)\n"),
	"one PR":       changelogOf("## 1.0.0\n- Mend leak %d (#1, @ada)\n"),
	"authors":      changelogOf("## 1.0.0\n- Mend leak %d (#%[1]d, @ada%[1]d)\n"),
	"pages":        filesOf("pages: docs", "docs/page-%d.md", "# Page %d\n\nSome words.\n"),
	"gate pages":   filesOf("gates: gates", "gates/%d.md", "---\ntitle: Gate%d\nstages: [{stage: alpha, fromVersion: '1.1'}]\n---\n"),
	"advisories":   filesOf("advisories: osv", "osv/%d.json", `{"id": "CVE-2099-1%04d", "affected": [{"versions": ["1.0.0"]}]}`),
	"programs":     filesOf("flags: help/{version}/*", "help/v1.0/tool%d.txt", "Flags:\n  --all   In each.\n  --own%d   In one.\n"),
	"lists of flags": func(n int) map[string]string {
		files := filesOf("flags: help/{version}/*", "help/v1.%d/tool.txt", "Flags:\n  --all int   In each. (default %d)\n  --own%[1]d   In one.\n")(n)
		maps.Copy(files, changelogOf("## 1.%d.0\n- Mend leak %[1]d\n")(n))
		return files
	},
	"recursive schemas": changedSchemas("properties: {next: NEXT, size: {maximum: BOUND}}"),
	"allOf":             changedSchemas("allOf: [{$ref: '#/definitions/Base'}, {properties: {next: NEXT}}]"),
	"oneOf":             changedSchemas("oneOf: [NEXT, {$ref: '#/definitions/Base'}, {type: integer, maximum: BOUND}]"),
}

func changelogOf(part string) func(n int) map[string]string {
	return func(n int) map[string]string { return map[string]string{"CHANGELOG.md": numbered(part, n)} }
}

// numbered repeats a format with the numbers from n down to 1.
func numbered(part string, n int) string {
	var text strings.Builder
	for i := n; i > 0; i-- {
		fmt.Fprintf(&text, part, i)
	}
	return text.String()
}

func filesOf(config, name, text string) func(n int) map[string]string {
	return func(n int) map[string]string {
		files := map[string]string{"almanac.yaml": sampleConfig + config}
		for i := range n {
			files[fmt.Sprintf(name, i)] = fmt.Sprintf(text, i)
		}
		return files
	}
}

// changedSchemas makes a ring of types, in two versions that differ in a bound.
func changedSchemas(schema string) func(n int) map[string]string {
	return func(n int) map[string]string {
		var text strings.Builder
		text.WriteString("swagger: '2.0'\ndefinitions:\n  Base: {properties: {size: {maximum: BOUND}}}\n")
		for i := range n {
			fmt.Fprintf(&text, "  T%d: {%s}\n", i, strings.ReplaceAll(schema, "NEXT", fmt.Sprintf("{$ref: '#/definitions/T%d'}", (i+1)%n)))
		}
		return map[string]string{"almanac.yaml": "api: '{version}.yaml'",
			"v1.0.yaml": strings.ReplaceAll(text.String(), "BOUND", "9"), "v1.1.yaml": strings.ReplaceAll(text.String(), "BOUND", "8")}
	}
}

// bytesIn returns the size of a site, less the assets that every site has.
func bytesIn(tb testing.TB, dir string) (bytes int) {
	for name, text := range filesIn(tb, dir) {
		if !strings.HasPrefix(name, "assets/") {
			bytes += len(text)
		}
	}
	return bytes
}

func TestTheSiteGrowsInLineWithItsInput(t *testing.T) {
	if testing.Short() {
		t.Skip("builds thousands of pages")
	}
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			size := func(n int) int {
				inProject(t, shape(n))
				expect(t, 0, "build", "--strict")
				return bytesIn(t, "public")
			}
			if small, large := size(100), size(300); 2*large > 7*small {
				t.Errorf("three times the input turns %d bytes into %d", small, large)
			}
		})
	}
}

// BenchmarkGrowth times cold builds of an input and of one ten times as large.
func BenchmarkGrowth(b *testing.B) {
	for name, shape := range shapes {
		for _, n := range []int{200, 2000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				inProject(b, shape(n))
				b.ReportAllocs()
				var out string
				for b.Loop() {
					out = b.TempDir()
					expect(b, 0, "build", "--out", out)
				}
				b.ReportMetric(float64(bytesIn(b, out))/1e6, "MB")
			})
		}
	}
}
