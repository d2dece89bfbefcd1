package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// everySource is a project with a file for each key that is parsed.
var everySource = map[string]string{
	"almanac.yaml": "title: Café\nrepo: https://example.com/sample/crates\nchangelogs:\n  - CHANGELOG.md\n  - {path: my notes/été.json, version: 1.10}\n" +
		"dates: dates.yaml\nsigs: sigs.yaml\nkeps: keps/*.yaml\ngates: gates.yaml\nmetrics: metrics.yaml\npages: pages\napi: crd.yaml\n",
	"CHANGELOG.md":      "## 1.10.0\n\n### Added\n\n- The café stacks crates (#12, @ada) [SIG Dock]\n  - Even wet ones\n\n## 1.9.0 - 2024-01-25\n\n- A lid opens (#7)\n",
	"my notes/été.json": "{\n  \"12\": {\"pr_number\": 12, \"text\": \"Café\", \"action_required\": true}\n}\n",
	"dates.yaml":        "1.10: 2024-03-14\n",
	"sigs.yaml":         "sigs:\n  - label: dock\n    name: Dock café\n",
	"keps/1.yaml":       "title: Café crates\nkep-number: 1\nowning-sig: sig-dock\nmilestone:\n  alpha: 1.10\n",
	"gates.yaml":        "- name: WetCrates\n  versionedSpecs: [{version: 1.10, preRelease: Alpha, default: false}]\n",
	"metrics.yaml":      "- name: crates_stacked_total\n  help: Crates in the café\n",
	"pages/guide.md":    "---\ntitle: Café guide\n---\n\n## Stacking\n\n- Lift\n- Drop\n",
	"pages/rules.html":  "<h1>Rules</h1>\n<p>No running in the café.</p>\n",
	"crd.yaml": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: Crate, plural: crates}\n" +
		"  versions: [{name: v1, served: true, schema: {openAPIV3Schema: {type: object, description: For the café}}}]\n",
}

func TestFilesAsPeopleSaveThemGiveTheSameSite(t *testing.T) {
	site := func(t *testing.T, change func(name, text string) (string, string)) map[string]string {
		files := map[string]string{}
		for name, text := range everySource {
			name, text = change(name, text)
			files[name] = text
		}
		inProject(t, files)
		if !strings.HasSuffix(t.Name(), "Windows-1252") {
			expect(t, 0, "build", "--strict")
		} else {
			mentions(t, expect(t, 0, "build").stderr, "warning: this line is not UTF-8, so the file is read as Windows-1252")
		}
		return filesIn(t, "public")
	}
	replace := func(pairs ...string) func(name, text string) (string, string) {
		return func(name, text string) (string, string) { return name, strings.NewReplacer(pairs...).Replace(text) }
	}
	encode := func(e encoding.Encoding) func(name, text string) (string, string) {
		return func(name, text string) (string, string) {
			saved, _ := e.NewEncoder().String(text)
			return name, saved
		}
	}
	want := site(t, replace())
	mentions(t, want["data/releases/v1.10.0.json"], "The café stacks", `"2024-03-14"`, `"action_required":true`)
	for name, change := range map[string]func(name, text string) (string, string){
		"CRLF":                replace("\n", "\r\n"),
		"a byte order mark":   encode(unicode.UTF8BOM),
		"UTF-16":              encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"Windows-1252":        encode(charmap.Windows1252),
		"tabs":                replace("\n  - Even", "\n\t- Even", "\n  \"", "\n\t\"", "\n  alpha", "\n\talpha"),
		"non-breaking spaces": replace("\n  - ", "\n\u00a0\u00a0- ", "## 1", "##\u00a01"),
		"dashes and bullets":  replace("- The", "• The", "- A lid", "– A lid", "0 - 2", "0 — 2"),
		"date spellings":      replace("2024-01-25", "January 25th, 2024", "2024-03-14", "14.03.2024"),
		"a title on top":      replace("## 1.10.0", "---\nlayout: page\n---\n# Changes\n\n## 1.10.0"),
		"backslashes":         replace("notes/", `notes\`, "keps/", `keps\`),
		"colour codes":        replace("- A lid opens (#7)", "\x1b[32m- A lid opens (#7)\x1b[0m"),
		"a number as text":    replace(`: 12,`, `: "12",`),
		"a number with .0":    replace(`: 12,`, `: 12.0,`),
		"sources reordered":   replace("  - CHANGELOG.md\n", "", "dates:", "  - CHANGELOG.md\ndates:"),
		"no final newline":    func(name, text string) (string, string) { return name, strings.TrimSuffix(text, "\n") },
		".yml": func(name, text string) (string, string) {
			if name != "almanac.yaml" {
				name = strings.Replace(name, ".yaml", ".yml", 1)
			}
			return name, text
		},
	} {
		t.Run(name, func(t *testing.T) { sameFiles(t, site(t, change), want) })
	}
}

func TestMessagesCannotDriveATerminal(t *testing.T) {
	const codes = `\u001b[2J\r\n::error::forged\u202e` // as YAML and JSON spell them
	for _, files := range []map[string]string{
		{"almanac.yaml": "changelogs: a.json", "a.json": `[{"tag_name": "` + codes + `"}]`},
		{"almanac.yaml": `"` + codes + `": a`},
		{"almanac.yaml": sampleConfig + "dates: dates.yaml\n", "dates.yaml": `"` + codes + `": 2024-01-01`},
	} {
		inProject(t, files)
		said := expect(t, 1, "build", "--strict").stderr
		if !strings.Contains(said, "forged") || strings.ContainsAny(said, "\x1b\r\u202e") || strings.Contains(said, "\n::") {
			t.Errorf("got %q", said)
		}
	}
}

func TestNamesFromTheInputStayInTheOutput(t *testing.T) {
	files := map[string]string{"almanac.yaml": sampleConfig + "api: crd.yaml\nmetrics: metrics.yaml\nsigs: sigs.yaml\n", "sigs.yaml": "sigs:\n", "CHANGELOG.md": "## 1.0.0\n"}
	for _, name := range []string{"../../../../up", "..", "con", "nul.txt", "a:b", `a\b`, "dot.", ".git", strings.Repeat("long", 100)} {
		files["CHANGELOG.md"] += "### Fixed\n- **" + name + ":** mends `--" + name + "` (#1, @" + name + ")\n### Dependencies\n- example.com/" + name + ": v1.0.0 → v1.1.0\n"
		files["crd.yaml"] += "---\n" + strings.Replace(everySource["crd.yaml"], "example.com", "'"+name+"'", 1)
		files["metrics.yaml"] += "- name: '" + name + "'\n"
		files["sigs.yaml"] += "- label: '" + name + "'\n"
	}
	inProject(t, files)
	parent := t.TempDir()
	out := filepath.Join(parent, "a", "b", "c", "site")
	if err := os.MkdirAll(out, 0o777); err != nil {
		t.Fatal(err)
	}
	expect(t, 0, "build", "--out", out)
	expect(t, 0, "check")
	kinds := 0
	for path := range filesIn(t, parent) {
		inside, ok := strings.CutPrefix(path, "a/b/c/site")
		if !ok || strings.ContainsAny(path, `:\`) || strings.Contains(path, "./") || strings.Contains(path, "/con/") || strings.Contains(path, "/nul.") {
			t.Errorf("wrote %s", path)
		}
		if strings.HasPrefix(inside, "/api/") && strings.HasSuffix(inside, "/crate/index.html") {
			kinds++
		}
	}
	if kinds != 9 {
		t.Errorf("%d of the 9 kinds have a page", kinds)
	}
}

func TestAnchorsWithAColonAreLinked(t *testing.T) {
	inProject(t, map[string]string{
		"almanac.yaml": "api: crd.yaml\npages: rules.html\n",
		"crd.yaml":     strings.Replace(everySource["crd.yaml"], "type: object", "type: object, properties: {'xml:lang': {type: string}}", 1),
		"rules.html":   `<h1>Rules</h1><h2 id="sec:one">One</h2><h2 id="sec:two">Two</h2><h2 id="sec:three">Three</h2>`,
	})
	mentions(t, expect(t, 0, "check").stdout, "no dead links")
}
