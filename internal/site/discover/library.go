package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/api/format/golist"
	"almanac/internal/site/par"
)

var packageClause = lazy(`(?m)^package\s+(\w+)`)

// findLibrary returns the entry of a Go module that is meant to be imported: it has a package
// of some size at its top, or else neither a program nor another API.
func (p *project) findLibrary(otherAPI bool) []entry {
	const someFiles = 3
	if !slices.Contains(p.files, "go.mod") {
		return nil
	}
	e := entry{path: "**/*.go", format: api.GoLibrary, what: format.Named(api.GoLibrary).Title, exclude: []string{"*_test.go", "internal", "vendor", "testdata", "cmd/**"}}
	var modules []string
	for _, file := range p.files {
		if folder := path.Dir(file); path.Base(file) == "go.mod" && folder != "." && golist.IsImportable(file) {
			modules, e.exclude = append(modules, folder+"/"), append(e.exclude, folder+"/**")
		}
	}
	files := filter(p.files, func(name string) bool {
		return path.Ext(name) == ".go" && golist.IsImportable(name) && !slices.ContainsFunc(modules, func(m string) bool { return strings.HasPrefix(name, m) })
	})
	atTop, importable, programs := 0, 0, 0
	for i, name := range par.Map(files, func(name string) string {
		if data := p.text(name); !has(data, "//go:build ignore") && !has(data, "//go:build tools") {
			return capture(packageClause(), data)
		}
		return ""
	}) {
		switch top := path.Dir(files[i]) == "."; {
		case name == "main" && (top || slices.Contains(strings.Split(files[i], "/"), "cmd")):
			programs++
		case name == "main", name == "":
		case top:
			atTop++
		default:
			importable++
		}
	}
	if atTop < someFiles && (atTop+importable == 0 || programs > 0 || otherAPI) {
		return nil
	}
	// "testing" and "external" are as often a library's own packages.
	for _, name := range []string{"example", "examples", "test", "tests", "e2e", "hack", "third_party"} {
		if info, err := fs.Stat(p.root, name); err == nil && info.IsDir() {
			e.exclude = append(e.exclude, name+"/**")
		}
	}
	return []entry{e}
}
