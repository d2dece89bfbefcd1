package cli

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A rebuild may skip rendering, so every input has to be one that it notices.
func TestRebuildFollowsEveryInput(t *testing.T) {
	const config = "changelogs: CHANGELOG.md\napi: api/main.yaml\npages: pages/*.md\nstatic: static\ncss: extra.css\n"
	inProject(t, map[string]string{
		"almanac.yaml":  config,
		"CHANGELOG.md":  "## 1.0.0\n\n- Ropes hold.\n",
		"api/main.yaml": "openapi: 3.0.0\ncomponents:\n  schemas:\n    Boat:\n      $ref: boat.yaml\n",
		"pages/a.md":    "# A\n\n![A knot](knot.svg)\n",
		"static/a.txt":  "one",
		"extra.css":     "a{color:red}",
	})
	expect(t, exitOK, "build")
	earlier := filesIn(t, "public")
	for _, edit := range [][2]string{
		{"CHANGELOG.md", "## 1.0.0\n\n- Ropes fray.\n"},
		{"api/boat.yaml", "properties:\n  bow: {type: string}\n"},
		{"api/boat.yaml", "properties:\n  aft: {type: string}\n"},
		{"pages/knot.svg", "<svg>1</svg>"},
		{"pages/knot.svg", "<svg>2</svg>"},
		{"static/a.txt", "two"},
		{"static/b.txt", "new"},
		{"extra.css", "a{color:tan}"},
		{"almanac.yaml", config + "title: Other\n"},
	} {
		save(t, edit[0], edit[1])
		// With one time for all, only the content tells.
		if err := os.Chtimes(edit[0], time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
		fresh := filepath.Join(t.TempDir(), "fresh")
		expect(t, exitOK, "build", "--out", fresh)
		expect(t, exitOK, "build")
		now := filesIn(t, "public")
		if sameFiles(t, now, filesIn(t, fresh)); maps.Equal(now, earlier) {
			t.Errorf("the edit of %s changed nothing", edit[0])
		}
		earlier = now
	}
	expect(t, exitOK, "build", "--base-url", "/sub/")
	if maps.Equal(filesIn(t, "public"), earlier) {
		t.Error("--base-url changed nothing")
	}
}

func TestASiteThatLostItsHiddenFilesIsStillRebuilt(t *testing.T) {
	for _, buildsBeforeTheEdit := range []int{0, 1} {
		inProject(t, map[string]string{"public/CNAME": "example.com"})
		expect(t, 0, "build")
		hidden, _ := filepath.Glob("public/.*")
		for _, name := range hidden {
			os.Remove(name)
		}
		for range buildsBeforeTheEdit {
			mentions(t, expect(t, 0, "build", "--strict").stderr, "has lost its .almanac-manifest")
		}
		save(t, "CHANGELOG.md", strings.Replace(sampleLog, "stacked", "nested", 1))
		expect(t, 0, "build", "--strict")
		page, _ := os.ReadFile("public/releases/v1.1.0/index.html")
		own, _ := os.ReadFile("public/CNAME")
		mentions(t, string(page)+string(own), "nested", "example.com")
	}
}
