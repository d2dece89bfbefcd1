package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/site/diag"
)

func TestStrangersFilesStay(t *testing.T) {
	strangers := tree{"CNAME": "example.com", ".git/HEAD": "ref", "gone/a/notes.txt": "mine", "new/index.html": "mine"}
	dir := built(t, before)
	put(t, dir, strangers)
	build(t, dir, after)
	same(t, snapshot(t, dir), snapshot(t, built(t, after)).with(strangers))
}

func TestStrangersFileInTheWayFailsTheBuild(t *testing.T) {
	for _, path := range []string{"assets/2.css", "new", "new/a/index.html", "pr/3/index.html/x", "was-folder/a/mine.txt", "was-file"} {
		t.Run(path, func(t *testing.T) {
			dir := built(t, before)
			put(t, dir, tree{path: "mine"})
			refused(t, dir, after.plan(), Options{}, filepath.Join(dir, path)+": Almanac did not write this file")
		})
	}
}

func TestAnotherToolsSiteGetsAFewMessages(t *testing.T) {
	theirs, ours := tree{}, tree{}
	for i := range maxFailures + 5 {
		theirs[fmt.Sprint(i, "/index.html")], ours[fmt.Sprint(i, "/index.html")] = "theirs", "ours"
	}
	dir := t.TempDir()
	put(t, dir, theirs)
	refused(t, dir, ours.plan(), Options{}, "5 more files that Almanac did not write")
}

func TestStrangersFileThatAppearsDuringTheBuildStays(t *testing.T) {
	dir := built(t, before)
	want := snapshot(t, dir).with(tree{"assets/2.css": "mine"})
	late := Options{Accept: func([]Entry) bool { put(t, dir, tree{"assets/2.css": "mine"}); return true }}
	if _, ok := Write(t.Context(), dir, after.plan(), late, new(diag.List)); ok {
		t.Error("the build succeeded")
	}
	same(t, snapshot(t, dir), want)
}

func TestEqualFileOfAStrangerStaysTheirs(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"CNAME": "example.com"})
	build(t, dir, before.with(tree{"CNAME": "example.com"}))
	build(t, dir, before)
	same(t, snapshot(t, dir), snapshot(t, built(t, before)).with(tree{"CNAME": "example.com"}))
}

func TestEditedStaleFileStays(t *testing.T) {
	dir := built(t, before)
	put(t, dir, tree{"assets/1.css": "mine"})
	var problems diag.List
	Write(t.Context(), dir, after.plan(), Options{}, &problems)
	if !strings.Contains(problems.String(), "1.css: note: this is no longer part of the site") {
		t.Errorf("got %s", &problems)
	}
	same(t, snapshot(t, dir), snapshot(t, built(t, after)).with(tree{"assets/1.css": "mine"}))
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	for path, target := range map[string]string{"pr": ".", "new": ".", "same": ".", "index.html": "index.html", "assets/2.css": "missing", manifestName: "index.html", stagingName: "."} {
		t.Run(path, func(t *testing.T) {
			outside := t.TempDir()
			put(t, outside, tree{"index.html": "same"})
			dir := built(t, before)
			must(t, os.RemoveAll(filepath.Join(dir, path)))
			link(t, filepath.Join(outside, target), filepath.Join(dir, path))
			refused(t, dir, after.plan(), Options{}, filepath.Join(dir, path)+":")
			same(t, snapshot(t, outside), tree{"index.html": "same"})
		})
	}
}

func TestNothingIsRemovedThroughALink(t *testing.T) {
	dir, outside := built(t, before), filepath.Join(t.TempDir(), "moved")
	must(t, os.Rename(filepath.Join(dir, "gone"), outside))
	link(t, outside, filepath.Join(dir, "gone"))
	build(t, dir, after)
	same(t, snapshot(t, outside), tree{"a/b/index.html": "gone"})
	if _, err := os.Readlink(filepath.Join(dir, "gone")); err != nil {
		t.Error(err)
	}
}

func TestHardLinkedCopyOfTheSiteIsNotChanged(t *testing.T) {
	dir, backup := built(t, before), t.TempDir()
	must(t, os.Link(filepath.Join(dir, "index.html"), filepath.Join(backup, "index.html")))
	build(t, dir, after)
	same(t, snapshot(t, backup), tree{"index.html": "home 1"})
}

func TestOutMayItselfBeALink(t *testing.T) {
	target, out := t.TempDir(), filepath.Join(t.TempDir(), "out")
	link(t, target, out)
	build(t, out, before)
	build(t, out, after)
	same(t, snapshot(t, target), snapshot(t, built(t, after)))
}

func TestOutThatIsAFileIsRefused(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"out": "mine"})
	var problems diag.List
	if _, ok := Write(t.Context(), filepath.Join(dir, "out"), before.plan(), Options{}, &problems); ok || !strings.Contains(problems.String(), "cannot use this as the output folder") {
		t.Errorf("got %v and %s", ok, &problems)
	}
	same(t, snapshot(t, dir), tree{"out": "mine"})
}

func TestDamagedManifestIsRefused(t *testing.T) {
	const sum = "2d06800538d394c2 "
	for text, want := range map[string]string{
		"":                                    ":1: ",
		manifestHead + "\n" + sum + "empty\n": ":2: ",
		manifestHead + "\n" + sum + "../victim\nend\n": ":2: ",
		manifestHead + "\n" + sum + "/victim\nend\n":   ":2: ",
		manifestHead + "\n" + sum + ".git/HEAD\nend\n": ":2: ",
		manifestHead + "\n" + sum + "a\nzz b\nend\n":   ":3: ",
	} {
		dir := built(t, before)
		put(t, dir, tree{manifestName: text})
		refused(t, dir, after.plan(), Options{}, manifestName+want+"the list of files that Almanac wrote is damaged")
	}
}

func TestManifestSurvivesCRLF(t *testing.T) {
	dir := built(t, before)
	put(t, dir, tree{manifestName: strings.ReplaceAll(snapshot(t, dir)[manifestName], "\n", "\r\n")})
	build(t, dir, after)
	same(t, snapshot(t, dir), snapshot(t, built(t, after)))
}

func FuzzManifest(f *testing.F) {
	f.Add(formatManifest([]listing{{"a/index.html", 1}, {"b c", 1 << 63}}))
	f.Add([]byte(manifestHead))
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := parseManifest(text)
		if err != nil {
			return
		}
		for path := range m.sums {
			if !filepath.IsLocal(path) || strings.Contains(path, `\`) {
				t.Errorf("accepted %q", path)
			}
		}
		if again, err := parseManifest(formatManifest(m.listings())); err != nil || fmt.Sprint(again.sums) != fmt.Sprint(m.sums) {
			t.Errorf("%q does not survive being written: %v", text, err)
		}
	})
}

func TestWithin(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"site/docs/a.md": "", "site-2/a.md": ""})
	link(t, filepath.Join(dir, "site", "docs"), filepath.Join(dir, "short"))
	t.Chdir(filepath.Join(dir, "short"))
	for path, want := range map[string]bool{
		".": true, "..": true, "../..": false, "not/yet": true, "../../site-2": false,
		filepath.Join(dir, "site"): true, filepath.Join(dir, "short", "not", "yet"): true, filepath.Join(dir, "site-2"): false,
	} {
		if got := Within(path, filepath.Join(dir, "site")); got != want {
			t.Errorf("Within(%q) = %v", path, got)
		}
	}
}
