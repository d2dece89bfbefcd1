package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTemplatesAreWrittenOutAndOverwriteNothing(t *testing.T) {
	const own = `<span class="own">{{.Text}}</span>`
	inProject(t, map[string]string{"almanac.yaml": sampleConfig + "templates: look\n", "look/link.html": own})
	expect(t, 0, "build", "--strict", "--out", "before")
	mentions(t, expect(t, 0, "templates", "look").stdout, "Kept 1 file")
	if data, _ := os.ReadFile(filepath.Join("look", "link.html")); string(data) != own {
		t.Errorf("link.html is now %s", data)
	}
	expect(t, 0, "build", "--strict", "--out", "after")
	page := filepath.Join("releases", "v1.1.0", "index.html")
	before, _ := os.ReadFile(filepath.Join("before", page))
	after, _ := os.ReadFile(filepath.Join("after", page))
	if !strings.Contains(string(after), "class=own") || string(before) != string(after) {
		t.Errorf("the copies give another page:\n%s\n%s", before, after)
	}
	mentions(t, expect(t, 0, "templates", "look").stdout, "Wrote 0 templates")
	mentions(t, expect(t, 2, "templates").stderr, "one folder")
	expect(t, 1, "templates", "CHANGELOG.md")
}
