package output

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site/diag"
)

// tree is the files of a folder, by path. An empty folder ends in "/".
type tree map[string]string

func (files tree) plan() (plan Plan) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		plan.Files = append(plan.Files, Bytes(path, "source of "+path, []byte(files[path])))
	}
	return plan
}

func (files tree) with(more tree) tree {
	all := maps.Clone(files)
	maps.Copy(all, more)
	return all
}

// The change from before to after adds, replaces and removes files and folders,
// and turns a file into a folder and a folder into a file.
var (
	before = tree{"index.html": "home 1", "same/index.html": "same", "pr/1/index.html": "one", "pr/2/index.html": "two",
		"gone/a/b/index.html": "gone", "assets/1.css": "a{}", "was-file": "file", "was-folder/a/index.html": "folder", "empty": ""}
	after = tree{"index.html": "home 2", "same/index.html": "same", "pr/1/index.html": "one, reworded", "pr/3/index.html": "three",
		"new/a/index.html": "a", "new/b/index.html": "b", "assets/2.css": "b{}", "was-file/index.html": "folder", "was-folder": "file", "empty": ""}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t testing.TB, dir string, files tree) {
	t.Helper()
	for path, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o666))
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("cannot make links here: %v", err)
	}
}

// snapshot returns all that is in a folder, Almanac's own files too.
func snapshot(t testing.TB, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Join(dir, path)
		switch {
		case err != nil || path == "." || path == lockName:
		case entry.IsDir():
			if entries, _ := os.ReadDir(name); len(entries) == 0 {
				files[path+"/"] = ""
			}
		case entry.Type().IsRegular():
			var data []byte
			data, err = os.ReadFile(name)
			files[path] = string(data)
		default:
			files[path] = entry.Type().String()
		}
		return err
	}))
	return files
}

func build(t testing.TB, dir string, files tree) Result {
	t.Helper()
	var problems diag.List
	result, ok := Write(t.Context(), dir, files.plan(), Options{}, &problems)
	if !ok || problems.Failed() {
		t.Fatalf("the build failed:\n%s", &problems)
	}
	return result
}

// built returns a folder that holds a site.
func built(t testing.TB, files tree) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "out")
	build(t, dir, files)
	return dir
}

func same(t testing.TB, got, want tree) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Fatalf("the folder holds\n%q\nwant\n%q", got, want)
	}
}

// refused checks that a build fails with a message that has each text, and changes nothing.
func refused(t *testing.T, dir string, plan Plan, opts Options, texts ...string) {
	t.Helper()
	earlier := snapshot(t, dir)
	var problems diag.List
	if _, ok := Write(t.Context(), dir, plan, opts, &problems); ok {
		t.Fatal("the build succeeded")
	}
	for _, text := range texts {
		if !strings.Contains(problems.String(), text) {
			t.Errorf("the problems lack %q:\n%s", text, &problems)
		}
	}
	same(t, snapshot(t, dir), earlier)
}
