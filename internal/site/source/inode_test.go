//go:build unix

package source

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/testenv"
)

func TestFilesOfOneSizeAndTimeDiffer(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"almanac.yaml": "changelogs: '*.md'", "a.md": "one", "b.md": "two"})
	for _, name := range []string{"a.md", "b.md"} {
		if err := os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Unix(1, 0)); err != nil {
			t.Fatal(err)
		}
	}
	var problems diag.List
	files := Open(t.Context(), config.Load(filepath.Join(dir, "almanac.yaml"), &problems), Options{}, &problems).Changelogs
	if files[0].Stamp == files[1].Stamp {
		t.Errorf("both have the stamp %q, so serve would miss that one replaces the other", files[0].Stamp)
	}
}
