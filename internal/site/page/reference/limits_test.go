package reference_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/browser"
)

func TestATimelineEnds(t *testing.T) {
	build(t, manyVersions(60)).says(t, "/api/v1.59/schemas/t/", "#a .events > li:first-child > a, #a .events > li:last-child > a, #a .muted",
		"v1.59; v1.10; The pages of other versions show 9 other changes.")
}

func TestAnOldVersionOfAFieldListsOnlyItsOwnNotes(t *testing.T) {
	const schema = "swagger: '2.0'\ndefinitions: {Widget: {properties: {retryLimit: {type: integer}}}}"
	log := "## v1.1.0\n\n"
	for i := range 9 {
		log += fmt.Sprintf("- Step %d for `Widget.retryLimit` (#%d)\n", i, 10+i)
	}
	p := build(t, map[string]string{"almanac.yaml": "api: 'v{version}.yaml'\nchangelogs: log.md\n", "v1.0.yaml": schema, "v1.1.yaml": schema,
		"log.md": log + "\n## v1.0.0\n\n- Honour `Widget.retryLimit` (#1)\n"})
	p.says(t, "/api/v1.0/schemas/widget/", "#retryLimit .mentions div a, #retryLimit a[href='/api/v1.1/schemas/widget/#retryLimit']", "#1; All of it in v1.1")
	if n := p.find(t, "/api/v1.1/schemas/widget/", "#retryLimit .mentions li").Length(); n != 10 {
		t.Errorf("the newest version lists %d notes", n)
	}
}

// fanOut has a kind in which each of 15 levels has the next one twice.
func fanOut() map[string]string {
	text := "swagger: '2.0'\ndefinitions:\n  a.v1.Top:\n    x-kubernetes-group-version-kind: [{group: a, version: v1, kind: Top}]\n"
	for i := range 15 {
		text += fmt.Sprintf("    required: [l, r]\n    properties: {l: {$ref: '#/definitions/a.v1.T%d'}, r: {$ref: '#/definitions/a.v1.T%[1]d'}}\n  a.v1.T%[1]d:\n", i)
	}
	return map[string]string{"almanac.yaml": "api: a.yaml\n", "a.yaml": text + "    type: string\n"}
}

func TestASkeletonEnds(t *testing.T) {
	yaml := build(t, fanOut()).find(t, "/api/latest/a/v1/top/", ".skeleton pre").Text()
	const deepest = "\n                        l: {}"
	if n := strings.Count(yaml, "\n"); n < 400 || n > 420 || !strings.Contains(yaml, deepest) || strings.Contains(yaml, strings.Repeat("  ", 13)) {
		t.Errorf("the skeleton has %d lines:\n%.600s", n, yaml)
	}
}

func TestUsedByHasThreePathsFromAKind(t *testing.T) {
	p := build(t, map[string]string{"almanac.yaml": "api: a.yaml\n", "a.yaml": "swagger: '2.0'\ndefinitions:\n  a.v1.T: {}\n  a.v1.Top:\n" +
		"    x-kubernetes-group-version-kind: [{group: a, version: v1, kind: Top}]\n    properties: {a: &t {$ref: '#/definitions/a.v1.T'}, b: *t, c: *t, d: *t}"})
	p.says(t, "/api/latest/a/v1/t/", ".uses a", "Top; a; b; c")
}

func TestTheFilterStopsLoading(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, fanOut(), ""))
	tab.Go("/api/latest/a/v1/top/")
	tab.Type("#api--fields input", "z")
	tab.Wait(`document.querySelector('#api--fields output').value == 'No matches; some nested fields are not loaded'`)
	tab.Wait(`Math.abs(document.querySelectorAll('#api--fields li[id]').length - 6000) < 100`)
}
