// Package testenv finds what some tests need beyond Go: the corpus and outside
// programs. A test skips without them, but fails in CI, where it must run.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Missing skips the test, or fails it when ALMANAC_CI is set.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("ALMANAC_CI") != "" {
		tb.Fatalf("CI needs %s", what)
	}
	tb.Skipf("needs %s", what)
}

// Root returns the folder that holds go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("go.mod not found above the working folder")
	return ""
}

// Corpus returns a path in the corpus of real data, which lies beside the checkout.
func Corpus(tb testing.TB, elem ...string) string {
	tb.Helper()
	dir := filepath.Join(Root(tb), "..", "shared", "corpus")
	if _, err := os.Stat(dir); err != nil {
		Missing(tb, "the corpus in ../shared/corpus")
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}

// Write makes a temporary folder with the given files, by slash-separated path.
func Write(tb testing.TB, files map[string]string) string {
	tb.Helper()
	dir := tb.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}
