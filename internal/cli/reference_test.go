package cli

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const markedUp = `"<b>{x}</b> {{< y >}} <z>"`

func inReferenceProject(t *testing.T) {
	t.Helper()
	const head = "swagger: '2.0'\ninfo: {description: " + markedUp + "}\ndefinitions:\n  Index: {type: string, enum: [" + markedUp + "]}\n"
	inProject(t, map[string]string{
		"almanac.yaml": "api: '{version}.yaml'\n",
		"v1.0.yaml":    head + "  Lid: {}\n  Crate: {properties: {}}\n",
		"v1.1.yaml": head + "  Crate:\n    description: " + markedUp + "\n    required: [slots]\n    properties:\n" +
			"      slots: {type: array, maxItems: 4, items: {$ref: '#/definitions/Index'}, description: " + markedUp + "}\n" +
			"paths: {'/crates/{id}': {get: {tags: [" + markedUp + "], summary: " + markedUp + ", responses: {200: {schema: {$ref: '#/definitions/Crate'}}}}}}\n",
	})
}

func TestReferenceWritesLinkedMarkdown(t *testing.T) {
	inReferenceProject(t)
	expect(t, exitOK, "reference", "--out", "docs/api")
	files := filesIn(t, "docs/api")
	mentions(t, files["schemas/crate.md"], `title: "Crate"`, "## `slots`\n\n\\[\\][Index](./api-index.md) · **required** · since v1.1\n", "- maxItems: `4`")
	mentions(t, files["schemas/api-index.md"], "## Appears in\n\n- [Crate](./crate.md)")
	mentions(t, files["README.md"], "was there in v1.0, the oldest")
	code, link := regexp.MustCompile("(?s)^---.*?\n---|`[^`]*`"), regexp.MustCompile(`\]\((\.[^)]*)\)`)
	for name, text := range files {
		if strings.ContainsAny(code.ReplaceAllString(text, ""), "<{") || strings.Contains(text, "{{<") {
			t.Errorf("MDX or Hugo would run some of %s:\n%s", name, text)
		}
		for _, m := range link.FindAllStringSubmatch(text, -1) {
			if files[path.Join(path.Dir(name), m[1])] == "" {
				t.Errorf("%s links to %s", name, m[1])
			}
		}
	}
}

func TestReferenceFindsAHugoSite(t *testing.T) {
	inReferenceProject(t)
	save(t, "site/hugo.toml", "")
	expect(t, exitOK, "reference", "--out", "site/content/api")
	mentions(t, filesIn(t, "site/content/api")["_index.md"], `[schemas]({{< relref "./schemas/_index.md" >}})`)
}

func TestReferenceTouchesOnlyItsOwnPages(t *testing.T) {
	inReferenceProject(t)
	save(t, "docs/intro.md", "Mine")
	expect(t, exitOK, "reference", "--out", "docs/old", "--api-version", "1.0")
	expect(t, exitOK, "reference", "--out", "docs", "--api-version", "v1.0.0")
	expect(t, exitOK, "reference", "--out", "docs")
	files := filesIn(t, "docs")
	if files["schemas/lid.md"] != "" || files["old/schemas/lid.md"] == "" || files["intro.md"] != "Mine" {
		t.Errorf("the files are %q", slices.Sorted(maps.Keys(files)))
	}
	save(t, "other/README.md", "Mine")
	mentions(t, expect(t, exitFailed, "reference", "--out", "other").stderr, "README.md: a page of the reference goes here")
	if entries, _ := os.ReadDir("other"); len(entries) != 1 {
		t.Errorf("a refused run left %d files", len(entries))
	}
}

func TestReferenceUsage(t *testing.T) {
	inReferenceProject(t)
	mentions(t, expect(t, exitUsage, "reference").stderr, "needs --out")
	mentions(t, expect(t, exitUsage, "reference", "--out", "x", "--for", "jekyll").stderr, "hugo, mkdocs, docusaurus")
	mentions(t, expect(t, exitUsage, "reference", "--out", "x", "--api-version", "2").stderr, "only v1.1, v1.0")
	inProject(t, nil)
	mentions(t, expect(t, exitFailed, "reference", "--out", "x").stderr, "no API")
}
