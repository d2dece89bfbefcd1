package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"almanac/internal/site/diag"
)

func parse(text string) (*Config, string) {
	var problems diag.List
	return Parse("almanac.yaml", []byte(text), &problems), problems.String()
}

const full = `title: Widgets
description: >
  Notes and
  reference
repo: git@github.com:example/widgets.git
base_url: https://example.com/docs
changelogs:
  - CHANGELOG-*.md
api:
  - git: https://github.com/example/widgets
    tags: v{version}.0
    path: /api/spec.json
    since: 1.20
    last: 5
    prereleases: false
  - path: types/*.go
    version: 1.10
    format: Go
    exclude: [zz_*]
dates: {git: .}
sigs: s
keps: k
gates: g
metrics: m
pages: p
static: st
templates: t
links: l
logo: lo
css: c
accent: "#3AF"
footer: By *us*
host: GitHub Pages
pr_pages: false
`

func TestEveryKey(t *testing.T) {
	at := func(line int) diag.Pos { return diag.Pos{File: "almanac.yaml", Line: line} }
	one := func(line int, path string) []Source { return []Source{{Pos: at(line), Path: path}} }
	want := &Config{File: "almanac.yaml", Dir: ".", Title: "Widgets", Description: "Notes and reference",
		Repo: "https://github.com/example/widgets", BaseURL: "https://example.com/docs/", Changelogs: one(8, "CHANGELOG-*.md"),
		API: []Source{
			{Pos: at(10), Git: "https://github.com/example/widgets", Tags: "v{version}.0", Path: "api/spec.json", Since: "1.20", Last: 5, Stable: true},
			{Pos: at(16), Path: "types/*.go", Version: "1.10", Format: "go", Exclude: []string{"zz_*"}},
		},
		Dates: []Source{{Pos: at(20), Git: "."}}, SIGs: one(21, "s"), KEPs: one(22, "k"), Gates: one(23, "g"), Metrics: one(24, "m"),
		Pages: one(25, "p"), Static: one(26, "st"), Templates: one(27, "t"), Links: one(28, "l"), Logo: one(29, "lo"), CSS: one(30, "c"),
		Accent: "#33aaff", Footer: "By *us*", Host: GitHubPages, HostLine: 33}
	for name, saved := range map[string]string{
		"clean":               full,
		"Windows":             "\ufeff" + strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(full), "\n", "\r\n"), "types/", `types\`),
		"non-breaking spaces": strings.ReplaceAll(full, " ", "\u00a0"),
		"tabs":                strings.NewReplacer("\n    ", "\n\t\t", "\n  ", "\n\t").Replace(full),
	} {
		if got, said := parse(saved); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v\n%s", name, got, want, said)
		}
	}
}

func TestValuesThatYAMLWouldMisread(t *testing.T) {
	t.Setenv("SPECS", "/specs")
	t.Setenv("GOROOT", "")
	cfg, said := parse("accent: #326CE5\ntitle: “Widgets”\nfooter: |\n  - *a.b*\napi:\n  - *.yaml # all\n  - {version}/a.json\n  - \"api\\new\\b.json\"\n  - ${SPECS}/a\n  - ${GOROOT}/api/go1.txt\n")
	if cfg == nil {
		t.Fatal(said)
	}
	got := []string{cfg.Accent, cfg.Title, cfg.Footer, cfg.API[0].Path, cfg.API[1].Path, cfg.API[2].Path, cfg.API[3].Path}
	if want := []string{"#326ce5", "Widgets", "- *a.b*", "*.yaml", "{version}/a.json", "api/new/b.json", "/specs/a"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
	if _, err := os.Stat(cfg.API[4].Path); err != nil {
		t.Error(err)
	}
}

func TestDefaults(t *testing.T) {
	for text, title := range map[string]string{
		"": "Documentation", "title:\napi:\n": "Documentation", "```yaml\ntitle: Cafe\u0301\n```\n": "Café",
		"changelogs: a": "Release notes", "api: a": "API reference", "repo: github.com/example/widgets/": "widgets",
	} {
		if cfg, said := parse(text); cfg == nil || cfg.Title != title || !cfg.PRPages {
			t.Errorf("%q: %+v %s", text, cfg, said)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"title: a\nchangelog: a":                          `:2: unknown key "changelog"; did you mean "changelogs"?`,
		"baseURL: /":                                      `did you mean "base_url"?`,
		"tilte: a":                                        `did you mean "title"?`,
		"api:\n  - path: a\n    branch: b":                `:3: unknown key "branch"; did you mean "ref"?`,
		"api:\n  path: a\n  pages: b":                     "do not indent it",
		"api: a\napi: b":                                  ":2: api is set twice, first on line 1",
		"- a":                                             "not a map of settings",
		"title: a\n---\ntitle: b":                         ":3: the config has a second YAML document",
		"title: [a]":                                      "takes one value",
		"api: [[a]]":                                      "list within its list",
		"\ntitle: a: b":                                   ":2: not valid YAML",
		"<<<<<<< a\n=======\n>>>>>>> b\n":                 "merge conflict",
		"pr_pages: maybe":                                 "neither true nor false",
		"accent: 'red;}'":                                 "not a hex colour",
		"host: vercel":                                    "use one of netlify",
		"repo: javascript:alert(1)":                       "not the URL of a repository",
		"api: ${ALMANAC_TEST_UNSET}/a":                    "ALMANAC_TEST_UNSET is not set",
		"api: https://example.com/a.json":                 "cannot be a URL",
		"api: {git: .}":                                   "has no path",
		"api: {path: a, ref: b}":                          "need a repository",
		"api: {path: a, version: next}":                   "not a version",
		"api: {path: a, version: '{version}.0'}":          "neither path nor tags",
		"api: {path: a, last: 2}":                         "the source has none",
		"api: {git: ., path: a, tags: a, last: x}":        "not a count",
		"api: {git: ., path: a, ref: a, tags: b}":         "both ref and tags",
		"api: {git: ., path: a, version: 1, tags: b}":     "both version and tags",
		"api: {git: ., path: ../a}":                       "leaves the repository",
		"api: {git: ., path: a, ref: --output=x}":         "not a branch",
		"api: {git: ., path: a, ref: 'a:refs/heads/b'}":   "not a branch",
		"api: {git: --upload-pack=x, path: a}":            "not the address",
		"api: {git: ., ref: --output=x, path: a}":         "ref",
		"api: {git: 'ext::sh -c x', path: a}":             "not the address",
		"api: {git: 'ssh://-oProxyCommand=x/a', path: a}": "not the address",
		"api: {git: 'ftp://example.com/a', path: a}":      "not the address",
	} {
		if cfg, said := parse(text); cfg != nil || !strings.Contains(said, want) || strings.Count(said, "\n") != 1 || !strings.Contains(said, "; ") {
			t.Errorf("%q: want %q, got:\n%s", text, want, said)
		}
	}
	if _, said := parse("titel: a\naccent: b\napi: {paht: c}"); strings.Count(said, "\n") != 3 {
		t.Errorf("not all faults in one run:\n%s", said)
	}
}

func TestLoadNamesAnUnusableFile(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "big"), make([]byte, MaxSize+1), 0o644); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"none": "does not exist", ".": "cannot read", "big": "larger than 1 MB"} {
		var problems diag.List
		if Load(filepath.Join(dir, name), &problems) != nil || !strings.Contains(problems.String(), want) {
			t.Errorf("%s: %s", name, &problems)
		}
	}
}

func TestURLs(t *testing.T) {
	check := func(clean func(string) (string, error), cases map[string]string) {
		for in, want := range cases {
			if got, err := clean(in); got != want || (err != nil) != (want == "") || err != nil && strings.Contains(err.Error(), "s3cr") {
				t.Errorf("%q: %q, %v", in, got, err)
			}
		}
	}
	check(BaseURL, map[string]string{
		"/": "/", "/k8s": "/k8s/", "HTTP://Example.com:8080": "http://example.com:8080/", "https://u:s3cr@example.com/a//b/": "https://example.com/a/b/",
		`/my docs/é/"*:`: "/my%20docs/%C3%A9/%22%2A%3A/", "/a%20b": "/a%20b/",
		"example.com/docs": "", "//example.com": "", "javascript:alert(1)": "", "/a/../b": "", `/\example.com`: "", "/a?b": "", "/a\nb": "",
		`https://a"b.com`: "", "ftp://u:s3cr@example.com": "", "https://u:s3cr/et@example.com": "",
	})
	const page = "https://github.com/example/widgets"
	check(RepoURL, map[string]string{
		page + ".git/": page, "https://s3cr@github.com/example/widgets?tab=x": page, "ssh://git@github.com:22/example/widgets.git": page,
		"https://gitlab.com/a/b/c": "https://gitlab.com/a/b/c", "example/widgets": "", "file:///a": "", "../a.b/c": "", "u:s3cr@github.com/a/b": "",
	})
	for in, want := range map[string]string{
		"at 'https://u:p@ss@host/a?token=x': no": "at 'https://host/a': no", "git@host:a/b": "git@host:a/b", "https://host/@scope/a": "https://host/@scope/a",
	} {
		if got := Redact(in); got != want {
			t.Errorf("Redact(%q) = %q", in, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(full)
	f.Add("accent: #abc\napi:\n  - *.yaml\n  - &a {git: 'https://u:p@h/a', path: \"a\\b\", ref: x}\n  - <<: *a\n")
	f.Fuzz(func(t *testing.T, text string) {
		cfg, said := parse(text)
		if (cfg == nil) != (said != "") {
			t.Fatalf("config %v, problems %q", cfg, said)
		}
		if cfg == nil {
			return
		}
		if again, err := BaseURL(cfg.BaseURL); err != nil || again != cfg.BaseURL || strings.ContainsAny(cfg.BaseURL+cfg.Repo+cfg.Accent, "\"'<>@ \n") {
			t.Errorf("unclean: %q, %q, %q (%v)", cfg.BaseURL, cfg.Repo, cfg.Accent, err)
		}
		for _, s := range cfg.API {
			if strings.HasPrefix(s.Git, "-") || strings.HasPrefix(s.Ref, "-") {
				t.Errorf("an option for git: %+v", s)
			}
		}
	})
}
