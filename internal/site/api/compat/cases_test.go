package compat_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

func TestSharedVerdicts(t *testing.T) {
	dir := filepath.Join(testenv.Corpus(t), "..", "cases", "verdicts")
	expected, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		testenv.Missing(t, dir)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(expected)), "\n")[1:] {
		row := strings.Split(line, "\t")
		files, _ := filepath.Glob(filepath.Join(dir, row[0], "api", "*", "*"))
		if len(files) != 2 {
			t.Fatalf("%s has the files %q", row[0], files)
		}
		before, _ := os.ReadFile(files[0])
		after, _ := os.ReadFile(files[1])
		a := load(t, filepath.Base(files[0]), string(before), string(after))
		if row[1] == "listed" && brief(a) == "" || row[1] != "listed" && breaks(a) != (row[1] == "breaking") {
			t.Errorf("%s is not %s: %s", row[0], row[1], brief(a))
		}
	}
}
