package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
)

// hashes renders a site, and returns the hash of each file.
func (b *built) hashes() map[string]uint64 {
	hashes := map[string]uint64{}
	b.each(func(path string, data []byte) { hashes[path] = xxh3.Hash(data) })
	return hashes
}

// A reader's cache and a host's upload both pay for each file that an edit changes.
func TestCorpusSmallEditsWriteFewFiles(t *testing.T) {
	// The changelogs are enough for an index of nearly all its 1,000 files.
	source := filepath.Join(filepath.Dir(corpusConfig(t, "kubernetes")), "changelog")
	files := map[string]string{"almanac.yaml": "changelogs: CHANGELOG-*.md\nrepo: https://github.com/kubernetes/kubernetes\n"}
	names, _ := fs.Glob(os.DirFS(source), "CHANGELOG-*.md")
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(source, name))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(data)
	}
	before := fixture(t, files).hashes()
	const newNote = "- Fixed a stall of the `--sample-tide` flag at dawn. (#999001, @sample-new) [SIG Node]\n"
	for _, edit := range []struct {
		what, file, old, new string
		mostOfIndex, most    int
	}{
		{"one word", "CHANGELOG-1.29.md", "memory leak in default", "quokka leak in default", 60, 99},
		{"a note", "CHANGELOG-1.33.md", "### Bug or Regression\n\n", "### Bug or Regression\n\n" + newNote, 60, 99},
		{"a release", "CHANGELOG-1.34.md", "\n# v1.34.", "\n# v1.34.90\n\n## Changes by Kind\n\n### Bug or Regression\n\n" + newNote + "\n# v1.34.", 350, 500},
	} {
		edited := strings.Replace(files[edit.file], edit.old, edit.new, 1)
		if edited == files[edit.file] {
			t.Fatalf("%s has no %q", edit.file, edit.old)
		}
		files[edit.file] = edited
		after := fixture(t, files).hashes()
		written, ofIndex := 0, 0
		for path, hash := range after {
			if before[path] != hash {
				if written++; strings.HasPrefix(path, "search/index") {
					ofIndex++
				}
			}
		}
		t.Logf("%s: %d files are written, %d of them of the search index", edit.what, written, ofIndex)
		if ofIndex == 0 || ofIndex > edit.mostOfIndex || written > edit.most {
			t.Errorf("%s should write at most %d, and %d of the index", edit.what, edit.most, edit.mostOfIndex)
		}
		before = after
	}
}
