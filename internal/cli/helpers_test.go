package cli

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

const sampleLog = `# Changelog

## [1.1.0] - 2024-03-02

### Added

- Crates can be stacked ([#12](https://example.com/sample/crates/pull/12)).

## [1.0.0] - 2024-01-05

### Fixed

- A lid no longer sticks ([#7](https://example.com/sample/crates/pull/7)).
`

const sampleConfig = "title: Crates\nrepo: https://example.com/sample/crates\nchangelogs: CHANGELOG.md\n"

// inProject makes the working folder a small project, with more files or other ones.
func inProject(t testing.TB, more map[string]string) string {
	t.Helper()
	files := map[string]string{"almanac.yaml": sampleConfig, "CHANGELOG.md": sampleLog}
	maps.Copy(files, more)
	maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
	dir := testenv.Write(t, files)
	t.Chdir(dir)
	return dir
}

func save(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// outcome is what a run of the command printed.
type outcome struct{ stdout, stderr string }

// expect runs the command and checks its exit status.
func expect(t testing.TB, status int, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if got := RunContext(t.Context(), args, &stdout, &stderr); got != status {
		t.Fatalf("%q: exit status %d, want %d\n%s%s", args, got, status, &stdout, &stderr)
	}
	return outcome{stdout.String(), stderr.String()}
}

func mentions(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// filesIn returns the content of each file in a folder.
func filesIn(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, path))
			files[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func sameFiles(t *testing.T, got, want map[string]string) {
	t.Helper()
	for path, text := range want {
		if other, ok := got[path]; !ok || other != text {
			t.Fatalf("%s is missing or differs", path)
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got %d files, want %d", len(got), len(want))
	}
}
