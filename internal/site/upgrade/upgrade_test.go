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

func TestRemovalsStandOut(t *testing.T) {
	expect(t, planChangelog(t, "## 2.0.0\n### Removed\n- The `drain` command (#2)\n### Fixed\n- A leak (#3)\n## 1.0.0\n- A (#1)\n"),
		nil, "1.0.0 2.0.0 removals: [2]@v2.0.0; rest: [3]@v2.0.0")
}

func TestVersionsThatAreTakenForOthers(t *testing.T) {
	p := planChangelog(t, branched)
	for typed, want := range map[string]string{
		"v1.0.1-eks-7f9249a": "v1.0.1 1", "1.0.1+k3s1": "v1.0.1 1", "v1.0.1-gke.100": "v1.0.1 1", "1.0.1-1ubuntu2": "v1.0.1 1", "v1.1.0-rc.1+k3s1": "v1.1.0-rc.1 1",
		"1.0.9": "v1.0.2 1", "v1.0.9-aks": "v1.0.2 2", "\t1.0.2\t": "v1.0.2 0",
		"1.3.0": "unknown", "1.3.1-eks": "unknown", "1.1.0-rc.2": "unknown", "1.0.9-beta.1": "unknown",
	} {
		got := "unknown"
		if end, assumed, err := p.Resolve(typed); err == nil {
			got = fmt.Sprint(end.Version, " ", len(assumed))
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
	const said = "\nv1.0.1+k3s1 is taken to be a vendor's build of v1.0.1; what the vendor changed is not known.\n"
	if text := (export.Checklist{}).Format(between(t, p, "v1.0.1+k3s1", "1.1")); !strings.Contains(text, said) {
		t.Errorf("no assumption in\n%s", text)
	}
}

func TestPathAndSupport(t *testing.T) {
	p := plan(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\nsupport: support.json\n", "CHANGELOG.md": branched,
		"support.json": `[{"cycle": "1.2", "eol": "2031-01-31"}, {"cycle": "1.1", "eol": "2030-01-31", "latest": "1.1.5"}, {"cycle": "1.0", "eol": true}]`})
	expect(t, p, []upgrade.Part{upgrade.Path, upgrade.Support},
		"1.0.1 1.2.0 path: v1.0.2, v1.1.5 (notes up to v1.1.2), v1.2.0; support: v1.0: no longer supported, v1.2: end of life on 2031-01-31",
		"1.1.0 1.2.0 support: v1.1: end of life on 2030-01-31, v1.2: end of life on 2031-01-31",
		"1.1.0 1.1.1 support: v1.1: end of life on 2030-01-31")
}
