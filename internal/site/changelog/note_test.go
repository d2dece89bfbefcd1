package changelog

import (
	"fmt"
	"strings"
	"testing"
)

func TestNotes(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"trailer", "- Adds a knob. (<1>, <@ada>) [SIG API Machinery, CLI, and Node]", "Adds a knob. | other #1 @ada sig:api-machinery sig:cli sig:node"},
		{"unlinked trailer", "- Adds a knob (#1, #2, @ada, @bo).", "Adds a knob. | other #1 #2 @ada @bo"},
		{"wrapped trailer", "- Adds a knob (#1,\n  @ada)", "Adds a knob | other #1 @ada"},
		{"quoted trailer", "- Picks a fix. (#1, @bo) (<2>, <@ada>) [SIG Node]", "Picks a fix. (#1, @bo) | other #2 cites#1 @ada sig:node"},
		{"trailer within the text", "- Drops a role. (#1, @ada). Grant it again by hand.", "Drops a role. Grant it again by hand. | other #1 @ada"},
		{"trailer in bold", "- **Drops a role. (#1, @ada)**", "**Drops a role.** | other #1 @ada"},
		{"lost line break", "- First. (<1>, <@ada>)* Second. (<2>, <@bo>)", "First. | other #1 @ada\nSecond. | other #2 @bo"},
		{"two dashes", "- Tunes it -- by @ada (#1)", "Tunes it | other #1 @ada"},
		{"courtesy", "- Tunes it. (<1>, <@ada>) Courtesy of SIG Apps, and SIG Node", "Tunes it. | other #1 @ada sig:apps sig:node"},
		{"SIG slugs", "- Tunes it. (<1>, <@ada>)[SIG CLuster Lifecycle, SIG Node,cloud-provider ]", "Tunes it. | other #1 @ada sig:cluster-lifecycle sig:node sig:cloud-provider"},
		{"a test's name", "- Runs the test [sig-network] (#1, @ada)", "Runs the test [sig-network] | other #1 @ada"},
		{"another repository", "- Ships it. ([#5](https://github.com/acme/tools/pull/5), @ada)", "Ships it. | other ref:acme/tools#5 @ada"},
		{"an earlier owner", "- Ships it. ([#5](https://github.com/old/widget/pull/5))", "Ships it. | other #5"},
		{"text lost a digit", "- Ships it. ([#123](REPO/pull/1234))", "Ships it. | other #1234"},
		{"address lost a digit", "- Ships it. ([#1234](REPO/pull/12))", "Ships it. | other #1234"},
		{"revert", "- Add X (#1)\n- Revert #1 (#2)", "Add X | other #1\nRevert #1 | other #2 cites#1"},
		{"object of a sentence", "- Mends the crash from #7", "Mends the crash from #7 | other cites#7"},
		{"not numbers of PRs", "- Reads PKCS #12, `#13`, &#35; and a/b#14 as in https://example.com/#15", "Reads PKCS #12, `#13`, &#35; and a/b#14 as in https://example.com/#15 | other"},
		{"placeholder", "- Form: <zone>/<rack> | {{ .Name }}", "Form: <zone>/<rack> | {{ .Name }} | other"},

		{"Prometheus", "* [CHANGE/BUGFIX] Rejects it. #3 #4\n* [FEATURE] Adds it #5", "Rejects it. | bug #3 #4 action\nAdds it | feature #5"},
		{"tag, then number", "* [ENHANCEMENT] [#3](REPO/issues/3) Starts faster", "Starts faster | feature #3"},
		{"HashiCorp", "BUG FIXES:\n\n* Wraps errors [GH-28]", "Wraps errors | bug #28"},
		{"GitHub", "* feat(ci)!: drop a job by @dependabot[bot] in REPO/pull/8", "feat(ci)!: drop a job | feature #8 @dependabot[bot] area:ci action"},
		{"conventional", "### Features\n* **cli:** add it (<3>) ([abc1234](REPO/commit/abc1234def)), closes [#2](REPO/issues/2)", "**cli:** add it | feature #3 #2 ref:abc1234 area:cli"},
		{"git-cliff", "- *(args)* [**breaking**] Rename it - ([abc1234](REPO/commit/abc1234def))", "*(args)* [**breaking**] Rename it | other ref:abc1234 area:args action"},
		{"changesets", "### Major Changes\n- <3> [`abc1234`](REPO/commit/abc1234) Thanks <@ada>! - Drops it\n### Patch Changes\n- def5678: Mends it",
			"Drops it | other #3 ref:abc1234 @ada action\nMends it | bug ref:def5678"},
		{"major is only large", "### Major changes\n- A new look", "A new look | other"},
		{"etcd", "- Fix [a slow read](REPO/pull/9).", "Fix [a slow read](REPO/pull/9). | other #9"},
		{"towncrier", "- Allows it.\n  [#9](REPO/issues/9),\n  [#10](REPO/issues/10)", "Allows it. | other #9 #10"},
		{"changelog generator", "**Fixed bugs:**\n\n- Slow start [\\#9](REPO/pull/9) ([ada](https://github.com/ada))", "Slow start | bug #9 @ada"},
		{"Sphinx", "- Mends :func:`~w.run`, see `the guide <https://example.com/g>`_. :issue:`9`", "Mends `w.run`, see [the guide](https://example.com/g). | other #9"},
		{"paragraphs", "### Bug fixes\n\nMends one thing.\n\nMends another.", "Mends one thing. | bug\nMends another. | bug"},
		{"reference links", "- See [the guide][g], [g] and `[g]`. ([#3])\n\n[g]: https://example.com/g\n[#3]: REPO/pull/3",
			"See [the guide](https://example.com/g), [g](https://example.com/g) and `[g]`. | other #3"},

		{"ragged urgent notes", "### Urgent Upgrade Notes\n - One.\n  \n  More. (#1, @ada)\n  - Two:\n  - step (#2, @bo)\n - Three. (#3, @ada)",
			"One.\n\nMore. | other #1 @ada action\nTwo:\n- step | other #2 @bo action\nThree. | other #3 @ada action"},
		{"no indent", "- One\ngoes on.\n\nAnd on. (#1, @ada)\n- Two", "One\ngoes on.\n\nAnd on. | other #1 @ada\nTwo | other"},
		{"trailer before children", "* One (#1, @ada)\n    * detail", "One\n* detail | other #1 @ada"},
		{"trailer after children", "- One:\n  - a (#7)\n  - b (#1, @ada)", "One:\n- a (#7)\n- b | other #1 cites#7 @ada"},
		{"group", "* Printing\n  * Sorts. (#1, @ada)\n  * Wide\n    * Adds a column. (#2, @bo)\n    * Drops one. (#3, @bo)",
			"Printing: Sorts. | other #1 @ada\nPrinting: Wide: Adds a column. | other #2 @bo\nPrinting: Wide: Drops one. | other #3 @bo"},
		{"group that names a kind", "* Bug fixes:\n  * One\n  * Two", "One | bug\nTwo | bug"},
		{"group that counts its kind", "* 2 minor bug fixes:\n  * One\n  * Two\n* 1 feature\n  * Three", "One | bug\nTwo | bug\nThree | feature"},
		{"link after a colon", "- Mends the pump: [GH-3](REPO/pull/3)\n- Oils it. See also: <4>", "Mends the pump | other #3\nOils it. See also: <4> | other cites#4"},
		{"scope in brackets", "- [pump] One\n- [valve] Two\n- [x] Three", "[pump] One | other area:pump\n[valve] Two | other area:valve\nThree | other"},
		{"colon of an emoji", "- Mends it :tada: by @ada in REPO/pull/3", "Mends it :tada: | other #3 @ada"},
		{"kind within a link", "- [fix: a slow pump](REPO/pull/3)", "[fix: a slow pump](REPO/pull/3) | bug #3"},
		{"hash, then name", "* abc1234 Fix: a leak (#3) (Ada Example)\n* ed25519 keys work", "Fix: a leak (Ada Example) | bug #3 ref:abc1234\ned25519 keys work | other"},
		{"signed section", "### Faster pumps\nThey spin.\n\n(#3, @ada)", "Faster pumps\n\nThey spin. | other #3 @ada"},
		{"label in italics", "_Known issues:_\n- One\n\n_Bug fixes:_\n- Two", "One | other known\nTwo | bug"},
		{"images", "- example.com/pump:v1.0.0@sha256:ab\n- One", "One | other"},
		{"new", "- New: a knob\n### 🚀 New pumps 🚀\n- A hand pump", "New: a knob | feature\nA hand pump | feature"},
		{"components", "- [Update Pump to v2.0](https://example.com/releases/tag/v2.0)\n### Parts\n- [Pump - v2.0](https://example.com/releases/tag/v2.0)",
			"[Update Pump to v2.0](https://example.com/releases/tag/v2.0) | other"},
		{"older releases", "- One\n## Previous releases\n- 0.9 came out in May", "One | other"},
		{"unclosed fence", "- One (#1, @ada)\n  '''sh\n  run\n- Two (#2, @bo)", "One\n'''sh\nrun\n''' | other #1 @ada\nTwo | other #2 @bo"},
		{"trailer on a fence", "- One:\n  '''\n  # x\n  - y\n  ''' (#1, @ada)\n- Two", "One:\n'''\n# x\n- y\n''' | other #1 @ada\nTwo | other"},
		{"fence without indent", "- Run:\n\n'''\n# 2.0.0\n'''\n- Two", "Run:\n\n'''\n# 2.0.0\n''' | other\nTwo | other"},
		{"headings in a bullet", "- ## Tool\n  \n  ### v9.0.0\n  - a (#1, @ada)", "## Tool\n\n### v9.0.0\n- a | other #1 @ada"},
		{"manifest", "- Apply:\n\n  ---\n  apiVersion: v1\n  kind: W\n  --- (#1, @ada)", "Apply:\n\n'''yaml\n---\napiVersion: v1\nkind: W\n---\n''' | other #1 @ada"},

		{"no text", "- NONE (#1, @ada)\n- n/a (#2, @ada)\n- Nodes (#3, @ada)", "NONE | other #1 @ada notext\nn/a | other #2 @ada notext\nNodes | other #3 @ada"},
		{"template", "- #### More links:\n  \n  <!--\n  - [KEP]: <link>\n  --> (#1, @ada)", "#### More links:\n\n<!--\n- [KEP]: <link>\n--> | other #1 @ada notext"},
		{"twice", "### Urgent Upgrade Notes\n- Drops it. (#1, @ada)\n### Feature\n- drops it (#1, @ada) [SIG Node]\n### Deprecation\n- Drops it. (#1, @ada)\n- Else. (#1, @ada)",
			"Drops it. | feature +deprecation #1 @ada sig:node action\nElse. | deprecation #1 @ada"},
		{"one name, two kinds", "### Added\n- `foo()`\n### Removed\n- `foo()`", "`foo()` | feature\n`foo()` | removal"},
		{"one name, two tags", "- [FEATURE] Quotas\n- [BUGFIX] Quotas", "Quotas | feature\nQuotas | bug"},
		{"one text, two parts", "### Server\n#### Fixed\n- A leak\n### Client\n#### Fixed\n- A leak\n- A leak", "A leak | bug\nA leak | bug"},
		{"one commit twice", "### Breaking\n- Drops it (abc1234)\n### Features\n- Drops it (abc1234)", "Drops it | feature ref:abc1234 action"},
		{"requoted", "### Urgent Upgrade Notes\n- Reads: \"a.conf\" (#4)\n### Feature\n- Reads `a.conf`. (#4)", "Reads: \"a.conf\" | feature #4 action"},
		{"case and signs", "- Flag `-v` (#4)\n- Flag `-V` (#4)\n- Reads < (#4)\n- Reads > (#4)", "Flag `-v` | other #4\nFlag `-V` | other #4\nReads < | other #4\nReads > | other #4"},
		{"mistyped link elsewhere", "- Ships it. ([#5],(https://github.com/acme/tools/pull/5), <@ada>)", "Ships it. | other ref:acme/tools#5 @ada"},
		{"quoted child", "* Bug fixes: (<1>, <@ada>)\n    * Packs it #351 (<@bo>)", "Bug fixes:\n* Packs it #351 (<@bo>) | other #1 cites#351 @ada"},
		{"range of commits", "- _start-sha: 0a1b2c3d4e5f_\n- **End commit:** `1a1b2c3`\n- cache: 1048576", "cache: 1048576 | other"},
		{"action under Feature", "### Feature\n- ACTION REQUIRED: migrate. (#1)", "ACTION REQUIRED: migrate. | feature #1 action"},
		{"the section outranks a prefix", "### Other (Cleanup or Flake)\n- fix: a typo", "fix: a typo | other +bug"},
		{"known issue", "### Known Issues\n- Slow on disks.", "Slow on disks. | other known"},
		{"SIG heading", "### SIG Node\n- Tunes it.", "Tunes it. | other sig:node"},
	} {
		t.Run(c.name, func(t *testing.T) {
			equal(t, describeNotes(read(t, "## 1.0.0\n\n"+linked(c.source))[0]), linked(c.want))
		})
	}
}

func TestAsksForAction(t *testing.T) {
	for text, want := range map[string]bool{
		"[action required] Move it.":        true,
		"Action-required: move it.":         true,
		"It moved. Actions\nrequired: x":    true,
		"**Breaking:** it moved.":           true,
		"BREAKING CHANGE: it moved.":        true,
		"This is a breaking change.":        true,
		"It is no more. Action required.":   true,
		"Moved (*Backwards Incompatible*)":  true,
		"Mends a backward-incompatible fix": false,
		"BC Break: it moved.":               true,
		"No action required.":               false,
		"No user action is required.":       false,
		"Action required: none":             false,
		"The transaction required a lock":   false,
		"Avoids breaking old clients.":      false,
		"A non-breaking change: tidy.":      false,
		"Reverts a breaking change to x.":   false,
	} {
		if got := asksForAction(text); got != want {
			t.Errorf("asksForAction(%q) = %v", text, got)
		}
	}
}

func TestGitLab(t *testing.T) {
	const repo = "https://gitlab.com/acme/tools/widget"
	releases, _ := load(Input{Repo: repo, Files: files("CHANGELOG", `v1.0.0

- Adds it !12 (Ada Example @ada)
- Mends it (!13, #4)
- Tracks it (#5)
- [Tidies it](`+repo+`/-/commit/abc1234def) ([merge request](`+repo+`/-/merge_requests/14))
- Hardens it [!2](https://gitlab.com/acme/tools/security/widget/-/merge_requests/2)
`)})
	equal(t, describeNotes(releases[0]), `Adds it | other #12 @ada
Mends it | other #13 ref:#4
Tracks it | other #5
[Tidies it](`+repo+`/-/commit/abc1234def) | other #14
Hardens it | other ref:acme/tools/security/widget!2`)
	if notes := releases[0].Notes; notes[1].Refs[0].URL != repo+"/-/issues/4" || len(notes[2].Issues) != 1 {
		t.Errorf("issues are not kept apart from merge requests: %+v, %+v", notes[1], notes[2])
	}
}

func TestGitLabsOwnStyles(t *testing.T) {
	const repo = "https://gitlab.com/g/sub/p"
	releases, _ := load(Input{Repo: repo, Files: files("CHANGELOG.md", `## 1.0.0
- [Add foo](g/sub/p@abcdef1234567) by @al.ice ([merge request](g/sub/p!123)) **GitLab Enterprise Edition**
- [Add bar](g/sub/p@abcdef1234567) ([merge request](g/security/p!124))
- Fix baz. !125 (Bob)
- Revert !125 (for now)
`)})
	equal(t, describeNotes(releases[0]), `[Add foo](`+repo+`/-/commit/abcdef1234567) **GitLab Enterprise Edition** | other #123 @al.ice
[Add bar](`+repo+`/-/commit/abcdef1234567) | other ref:g/security/p!124
Fix baz. (Bob) | other #125
Revert !125 (for now) | other cites#125`)
}

func TestTitlesLoseOnlyEmphasis(t *testing.T) {
	for _, title := range []string{"Via nodes/*/logs", "pods/* and nodes/*", "*.go and *.md", "docs/**/a", "2 * 3", "The _total of a_b"} {
		equal(t, plainTitle(title), title)
	}
	equal(t, plainTitle("*One* **two** ***three*** _four_five_ __six__ (*seven.*)"), "One two three four_five six (seven.)")
}

func TestLabels(t *testing.T) {
	source := "## 1.0.0\n- Typo. (#1, @ada) [SIG Netwrok]\n- Hyphen. (#2, @ada) [SIG Net Work]\n- kubelet: other. (#3, @ada) [SIG Node]\n"
	for _, word := range []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"} {
		source += "- Note " + word + ". (#4, @ada) [SIG Network]\n"
	}
	contains(t, describeNotes(read(t, source)[0]), "Typo. | other #1 @ada sig:network\nHyphen. | other #2 @ada sig:network\nkubelet: other. | other #3 @ada sig:node\n")

	releases := read(t, "## 1.2.0\n### Server\n- a\n### Once\n- b\n## 1.1.0\n### Server\n- c\n- CLI: d\n## 1.0.0\n### Server\n- cli: e\n- Note: f")
	equal(t, describeNotes(releases[0]), "a | other area:server\nb | other")
	equal(t, describeNotes(releases[2]), "cli: e | other area:cli\nNote: f | other area:server")
}

func TestRepoWithoutAnOwner(t *testing.T) {
	releases, _ := load(Input{Repo: "https://example.com/widget", Files: files("1.0.md", "- Adds it ([#12](https://example.com/widget/pull/12))")})
	equal(t, describeNotes(releases[0]), "Adds it | other #12")
}

func TestLimitsOfANote(t *testing.T) {
	var many strings.Builder
	for i := range maxListed + 50 {
		fmt.Fprintf(&many, "#%d and ", i+1)
	}
	title := strings.Repeat("word ", 60) + "end"
	notes := read(t, "## 1.0.0\n- "+many.String()+"more\n- "+title+"\n  - One (#1)\n  - Two (#2)\n- Long (#3"+strings.Repeat(" ", 5000)+"@ada)")[0].Notes
	if len(notes) != 5 || len(notes[0].PRs) != maxListed || !strings.HasSuffix(notes[0].Text, "#1050 and more") {
		t.Fatalf("%d notes, the first with %d PRs", len(notes), len(notes[0].PRs))
	}
	if notes[1].Text != title || len(notes[2].Text) > maxGroupTitle+len(" …: One") || !strings.HasSuffix(notes[2].Text, "…: One") {
		t.Errorf("a long title of a group gives %q and %q", notes[1].Text, notes[2].Text)
	}
	if notes[4].Authors != nil || !strings.HasSuffix(notes[4].Text, "@ada)") {
		t.Errorf("a trailer past the limit left the text: %.20q", notes[4].Text)
	}
	equal(t, headings(read(t, "## 1.1.0\n- a\n## 1.0.0 - "+strings.Repeat("a", maxTitle)+"\n- b")), "v1.1.0")
}
