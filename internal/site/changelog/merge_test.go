package changelog

import (
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/source"
)

const sampleDraft = `{
 "1": {"pr_number": 1, "text": "From JSON.", "author": "ada", "kinds": ["cleanup", "feature"], "sigs": ["node"], "action_required": true,
  "documentation": [{"type": "KEP", "url": "https://github.com/acme/enhancements/tree/main/keps/sig-node/44-knobs"},
   {"type": "KEP", "url": "https://github.com/acme/enhancements/pull/99"}]},
 "2": {"pr_number": 2, "text": "Hidden.", "kinds": ["bug"], "do_not_publish": true},
 "3": {"pr_number": 3, "text": "Only in JSON.", "author": "bo", "kinds": ["kind/bug", "API Change"], "duplicate": true}
}`

const sampleAPI = `[
 {"tag_name": "v1.2.0", "draft": true, "body": "- Not yet"},
 {"tag_name": "widget/v1.1.0", "name": "Heron", "published_at": "2024-03-04T23:10:00Z", "author": {"login": "ada"},
  "html_url": "https://example.com/r", "body": "## Breaking Changes\r\n* Drops it by @ada in https://github.com/acme/widget/pull/2\r\n"}
]
[{"tag_name": "v1.0.0", "name": "v1.0.0", "published_at": null, "body": null}]`

func TestMarkdownDecidesAndJSONAdds(t *testing.T) {
	releases, problems := load(Input{Repo: testRepo, Files: files(
		"notes-1.1.json", sampleDraft,
		"CHANGELOG.md", "# v1.1.0\n## Bug or Regression\n- From Markdown. (#1, @ada)\n- Shown. (#2, @bo)\n# v1.1.0-rc.1\n- Early. (#1, @ada)",
		"v1.1.0.md", "- From the second Markdown. (#4)")})
	equal(t, problems+headings(releases), "v1.1.0, v1.1.0-rc.1")
	equal(t, describeNotes(releases[0]), "From Markdown. | bug +feature #1 @ada sig:node kep:44 action\nShown. | bug #2 @bo")
	equal(t, describeNotes(releases[1]), "Early. | feature #1 @ada sig:node kep:44")
}

func TestFirstListedMarkdownWins(t *testing.T) {
	releases, _ := load(Input{Files: files("v1.1.0.md", "- First", "CHANGELOG.md", "## 1.1\n- Second")})
	equal(t, describeNotes(releases[0]), "First | other")
}

func TestFilesOfOneGlob(t *testing.T) {
	all := files("1.1.md", "- About it", "a.md", "## Unreleased\n- One\n## 1.1.0\n- Its own", "b.md", "## Unreleased\n- Two")
	all[1].Entry, all[2].Entry = 0, 0
	releases, problems := load(Input{Files: all})
	equal(t, describeNotes(releases[0]), "One | other\nTwo | other")
	equal(t, describeNotes(releases[1]), "Its own | other")
	equal(t, problems, "1.1.md:1: note: v1.1.0 is taken from a.md:3, so what is said of it here is left out")
}

func TestJSONAlone(t *testing.T) {
	releases, problems := load(Input{Files: files("notes-1.1.0.json", sampleDraft)})
	equal(t, problems+dump(releases), `= v1.1.0
# Urgent Upgrade Notes (action)
note: From JSON. | feature #1 @ada sig:node kep:44 action
# API Change (notes)
note: Only in JSON. | api-change +bug #3 @bo`)
	equal(t, releases[0].Notes[1].Pos.String(), "notes-1.1.0.json:6")
}

func TestReleasesAPI(t *testing.T) {
	releases, problems := load(Input{Files: files("releases.json", sampleAPI)})
	equal(t, problems+dump(releases), `= v1.1.0 2024-03-04
#  (notes)
prose: Heron
# Breaking Changes (action)
note: Drops it | other #2 @ada action
= v1.0.0`)
	equal(t, releases[0].SourceURL+" "+releases[0].Notes[0].Pos.String(), "https://example.com/r releases.json:3")

	releases, _ = load(Input{Files: files("releases.json", sampleAPI, "CHANGELOG.md", "## 1.1.0\n- Reworded (#2)")})
	equal(t, heading(releases[0])+" "+describeNotes(releases[0]), "v1.1.0 2024-03-04 Reworded | other #2 action")
}

func TestJSONProblems(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"1.0.json", "{\n\"1\": {\"pr_number\": 1,\n\"text\": \"a", "1.0.json:3: the JSON is cut short"},
		{"1.0.json", "[\n{\"tag_name\": \"v1\"},\n]", "this is not valid JSON"},
		{"1.0.json", "{\n\"1\": {\"pr_number\": 1, \"sigs\": 5}}", `1.0.json:2: warning: this entry is left out, because "sigs" has the wrong type`},
		{"1.0.json", "// a comment\n{}", "1.0.json:1: this is not valid JSON"},
		{"1.0.json", `{"1": {"text": "a"}}`, `1.0.json:1: warning: this entry is left out, because it has no "pr_number"`},
		{"notes.json", sampleDraft, "notes.json: warning: these release notes do not say which release they are for; put {version}"},
		{"a.json", `{"message": "Not Found"}`, "a.json:1: the file holds a server's error message"},
		{"a.json", `[{"tag_name": "v1"}] {"errors": [{"type": "RATE_LIMITED"}]}`, "a.json:1: warning: the export is incomplete"},
		{"a.json", `{"name": "sample"}`, "a.json: warning: no release found: looked for a list"},
		{"a.json", `[{"tag_name": "nightly"}]`, `a.json:1: note: the release tagged "nightly" is left out`},
	} {
		_, problems := load(Input{Files: files(c.name, c.text)})
		contains(t, problems, c.want)
	}
}

func TestTagsOfAnotherProductAreLeftOut(t *testing.T) {
	for tags, want := range map[string]string{
		"helm-chart-5.0.0 v2.0.0 release-1.1.0 widget/v1.0.0": "v2.0.0, v1.1.0, v1.0.0",
		"widget-5.0.0 widget-4.0.0 v1.0.0":                    "v1.0.0",
		"chart-5.0.0 chart-4.0.0 server-v1.0.0":               "v1.0.0",
		"sdk/v5.0.0 cli/v2.0.0 cli/v1.0.0":                    "v2.0.0, v1.0.0",
	} {
		text := `[{"tag_name": "` + strings.ReplaceAll(tags, " ", `"}, {"tag_name": "`) + `"}]`
		releases, problems := load(Input{Repo: testRepo, Files: files("a.json", text)})
		equal(t, headings(releases), want)
		contains(t, problems, `a.json:1: note: releases tagged like "`+strings.Fields(tags)[0]+`" are left out`)
	}
}

func TestTheAPIMarksPreReleases(t *testing.T) {
	const answer = `[{"tag_name": "v2.0.0", "prerelease": true}, {"tag_name": "v2.0.0-rc.1"}, {"tag_name": "v1.0.0", "prerelease": false}]`
	for _, sources := range [][]string{{"a.json", answer}, {"a.json", answer, "CHANGELOG.md", "## 2.0.0\n- a"}} {
		releases, _ := load(Input{Files: files(sources...)})
		equal(t, headings(releases), "v2.0.0, v2.0.0-rc.1, v1.0.0")
		if !releases[0].Version.IsPre() || releases[2].Version.IsPre() {
			t.Errorf("with %d sources, v2.0.0 is not the only one marked", len(sources)/2)
		}
	}
}

func TestKEPNumber(t *testing.T) {
	for url, want := range map[string]int{
		"https://github.com/acme/enhancements/issues/12)":                            12,
		"https://github.com/acme/enhancements/blob/main/keps/sig-a/34-x/README.md#y": 34,
		"https://kep.example.com/56":                                                 56,
		"https://github.com/acme/enhancements/pull/78":                               0,
		"https://github.com/acme/enhancements/blob/main/keps/sig-a/0034-old.md":      0,
	} {
		if got := kepNumber(url); got != want {
			t.Errorf("kepNumber(%q) = %d, want %d", url, got, want)
		}
	}
}

func TestDates(t *testing.T) {
	releases, problems := load(Input{
		Files:    files("CHANGELOG.md", "## 1.10.0 - 2020-01-01\n- a\n## 1.3.0 - 2020-01-02\n- a\n## 1.2.0\n- a\n## 1.1.0\n- a"),
		Dates:    files("dates.yml", "1.10: 4 March 2024\nv1.1.0: 03/04/2024\nsoon: 2024-01-01\n1.0: never\n9.9: 2024-01-01\n1.10.0: 2024-05-05\n"),
		TagDates: map[string]string{"v1.3.0": "2021-01-01", "v1.2.0": "2021-01-02"},
	})
	equal(t, headings(releases), "v1.10.0 2024-03-04, v1.3.0 2020-01-02, v1.2.0 2021-01-02, v1.1.0")
	contains(t, problems, `dates.yml:2: warning: the date "03/04/2024" is ambiguous`, `dates.yml:3: warning: "soon" is not a version`,
		`dates.yml:4: warning: "never" is not a date`, "dates.yml:6: warning: v1.10.0 already has the date 2024-03-04")
	_, problems = load(Input{Dates: files("dates.yaml", "- 1.0")})
	contains(t, problems, "dates.yaml:1: this is not a map from versions to dates")
}

func TestCacheIsReusedAndNeverChanged(t *testing.T) {
	disk := fstest.MapFS{"CHANGELOG.md": {Data: []byte("## 1.1.0\n- One (#1)")}, "1.1.0.json": {Data: []byte(sampleDraft)}}
	markdown, draft := source.New(disk, "CHANGELOG.md"), source.New(disk, "1.1.0.json")
	markdown.Stamp, draft.Stamp = "a", "a"
	cache := &source.Cache{}
	notes := func(files ...*source.File) string {
		releases, _ := load(Input{Files: files, Repo: testRepo, Cache: cache})
		return describeNotes(releases[0])
	}
	equal(t, notes(markdown, draft), "One | feature #1 sig:node kep:44 action")
	disk["CHANGELOG.md"].Data = []byte("## 1.1.0\n- Two (#1)")
	equal(t, notes(markdown), "One | other #1")
	markdown.Stamp = "b"
	equal(t, notes(markdown), "Two | other #1")
}
