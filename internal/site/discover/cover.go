package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/api"
)

// entry is a source to write into the config.
type entry struct {
	path    string
	exclude []string
	format  string // empty where detection is enough
	what    string // "4 CRDs"
	since   string // the first tag that has it; empty if none has
	gone    bool   // only tags have it
	holds   folder // what it takes; zero if that is many folders
}

// cover returns the entries that take the chosen files of one folder: a glob,
// so that earlier and later files are found too, unless that would take more than
// it is meant to. With anyName, the files need not be named like today's.
func (p *project) cover(chosen []string, anyName bool, harmless func(name string) bool) []entry {
	var entries []entry
	folder := path.Dir(chosen[0])
	for ext, files := range groupBy(chosen, extension) {
		glob := entry{path: path.Join(folder, "*"+path.Ext(files[0]))}
		if folder == "." && !anyName {
			glob.path = commonStart(files) + glob.path
		}
		start, _, _ := strings.Cut(glob.path, "*")
		for _, f := range slices.Concat(p.files, p.links) {
			if path.Dir(f) == folder && strings.HasPrefix(f, start) && extension(f) == ext && !slices.Contains(files, f) && (!harmless(f) || slices.Contains(p.links, f)) {
				glob.exclude = append(glob.exclude, path.Base(f))
			}
		}
		if ext != "" && (len(glob.exclude) < len(files) && (folder != "." || len(files) > 1) || anyName && len(glob.exclude) <= len(files)) {
			entries = append(entries, glob)
			continue
		}
		for _, f := range files {
			entries = append(entries, entry{path: f})
		}
	}
	return entries
}

// commonStart keeps a glob in the top folder from taking every new file there.
func commonStart(files []string) string {
	start := strings.TrimSuffix(files[0], path.Ext(files[0]))
	for _, f := range files {
		for !strings.HasPrefix(f, start) {
			start = start[:len(start)-1]
		}
	}
	return strings.TrimRight(strings.ToValidUTF8(start, ""), "0123456789.")
}

// entries covers folders of one format. Many packages become one pattern, so that the config stays short.
func (p *project) entries(folders []folder) (entries []entry) {
	const many = 4
	kind := folders[0].format
	if len(folders) >= many && (kind == api.Protobuf || kind == api.GoTypes) {
		return p.tree(folders)
	}
	for _, f := range folders {
		names := f.all(func(file apiFile) []string { return []string{file.path} })
		slices.Sort(names)
		start := len(entries)
		switch {
		case kind == api.GoList:
			entries = append(entries, entry{path: path.Join(f.dir, "go1*.txt")})
		case kind == api.GoTypes:
			entries = append(entries, entry{path: path.Join(f.dir, "*.go")})
		case kind == api.OpenAPI && len(names) == 1:
			entries = append(entries, entry{path: names[0]})
		case kind == api.HelmValues:
			entries = append(entries, entry{path: path.Join(f.dir, "values.{yaml,schema.json}")})
		case kind == api.JSONSchema && len(names) == 1:
			entries = append(entries, entry{path: names[0]})
		default: // The tags may have files that are gone or renamed, so what a build passes over may match too.
			entries = append(entries, p.cover(names, kind == api.CRD, func(name string) bool { return !p.sniffed[name].heeded })...)
		}
		for i := range entries[start:] {
			entries[start+i].holds = f
		}
	}
	return entries
}

// tree covers packages with a "**" for each top folder, less the folders that were not chosen.
func (p *project) tree(folders []folder) (entries []entry) {
	ext, last := ".proto", "**"
	if folders[0].format == api.GoTypes {
		ext, last = ".go", "**/v[0-9]*"
	}
	chosen := map[string]bool{}
	for _, f := range folders {
		chosen[f.dir] = true
	}
	tops := func(f folder) string { top, _, _ := strings.Cut(f.dir, "/"); return top }
	if len(slices.CompactFunc(slices.Clone(folders), func(a, b folder) bool { return tops(a) == tops(b) })) > 3 || chosen["."] {
		tops = func(folder) string { return "." }
	}
	for _, same := range groupBy(folders, tops) {
		top := path.Dir(same[0].dir + "/")
		for slices.ContainsFunc(same, func(f folder) bool { return top != "." && !strings.HasPrefix(f.dir+"/", top+"/") }) {
			top = path.Dir(top)
		}
		if ext == ".go" && chosen[top] {
			top = path.Dir(top)
		}
		e := entry{path: path.Join(top, last, "*"+ext)}
		e.exclude = p.unwanted(e.path, chosen)
		entries = append(entries, e)
	}
	return entries
}

// unwanted returns what to exclude from a glob so that it takes only the chosen folders.
func (p *project) unwanted(glob string, chosen map[string]bool) (exclude []string) {
	if strings.HasPrefix(glob, "**") {
		exclude = []string{"vendor"} // Older tags may have it, even if it is gone now.
	}
	matches, _ := doublestar.Glob(p.root, glob, doublestar.WithNoFollow(), doublestar.WithNoHidden()) // Unreadable folders are passed over.
	for _, match := range matches {
		dir := path.Dir(match)
		names := strings.Split(dir, "/")
		if i := slices.IndexFunc(names, func(name string) bool { return name != "." && isForeign(name) }); i >= 0 {
			exclude = append(exclude, names[i])
		} else if !chosen[dir] {
			exclude = append(exclude, path.Join(dir, "*"+path.Ext(match)))
		}
	}
	slices.Sort(exclude)
	return slices.Compact(exclude)
}
