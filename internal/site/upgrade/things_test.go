package upgrade_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site/export"
	"almanac/internal/site/upgrade"
)

func TestGates(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "gates: gates.yaml\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.3.0\n- Removed the `OldPump` feature gate (#4)\n- Promoted the `QuietPump` feature gate to beta and enabled it by default (#3)\n## 1.2.0\n- B (#5)\n## 1.1.0\n- The feature gate `FastPump` is now enabled by default (#2)\n## 1.0.0\n- A (#1)\n",
		"gates.yaml": `- name: FastPump
  versionedSpecs:
  - {default: false, lockToDefault: false, preRelease: Alpha, version: "1.0"}
  - {default: true, lockToDefault: false, preRelease: Beta, version: "1.1"}
  - {default: true, lockToDefault: true, preRelease: GA, version: "1.2"}
- name: QuietPump
  versionedSpecs:
  - {default: false, lockToDefault: false, preRelease: Alpha, version: "1.0"}
`})
	expect(t, p, []upgrade.Part{upgrade.Gates},
		"1.0 1.1 gates: FastPump is now on by default (Beta); see the note of #2.",
		"1.1 1.3 gates: FastPump is locked on (GA).; gates: OldPump is removed, going by the note of #4., QuietPump is now on by default (Beta), going by the note of #3.",
	)
}

func TestFlagsFromWords(t *testing.T) {
	for text, want := range map[string]string{
		"Removed the deprecated flags `--old-a` and `--old-b`.":                                "--old-a removed, --old-b removed",
		"The `--old-a` flag of the kubelet has been removed. Use `--new-a`.":                   "--old-a removed",
		"Deprecated `--old-a` in favour of `--new-a`.":                                         "--old-a deprecated",
		"The `--old-a` flag is deprecated and will be removed in 2.0.":                         "--old-a deprecated",
		"Deprecated flag `--old-a` is now removed.":                                            "--old-a removed",
		"The deprecated flag `--old-a` now prints a warning.":                                  "",
		"The `--old-a` flag will be removed.":                                                  "",
		"Please remove `--old-a` from your scripts.":                                           "",
		"The value `fast` of `--mode-a` is removed.":                                           "",
		"Passing two values in a single `--old-a` flag is no longer supported.":                "",
		"Deprecated `--old-a`. Removed `--old-a`.":                                             "--old-a removed",
		"Removed `--old-a`. The flag `--old-a` of pump is removed.":                            "--old-a removed",
		"Removed a warning from `--old-a`.":                                                    "",
		"The `--old-a` flag is no longer deprecated.":                                          "",
		"The flag `--old-a`, which was deprecated, has now been removed.":                      "--old-a removed",
		"The flag `--old-a` (unused since 1.0) is removed.":                                    "--old-a removed",
		"Dropped support for the unused `--old-a`.":                                            "--old-a removed",
		"On start, the pump will: 1. Remove the `--old-a` flag from the `/etc/pump.env` file.": "",
		"Removed the following flags:\n  - `--old-a`\n  - `--old-b`\n\n  Use `--new-a`.":       "--old-a removed, --old-b removed",
	} {
		var got []string
		for _, e := range between(t, planChangelog(t, "## 1.1.0\n- "+text+" (#2)\n## 1.0.0\n- A (#1)\n"), "1.0", "1.1").Entries(upgrade.Flags) {
			got = append(got, e.Thing.Name+" "+string(e.What))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFlagStatementsSayNoMoreThanTheirNotes(t *testing.T) {
	const known = "- Run `pump start --fast` or `kubepump start --fast` (#1)\n"
	for text, want := range map[string]string{
		"Removed `kubepump --old` empty default value and boolean values.":           "",
		"Removed the `--old` flag's shorthand.":                                      "",
		"Deprecated `--old=fast`.":                                                   "",
		"Removed the `--old` flag from the manifest of the valve.":                   "",
		"Removed the `pump_turns_total` metric label `side`.":                        "",
		"Removed `--old` and its alias.":                                             "--old is removed",
		"Removed `--old` from pump entirely.":                                        "--old of pump is removed",
		"The `--old` flag is removed in `v1.1`.":                                     "--old is removed",
		"Removed `--old` from pump drain, use `--new`.":                              "--old of pump drain is removed",
		"Removed `--old` for the `fill|drain` commands.":                             "--old of fill|drain is removed",
		"pump drain: removed `--old`.":                                               "--old of pump drain is removed",
		"The `pump drain --old` flag is removed.":                                    "--old of pump drain is removed",
		"pump: `--old` is deprecated and no-op for `pump tank fill/drain`.":          "--old of pump tank fill/drain is deprecated",
		"pump: removed `--old` for `pump tank fill` and `--other` for `pump drain`.": "--old of pump tank fill is removed, --other of pump drain is removed",
		"Deprecated the `--old` CLI parameters in kubepump.":                         "--old of kubepump is deprecated",
	} {
		var got []string
		report := between(t, planChangelog(t, "## 1.1.0\n- "+text+" (#2)\n## 1.0.0\n"+known), "1.0", "1.1")
		for _, e := range slices.Concat(report.Entries(upgrade.Flags), report.Entries(upgrade.Metrics)) {
			spans := e.Describe()
			got = append(got, spans[0].Text+spans[1].Text)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestGatesFromWords(t *testing.T) {
	for text, want := range map[string]string{
		"Removed general available feature gate `SlowStart`.":                              "removed",
		"Removed the GA feature gate for `SlowStart`.":                                     "removed",
		"Locked the (stable) feature gate `SlowStart` to true.":                            "locked",
		"Enabled the `SlowStart` feature gate in the scheduler by default.":                "enabled",
		"Fixed a stall by disabling the `SlowStart` feature gate by default.":              "disabled",
		"Deprecated the `SlowStart` feature gate. It is now locked to false.":              "lockeddeprecated",
		"Enable the `SlowStart` feature gate to try it.":                                   "",
		"Promoted the `SlowStart` feature gate to beta, enabled by default.":               "enabled",
		"Promoted valves to beta, on by default. Hoses need the `SlowStart` feature gate.": "",
	} {
		got := ""
		for _, e := range between(t, planChangelog(t, "## 1.1.0\n- "+text+" (#2)\n## 1.0.0\n- A (#1)\n"), "1.0", "1.1").Entries(upgrade.Gates) {
			got += string(e.What)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// help is the output of a program that has some flags.
func help(flags ...string) string {
	return "Usage:\n  pump [flags]\n\nFlags:\n      --" + strings.Join(flags, " string   Sets it.\n      --") + " string   Sets it.\n"
}

func listedFlags(t *testing.T) *upgrade.Planner {
	t.Helper()
	return plan(t, map[string]string{
		"almanac.yaml": "flags: help/{version}/*\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": `## 1.5.0
- pump: removed the flag --stays (#8)
## 1.4.0
- pump: removed the flag --hidden (#7)
## 1.3.0
- pump: removed the flag --narrowed (#6)
## 1.2.0
- pump: removed the flag --early (#5)
- pump: removed the flag --explained (#4)
- pump: removed the flag --stays (#3)
## 1.1.0
- B (#2)
## 1.0.0
- A (#1)
`,
		"help/v1.1/pump": help("stays", "hidden", "explained", "early", "narrowed", "vague", "back"),
		"help/v1.2/pump": help("stays", "early", "narrowed", "vague"),
		"help/v1.4/pump": help("stays", "back"),
	})
}

func TestAListBeatsASentence(t *testing.T) {
	p := listedFlags(t)
	const unlisted = " of pump is no longer listed"
	expect(t, p, []upgrade.Part{upgrade.Flags},
		"1.1 1.2 flags: --explained of pump is removed; see the note of #4., --back"+unlisted+", so it is hidden or removed. It is listed again in v1.4., --hidden"+unlisted+", so it is hidden or removed.",
		"1.2 1.3 flags: --narrowed of pump is removed; see the note of #6.",
		"1.3 1.4 flags: --early of pump is removed (after v1.2, by v1.4). The sources disagree: by the note of #5, it went in v1.2.0., "+
			"--hidden of pump is removed, going by the note of #7., --vague"+unlisted+" (after v1.2, by v1.4), so it is hidden or removed.",
		"1.4 1.5 flags: --stays of pump is removed, going by the note of #8.")
	if got := outline(between(t, p, "1.1", "1.4")); strings.Contains(got, "--back") || !strings.Contains(got, "[3]@v1.2.0 The sources disagree: --stays is still listed in v1.4.") {
		t.Errorf("got %s, want nothing of a flag that came back, and a word on the note that the list contradicts", got)
	}
	data, _ := export.Indented(export.NewReport(between(t, p, "1.3", "1.4")))
	var report struct {
		Flags []struct{ Name, Change, Evidence, After, Release string }
	}
	const want = "[{--early removed listed v1.2.0 v1.4.0} {--hidden removed note  v1.4.0} {--vague unlisted listed v1.2.0 v1.4.0}]"
	if err := json.Unmarshal(data, &report); err != nil || fmt.Sprint(report.Flags) != want {
		t.Errorf("got %v, %v; want %s", report.Flags, err, want)
	}
}

func TestADeprecatedFlagThatLeavesItsListIsRemoved(t *testing.T) {
	p := plan(t, map[string]string{"almanac.yaml": "flags: help/{version}/*\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md":   "## 1.2.0\n- pump: deprecated --late (#3)\n## 1.1.0\n- pump: deprecated --old (#2)\n## 1.0.0\n- A (#1)\n",
		"help/v1.1/pump": help("stays", "old") + "      --late   DEPRECATED: do without.\n", "help/v1.2/pump": help("stays")})
	expect(t, p, []upgrade.Part{upgrade.Flags},
		"1.1 1.2 flags: --old of pump is removed., --late of pump is no longer listed, so it is hidden or removed., --late of pump is deprecated, going by the note of #3.")
}

func TestANoteThatIsAheadOfItsPageCountsInBetween(t *testing.T) {
	p := plan(t, map[string]string{"almanac.yaml": "gates: gates/*.md\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.2.0\n- C (#3)\n## 1.1.0\n- Removed the `OldPump` feature gate (#2)\n## 1.0.0\n- A (#1)\n",
		"gates/old.md": "---\ntitle: OldPump\nremoved: true\nstages:\n- {stage: stable, defaultValue: true, fromVersion: '1.0', toVersion: '1.1'}\n---\nOld.\n"})
	expect(t, p, []upgrade.Part{upgrade.Caveat, upgrade.Gates},
		"1.0 1.1 gates: OldPump is removed, going by the note of #2. The sources disagree: its list loses it only in v1.2.",
		"1.0 1.2 gates: OldPump is removed. The sources disagree: by the note of #2, it went in v1.1.0.")
}

func gatePage(name, more string, stages ...string) string {
	return "---\ntitle: " + name + "\n" + more + "\nstages:\n- {" + strings.Join(stages, "}\n- {") + "}\n---\nSample.\n"
}

func TestWhatPagesOfGatesLeaveOut(t *testing.T) {
	const alpha = "stage: alpha, defaultValue: false, fromVersion: '1.0', toVersion: '1.0'"
	p := plan(t, map[string]string{"almanac.yaml": "gates: gates/*.md\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.3.0\n- Removed the `StalePump` feature gate (#4)\n## 1.2.0\n- C (#3)\n" +
			"## 1.1.0\n- The `BriefPump` alpha feature gate has been removed (#2)\n## 1.0.0\n- A (#1)\n",
		"gates/brief.md":  gatePage("BriefPump", "removed: true", alpha, "stage: deprecated, fromVersion: '1.1'"),
		"gates/stale.md":  gatePage("StalePump", "", alpha, "stage: stable, defaultValue: false, fromVersion: '1.2'"),
		"gates/locked.md": gatePage("LockedPump", "", alpha, "stage: stable, defaultValue: true, locked: true, fromVersion: '1.3'")})
	expect(t, p, []upgrade.Part{upgrade.Caveat, upgrade.Gates},
		"1.0 1.1 gates: BriefPump is removed; see the note of #2.",
		"1.1 1.2 gates: StalePump is now GA, and may be locked; its page does not say.",
		"1.2 1.3 gates: StalePump is removed, going by the note of #4., LockedPump is locked on (GA).")
}

func TestANoteIsNotDisputedByAListThatStartsLater(t *testing.T) {
	p := plan(t, map[string]string{"almanac.yaml": "flags: help/{version}/*\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.3.0\n- C (#3)\n## 1.1.0\n- pump: removed the flag --again (#2)\n## 1.0.0\n- A (#1)\n", "help/v1.3/pump": help("again")})
	if got := outline(between(t, p, "1.0", "1.1")); strings.Contains(got, "disagree") {
		t.Errorf("got %s, though the flag may have come back", got)
	}
}

func TestAReportSaysWhereAListEnds(t *testing.T) {
	p := listedFlags(t)
	for pair, want := range map[[2]string]string{
		{"1.0", "1.1"}: "starts at v1.1", {"1.1", "1.2"}: "", {"1.2", "1.3"}: "has a gap at v1.3", {"1.2", "1.4"}: "has a gap at v1.3", {"1.4", "1.5"}: "ends at v1.4",
	} {
		_, got, _ := strings.Cut(outline(between(t, p, pair[0], pair[1]), upgrade.Caveat), "The list of flags ")
		if got, _, _ = strings.Cut(got, ","); got != want {
			t.Errorf("%v: got %q, want %q", pair, got, want)
		}
	}
}

func TestWhatOnlyAPreReleaseSays(t *testing.T) {
	const others = "- A new gauge (#2)\n- A new hose (#3)\n"
	const removal = "## 1.1.0-alpha.1\n- Removed the flag `--old` (#4)\n" + others + "## 1.0.0\n- A (#1)\n"
	expect(t, planChangelog(t, "## 1.1.0\n"+others+removal), []upgrade.Part{upgrade.Flags}, "1.0 1.1")
	expect(t, planChangelog(t, "## 1.1.0\n- Only what is new since (#5)\n"+removal), []upgrade.Part{upgrade.Flags},
		"1.0 1.1 flags: --old is removed, going by the note of #4.")
}

func TestAGapOfSeveralLinesIsToldOnce(t *testing.T) {
	p := plan(t, map[string]string{"almanac.yaml": "flags: help/{version}/*\nchangelogs: CHANGELOG.md\n", "help/v1.0/pump": help("a"), "help/v1.4/pump": help("a"),
		"CHANGELOG.md": "## 1.4.0\n- E (#5)\n## 1.3.0\n- D (#4)\n## 1.2.0\n- C (#3)\n## 1.1.0\n- B (#2)\n## 1.0.0\n- A (#1)\n"})
	for from := range 4 {
		for to := from + 1; to <= 4; to++ {
			if got := outline(between(t, p, fmt.Sprint("1.", from), fmt.Sprint("1.", to)), upgrade.Caveat); strings.Count(got, "gap from v1.1 to v1.3") != 1 {
				t.Errorf("1.%d to 1.%d: got %s", from, to, got)
			}
		}
	}
}

func TestAHeadingSaysWhatBecameOfABareName(t *testing.T) {
	p := planChangelog(t, "## 1.1.0\n### Removed\n- The `--a` flag (#2)\n- The `--b` flag's warning (#3)\n- Colours in `--c` (#4)\n"+
		"### Deprecated\n- `--d`, use `--e` instead (#5)\n### Added\n- `--f` (#6)\n## 1.0.0\n- A (#1)\n")
	expect(t, p, []upgrade.Part{upgrade.Flags}, "1.0 1.1 flags: --a is removed, going by the note of #2., --d is deprecated, going by the note of #5. Use --e.")
}

func TestRenames(t *testing.T) {
	const log = "## 1.2.0\n- Renamed `--b` to `--a` (#3)\n## 1.1.0\n- Renamed `--a` to `--b` (#2)\n## 1.0.0\n- A (#1)\n"
	expect(t, planChangelog(t, log), []upgrade.Part{upgrade.Flags},
		"1.0 1.1 flags: --a is renamed or replaced, going by the note of #2. Use --b.",
		"1.0 1.2 flags: --b is renamed or replaced, going by the note of #3. Use --a.")
	listed := plan(t, map[string]string{"almanac.yaml": "flags: help/{version}/*\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md":   "## 1.2.0\n- C (#4)\n## 1.1.0\n- Renamed `--a` to `--b` (#2)\n- Renamed `--kept` to `--b` (#3)\n## 1.0.0\n- A (#1)\n",
		"help/v1.0/pump": help("a", "kept"), "help/v1.1/pump": help("b", "kept"), "help/v1.2/pump": help("b", "kept")})
	expect(t, listed, []upgrade.Part{upgrade.Flags}, "1.0 1.1 flags: --a of pump is no longer listed, so it is hidden or removed; see the note of #2. Use --b.")
}

func TestAMetricsHelpDeprecatesIt(t *testing.T) {
	page := func(help string) string {
		return "# HELP pump_turns_total " + help + "\n# TYPE pump_turns_total counter\npump_turns_total 1\n"
	}
	p := plan(t, map[string]string{"almanac.yaml": "metrics: metrics/{version}/*\nchangelogs: CHANGELOG.md\n", "CHANGELOG.md": "## 1.2.0\n- C (#3)\n## 1.1.0\n- B (#2)\n## 1.0.0\n- A (#1)\n",
		"metrics/v1.0/all": page("Turns."), "metrics/v1.1/all": page("Turns of deprecated pumps."), "metrics/v1.2/all": page("Deprecated: count strokes.")})
	expect(t, p, []upgrade.Part{upgrade.Metrics}, "1.0 1.1", "1.1 1.2 metrics: pump_turns_total is deprecated.")
}
