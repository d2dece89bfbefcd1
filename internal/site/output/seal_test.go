package output

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"almanac/internal/site/diag"
)

// rendersFor writes a site, and reports whether that rendered any file.
func rendersFor(t *testing.T, dir, inputs string, files tree) bool {
	t.Helper()
	plan := files.plan()
	var rendered atomic.Bool
	for i, f := range plan.Files {
		plan.Files[i].Render = func(buf *bytes.Buffer) error {
			rendered.Store(true)
			return f.Render(buf)
		}
	}
	var problems diag.List
	result, ok := Write(t.Context(), dir, plan, Options{Inputs: func() string { return inputs }}, &problems)
	got := snapshot(t, dir)
	delete(got, manifestName)
	if !ok || result.Files != len(files) || !maps.Equal(got, files) {
		t.Fatalf("got %+v, %v and other files than the plan's", result, problems.All())
	}
	return rendered.Load()
}

func TestTheSameInputsAreNotRenderedAgain(t *testing.T) {
	dir := t.TempDir()
	site := before.with(tree{"large": strings.Repeat("large ", 50_000)})
	rendersFor(t, dir, "first", site)
	if readSeal(filepath.Join(dir, manifestName)) == nil {
		t.Skip("this file system keeps no extended attributes")
	}
	if rendersFor(t, dir, "first", site) {
		t.Error("the same inputs were rendered again")
	}
	for _, damage := range []tree{{"pr/1/index.html": "eno"}, {"pr/1/index.html": "one and more"}, {"large": site["large"] + "!"}} {
		if put(t, dir, damage); !rendersFor(t, dir, "first", site) {
			t.Error("a changed file was not seen")
		}
	}
	if must(t, os.Remove(filepath.Join(dir, "empty"))); !rendersFor(t, dir, "first", site) {
		t.Error("a missing file was not seen")
	}
	if !rendersFor(t, dir, "second", after) || !rendersFor(t, dir, "third", after) || rendersFor(t, dir, "third", after) {
		t.Error("the seal is not that of the last inputs")
	}
	for range 2 {
		if !rendersFor(t, dir, "", after) {
			t.Error("unknown inputs were taken for the same")
		}
	}
}

func TestASiteWithABorrowedFileIsAlwaysRendered(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"index.html": before["index.html"]})
	for range 2 {
		if !rendersFor(t, dir, "first", before) {
			t.Error("the manifest does not list the file, so nothing checked it")
		}
	}
}
