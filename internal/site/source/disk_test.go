package source

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/testenv"
)

// open loads a config as if it were in dir, and returns its files and what was said of them.
func open(t *testing.T, dir, yaml string, opts Options) (*Set, string) {
	t.Helper()
	var problems diag.List
	cfg := config.Parse(filepath.Join(dir, "almanac.yaml"), []byte(yaml), &problems)
	if cfg == nil {
		t.Errorf("bad config: %s", &problems)
		return &Set{}, ""
	}
	opts.APIFormats = []config.Format{{Name: "data", Aliases: []string{"text", "openapi"}, Endings: []string{".yaml", ".yml", ".json"}}, {Name: "go", Endings: []string{".go"}}}
	return Open(t.Context(), cfg, opts, &problems), problems.String()
}

// listing spells files as "path" or "path=version".
func listing(files []*File) string {
	var names []string
	for _, f := range files {
		names = append(names, strings.TrimSuffix(f.Path+"="+f.Version.String(), "="))
	}
	return strings.Join(names, " ")
}

func folderOf(t *testing.T, names ...string) string {
	files := map[string]string{}
	for _, name := range names {
		files[name] = "text of " + name
	}
	return testenv.Write(t, files)
}

func text(t *testing.T, f *File) string {
	t.Helper()
	var problems diag.List
	data, ok := f.Text(&problems, diag.Error)
	if !ok {
		t.Error(&problems)
	}
	return string(data)
}

func says(t *testing.T, said string, phrases ...string) {
	t.Helper()
	if len(phrases) == 0 && said != "" {
		t.Errorf("unexpected problems:\n%s", said)
	}
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("want %q in:\n%s", phrase, said)
		}
	}
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	if err := os.Symlink(target, link); err != nil {
		t.Skip("cannot make symlinks:", err)
	}
}

func TestPatterns(t *testing.T) {
	dir := folderOf(t, "spec/v1.9/a.json", "spec/1.10/a.json", "spec/v2.0.0-rc.1/a.json", "spec/master/a.json", "spec/latest/a.json",
		"crds/a.yaml", "crds/b.yml", "crds/.hidden.yaml", "crds/README.md", "crds/deep/er/c.yaml", "crds/node_modules/d.yaml", "crds/x_test.go",
		"notes/1.2-release-notes.md", "notes/1.3.0-rc.1-notes.md", "docs [old]/cafe\u0301 1.json", "odd[1].json", "lines/1.2/1.2.3.md")
	for source, want := range map[string]string{
		"spec/{version}/a.json": "1.10/a.json=v1.10 latest/a.json=latest v1.9/a.json=v1.9 v2.0.0-rc.1/a.json=v2.0.0-rc.1",
		"spec/v{version}":       "v1.9/a.json=v1.9 v2.0.0-rc.1/a.json=v2.0.0-rc.1",
		"{path: 'spec/{version}/*', since: 1.10, last: 2}":           "latest/a.json=latest v2.0.0-rc.1/a.json=v2.0.0-rc.1",
		"{path: 'spec/v{version}/*', prereleases: no}":               "v1.9/a.json=v1.9",
		"{path: 'spec/v{version}/*', last: 9, exclude: 'spec/v2.*'}": "v1.9/a.json=v1.9",
		"{path: 'spec/1.{version}/*', version: '3.{version}'}":       "1.10/a.json=v3.10",
		"{path: crds/a.yaml, version: 1.10}":                         "a.yaml=v1.10",
		"{path: crds, exclude: [deep, b.*]}":                         "a.yaml",
		"crds/*.yaml":                                                "a.yaml b.yml",
		`crds\*.yml`:                                                 "a.yaml b.yml",
		"crds/b.yaml":                                                "b.yml",
		"crds/**/*.yaml":                                             "a.yaml b.yml deep/er/c.yaml",
		"**/c.yaml":                                                  "crds/deep/er/c.yaml",
		"crds/":                                                      "a.yaml b.yml deep/er/c.yaml",
		"crds/{a,deep/*/c}.yaml":                                     "a.yaml deep/er/c.yaml",
		"crds/[!a].y?l":                                              "b.yml",
		"notes/{version}-*.md":                                       "1.2-release-notes.md=v1.2 1.3.0-rc.1-notes.md=v1.3.0-rc.1",
		"lines/{version}/{version}.md":                               "1.2/1.2.3.md=v1.2.3",
		"docs [old]/café 1.json":                                     "cafe\u0301 1.json",
		"odd[1].json":                                                "odd[1].json",
		"[crds/b.yml, crds/*.yaml]":                                  "b.yml a.yaml",
		"../" + filepath.Base(dir) + "/crds/a.yaml":                  "a.yaml",
		filepath.Join(dir, "crds", "a.*"):                            "a.yaml",
	} {
		set, said := open(t, dir, "api: "+source, Options{})
		if got := listing(set.API); got != want || said != "" {
			t.Errorf("%s:\n got %s\nwant %s\n%s", source, got, want, said)
		}
	}
}

func TestFolders(t *testing.T) {
	dir := folderOf(t, "static/.well-known/a", "static/.git/config", "static/node_modules/x.js.map", "docs/a/b.md", "docs/.draft.md",
		"docs/public/"+outputMark, "docs/public/index.html")
	t.Chdir(dir)
	set, said := open(t, dir, "static: static\npages: docs\n", Options{})
	says(t, said)
	if got := listing(set.Static) + " | " + listing(set.Pages); got != ".well-known/a node_modules/x.js.map | a/b.md" {
		t.Errorf("files: %s", got)
	}
	if got := set.Pages[0].Name; got != filepath.Join("docs", "a", "b.md") {
		t.Errorf("name: %s", got)
	}
	if !slices.Contains(set.Folders, filepath.Join(dir, "docs", "a")) || !slices.Equal(set.Trees, []string{filepath.Join(dir, "docs"), filepath.Join(dir, "static")}) {
		t.Errorf("folders %v, trees %v", set.Folders, set.Trees)
	}
}

func TestMissingSourcesAreAllReported(t *testing.T) {
	dir := folderOf(t, "Changes.txt", "empty/README")
	set, said := open(t, dir, "changelogs: CHANGES.md\napi:\n  - gone/*.json\n  - empty\n  - a/{verison}.json\n  - '*/../x'\npages: docs\n", Options{})
	says(t, said, "almanac.yaml:1: changelogs: CHANGES.md does not exist; did you mean Changes.txt?", "almanac.yaml:3: api: no file matches gone/*.json",
		"almanac.yaml:4: api: the folder empty has no file that ends in", "almanac.yaml:5: cannot read the pattern a/{verison}.json: {verison} is neither",
		"almanac.yaml:6: cannot read the pattern", "almanac.yaml:7: pages: docs does not exist")
	if !slices.Contains(set.Folders, dir) {
		t.Errorf("nothing to watch for the missing files: %v", set.Folders)
	}
}

func TestSymlinksStayInside(t *testing.T) {
	outside := folderOf(t, "secret")
	dir := folderOf(t, "static/real/a.txt", "private.txt")
	for link, target := range map[string]string{
		"static/inside.txt": "real/a.txt", "static/same": "real", "static/real/loop": "..", "static/dangling": "nothing",
		"static/up.txt": "../private.txt", "static/absolute": filepath.Join(outside, "secret"), "static/folder": outside,
		"pages": outside, "CHANGELOG.md": filepath.Join(outside, "secret"),
	} {
		symlink(t, target, filepath.Join(dir, link))
	}
	set, said := open(t, dir, "static: static\npages: pages\nchangelogs: CHANGELOG.md\n", Options{})
	if got := listing(slices.Concat(set.Static, set.Pages, set.Changelogs)); got != "inside.txt real/a.txt same/a.txt" {
		t.Fatalf("files: %s", got)
	}
	const leaves = "not read: the symlink is absolute or leads out"
	says(t, said, "up.txt: warning: "+leaves, "absolute: warning: "+leaves, "folder: warning: "+leaves, "CHANGELOG.md: "+leaves,
		"dangling: warning: not read: the symlink leads to nothing", "almanac.yaml:2: pages is a symlink to a place outside")
	for _, relative := range []string{"../private.txt", `..\private.txt`, "up.txt", "folder/secret", ".git/config", filepath.Join(outside, "secret")} {
		if _, err := set.Static[0].Sibling(relative); !errors.Is(err, ErrOutside) {
			t.Errorf("Sibling(%q): %v", relative, err)
		}
	}
	swapped := filepath.Join(dir, "static", "inside.txt")
	if err := os.Remove(swapped); err != nil {
		t.Fatal(err)
	}
	symlink(t, "../private.txt", swapped)
	if data, err := set.Static[0].Bytes(); err == nil {
		t.Errorf("read %q through a link made after the listing", data)
	}
}

func TestTextNamesTheFault(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"big.md": "", "dos.md": "\xef\xbb\xbfa\r\nb", "merge.md": "a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> other\n"})
	if err := os.Truncate(filepath.Join(dir, "big.md"), MaxText+1); err != nil {
		t.Fatal(err)
	}
	set, _ := open(t, dir, "changelogs: '*.md'", Options{})
	var problems diag.List
	var read []string
	for _, f := range set.Changelogs {
		if data, ok := f.Text(&problems, diag.Warning); ok {
			read = append(read, string(data))
		}
	}
	says(t, problems.String(), "big.md:1: warning: the file is larger than 64 MB", "merge.md:2: warning: the file has merge conflict marks")
	if raw, _ := set.Changelogs[1].Bytes(); !slices.Equal(read, []string{"a\nb"}) || string(raw) != "\xef\xbb\xbfa\r\nb" {
		t.Errorf("text %q, bytes %q", read, raw)
	}
}

func TestCacheFollowsFilesAndTheirSiblings(t *testing.T) {
	dir := t.TempDir()
	var cache Cache
	parses, writes := 0, int64(0)
	write := func(name, text string) {
		writes++
		file := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(file, []byte(text), 0o644), os.Chtimes(file, time.Time{}, time.Unix(1e9+writes, 0))); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want string, wantParses int) {
		t.Helper()
		set, _ := open(t, dir, "api: main.json", Options{})
		got := Cached(&cache, "api", set.API, new(diag.List), func(*diag.List) string {
			parses++
			if part, err := set.API[0].Sibling("part.json"); err == nil {
				return text(t, set.API[0]) + text(t, part)
			}
			return text(t, set.API[0])
		})
		if got != want || parses != wantParses {
			t.Errorf("got %q after %d parses, want %q after %d", got, parses, want, wantParses)
		}
	}
	write("main.json", "a")
	expect("a", 1)
	expect("a", 1)
	write("part.json", "b")
	expect("ab", 2)
	expect("ab", 2)
	write("part.json", "c")
	expect("ac", 3)
	write("main.json", "d")
	expect("dc", 4)
}

func FuzzPattern(f *testing.F) {
	f.Add("a/{b,c}/**/x-{version}.y[am]ml", "a/b/c/x-1.2.yaml")
	f.Add("{version}/", "v1/.a/b")
	f.Fuzz(func(t *testing.T, glob, name string) {
		p, err := compile(glob, &kind{})
		if err != nil || slices.Contains(strings.Split(name, "/"), "") || len(name) > 100 {
			return
		}
		_, ok := p.match(name)
		if i := strings.LastIndexByte(name, '/'); ok && i > 0 && !p.enters(name[:i]) {
			t.Errorf("%q matches %q, yet the walk would not reach it", glob, name)
		}
	})
}

func TestLimitsOfAGlob(t *testing.T) {
	dir := folderOf(t, "api/real/a.json")
	for i := range maxLinkedFolders + 1 {
		if err := os.Symlink("real", filepath.Join(dir, "api", strconv.Itoa(i))); err != nil {
			t.Skip("cannot make symlinks:", err)
		}
	}
	for glob, want := range map[string]string{
		strings.Repeat("{a,b}", 7): "more than 64",
		strings.Repeat("**/a/", 5): "more than 4 **",
		"api/*/a.json":             "more than 1000 symlinks",
	} {
		_, said := open(t, dir, "api: '"+glob+"'", Options{})
		says(t, said, "almanac.yaml:1: ", want)
	}
}

func TestAFileTooLargeToCopy(t *testing.T) {
	dir := folderOf(t, "static/big")
	if err := os.Truncate(filepath.Join(dir, "static", "big"), MaxFile+1); err != nil {
		t.Fatal(err)
	}
	set, _ := open(t, dir, "static: static", Options{})
	if _, err := set.Static[0].Bytes(); err == nil || !strings.Contains(err.Error(), "larger than 256 MB") {
		t.Errorf("got %v", err)
	}
}

func TestAnUnknownFormatIsReportedInTheConfig(t *testing.T) {
	_, said := open(t, folderOf(t, "a.json"), "api:\n  - {path: a.json, format: text}\n  - {path: a.json, format: raml}", Options{})
	if !strings.Contains(said, `almanac.yaml:3: the API format "raml" is unknown; use one of data, go`) || strings.Contains(said, "yaml:2") {
		t.Error(said)
	}
}
