package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"almanac/internal/site/theme"
	"almanac/internal/testenv"
)

var update = flag.Bool("update", false, "add what is new to the pinned contract")

// promises lists what others can rely on in a site: its URLs, its anchors and each value
// of its JSON. Ids with "--" belong to the layout, and are not promised.
func promises(b *built) []string {
	var lines []string
	b.each(func(name string, data []byte) {
		url := "/" + strings.TrimSuffix(name, "index.html")
		switch {
		case path.Ext(name) == ".html":
			lines = append(lines, url)
			parse(b.t, string(data)).Find("[id]:not([id*='--'])").Each(func(_ int, s *goquery.Selection) { lines = append(lines, url+"#"+s.AttrOr("id", "")) })
		case strings.HasPrefix(name, "data/"):
			var value any
			if err := json.Unmarshal(data, &value); err != nil {
				b.t.Error(name, err)
			}
			lines = append(lines, leaves(url+" ", value)...)
		case path.Ext(name) == ".xml":
			lines = append(lines, url)
		}
	})
	slices.Sort(lines)
	return lines
}

func leaves(at string, value any) (lines []string) {
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			lines = append(lines, leaves(at+"."+key, item)...)
		}
	case []any:
		if slices.ContainsFunc(v, func(item any) bool { return reflect.ValueOf(item).Kind() == reflect.Map }) {
			for i, item := range v {
				lines = append(lines, leaves(fmt.Sprintf("%s[%d]", at, i), item)...)
			}
		}
	}
	if lines == nil {
		lines = []string{at + " = " + string(must(json.Marshal(value)))}
	}
	return lines
}

// The site in testdata/contract stands for what users have stored, and promises.txt
// for what they link to and script against. Both only ever grow.
func TestContract(t *testing.T) {
	b := load(t, filepath.Join("testdata", "contract", "almanac.yaml"), "")
	got := promises(b)
	for _, name := range theme.Names() {
		got = append(got, "template "+name)
	}
	for name, data := range templateData(t) {
		got = append(got, fieldsOf("template "+name+" ", data, nil)...)
	}
	file := filepath.Join("testdata", "promises.txt")
	pinned := strings.FieldsFunc(string(must(os.ReadFile(file))), func(r rune) bool { return r == '\n' || r == '\r' })
	if *update {
		pinned = slices.Compact(slices.Sorted(slices.Values(slices.Concat(pinned, got))))
		if err := os.WriteFile(file, []byte(strings.Join(pinned, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range pinned {
		if !slices.Contains(got, line) {
			t.Errorf("no longer true: %s", line)
		}
	}
	for _, line := range got {
		if !slices.Contains(pinned, line) {
			t.Errorf("new, and not yet pinned (run with -update): %s", line)
		}
	}
	b.want("/releases/v1.1.0/", ".own-badge", "ACTION | ACTION")
}

func TestNewReleasesAndTypesMoveNothing(t *testing.T) {
	api := func(types ...string) string {
		return `{"swagger": "2.0", "definitions": {"` + strings.Join(types, `": {"properties": {"size": {"type": "integer"}}}, "`) + `": {"properties": {"name": {"type": "string"}}}}}`
	}
	const old = "## 1.0.0\n### Fixed\n- One thing (#1)\n- Another thing of that PR (#1)\n- A note with no PR\n"
	before := map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\napi: 'api/{version}.json'\n", "CHANGELOG.md": old, "api/1.0.json": api("Widget")}
	after := maps.Clone(before)
	after["CHANGELOG.md"] = "## 1.1.0\n### Fixed\n- A note with no PR\n- More (#1)\n\n" + strings.Replace(old, "- One", "- A late addition\n- One", 1)
	after["api/1.0.json"], after["api/1.1.json"] = api("Anvil", "Widget"), api("Anvil", "Zebra", "Widget")
	now := promises(fixture(t, after))
	for _, line := range promises(load(t, filepath.Join(testenv.Write(t, before), "almanac.yaml"), "")) {
		if !strings.HasPrefix(line, "/data/") && !slices.Contains(now, line) {
			t.Errorf("%s is gone", line)
		}
	}
}
