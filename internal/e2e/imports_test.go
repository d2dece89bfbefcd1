package e2e

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

// stages lists the packages under internal/site in the order that data goes.
// A package may import those of its own stage and of earlier ones.
var stages = [][]string{
	{"diag", "forge", "version", "par", "spelling", "ascii", "english", "xslices", "xstrings"},
	{"config", "source", "gitrepo", "decode", "yamlnode", "frontmatter"},
	{"markdown"},
	{"changelog", "api", "catalog", "written"},
	{"graph", "discover"},
	{"link"},
	{"route", "output"},
	{"upgrade", "theme", "search", "export", "host"},
	{"page", "apidiff"},
	{"", "check"},
}

func TestDataGoesOneWay(t *testing.T) {
	const parsers, root = 3, "almanac/internal/site"
	stageOf := func(importPath string) (string, int) {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(importPath, root), "/"), "/")
		if name == "kubernetes" { // the conventions that the API's readers share
			name = "api"
		}
		return name, slices.IndexFunc(stages, func(stage []string) bool { return slices.Contains(stage, name) })
	}
	dir := filepath.Join(testenv.Root(t), "internal", "site")
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || strings.Contains(path, "testdata") {
			return err
		}
		name, stage := stageOf(root + filepath.ToSlash(strings.TrimPrefix(path, dir)))
		pkg, err := build.ImportDir(path, 0)
		for _, imported := range pkg.Imports {
			if (name == "graph" || name == "link") && (strings.Contains(imported, "html") || strings.HasSuffix(imported, "/markdown")) {
				t.Errorf("%s knows HTML, through %s", path, imported)
			}
			if other, at := stageOf(imported); strings.HasPrefix(imported, root) && (stage < 0 || at > stage || at == parsers && stage == parsers && other != name) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
