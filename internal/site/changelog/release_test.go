package changelog

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/version"
)

func TestReleaseHeadings(t *testing.T) {
	for source, want := range map[string]string{
		"# Changelog\n## [Unreleased]\n- a\n## [1.1.0] - 2024-03-04 [YANKED]\n- b\n## [1.0.0]\n- c":                  "unreleased, v1.1.0 2024-03-04 yanked, v1.0.0",
		"## Unreleased\n### Added\n## 1.0.0\n- a":                                                                    "v1.0.0",
		"# 2.0.0 (2024-03-04)\n- a\n### [1.0.1](u) (2024-01-02)\n- b\n## 1.0.0 (2024-01-01)\n- c":                    "v2.0.0 2024-03-04, v1.0.1 2024-01-02, v1.0.0 2024-01-01",
		"#### Widget 1.10 (March 4th, 2024)\n- a\n#### Widget 1.9\n- b":                                              "v1.10 2024-03-04, v1.9",
		"## @acme/widget@1.2.0\n- a\n## @acme/widget@1.1.0-next.1\n- b":                                              "v1.2.0, v1.1.0-next.1",
		"## k8s-widget-v1.2.0\n- a":                                                                                  "v1.2.0",
		"v1.1.0 / 4 Mar 2024\n======\n- a\n\nv1.0.0\n======\n\nFixes\n-----\n- b":                                    "v1.1.0 2024-03-04, v1.0.0",
		"=======\nHistory\n=======\n\nVersion 2.0 RC1\n~~~~~~~~~~~~~~~\n\nReleased 2024-03-04\n\n- a":                "v2.0-rc.1 2024-03-04",
		"1.1.0 (2024-03-04)\n  * a\n1.0.0\n  * b":                                                                    "v1.1.0 2024-03-04, v1.0.0",
		"**1.1.0**\n- a\n\n**1.0.0**\n- b":                                                                           "v1.1.0, v1.0.0",
		"## 2024.03.04, Version 1.2.0 (Stable)\n- a":                                                                 "v1.2.0 2024-03-04",
		"## 2024.10.1\n- a\n## 2024.9.0 - 2024-09-03\n- b":                                                           "v2024.10.1, v2024.9.0 2024-09-03",
		"## 2024-03-04\n- a\n## 2024-01-02\n- b":                                                                     "v2024-03-04 2024-03-04, v2024-01-02 2024-01-02",
		"## v1.2.0 (TBC)\n- a\n## v1.1.0 - Heron\n- b":                                                               "v1.2.0 pending, v1.1.0",
		"# v1.2 Changelog\n# v1.2.1\n## Changes since v1.2.0\n- a\n# v1.2.0\n## Go 1.22\n- b":                        "v1.2.1, v1.2.0",
		"## 1.2.0\n- a\n### Upgrading to 2.0.0\n- b\n### v9.1.0\n- c\n## 1.1.0\n- d":                                 "v1.2.0, v1.1.0",
		"## 1.x\n### 1.1.0\n- a\n### 1.0.0\n- b":                                                                     "v1.1.0, v1.0.0",
		"## 1.0.0\n\n```\n# 2.0.0\n## 3.0.0\n```\n":                                                                  "v1.0.0",
		"<!--\n## 2.0.0\n-->\n## 1.0.0\n- a":                                                                         "v1.0.0",
		"## 1.9.9\n- a\n## 1.11.0-rc.1\n- b\n## 1.10.0\n- c":                                                         "v1.11.0-rc.1, v1.10.0, v1.9.9",
		"## 1.1.0 (25/12/2024)\n- a\n## 1.0.0 (03/04/2024)\n- b":                                                     "v1.1.0 2024-12-25, v1.0.0 2024-04-03",
		"`v1.1.0 <https://example.com/compare/1.0...1.1>`__\n------\n- a\n\n`v1.0.0 <u>`_ - 2024-03-04\n------\n- b": "v1.1.0, v1.0.0 2024-03-04",
		"Changes in 1.2:\n* a\nChanges in 1.1:\n* b\n* libfoo 2.0\nChanges in 1.0:\n* c":                             "v1.2, v1.1, v1.0",
		"Widget 1.2\n\n * a\n\nWidget 1.1\n\n * b\n\nGadget 4.0\n" + strings.Repeat("https://example.com/widget-1.1-linux.tgz\n", 4) + "\nWidget 1.0\n\n * c": "v1.2, v1.1, v1.0",
		"* Noteworthy changes in release 1.2 (2024-03-04) [stable]\n- a\n* Noteworthy changes in release 1.1\n* Noteworthy changes in release 1.0\n":          "v1.2 2024-03-04, v1.1, v1.0",
		"Overview of changes in 1.2, 2024-03-04\n=====\n- a\n\nOverview of changes in 1.1\n=====\n- b":                                                        "v1.2 2024-03-04, v1.1",
		"## Changes from 1.1 to 1.2\n- a\n## Changes from 1.0 to 1.1\n- b":                                                                                    "v1.2, v1.1",
		"1.2 -- Mon Mar  4 11:01:18 CET 2024\n  * a":                                                                                                          "v1.2 2024-03-04",
		"## Version 1.2\n\nUnreleased\n\n- a\n## Version 1.1\n\nReleased 2024-03-04, codename Heron\n\n- b":                                                   "v1.2 pending, v1.1 2024-03-04",
		"* 1.4 (2024-03-04)\n  * a\n* 1.3 (2024-03-03)\n  * b\n* 1.2 (2024-03-02)\n  * c\n* 1.1\n  * d":                                                       "v1.4 2024-03-04, v1.3 2024-03-03, v1.2 2024-03-02, v1.1",
		"## Latest Changes\n- a\n## 1.0\n- b":                                                                                                                 "unreleased, v1.0",
		"dev\n---\n- a\n\n1.0\n---\n- b":                                                                                                                      "unreleased, v1.0",
		"---\ntitle: Widget 1.4.0\ndate: 2024-03-04\n---\n- a":                                                                                                "v1.4.0 2024-03-04",
	} {
		if got := headings(read(t, source)); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestInterleavedLines(t *testing.T) {
	equal(t, dump(read(t, "## 1.5.1\n- a\n## 1.4.9\n- b\n## 1.5.2\n- c\n## 1.6.0-alpha.1\n- d")),
		"= v1.6.0-alpha.1\n#  (notes)\nnote: d | other\n= v1.5.2\n#  (notes)\nnote: c | other\n= v1.5.1\n#  (notes)\nnote: a | other\n= v1.4.9\n#  (notes)\nnote: b | other")
}

func TestVersionFromPath(t *testing.T) {
	for name, want := range map[string]string{
		"v1.2.0.md": "v1.2.0", "notes/v1.2.0-rc.1.md": "v1.2.0-rc.1", "CHANGELOG-1.2.md": "v1.2", "1.2-CHANGELOG.md": "v1.2",
		"widget_1.2.0_release_notes.txt": "v1.2.0", "1.2-TEAM.md": "", "upgrading-to-1.2.md": "", "README.md": "",
	} {
		text := "## Go 1.22\n- a\n\n## Fixed\n- b"
		if want == "" {
			text = "# v1.2 Release Team\n- a"
		}
		releases, problems := load(Input{Files: files(name, text)})
		if want == "" {
			contains(t, problems, name+": warning: no release found: looked for headings with a version")
		}
		if got := headings(releases); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	own := files("a.md", "# Widget 1.3.0\n- a")
	own[0].Version = version.MustParse("1.2.0")
	releases, _ := load(Input{Files: own})
	equal(t, headings(releases), "v1.3.0")
}

func TestStrayHeadingsLoseNothing(t *testing.T) {
	const body = "## Feature\n- One (#1)\n## Dependencies\n### Added\n- a.io/a: v1.0.0\n" +
		"# Release notes for v1.2.0-rc.0\n## Feature\n- Two (#2)\n## Dependencies\n### Removed\n- b.io/b: v2.0.0\n"
	for name, text := range map[string]string{"CHANGELOG.md": "# v1.2.0\n" + body, "v1.2.0.md": body} {
		releases, problems := load(Input{Files: files(name, text)})
		equal(t, problems+dump(releases), `= v1.2.0
# Feature (notes)
note: One | feature #1
# Release notes for v1.2.0-rc.0 (notes)
## Feature (notes)
note: Two | feature #2
dependency: a.io/a >v1.0.0
dependency: b.io/b v2.0.0>`)
	}
}

func TestSections(t *testing.T) {
	equal(t, dump(read(t, linked(`<!-- BEGIN TOC -->
- [v1.2.0](#v120)
<!-- END TOC -->

# v1.2.0

## Downloads for v1.2.0

### Client Binaries

filename | sha512 hash
-------- | -----------
[w.tgz](https://example.com/w.tgz) | abc

## Changelog since v1.1.0

## Important Security Information

This release mends:

### CVE-2024-1234: Knobs turn themselves

**Affected Versions**:
  - widget v1.0.0 - v1.1.0

### Am I vulnerable?

#### Fixed Versions

- widget v1.2.0

**CVSS Rating:** Low (2.7) [CVSS:3.1/AV:N](https://example.com/cvss)

## Major Themes

Knobs got better:
- in one way

## Changes by Kind

### Feature

- Adds a knob. (<1>, <@ada>)
- Bump c.io/c from 1.0.0 to 1.1.0 (<2>, <@ada>)

### Documentation

## New Contributors
* @ada made their first contribution in REPO/pull/1

## Dependencies

### Added
_Nothing has changed._

### Changed
- a.io/a: [v1.0.0 → v1.1.0](https://example.com/compare)
- Go is now 1.22. (<3>)
- The rest is unchanged.
`))), linked(`= v1.2.0
#  (notes)
prose: Changelog since v1.1.0
# Downloads for v1.2.0 (downloads)
## Client Binaries (downloads)
prose: filename | sha512 hash
-------- | -----------
[w.tgz](https://example.com/w.tgz) | abc
# Important Security Information (security)
prose: This release mends:
advisory: [CVE-2024-1234] Knobs turn themselves, affects ["widget v1.0.0 - v1.1.0"], fixed in ["widget v1.2.0"], Low (2.7)
# Major Themes (notes)
prose: Knobs got better:

- in one way
# Changes by Kind (notes)
## Feature (notes)
note: Adds a knob. | feature #1 @ada
note: Bump c.io/c from 1.0.0 to 1.1.0 | feature #2 @ada
# New Contributors (notes)
prose: - @ada made their first contribution in REPO/pull/1
# Dependencies (dependencies)
## Changed (dependencies)
note: Go is now 1.22. | other #3
prose: - The rest is unchanged.
dependency: c.io/c 1.0.0>1.1.0
dependency: a.io/a v1.0.0>v1.1.0 https://example.com/compare`))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "## [1.1.0] - 2024-03-04\n\n### Fixed\n\n- Mends a knob (#2, @ada)\n    - on disks\n\n### Breaking Changes\n\n- Drops a dial (#3)\n\n## 1.0.0\n\n- First\n"
	want := strings.ToLower(dump(read(t, clean)))
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"CRLF":                swap("\n", "\r\n"),
		"byte order mark":     "\ufeff" + clean,
		"tabs":                swap("    ", "\t", "\n- ", "\n-\t", "## ", "##\t"),
		"no final newline":    strings.TrimSpace(clean),
		"non-breaking spaces": swap(" ", "\u00a0"),
		"trailing spaces":     swap("\n\n", " \n \n"),
		"no blank lines":      swap("\n\n", "\n"),
		"en dashes":           swap("- ", "– "),
		"round bullets":       swap("\n- ", "\n• ", "  - ", "  ◦ "),
		"plus signs":          swap("\n- ", "\n+ "),
		"upper case":          swap("Fixed", "FIXED", "Breaking Changes", "BREAKING CHANGES"),
		"lower case":          swap("Fixed", "fixed", "Breaking Changes", "breaking changes"),
		"closed headings":     swap("Fixed", "Fixed ###"),
		"no space in heading": swap("## ", "##"),
		"front matter":        "---\ntitle: Changes\ntags:\n- a\n---\n" + clean,
		"title":               "Widget's changes\n\n# All of them\n\n" + clean,
		"month's name":        swap("2024-03-04", "Monday, 4 March 2024"),
		"American date":       swap("2024-03-04", "Mar. 4, 2024"),
		"dotted date":         swap("2024-03-04", "04.03.2024"),
	} {
		t.Run(name, func(t *testing.T) { equal(t, strings.ToLower(dump(read(t, text))), want) })
	}
}

func TestProblems(t *testing.T) {
	for source, want := range map[string]string{
		"## 1.0.0 (03/04/2024)\n- a":           `:1: warning: the date "03/04/2024" is ambiguous: it may be 3 April or 4 March, so it is left out; write it as YYYY-MM-DD`,
		"## 1.0.0 (2024-02-30)\n- a":           `:1: warning: the date "2024-02-30" is not in the calendar`,
		"## 1.1.0\n\n```\nx\n\n## 1.0.0\n- a":  ":3: warning: this block of code is never closed",
		"# Log\n### Fixed\n- a\n## 1.0.0\n- b": ":3: warning: entries above the first release's heading are shown as unreleased",
		"":                                     ": warning: no release found",
		"## 1.0.0\n- " + strings.Repeat("[a] ", 2000) + "\n\n[a]: https://example.com/" + strings.Repeat("x", 2000): ":2: warning: reference links add more than 1 MB",
	} {
		_, problems := load(Input{Files: files("CHANGELOG.md", source)})
		contains(t, problems, "CHANGELOG.md"+want)
	}
}

func TestUnclosedFenceSwallowsNoRelease(t *testing.T) {
	releases, _ := load(Input{Files: files("CHANGELOG.md", "## 1.2.0\n\n```\nx\n\n## 1.1.0\n- a\n\n## 1.0.0\n\n```\ny\n```\n")})
	equal(t, headings(releases), "v1.2.0, v1.1.0, v1.0.0")
	contains(t, dump(releases), "note: ```\nx\n\n``` |", "note: a | other")
}

func TestInferRepo(t *testing.T) {
	for source, want := range map[string]string{
		"## [1.0.0](REPO/compare/a...b)\n- x.io/x: [1 → 2](https://github.com/x/x/compare/1...2)": testRepo,
		"## 1.0.0\n- a (<1>)\n- see [x/y#2](https://github.com/x/y/pull/2)":                       testRepo,
		"## 1.0.0\n- a ([!1](https://gitlab.com/a/b/c/-/merge_requests/1))":                       "https://gitlab.com/a/b/c",
		"## 1.0.0\n- a (#1), like [theirs](https://github.com/x/y/pull/2)":                        "",
		"## 1.0.0\n- a (<1>)\n- b ([#2](https://github.com/x/y/pull/2))":                          "",
	} {
		if got := InferRepo(files("CHANGELOG.md", linked(source)), nil); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestAdvisoriesWithoutASection(t *testing.T) {
	equal(t, dump(read(t, "## 1.0.0\n### CVE-2024-1111: One\nText.\n### cve-2024-2222\nSeverity: High\n### Fixed\n- a")), `= v1.0.0
# Security (security)
advisory: [CVE-2024-1111] One, affects [], fixed in [], 
advisory: [CVE-2024-2222] cve-2024-2222, affects [], fixed in [], High
# Fixed (notes)
note: a | bug`)
}

func TestDeepGroupsKeepEveryPR(t *testing.T) {
	source := "## 1.0.0\n"
	for depth := range 20 {
		source += fmt.Sprintf("%s- Level %d (#%d)\n", strings.Repeat("  ", depth), depth, depth+1)
	}
	notes := read(t, source)[0].Notes
	if len(notes) != maxNesting+1 || len(notes[maxNesting].PRs) != 20-maxNesting {
		t.Errorf("%d notes, the last of them: %s", len(notes), describe(notes[len(notes)-1]))
	}
}

func TestReadmeAmongChangelogs(t *testing.T) {
	sources := files("v1.0.0.md", "- a", "README.md", "About these files.", "1.0-TEAM.md", "- ada", "stray.md", "- a", "docs/README.md", "")
	for _, f := range sources[:4] {
		f.Entry = 0
	}
	_, problems := load(Input{Files: sources})
	contains(t, "\n"+problems, "\nREADME.md: note: no release", "1.0-TEAM.md: note:", "stray.md: warning: no release", "docs/README.md: warning:")
}

func TestAnnouncementsNeedNoAction(t *testing.T) {
	equal(t, describeNotes(read(t, "## 1.0.0\n### Before Upgrading\n- TODO ([#XXX](u))\n#### Storage\n- a\n#### Graduated to Beta\n- b\n#### New alpha features\n- c")[0]),
		"TODO ([#XXX](u)) | other notext\na | other action\nb | other\nc | feature")
}

func TestProseJoinsItsRelease(t *testing.T) {
	sources := files("A.md", "## 1.0.0\nRead this first.", "B.md", "## 1.0.0\n- a", "C.md", "## 1.0.0\nRead this first.")
	for _, f := range sources {
		f.Entry = 0
	}
	releases, problems := load(Input{Files: sources})
	equal(t, problems+dump(releases), "= v1.0.0\n#  (notes)\nnote: a | other\n#  (notes)\nprose: Read this first.")
}

func TestRolesAndWholeHashes(t *testing.T) {
	equal(t, describeNotes(read(t, "## 1.0.0\n- {class}`~w.Knob` and :py:func:`turn` mend :cve:`2024-1234`. {pr}`3`\n- Mends a dial. @ada "+strings.Repeat("a1", 20))[0]),
		"`w.Knob` and `turn` mend CVE-2024-1234. | other #3\nMends a dial. | other ref:a1a1a1a @ada")
}

func TestAnIndexOfChangelogsHasNoReleases(t *testing.T) {
	for _, line := range []string{"- [CHANGELOG-1.%d.md](./CHANGELOG-1.%[1]d.md)\n", "- [v1.%d.0](v1.%[1]d.0.md)\n", "## CHANGELOG-1.%d.md\n"} {
		releases, _ := load(Input{Files: files("README.md", "# Index\n\n"+fmt.Sprintf(line, 3)+fmt.Sprintf(line, 2)+fmt.Sprintf(line, 1))})
		equal(t, headings(releases), "")
	}
}

func TestReleasesWithoutMarkup(t *testing.T) {
	releases := read(t, "## 1.3.0\n- a\n\n1.0.0\n\n- b\n## 1.2.0\n- c\n\n  1.1.0\n\n---\n\n### Fixed\n- d\n\n**1.0.0** (2024-03-04)\n- e\n\nIt needs:\n\n0.9.0\n\n- f\n## 0.1.0\n- g")
	equal(t, headings(releases), "v1.3.0, v1.2.0, v1.1.0, v1.0.0 2024-03-04, v0.1.0")
	equal(t, describeNotes(releases[1]), "c | other")
	equal(t, describeNotes(releases[2]), "d | bug")
}
