package source

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/site/gitrepo"
	"almanac/internal/site/par"
	"almanac/internal/site/version"
	"almanac/internal/testenv"
)

const widgets = "https://github.com/example/widgets"

// upstream makes a repository with a few releases, which stands in for widgets.
func upstream(t *testing.T) *testenv.Repo {
	testenv.IsolateGit(t)
	r := testenv.NewRepo(t)
	r.Commit(map[string]string{"CHANGELOG.md": "notes", "big.bin": "never wanted"}, "v0.9.0")
	r.Date = "2024-02-01T23:30:00-08:00"
	r.Commit(map[string]string{"api/spec.json": "one", "api/parts/a.json": "part one", "api/parts/b.json": "part two"}, "v1.9.0", "v1.10.0-rc.0")
	r.Date = "2024-03-01T12:00:00Z"
	r.Commit(map[string]string{"api/spec.json": "two"}, "v1.9.1", "v1", "nightly", "tools/v5.0.0")
	r.Date = "2024-04-01T12:00:00Z"
	r.Commit(map[string]string{"api/spec.json": "three"})
	r.Date = "2024-04-02T12:00:00Z"
	r.Git("tag", "--message=Release", "v1.10.0")
	r.Commit(map[string]string{"api/spec.json": "head"})
	r.StandIn(widgets)
	return r
}

func contents(t *testing.T, files []*File) string {
	var all []string
	for _, f := range files {
		all = append(all, f.Version.String()+"="+text(t, f))
	}
	return strings.Join(all, " ")
}

func TestRefsAndTags(t *testing.T) {
	r := upstream(t)
	for _, address := range []string{widgets, r.Dir} {
		for keys, want := range map[string]string{
			"tags: 'v{version}.0'": "v1.9=one v1.10=three",
			"tags: 'v*'":           "v1.9.0=one v1.9.1=two v1.10.0-rc.0=one v1.10.0=three",
			"tags: '{version}', prereleases: false, last: 2":  "v1.9.1=two v1.10.0=three",
			"tags: 'v{version}.0', since: 1.10":               "v1.10=three",
			"tags: 'tools/*'":                                 "v5.0.0=two",
			"tags: 'v1.{version}.0', version: 'v7.{version}'": "v7.9=one v7.10=three",
			"format: openapi":                                 "=head",
			"ref: main":                                       "=head",
			"ref: v1.9.1":                                     "v1.9.1=two",
			"ref: nightly, version: 2.0":                      "v2.0=two",
			"ref: '" + r.Git("rev-parse", "main~1") + "'":     "=three",
		} {
			set, said := open(t, t.TempDir(), "api: {git: '"+address+"', path: api/spec.json, "+keys+"}", Options{})
			if got := contents(t, set.API); got != want || strings.Count(said, "\n") != strings.Count(said, ": note: skipped tag v0.9.0, where no file matches") {
				t.Errorf("%s, %s:\n got %s\nwant %s\n%s", address, keys, got, want, said)
			}
		}
	}
}

func TestFilesOfACommit(t *testing.T) {
	r := upstream(t)
	symlink(t, "spec.json", filepath.Join(r.Dir, "api", "alias.json"))
	symlink(t, "../big.bin", filepath.Join(r.Dir, "api", "leak.json"))
	r.Commit(map[string]string{"api.md": "", "a b/é.yml": "accents", "notes/1.2/a.md": ""})
	set, said := open(t, t.TempDir(), strings.ReplaceAll(`
api: [{git: URL, path: api/spec.json, ref: v1.9.0}, {git: URL, path: 'a b/é.yaml'}]
static: {git: URL, path: api}
changelogs: {git: URL, path: 'notes/{version}/*.md', version: '{version}.0'}
`, "URL", widgets), Options{})
	says(t, said, "example/widgets@HEAD:api/leak.json: warning: not read: the symlink")
	if got := listing(set.API) + " | " + listing(set.Static) + " | " + listing(set.Changelogs); got != "spec.json=v1.9.0 é.yml | alias.json parts/a.json parts/b.json spec.json | 1.2/a.md=v1.2.0" {
		t.Fatalf("files: %s", got)
	}
	spec := set.API[0]
	if spec.Name != "example/widgets@v1.9.0:api/spec.json" || spec.URL != widgets+"/blob/v1.9.0/api/spec.json" || set.API[1].URL != widgets+"/blob/HEAD/a%20b/%C3%A9.yml" {
		t.Errorf("name %s, URLs %s and %s", spec.Name, spec.URL, set.API[1].URL)
	}
	if got := text(t, set.Static[0]); got != "head" {
		t.Errorf("through a link: %q", got)
	}
	if _, err := spec.Sibling("../big.bin"); !errors.Is(err, ErrOutside) {
		t.Errorf("outside: %v", err)
	}
	if _, err := spec.Sibling("none.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing: %v", err)
	}
}

func TestOnlyWhatIsNeededIsFetched(t *testing.T) {
	r := upstream(t)
	var steps []string
	opts := Options{Progress: func(message string) { steps = append(steps, message) }}
	yaml := "api: {git: '" + widgets + "', path: api/spec.json, tags: 'v{version}.0'}"
	set, said := open(t, t.TempDir(), yaml, opts)
	says(t, said, "almanac.yaml:1: note: skipped tag v0.9.0")
	says(t, strings.Join(steps, "\n"), "fetching tags v0.9.0, v1.9.0, v1.10.0 of example/widgets", "fetching 2 files")

	copies, _ := filepath.Glob(filepath.Join(os.Getenv(gitrepo.CacheVariable), "git", "*", "objects"))
	objects := r.Git("--git-dir", filepath.Dir(copies[0]), "cat-file", "--batch-all-objects", "--batch-check")
	if blobs, commits := strings.Count(objects, "blob"), strings.Count(objects, "commit"); blobs != 2 || commits != 3 {
		t.Errorf("fetched %d blobs and %d commits", blobs, commits)
	}
	steps = nil
	for name, want := range map[string]string{"parts/a.json": "part one", "parts/b.json": "part two"} {
		if part, err := set.API[0].Sibling(name); err != nil || text(t, part) != want || len(steps) != 1 {
			t.Errorf("files that a $ref names are not fetched in one request: %v, %q", err, steps)
		}
	}

	steps = nil
	if open(t, t.TempDir(), yaml, opts); len(steps) != 1 {
		t.Errorf("a second build does more than list the tags: %q", steps)
	}
	r.Commit(map[string]string{"api/spec.json": "four"}, "v1.10.0", "v1.11.0")
	r.Git("tag", "--delete", "v1.9.0")
	if set, _ = open(t, t.TempDir(), yaml, opts); contents(t, set.API) != "v1.10=four v1.11=four" {
		t.Errorf("after tags moved, came and went: %s", contents(t, set.API))
	}
}

func TestServerWithoutFilters(t *testing.T) {
	for _, setting := range []string{"uploadpack.allowFilter", "uploadpackfilter.tree.allow"} {
		upstream(t).Git("config", setting, "false")
		set, said := open(t, t.TempDir(), "dates: {git: '"+widgets+"'}\napi: {git: '"+widgets+"', path: api/spec.json}", Options{})
		if says(t, said); contents(t, set.API) != "=head" || len(set.TagDates) != 5 {
			t.Errorf("%s: %s, dates %v", setting, contents(t, set.API), set.TagDates)
		}
	}
}

func TestDatesFromTags(t *testing.T) {
	r := upstream(t)
	all := map[string]string{"v0.9.0": "2024-01-15", "v1.9.0": "2024-02-01", "v1.10.0-rc.0": "2024-02-01", "v1.9.1": "2024-03-01", "v1.10.0": "2024-04-02"}
	t.Setenv("TZ", "Asia/Tokyo")
	for yaml, want := range map[string]map[string]string{
		"dates: {git: URL}":                                                      all,
		"dates: {git: '" + r.Dir + "'}":                                          all,
		"dates: {git: URL, tags: 'tools/{version}'}":                             {"v5.0.0": "2024-03-01"},
		"api: {git: URL, path: api, tags: 'v{version}.1'}":                       {"v1.9.1": "2024-03-01"},
		"repo: https://example.com/a/b\napi: {git: URL, path: api, tags: 'v1*'}": {},
	} {
		set, said := open(t, t.TempDir(), strings.ReplaceAll(yaml, "URL", widgets), Options{})
		if says(t, said); !maps.Equal(set.TagDates, want) {
			t.Errorf("%s: %v", yaml, set.TagDates)
		}
	}
}

func TestOffline(t *testing.T) {
	r := upstream(t)
	yaml := strings.ReplaceAll("api: {git: URL, path: api/spec.json, tags: 'v1.*.0', prereleases: no}\nchangelogs: {git: URL, path: CHANGELOG.md}", "URL", widgets)
	_, said := open(t, t.TempDir(), yaml, Options{Offline: true})
	says(t, said, "the cache lacks HEAD of example/widgets; build once without --offline", "the cache lacks the tags")
	open(t, t.TempDir(), yaml, Options{})
	if err := os.RemoveAll(filepath.Join(r.Dir, ".git")); err != nil {
		t.Fatal(err)
	}
	set, said := open(t, t.TempDir(), yaml, Options{Offline: true})
	if says(t, said); contents(t, set.API)+" "+contents(t, set.Changelogs) != "v1.9.0=one v1.10.0=three =notes" {
		t.Errorf("from the cache: %s", contents(t, set.API))
	}
	_, said = open(t, t.TempDir(), strings.Replace(yaml, "v1.*.0", "v1.*", 1), Options{Offline: true})
	says(t, said, "the cache lacks tag v1.9.1 of")
	_, said = open(t, t.TempDir(), strings.Replace(yaml, "CHANGELOG.md", "big.bin", 1), Options{Offline: true})
	says(t, said, "the cache lacks example/widgets@HEAD:big.bin")
	_, said = open(t, t.TempDir(), yaml, Options{})
	says(t, said, "cannot read example/widgets", "--offline")
}

func TestGitFaults(t *testing.T) {
	r := upstream(t)
	_, said := open(t, r.Dir, `api:
  - {git: ., path: api, tags: 'release-*'}
  - {git: ., path: api, ref: none}
  - {git: ., path: gone.json, tags: 'v*'}
  - {git: nowhere, path: api}
  - {git: '`+widgets+`', path: api, ref: none}
  - {git: '`+t.TempDir()+`', path: api}
`, Options{})
	says(t, said, ":2: no tag of", "it has tags like v1.9.1", `has no ref "none"`, ":4: api: no file matches gone.json", ":5: there is no repository at",
		":6: cannot read example/widgets: couldn't find remote ref none; set ref to", "not a git repository")

	checkout := t.TempDir()
	r.Git("clone", "--quiet", "--depth=1", "--no-tags", r.URL(), checkout)
	_, said = open(t, checkout, "api: {git: ., path: api, tags: 'v*'}\ndates: {git: .}", Options{})
	says(t, said, ":1: no tag of", ":2: warning: no tag of", "git fetch --tags --unshallow", "fetch-depth: 0")

	t.Setenv("PATH", "")
	_, said = open(t, checkout, "dates: {git: .}", Options{})
	says(t, said, "git sources need git")
}

func TestCredentialGoesNowhere(t *testing.T) {
	r := upstream(t)
	const secret = "s3cr3t-token"
	t.Setenv("TOKEN", secret)
	r.StandIn("https://bot:" + secret + "@github.com/example/widgets")
	var seen strings.Builder
	set, said := open(t, t.TempDir(), strings.ReplaceAll(`
api: [{git: 'URL', path: api, tags: 'v*'}, {git: 'URL', path: none}, {git: 'URL-gone', path: api}, {git: 'URL', path: api, ref: none}]
dates: {git: 'URL'}`, "URL", "https://bot:${TOKEN}@github.com/example/widgets"), Options{Progress: func(m string) { seen.WriteString(m) }})
	if len(set.API) == 0 || strings.Count(said, "\n") != 4 {
		t.Fatalf("%d files, and:\n%s", len(set.API), said)
	}
	for _, f := range set.API {
		seen.WriteString(f.Name + f.URL)
	}
	err := filepath.WalkDir(os.Getenv(gitrepo.CacheVariable), func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(name)
		seen.WriteString(name + string(data))
		return err
	})
	if all := seen.String() + said; err != nil || strings.Contains(all, secret) || strings.Contains(all, "bot:") {
		t.Errorf("the credential got out (%v):\n%s", err, said)
	}
}

func TestBuildsShareACache(t *testing.T) {
	upstream(t)
	yaml, dir := "api: {git: '"+widgets+"', path: api/spec.json, tags: 'v1.*.0', prereleases: no}", t.TempDir()
	build := func() {
		set, said := open(t, dir, yaml, Options{})
		if says(t, said); contents(t, set.API) != "v1.9.0=one v1.10.0=three" {
			t.Errorf("got %s", contents(t, set.API))
		}
	}
	par.Do(build, build, build, build)

	// A killed git leaves its lock behind.
	copies, _ := filepath.Glob(filepath.Join(os.Getenv(gitrepo.CacheVariable), "git", "*", "shallow"))
	if err := os.WriteFile(copies[0]+".lock", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, said := open(t, dir, "api: {git: '"+widgets+"', path: api}", Options{})
	says(t, said)
}

func TestLinksToFilesOfTheCheckout(t *testing.T) {
	r := upstream(t)
	r.Commit(map[string]string{"site/a.md": ""})
	if err := os.WriteFile(filepath.Join(r.Dir, "site", "untracked.md"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	r.Git("remote", "add", "origin", "git@gitlab.com:example/widgets.git")
	for repo, want := range map[string]string{
		"https://gitlab.com/example/widgets": "https://gitlab.com/example/widgets/-/blob/HEAD/CHANGELOG.md|https://gitlab.com/example/widgets/-/blob/HEAD/site/a.md||",
		"https://github.com/example/other":   "|||",
	} {
		set, _ := open(t, filepath.Join(r.Dir, "site"), "repo: "+repo+"\nchangelogs: [../CHANGELOG.md, '*.md']", Options{})
		got := ""
		for _, f := range set.Changelogs {
			got += f.URL + "|"
		}
		if got != want {
			t.Errorf("%s: %s", repo, got)
		}
	}
	set, said := open(t, filepath.Join(r.Dir, "api"), "api: {git: ., path: spec.json, ref: v1.9.0}", Options{})
	if says(t, said); len(set.API) != 1 || set.API[0].URL != "https://gitlab.com/example/widgets/-/blob/v1.9.0/api/spec.json" {
		t.Errorf("in a folder of the repository: %+v", set.API)
	}
}

func TestSplitTag(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.2.0": " v1.2.0", "api/v1.2.0": "api/ v1.2.0", "k8s-1.2": "k8s- v1.2", "go1.21.0": "go v1.21.0",
		"@scope/pkg@2.0.0-rc.1": "@scope/pkg@ v2.0.0-rc.1", "dev1.0": "dev v1.0", "nightly": " ",
	} {
		if prefix, v, _ := version.SplitTag(tag); prefix+" "+v.String() != want {
			t.Errorf("%s: %q and %v", tag, prefix, v)
		}
	}
}

func TestWhatIsWrongAtATagIsOnlyANote(t *testing.T) {
	r := upstream(t)
	symlink(t, "nowhere", filepath.Join(r.Dir, "api", "lost.json"))
	r.Commit(nil, "v2.0.0")
	_, said := open(t, r.Dir, "api: [{git: ., path: api, tags: 'v2.*'}, {git: ., path: api}]", Options{})
	says(t, said, "v2.0.0:api/lost.json: note: not read", "HEAD:api/lost.json: warning: not read")
}

func TestATagAtWhichAnotherSourceTakesOverIsNotSkipped(t *testing.T) {
	r := upstream(t)
	symlink(t, "nowhere", filepath.Join(r.Dir, "examples"))
	r.Git("mv", "api", "spec")
	r.Commit(nil, "v2.0.0")
	set, said := open(t, r.Dir, `
api: [{git: ., path: api, tags: 'v{version}.0', since: 1.9}, {git: ., path: spec, tags: 'v{version}.0', since: 2.0}]
changelogs: {git: ., tags: 'v{version}', commits: true}`, Options{})
	if said != "" || len(set.API) == 0 {
		t.Error(said)
	}
	if _, err := set.History.ChangelogsAt(set.History.Tags); err != nil || len(set.History.g.problems.All()) > 0 {
		t.Error(err, set.History.g.problems)
	}
}
