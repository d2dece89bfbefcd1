package changelog

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

func TestWaysToSayBreaking(t *testing.T) {
	equal(t, describeNotes(read(t, `## 2.0.0
The **breaking change** is:

- Valves start closed

Action required if upgrading from 1.2.x:

- Drain it

There are no breaking changes in these:

- BC: Drop the crank
- Keep the alias for BC: it is cheap
- Backwards incompatible changes
  - Rename the hose
- Undo a backward incompatible change: the tank
- INCOMPATIBLE: new threads
- Oil is out. This is a backwards-incompatible API change.
- \[Breaking\] Wider bore
- Removals and Breaking API Changes
  - No tap (#1)
  - No cap (#2)
`)[0]), `
Valves start closed | other action
Drain it | other action
BC: Drop the crank | other action
Keep the alias for BC: it is cheap | other
Backwards incompatible changes
- Rename the hose | other action
Undo a backward incompatible change: the tank | other
INCOMPATIBLE: new threads | other action
Oil is out. This is a backwards-incompatible API change. | other action
\[Breaking\] Wider bore | other action
Removals and Breaking API Changes: No tap | other #1 action
Removals and Breaking API Changes: No cap | other #2 action`)
}

func TestTheStoryOfALineBelongsToItsFirstRelease(t *testing.T) {
	const story = "# Changelog for v1.8\n## Breaking changes\n- a\n"
	equal(t, dump(read(t, story+"## 1.8.1\n- c\n## 1.8.0 (2024-03-04)\n### Fixes\n- b\n## 1.8.0-rc.0\n- d")[1:2]), `
= v1.8.0 2024-03-04
# Breaking changes (action)
note: a | other action
# Fixes (notes)
note: b | bug`)
	equal(t, headings(read(t, story+"## 1.7.0\n- b\n## 1.6.0\n- c")), "unreleased, v1.7.0, v1.6.0")
}

func TestHeadingsOfOldAndGeneratedFiles(t *testing.T) {
	for source, want := range map[string]string{
		"# 0.0.0 (2024-03-04)\n# 1.1.0\n- a\n# 1.0.0\n- b":                                                "v1.1.0, v1.0.0",
		"# 0.0.0\n- a\n# 1.0.0\n- b\n# 1.1.0\n- c":                                                        "v1.1.0, v1.0.0, v0.0.0",
		"# 1.7\n- a\n# Earlier\n\nIn short.\n\nNew features in 1.6 since 1.5:\n\n- b\n":                   "v1.7, v1.6",
		"## Pump 1.5\n- a\n### Pump 1.4\n- b\n### Go 1.2\n- c\n## Pump 1.3\n- d":                          "v1.5, v1.4, v1.3",
		"## 4.3.3 and 3.1.4 / 2024-03-04\n- a\n## 4.3.2 / 9.9\n- b\n## 4.3.1 RTM\n- c\n## 4.3.0 pre\n- d": "v4.3.3 2024-03-04, v4.3.2, v4.3.1, v4.3.0-pre, v3.1.4 2024-03-04",
		"## v1.7.0 / v2.3.0 (2024-03-04)\n- a":                                                            "v2.3.0 2024-03-04, v1.7.0 2024-03-04",
		"## 2.0\n- a\n\n2.0b1\n\n- b\n## 1.0\n- c":                                                        "v2.0, v1.0",
		"Release 2.0\n===\n\nFixes\n---\n\n" + strings.Repeat("2.0b1\n\n- b\n\n", 3):                      "v2.0",
		"## 3.1a\n- a\n## 3.1\n- b\n## 3.1rc1\n- c":                                                       "v3.1a, v3.1, v3.1rc1",
	} {
		equal(t, headings(read(t, source)), want)
	}
}

func TestWhatGeneratorsCopy(t *testing.T) {
	r := read(t, linked("## 1.0.0\n- Mend it\n  Signed-off-by: Ada <ada@example.com>\n- Write to <help@example.com>\n### Breaking\n- **Core**: TODO ([#XXX](REPO/issues/XXX))"))[0]
	equal(t, describeNotes(r), linked("Mend it\nSigned-off-by: Ada | other\nWrite to <help@example.com> | other\n**Core**: TODO ([#XXX](REPO/issues/XXX)) | other area:core notext"))
}

func TestBareNumbersAndBumps(t *testing.T) {
	got := ""
	for _, n := range read(t, linked("## 1.0.0\n- a (#1)\n- b (<2>)\n- c after #1 (#3, @ada)\n- Bump tap by @dependabot[bot] in REPO/pull/4\n- Bump hose by @ada in REPO/pull/5"))[0].Notes {
		got += fmt.Sprint(n.Bare, n.Routine, " ")
	}
	equal(t, got, "[1] false [] false [1] false [] true [] false")
}

func TestAListOfThanksIsNoChange(t *testing.T) {
	equal(t, dump(read(t, "## 1.0.0\n### Deprecation removals\n- Coal\n\nThanks to everyone who\ncontributed, or tried:\n\n- Ada <ada@example.com>\n- [Bo](mailto:bo@example.com)\n")), `
= v1.0.0
# Deprecation removals (notes)
note: Coal | removal
prose: Thanks to everyone who
contributed, or tried:

- Ada
- Bo`)
}

func TestABreakingLabelAboveProse(t *testing.T) {
	equal(t, dump(read(t, "## 2.0.0\n**BREAKING CHANGES**:\n\nValves start closed.\n\nBug fixes:\n\n- a")), `
= v2.0.0
# BREAKING CHANGES (action)
prose: Valves start closed.
# Bug fixes (notes)
note: a | bug`)
}

func TestAParagraphThatOpensWithABreakIsANote(t *testing.T) {
	equal(t, describeNotes(read(t, "## 2.0.0\nA story.\n\n:warning: **Breaking change:** Valves\nstart closed.\n\nBreaking changes are rare.\n\n- a")[0]),
		":warning: **Breaking change:** Valves\nstart closed. | other action\na | other")
}

func TestNoSignedAddressIsKept(t *testing.T) {
	for line, want := range map[string]string{
		"Co-authored-by: Ada <ada@example.com>, Bo <bo@example.com>":        "Co-authored-by: Ada, Bo",
		"SIGNED-OFF-BY: Ada ada@example.com":                                "SIGNED-OFF-BY: Ada",
		"Signed-off-by: Ada &lt;ada@example.com&gt;":                        "Signed-off-by: Ada",
		"Signed-off-by: Ada [ada@example.com](mailto:ada@example.com)":      "Signed-off-by: Ada",
		"Reviewed-by: [Ada](mailto:ada@example.com)":                        "Reviewed-by: Ada",
		"Signed-off-by: bot[bot] <1+bot[bot]@users.noreply.example.com>":    "Signed-off-by: bot[bot]",
		"Mend it (Ada <ada@example.com>)":                                   "Mend it (Ada)",
		"Write to help@example.com about pump@1.2.0. Reported-by: Ada @ada": "Write to help@example.com about pump@1.2.0. Reported-by: Ada @ada",
	} {
		equal(t, withoutSignedAddresses(line), want)
	}
	const signed = "Mend it. Signed-off-by: Ada <ada@example.com>"
	for name, text := range map[string]string{
		"releases.json": `[{"tag_name": "v1.0.0", "body": "- ` + signed + `"}]`,
		"v1.0.0.json":   `{"1": {"pr_number": 1, "text": "` + signed + `"}}`,
		"1.bugfix.md":   signed,
	} {
		f := source.New(fstest.MapFS{name: {Data: []byte(text)}}, name)
		if f.Version, _ = version.Parse("1.0.0"); source.NamedAsFragment(name) {
			f.Version, f.Format = version.Version{}, config.Fragments
		}
		got := describeNotes(Load(Input{Files: []*source.File{f}}, new(diag.List))[0])
		if !strings.Contains(got, "Ada") || strings.Contains(got, "@") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestABreakingMarkWithAnEmoji(t *testing.T) {
	equal(t, describeNotes(read(t, "## 2.0.0\n- Pump: *breaking :warning:* no crank\n- *breaking ⚠️* no tap\n- Stop breaking :tada: hoses")[0]),
		"Pump: *breaking :warning:* no crank | other action\n*breaking ⚠️* no tap | other action\nStop breaking :tada: hoses | other")
}

func TestAListWithoutBullets(t *testing.T) {
	equal(t, describeNotes(read(t, "## 1.0.0\n### Brought to You By\n\nAda\nBo\n\n### Changes\n\nOil it (#1)\nNo tap. This is a potentially breaking change (#2)")[0]),
		"Oil it | other #1\nNo tap. This is a potentially breaking change | other #2 action")
}
