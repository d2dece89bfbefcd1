package changelog

import (
	"strings"
	"testing"
)

func TestWhatStandsOut(t *testing.T) {
	equal(t, describeNotes(read(t, `## 2.0.0
- [CHANGE] The old endpoints are gone. #8
- [Changed] The logo
- api!: Rename it
> **Warning**: back up first
### Important changes
- The tank is fixed
- No action required; it only looks so
- A new cipher. No user action is required.
### Deprecations and removals
- Steam is no longer supported
- Coal will be removed
`)[0]), `
The old endpoints are gone. | other #8 action
The logo | other
api!: Rename it
> **Warning**: back up first | other action
The tank is fixed | other action
No action required; it only looks so | other
A new cipher. No user action is required. | other
Steam is no longer supported | deprecation +removal
Coal will be removed | deprecation`)
}

func TestABreakingHeadingEndsWhereOrdinarySectionsStart(t *testing.T) {
	releases := read(t, `# 2.0.0
## Breaking Changes
The old pipe is not read.
### Pipes
- a
### Code Generation
- b
### Bug Fixes
- c
### Unclassified
- d
# 1.0.0
## Breaking Changes
### Features
- e
`)
	equal(t, describeNotes(releases[0])+"\n"+describeNotes(releases[1]), "a | other action\nb | other\nc | bug\nd | other\ne | feature action")
}

func TestSectionsKey(t *testing.T) {
	releases, _ := load(Input{Sections: map[string]string{"Read this": "action", "[WOW]": "feature", "Internal": "ignore", "ci": "ignore", "Breaking news": "other"},
		Files: files("CHANGELOG.md", "## 1.0.0\n- [WOW] a\n- ci(lint): b\n### 🔥 READ this:\n- c\n### Internal\n- d\n#### More\n- e\n### Breaking news\n- f\n")})
	equal(t, describeNotes(releases[0]), "a | feature\nc | other action\nf | other")
}

func TestTheProseOfAReleaseWithNoNotesIsItsNotes(t *testing.T) {
	equal(t, dump(read(t, linked(`## 1.0.4
No changes since 1.0.3.

**Full Changelog**: REPO/compare/a...b
## 1.0.3
An introduction.
- a
## 1.0.2
**Dependencies**
- Hose 2 is used.
- Tap 3 too.
## 1.0.1
It no longer runs dry. (<7>)
`))), linked(`
= v1.0.4
#  (notes)
prose: No changes since 1.0.3.

**Full Changelog**: REPO/compare/a...b
= v1.0.3
#  (notes)
prose: An introduction.
note: a | other
= v1.0.2
# Dependencies (dependencies)
note: Hose 2 is used. | other
note: Tap 3 too. | other
= v1.0.1
#  (notes)
note: It no longer runs dry. | other #7`))
}

func TestNumbersThatAreNoPRs(t *testing.T) {
	for text, want := range map[string]string{
		"Stop a leak (LP: #1234567, #1234568)":  "",
		"Stop a leak, Debian bug #123456":       "",
		"Stop a leak (RT #12) (#5)":             "#5",
		"Use colour #333333":                    "",
		"Change the background to #333333 (#5)": "#5",
		"Fix the colour of the UI #123456":      "#123456",
		"Stop a leak (PR #12)":                  "#12",
		"Stop a leak (GH #12) in the hose":      "cites#12",
	} {
		_, facts, _ := strings.Cut(describeNotes(read(t, "## 1.0.0\n- "+text)[0]), " | other")
		equal(t, text+":"+facts, strings.TrimSpace(text+": "+want))
	}
}

func TestATrailerBeforeACommitsBody(t *testing.T) {
	equal(t, describeNotes(read(t, linked("## 1.0.0\n* Add it (<3>) ([abc1234](REPO/commit/abc1234)):\n\n  It pumps.\n"))[0]), "Add it\n\nIt pumps. | other #3 ref:abc1234")
}

func TestChildrenThatAToolSignedOnce(t *testing.T) {
	releases := read(t, linked("## 2.0.0\n- Plugins:\n  - a (<1>, <@ada>) [SIG Node]\n  - b\n  - c (<2>, <@bo>) [SIG Node]\n"+
		"## 1.0.0\n- d (<3>, <@ada>)\n  Mind that:\n  - e\n  - f (<3>, <@ada>) [SIG Node]\n"))
	equal(t, describeNotes(releases[0]), "Plugins: a | other #1 @ada sig:node\nPlugins: b\n- c | other #2 @bo sig:node")
	if n := len(releases[1].Notes); n != 1 {
		t.Errorf("one PR's note is %d:\n%s", n, describeNotes(releases[1]))
	}
}

func TestWhatIsNotUnderstoodIsSaid(t *testing.T) {
	releases, problems := load(Input{Files: files("C.md", "## 1.3.0 (with Go 1.22.10)\n- a\n## 1.2.0 - 14. März 2024\n- a\n## 1.1.0 - 24-03-04\n- b\n\n<h2 id=x>1.0.0</h2>\n\n- c\n",
		"r.json", `[{"tag_name":"v0.1.0","body":"- d"}]{"message":"Rate limit exceeded"}`)})
	equal(t, headings(releases), "v1.3.0, v1.2.0, v1.1.0, v1.0.0, v0.1.0")
	contains(t, problems, `C.md:3: warning: the date "14. März 2024" is not`, `C.md:5: warning: the date "24-03-04" is not`, `r.json:1: warning: the export is incomplete`)
	if strings.Count(problems, "warning") != 3 {
		t.Errorf("too many warnings:\n%s", problems)
	}
}

func TestAReleaseUnderAnotherOneIsNotLostInSilence(t *testing.T) {
	releases, problems := load(Input{Files: files("C.md", "## 1.3.0\n- a\n\n<details>\n<summary><b>1.2.0</b></summary>\n\n- b\n\n</details>\n\n"+
		"<h3>1.1.0</h3>\n\n- c\n### 4.0.1\n- of another program\n## 1.0.0\n<details><summary>More</summary>\n\n- d\n## 0.9.0\n- e\n")})
	equal(t, headings(releases), "v1.3.0, v1.1.0, v1.0.0, v0.9.0")
	equal(t, problems, "C.md:5: warning: v1.2.0 is the title of a fold, so its notes count as the release's above it; make it a heading")
}

func TestTwoPackagesUnderOneVersion(t *testing.T) {
	_, problems := load(Input{Files: files("a/CHANGELOG.md", "## 1.0.0\n- a", "b/CHANGELOG.md", "## 1.0.0\n- b", "docs/CHANGELOG.md", "## 1.0.0\n- a\n- c")})
	equal(t, problems, "b/CHANGELOG.md:1: warning: v1.0.0 is in a/CHANGELOG.md:1 too, with other notes, so these are left out; "+onePackage)
	_, problems = load(Input{Files: files("C.md", "## pump@1.0.0\n- a\n## hose@1.0.0\n- b")})
	contains(t, problems, `C.md:3: warning: v1.0.0 of "pump" and of "hose" are shown as one release`)
}

func TestATagWithNoRelease(t *testing.T) {
	tagged := map[string]string{"v0.9.0": "2024-01-01", "v1.0.1": "2024-01-02", "v1.1.0-rc.1": "2024-01-03", "v1.1.0": "2024-01-04"}
	_, problems := load(Input{Files: files("C.md", "## 1.1.0\n- a\n## 1.0.0\n- b"), TagDates: tagged})
	contains(t, problems, "warning: no changelog has a release for tag v1.0.1,")
}

func TestWhatIsNotOut(t *testing.T) {
	in := Input{TagDates: map[string]string{"v1.1.0": "2024-03-04", "v2.0.0": "2024-05-06"}, Files: files(
		"C.md", "## 1.0.0\n- a",
		"plan.md", "## 1.2.0 (2024-09-09)\n- c\n## 1.1.0\n- b\n## 1.0.0\n- a",
		"notes-draft.md", "## 1.3.0\n- d",
		"r.json", `[{"tag_name":"v2.0.0","description":"- e","released_at":"2030-01-01T00:00:00Z","upcoming_release":true}]`)}
	in.Files[1].Draft = true
	releases, _ := load(in)
	equal(t, headings(releases), "v2.0.0 pending, v1.3.0 pending, v1.2.0 pending, v1.1.0 2024-03-04, v1.0.0")
}
