package upgrade_test

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/forge"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/testenv"
)

func loadConfig(file string) (*site.Site, error) {
	var problems diag.List
	if cfg := config.Load(file, &problems); cfg != nil {
		if s := site.Load(context.Background(), cfg, site.Options{}, &problems); s != nil {
			return s, nil
		}
	}
	return nil, fmt.Errorf("%s", problems.String())
}

// plan prepares a project of files. Without a config, it is its CHANGELOG.md.
func plan(t *testing.T, files map[string]string) *upgrade.Planner {
	t.Helper()
	if files["almanac.yaml"] == "" {
		files["almanac.yaml"] = "changelogs: CHANGELOG.md\n"
	}
	files["almanac.yaml"] += "title: Pump\nrepo: https://example.com/pump\n"
	s, err := loadConfig(filepath.Join(testenv.Write(t, files), "almanac.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return upgrade.New(s.Graph)
}

func planChangelog(t *testing.T, text string) *upgrade.Planner {
	t.Helper()
	return plan(t, map[string]string{"CHANGELOG.md": text})
}

func between(t *testing.T, p *upgrade.Planner, from, to string) *upgrade.Report {
	t.Helper()
	r, err := p.Between(from, to)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// outline gives a report as "part: item, item; ...", with a note as "PR@release" and a fact in its words.
func outline(r *upgrade.Report, parts ...upgrade.Part) string {
	var sections []string
	for _, s := range r.Sections {
		if len(parts) > 0 && !slices.Contains(parts, s.Part) {
			continue
		}
		var items []string
		for _, e := range s.Entries {
			item := e.Prose
			if e.Note != nil {
				item = fmt.Sprintf("%v@%s%s ", e.Note.PRs, e.In.Version, strings.Repeat("+", len(e.Also)))
			}
			for _, span := range e.Describe() {
				item += span.Text
			}
			items = append(items, strings.TrimSpace(item))
		}
		sections = append(sections, s.Part.Info().Key+": "+strings.Join(items, ", "))
	}
	return strings.Join(sections, "; ")
}

// expect checks rows of "from to outline".
func expect(t *testing.T, p *upgrade.Planner, parts []upgrade.Part, rows ...string) {
	t.Helper()
	for _, row := range rows {
		fields := append(strings.SplitN(row, " ", 3), "")
		if got := outline(between(t, p, fields[0], fields[1]), parts...); got != fields[2] {
			t.Errorf("%s to %s:\n got %s\nwant %s", fields[0], fields[1], got, fields[2])
		}
	}
}

const branched = `
## v1.2.0
### Features
- ACTION REQUIRED: the tank must be drained before the first start (#30)
- The seal no longer leaks when the water is near freezing (#20)
## v1.1.2
- The seal no longer leaks when the water is near freezing (#21)
## v1.1.1
- Only this branch needed a new gasket (#19)
## v1.1.0
- Added a gauge, in its final words (#10)
- The pump no longer stalls when a valve closes (#11)
## v1.1.0-rc.1
- add gauge (#10)
- A change that the final notes leave out (#12)
## v1.0.2
- The seal no longer leaks when the water is near freezing (#22)
## v1.0.1
- The pump no longer stalls when a valve closes (#13)
## v1.0.0
- First (#1)
`

func TestReleaseBranches(t *testing.T) {
	expect(t, planChangelog(t, branched), nil,
		"1.0.0 1.1.0 rest: [12]@v1.1.0-rc.1, [10]@v1.1.0, [11]@v1.1.0",
		"1.0.1 1.1.0 rest: [12]@v1.1.0-rc.1, [10]@v1.1.0; have: [11]@v1.1.0",
		"1.0.2 1.1.1 lose: [22]@v1.0.2 First listed again in v1.1.2.; rest: [12]@v1.1.0-rc.1, [10]@v1.1.0, [19]@v1.1.1; have: [11]@v1.1.0",
		"1.0.2 1.1.2 rest: [12]@v1.1.0-rc.1, [10]@v1.1.0, [19]@v1.1.1; have: [11]@v1.1.0, [21]@v1.1.2",
		"1.1.0 1.2.0 action: [30]@v1.2.0; rest: [20]@v1.2.0",
		"1.0.0 1.1.0-rc.1 rest: [10]@v1.1.0-rc.1, [12]@v1.1.0-rc.1",
		"1.1.0-rc.1 1.1.0 rest: [11]@v1.1.0; have: [10]@v1.1.0",
		"1.1.0 v1.1",
	)
}

func TestLinearHistory(t *testing.T) {
	expect(t, planChangelog(t, `
## Unreleased
- Soon (#7)
## 2.0.0
- Removed the hand crank (#2)
- Removed the hand crank's manual, and all that referred to it (#2)
## 1.1.1
- Update dependencies (#5)
## 1.1.0
- Add a gauge (#4)
## 1.0.1
- Update dependencies (#3)
## 1.0.0
- Deprecated manual priming in favour of the motor (#2)
`), nil,
		"1.0.0 1.1.1 rest: [3]@v1.0.1; rest: [4]@v1.1.0, [5]@v1.1.1",
		"1.0.1 2.0.0 path: v1.0.1, v1.1.1, v2.0.0; rest: [4]@v1.1.0, [5]@v1.1.1; rest: [2]@v2.0.0+",
		"2.0.0 unreleased rest: [7]@unreleased",
	)
}

func TestInterleavedLines(t *testing.T) {
	expect(t, planChangelog(t, `
## 1.6.0-alpha.1
- Six (#6)
## 1.5.2
- Five two (#5)
## 1.4.9
- Four nine (#4)
## 1.5.1
- Five one (#3)
## 1.5.0
- Five (#2)
## 1.4.8
- Four eight (#8)
## 1.4.0
- Four (#1)
`), nil, "1.5.1 1.5.2 rest: [5]@v1.5.2", "1.4.0 1.5.0 rest: [8]@v1.4.8; rest: [2]@v1.5.0", "1.4.8 1.4.9 rest: [4]@v1.4.9")
	expect(t, planChangelog(t, "## 1.1.0 - 2024-02-01\n- C (#3)\n## 1.0.2 - 2024-03-01\n- Late (#4)\n## 1.0.1 - 2024-01-15\n- B (#2)\n## 1.0.0 - 2024-01-01\n- A (#1)\n"),
		nil, "1.0.0 1.1.0 rest: [2]@v1.0.1; rest: [3]@v1.1.0")
}

func TestKnownIssues(t *testing.T) {
	expect(t, planChangelog(t, "## 1.1.0\n### Known Issues\nIt hums.\n\n- It rattles since the new motor (#1)\n## 1.0.0\n- Added the new motor (#1)\n"),
		nil, "1.0.0 1.1.0 issues: It hums., [1]@v1.1.0")
	expect(t, planChangelog(t, "## 1.1.0\n### Known Issues\nIt hums.\n## 1.1.0-rc.1\n### Known Issues\nIt hmms.\n## 1.0.0\n- A (#1)\n"),
		nil, "1.0.0 1.1.0 issues: It hums.", "1.0.0 1.1.0-rc.1 issues: It hmms.")
}

func TestProseThatSaysNothing(t *testing.T) {
	for text, want := range map[string]int{
		"There are no urgent upgrade notes for the v1.1 release.": 0,
		"_None._":                         0,
		"Before you upgrade, note these:": 0,
		"No longer runs on steam.":        1,
		"Drain the tank first.":           1,
	} {
		p := planChangelog(t, "## 1.1.0\n### Urgent Upgrade Notes\n"+text+"\n### Fixes\n- B (#2)\n## 1.0.0\n- A (#1)\n")
		if got := len(between(t, p, "1.0", "1.1").Entries(upgrade.Action)); got != want {
			t.Errorf("%q makes %d tasks, want %d", text, got, want)
		}
	}
}

func TestWrongVersions(t *testing.T) {
	p := planChangelog(t, branched)
	for _, c := range [][3]string{
		{"1.1.0-beta.7", "1.2", "v1.1.0-beta.7 is not a known version; the nearest are v1.0.2 and v1.1.0-rc.1"},
		{"0.1", "9", "the nearest is v1.0.0; and v9 is not a known version; the nearest is v1.2.0"},
		{"1.0", "soon", `"soon" is not a version; give one such as v1.2.0`},
		{"latest", "1.0", "reversed: v1.2.0 is newer than v1.0.0"},
	} {
		if _, err := p.Between(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s to %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

// crd has the kind Widget in versions given as "v1:size,colour!"; "!" marks a required field.
func crd(versions ...string) string {
	text := "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n" +
		"spec:\n  group: example.com\n  scope: Cluster\n  names: {kind: Widget, plural: widgets}\n  versions:\n"
	for _, v := range versions {
		name, list, _ := strings.Cut(v, ":")
		var fields, required []string
		for field := range strings.SplitSeq(list, ",") {
			field, must := strings.CutSuffix(field, "!")
			if fields = append(fields, field+": {type: string}"); must {
				required = append(required, field)
			}
		}
		text += fmt.Sprintf("  - {name: %s, served: true, schema: {openAPIV3Schema: {type: object, required: [%s], properties: {%s}}}}\n",
			name, strings.Join(required, ","), strings.Join(fields, ","))
	}
	return text
}

func TestSchemasAlone(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "api: v{version}.yaml\n",
		"v1.0.yaml":    crd("v1alpha1:size"),
		"v1.1.yaml":    crd("v1alpha2:size", "v1beta1:size,colour,mass"),
		"v1.2.yaml":    crd("v1beta1:size!,mass"),
		"v1.3.yaml":    crd("v1beta1:size!,mass,colour", "v1:size"),
	})
	const gone = "Widget is no longer served as example.com/"
	expect(t, p, []upgrade.Part{upgrade.Kinds},
		"1.0 1.1 kinds: "+gone+"v1alpha1. Use example.com/v1beta1.",
		"1.0 1.3 kinds: "+gone+"v1alpha1. Use example.com/v1.; kinds: "+gone+"v1alpha2. Use example.com/v1. It came and went on the way.",
		"1.1 1.2 kinds: "+gone+"v1alpha2. Use example.com/v1beta1.",
		"1.2 1.3",
	)
	expect(t, p, []upgrade.Part{upgrade.Fields},
		"1.1 1.2 fields: Widget.size in example.com/v1beta1 is now required., Widget.colour in example.com/v1beta1 is removed.",
		"1.1 1.3 fields: Widget.size in example.com/v1beta1 is now required.",
	)
}

func TestAListsChangeSaysWhatWentAndCame(t *testing.T) {
	schema := func(values string) string {
		return "openapi: 3.0.0\ncomponents: {schemas: {Pump: {properties: {mode: {type: string, enum: [" + values + "]}}}}}\n"
	}
	p := plan(t, map[string]string{"almanac.yaml": "api: v{version}.yaml\n", "v1.0.yaml": schema("a,b,c,d"), "v1.1.yaml": schema("a,b"), "v1.2.yaml": schema("a,e")})
	expect(t, p, []upgrade.Part{upgrade.Fields},
		"1.0 1.1 fields: Pump.mode in schemas loses c, d from its enum.",
		"1.1 1.2 fields: Pump.mode in schemas loses b and gains e in its enum.",
	)
}

func TestGapInSchemas(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "api: v{version}.yaml\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.3.0\n- D (#4)\n## 1.2.0\n- C (#3)\n## 1.1.0\n- B (#2)\n## 1.0.0\n- A (#1)\n",
		"v1.0.yaml":    crd("v1alpha1:size"),
		"v1.3.yaml":    crd("v1:size"),
	})
	expect(t, p, []upgrade.Part{upgrade.Caveat, upgrade.Kinds},
		"1.0 1.3 kinds: Widget is no longer served as example.com/v1alpha1 (after v1.0, by v1.3). Use example.com/v1.",
		"1.2 1.3 caveat: No API schema is loaded for v1.2, so removed kinds and fields may be missing here. See what changed between v1.0 and v1.3.",
	)
}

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

func TestCVEs(t *testing.T) {
	const fix = "- Fixed CVE-2024-1234, by which anyone could open the valve "
	const cve = "CVE-2024-1234: “Fixed CVE-2024-1234, by which anyone could open the valve”."
	p := planChangelog(t, "## 1.2.0\n- C (#9)\n## 1.2.0-rc.1\n- C (#9)\n## 1.1.1\n"+fix+"(#5)\n## 1.1.0\n- B (#2)\n## 1.0.1\n"+fix+"(#6)\n## 1.0.0\n- A (#1)\n")
	expect(t, p, []upgrade.Part{upgrade.CVEs}, "1.0.0 1.1.0", "1.1.0 1.2.0-rc.1", "1.0.1 1.2.0", "1.0.1 1.1.1", "1.0.0 1.1.1 cves: "+cve+" Listed in v1.1.1.")
	expect(t, p, []upgrade.Part{upgrade.WouldLose},
		"1.0.1 1.1.0 lose: "+cve+" Listed in v1.0.1. First listed again in v1.1.1., [6]@v1.0.1 First listed again in v1.1.1.")
	if got := outline(between(t, p, "1.1.0", "1.2.0"), upgrade.CVEs); !strings.Contains(got, cve+" Inferred") {
		t.Errorf("a line after the fix: got %q, want it inferred", got)
	}
}

func TestACVEFollowsItsBackport(t *testing.T) {
	const fix = "Fixed CVE-2024-11111 in the checkout parser"
	p := planChangelog(t, "## 1.2.1\n- "+fix+". (#212)\n- We are not affected by CVE-2024-1111 (#213)\n## 1.2.0\n- C (#9)\n"+
		"## 1.1.2\n- Cherry-pick of #212: checkout parser fix (#214)\n## 1.1.1\n- B (#2)\n")
	const cve = " cves: CVE-2024-11111: “" + fix + "”. Listed in "
	expect(t, p, []upgrade.Part{upgrade.CVEs}, "1.1.1 1.1.2"+cve+"v1.1.2.", "1.1.2 1.2.1", "1.2.0 1.2.1"+cve+"v1.2.1.")
}

func TestNetDependencies(t *testing.T) {
	release := func(name, added, changed, removed string) string {
		return "# " + name + "\n## Changes\n- Something in " + name + "\n## Dependencies\n### Added\n" + added + "\n### Changed\n" + changed + "\n### Removed\n" + removed + "\n"
	}
	p := planChangelog(t, release("v1.2.0", "", "- example.com/a: v2.0.0 → v3.0.0\n- example.com/back: v2.0.0 → v1.0.0", "- example.com/brief: v1.0.0\n- example.com/old: v1.0.0")+
		release("v1.1.0", "- example.com/brief: v1.0.0\n- example.com/new: v1.0.0", "- example.com/a: v1.0.0 → v2.0.0\n- example.com/back: v1.0.0 → v2.0.0", "")+"# v1.0.0\n- A (#1)\n")
	var got []string
	for _, m := range between(t, p, "1.0", "1.2").Moves {
		got = append(got, m.Module+" "+m.From+">"+m.To)
	}
	if want := []string{"example.com/a v1.0.0>v3.0.0", "example.com/new >v1.0.0", "example.com/old v1.0.0>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSON(t *testing.T) {
	data, err := export.Indented(export.NewReport(between(t, planChangelog(t, strings.Replace(branched, "final words", "final \u202ewords\u009b", 1)), "1.0.2", "1.1")))
	var got map[string]any
	if err != nil || json.Unmarshal(data, &got) != nil || strings.ContainsAny(string(data), "\u202e\u009b") {
		t.Fatalf("not JSON that is safe to print: %v\n%q", err, data)
	}
	for key, want := range map[string]int{"notes": 2, "already_have": 1, "would_lose": 1, "removed_kinds": 0, "removed_fields": 0, "gates": 0, "cves": 0} {
		if list, ok := got[key].([]any); !ok || len(list) != want {
			t.Errorf("%s is %v, want a list of %d", key, got[key], want)
		}
	}
	lost := got["would_lose"].([]any)[0].(map[string]any)
	if got["to"] != "v1.1.0" || got["keeps_all"] != "v1.1.2" || lost["release"] != "v1.0.2" || lost["first_patch"] != "v1.1.2" || lost["url"] != "/releases/v1.0.2/#pr-22" {
		t.Errorf("to %v, lost %v", got["to"], lost)
	}
}

func TestChecklist(t *testing.T) {
	got := export.Checklist{Title: "Pump <1>", Site: route.Site{Repo: forge.Repo{URL: "https://example.com/pump"}}}.Format(between(t, planChangelog(t, branched), "1.1.2", "1.2"))
	const want = `# Upgrade Pump &lt;1> from v1.1.2 to v1.2.0

## v1.2

### Needs action (1)

- [ ] ACTION REQUIRED: the tank must be drained before the first start ([#30](https://example.com/pump/pull/30), v1.2.0)

## Already in your release (1)

Your release got these early, as backports or in a pre-release.

- The seal no longer leaks when the water is near freezing ([#20](https://example.com/pump/pull/20), v1.2.0)
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestReleasesThatAreNotOut(t *testing.T) {
	p := planChangelog(t, `
## v1.2.0 (TBC)
- A dial (#6)
## v1.1.2 (TBC)
- The seal no longer leaks (#5)
## v1.1.1 [YANKED]
- A horn (#4)
## v1.1.0 - 2024-02-01
- A gauge (#3)
## v1.0.3 (TBC)
- A gasket (#7)
## v1.0.2 - 2024-03-01
- The seal no longer leaks (#5)
## v1.0.0 - 2024-01-01
- First (#1)
`)
	expect(t, p, nil, "1.0.0 latest rest: [3]@v1.1.0", "1.0.2 1.1.0 lose: [5]@v1.0.2 First listed again in v1.1.2 (not yet released).; rest: [3]@v1.1.0")
	expect(t, p, []upgrade.Part{upgrade.Caveat},
		"1.1.0 1.2.0 caveat: v1.2.0 is not yet released, so what it brings may still change.",
		"1.1.0 1.1.1 caveat: v1.1.1 was yanked, so pick another release.")
	if hint := between(t, p, "1.0.2", "1.1.0").Hint(upgrade.WouldLose); !strings.Contains(hint, "v1.1.2 (not yet released)") {
		t.Errorf("got %q", hint)
	}
}
