package golist

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

var (
	moduleLine  = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)
	majorSuffix = regexp.MustCompile(`[/.]v\d+$`)
)

// IsImportable reports whether a Go file's path lets other modules use what it exports.
func IsImportable(file string) bool {
	return !strings.HasSuffix(file, "_test.go") && !slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool {
		return name == "internal" || name == "vendor" || name == "testdata" || strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".")
	})
}

// ReadModule reads the exported API of a library, from the files of each version, oldest first.
// A package's key is its import path less the major version, so that it has one history.
func ReadModule(versions [][]*source.File, problems *diag.List) []*api.API {
	apis := make([]*api.API, len(versions))
	module := "" // of the version after, for one from before modules
	for i, files := range slices.Backward(versions) {
		files = slices.DeleteFunc(slices.Clone(files), func(f *source.File) bool { return !IsImportable(f.Path) })
		if apis[i] = new(api.API); len(files) > 0 {
			module = cmp.Or(moduleIn(files[0], "."), module)
			readPackages(apis[i], files, module, problems)
		}
	}
	return apis
}

// moduleIn returns the module whose go.mod is in a folder of f's source, or "".
func moduleIn(f *source.File, folder string) string {
	mod, err := f.Sibling(strings.Repeat("../", strings.Count(f.Path, "/")) + path.Join(folder, "go.mod"))
	if err != nil {
		return ""
	}
	data, _ := mod.Text(new(diag.List), diag.Info) // Without it, packages go by their folders.
	if m := moduleLine.FindSubmatch(data); m != nil {
		return string(m[1])
	}
	return ""
}

// locate returns the module that holds a file, and the file's folder within it.
func locate(f *source.File, top string) (module, folder string) {
	dir := path.Dir(f.Path)
	for above := dir; above != "."; above = path.Dir(above) {
		if nested := moduleIn(f, above); nested != "" {
			return nested, strings.TrimPrefix(dir, above)
		}
	}
	return top, dir
}

func readPackages(a *api.API, files []*source.File, module string, problems *diag.List) {
	byFolder := map[string][]*source.File{}
	for _, f := range files {
		byFolder[path.Dir(f.Path)] = append(byFolder[path.Dir(f.Path)], f)
	}
	folders := slices.Sorted(maps.Keys(byFolder))
	sources, keys, taken := map[*api.Type][]*source.File{}, map[string]string{}, map[string]bool{}
	for i, t := range par.Map(folders, func(folder string) *api.Type { return exported(byFolder[folder], problems) }) {
		if t == nil {
			continue
		}
		own := byFolder[folders[i]]
		module, folder := locate(own[0], module)
		key := path.Join(majorSuffix.ReplaceAllString(module, ""), folder)
		if t.ID = path.Join(module, folder); t.ID == "." {
			t.ID, key = t.Name, t.Name
		}
		if taken[key] { // v2 in a folder of its own, beside v1
			key = t.ID
		}
		t.Package, keys[t.ID], taken[key], sources[t] = t.ID, key, true, own
		a.Types = append(a.Types, t)
	}
	describePackages(a, sources, problems)
	rekey := func(links []api.DocLink) {
		for i := range links {
			links[i].Key = keys[links[i].Key]
		}
	}
	for _, t := range a.Types {
		if t.Package = keys[t.ID]; t.Package != t.ID {
			t.Description = strings.TrimSpace(t.Description + "\n\nImport it as `" + strings.ReplaceAll(t.ID, "`", "") + "`.")
		}
		rekey(t.Links)
		for _, f := range t.Fields {
			f.Deprecated = strings.Contains("\n\n"+f.Description, "\n\nDeprecated: ")
			rekey(f.Detail.Links)
		}
	}
}
