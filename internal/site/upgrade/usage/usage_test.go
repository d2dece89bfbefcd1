package usage_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/upgrade/usage/prepare"
	"almanac/internal/testenv"
)

var fileHeader = regexp.MustCompile(`(?m)^-- (.+) --\n`)

// archive returns the files of a text in testdata. A header may name more paths, below the first one's top folder.
func archive(tb testing.TB, name string) map[string]string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	files, bodies := map[string]string{}, fileHeader.Split(text, -1)[1:]
	for i, header := range fileHeader.FindAllStringSubmatch(text, -1) {
		paths := strings.Fields(header[1])
		top, _, _ := strings.Cut(paths[0], "/")
		files[paths[0]] = bodies[i]
		for _, path := range paths[1:] {
			files[top+"/"+path] = bodies[i]
		}
	}
	return files
}

// cases returns the users' files, and what is expected of each.
func cases(tb testing.TB) (files map[string]string, want map[string][]string) {
	files, want = archive(tb, "cases.txt"), map[string][]string{}
	for name, text := range files {
		parts := strings.Split(strings.TrimSuffix(text, "\n"), "\n=> ")
		files[name], want[name] = parts[0]+"\n", parts[1:]
	}
	return files, want
}

// project is a loaded site, which checks files as the command does.
type project struct {
	*upgrade.Planner
	*usage.Rules
	checklist export.Checklist
}

func newProject(s *site.Site) *project {
	p := &project{Planner: upgrade.New(s.Graph), checklist: export.Checklist{Title: s.Config.Title, Site: s.Routes}}
	p.Rules = prepare.Rules(s.Graph, s.Config.Title, s.Routes.Repo, p.Planner, func(e *upgrade.Entry) (string, string) {
		return string(p.checklist.AppendEntry(nil, e)), ""
	})
	return p
}

func load(tb testing.TB, configFile string) *project {
	var problems diag.List
	cfg, _ := config.Salvage(configFile, &problems)
	if problems.Failed() {
		tb.Fatal(problems.String())
	}
	s := site.Load(tb.Context(), cfg, site.Options{}, &problems)
	if s == nil {
		tb.Fatal(problems.String())
	}
	return newProject(s)
}

func pump(tb testing.TB) *project {
	return load(tb, filepath.Join(testenv.Write(tb, archive(tb, "site.txt")), "almanac.yaml"))
}

func (p *project) check(tb testing.TB, from, to string, files map[string]string) *usage.Result {
	report, err := p.Between(from, to)
	if err != nil {
		tb.Fatal(err)
	}
	var list []usage.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = append(list, usage.File{Name: name, Data: []byte(files[name])})
	}
	return p.Check(p.Read(list), report.From.Index, report.To.Index)
}

// brief returns a result as cases.txt has it.
func brief(r *usage.Result) (lines []string) {
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%4d %s %s%s", f.Line, f.Name, f.Change, [...]string{" breaks", "", " already"}[f.Rank()]))
	}
	for _, u := range r.Unread {
		lines = append(lines, fmt.Sprintf("%4d unread", u.Line))
	}
	slices.Sort(lines)
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines
}

func same(tb testing.TB, what string, got, want []string) {
	tb.Helper()
	if !slices.Equal(got, want) {
		for len(got) > 0 && len(want) > 0 && got[0] == want[0] {
			got, want = got[1:], want[1:]
		}
		tb.Errorf("%s, from the first difference: got\n\t%s\nwant\n\t%s", what, strings.Join(got[:min(len(got), 8)], "\n\t"), strings.Join(want[:min(len(want), 8)], "\n\t"))
	}
}

// savedAs has the ways in which people's files differ from clean ones.
var savedAs = map[string]func(string) string{
	"clean":           func(s string) string { return s },
	"BOM and CRLF":    func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	"trailing spaces": func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") },
	"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"no-break spaces": func(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") },
	"in colour":       func(s string) string { return strings.ReplaceAll(s, "kind", "\x1b[33mkind\x1b[0m") },
	"UTF-16": func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	},
}

func TestCases(t *testing.T) {
	p := pump(t)
	files, want := cases(t)
	for name, text := range files {
		same(t, name, brief(p.check(t, "1.1", "1.3", map[string]string{name: text})), want[name])
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	p := pump(t)
	files, _ := cases(t)
	for name, text := range files {
		for how, save := range savedAs {
			same(t, name+", "+how, brief(p.check(t, "1.1", "1.3", map[string]string{name: save(text)})),
				brief(p.check(t, "1.1", "1.3", map[string]string{name: text})))
		}
	}
}

// inWindows1252 is a file whose encoding can only be guessed.
const inWindows1252 = "kubelet --mule\n# caf\xe9\n"

func TestAGuessedEncodingIsNamed(t *testing.T) {
	result := pump(t).check(t, "1.1", "1.3", map[string]string{"a": inWindows1252})
	if same(t, "result", brief(result), []string{"1 --mule removed breaks", "2 unread"}); !strings.Contains(fmt.Sprint(result.Unread), "Windows-1252") {
		t.Errorf("got %v", result.Unread)
	}
}

// overlay has two files that lack a required field, of which one is a patch.
var overlay = map[string]string{
	"k/prod/kustomization.yaml": "kind: Kustomization\napiVersion: example.com/v1\npatches: [{path: ../patch.yaml}]",
	"k/patch.yaml":              "kind: Pump\napiVersion: example.com/v1\nspec: {hoses: [{length: 1}], lever: long}",
	"k/base/patch.yaml":         "\nkind: Pump\napiVersion: example.com/v1\nspec: {hoses: [{length: 1}]}",
}

func TestAPatchLacksNothing(t *testing.T) {
	same(t, "result", brief(pump(t).check(t, "1.1", "1.3", overlay)), []string{"3 Pump.spec.lever removed breaks", "4 Pump.spec.hoses.name required breaks"})
}

func TestOnlyWhatTheUpgradeChanges(t *testing.T) {
	p := pump(t)
	files := map[string]string{"a": "kubelet --mule --ratio --feature-gates=Turbo=false,NightMode=true\n---\napiVersion: example.com/v1beta2\nkind: Pump\n"}
	const kind = "3 example.com/v1beta2 Pump "
	for upgrade, want := range map[[2]string][]string{
		{"1.0", "1.1"}: {kind + "scheduled"},
		{"1.1", "1.2"}: {"1 --mule removed breaks", "1 --ratio deprecated", "1 Turbo locked-on breaks", kind + "deprecated"},
		{"1.2", "1.3"}: {"1 --mule removed already", "1 NightMode enabled", "1 Turbo locked-on already", kind + "scheduled"},
		{"1.3", "1.4"}: {"1 --mule removed already", "1 Turbo locked-on already", kind + "removed breaks"},
	} {
		same(t, fmt.Sprint(upgrade), brief(p.check(t, upgrade[0], upgrade[1], files)), want)
	}
}

func TestCureAndNote(t *testing.T) {
	files, _ := cases(t)
	got := map[string]string{}
	for _, f := range pump(t).check(t, "1.1", "1.3", files).Findings {
		got[f.Name] = cmp.Or(got[f.Name], strings.Join([]string{f.Release, f.Use, f.URL, f.Note}, "|"))
	}
	for name, want := range map[string]string{
		"example.com/v1beta1 Pump": "v1.2.0|example.com/v1|/api/v1.1/example.com/v1beta1/pump/|/releases/v1.2.0/#pr-26",
		"pump_stroke_seconds":      "v1.2.0|pump_cycle_seconds|/metrics/pump_stroke_seconds/|/releases/v1.2.0/#pr-21",
		"--hand-crank":             "v1.2.0||/flags/hand-crank/|/releases/v1.2.0/#pr-20",
		"Pump.spec.colour":         "v1.2.0||/api/v1.2/example.com/v1/pump/#spec.colour|/releases/v1.2.0/#pr-25",
		"--ratio":                  "v1.2.0|--speed|/flags/ratio/|",
		"Pump.spec.lever":          "v1.2.0||/api/v1.1/example.com/v1/pump/#spec.lever|",
	} {
		if got[name] != want {
			t.Errorf("%s: got %q, want %q", name, got[name], want)
		}
	}
}

func TestNotesThatNameWhatIsUsed(t *testing.T) {
	p := pump(t)
	for text, want := range map[string][]string{
		"expr: pump_pressure_bar":                           {"/releases/v1.3.0/#pr-30 pump_pressure_bar"},
		"kubelet --speed=1":                                 {"/releases/v1.3.0/#pr-31 --speed"},
		"apiVersion: example.com/v1\nkind: Pump":            {"/releases/v1.3.0/#pr-34 Pump in passing"},
		"kube-apiserver --speed=1":                          nil,
		"apiVersion: config.example.com/v1beta1\nkind: Any": {"/releases/v1.3.0/#pr-32 config.example.com/v1beta1"},
	} {
		var got []string
		for _, n := range p.check(t, "1.1", "1.3", map[string]string{"a": text}).Notes {
			got = append(got, n.URL+" "+strings.Join(n.Names, " ")+map[bool]string{true: " in passing"}[n.OnlyKinds])
		}
		same(t, text, got, want)
		if notes := p.check(t, "1.3", "1.4", map[string]string{"a": text}).Notes; len(notes) > 0 {
			t.Errorf("%s: a note from before the upgrade: %s", text, notes[0].URL)
		}
	}
}

func TestReachIsOfWhatTheFilesNeed(t *testing.T) {
	p := pump(t)
	for text, want := range map[string][]string{
		"kubelet --feature-gates=Turbo=true": {"Feature gates: lists for v1.0 to v1.4.", "Flags of kubelet: lists for v1.0 to v1.4."},
		"expr: up":                           {"Metrics: lists for v1.0 to v1.4."},
	} {
		same(t, text, p.check(t, "1.1", "1.3", map[string]string{"a": text}).Reach, want)
	}
}

func TestANoteIsLinkedWithoutTheSitesAddress(t *testing.T) {
	p := pump(t)
	report, _ := p.Between("1.1", "1.3")
	text := p.checklist.Findings(report, p.check(t, "1.1", "1.3", map[string]string{"a": "kubelet --hand-crank"}))
	if !strings.Contains(text, "See [#20](https://example.com/pump/pull/20).") {
		t.Error(text)
	}
}

func TestTextStaysText(t *testing.T) {
	p := pump(t)
	report, _ := p.Between("1.1", "1.3")
	result := p.check(t, "1.1", "1.3", map[string]string{
		"`<b>\x1b[2J\n# x": "kubelet --mule\n---\napiVersion: \"<i>`\\n# y\"\nkind: \"[a](b)\"\n---\na: *<u>\n"})
	text := p.checklist.Findings(report, result)
	outsideCode := regexp.MustCompile("``.*?``|`[^`\n]*`").ReplaceAllString(text, "")
	if strings.Contains(text, "\x1b") || regexp.MustCompile(`<|\[a\]|\n# `).MatchString(outsideCode) {
		t.Errorf("markup got through:\n%s", text)
	}
}

func TestGather(t *testing.T) {
	t.Chdir(testenv.Write(t, map[string]string{"k/a.yaml": "a", "k/sub/kubelet": "b", "k/README.md": "c", "k/LICENSE": "d",
		"k/.git/config": "e", "k/main.tf": "f", "notes.txt": "g"}))
	files, err := usage.Gather([]string{"k", "k/a.yaml", "notes.txt", "-"}, strings.NewReader("h"))
	var got []string
	for _, f := range files {
		got = append(got, fmt.Sprint(f.Name, " ", string(f.Data), " ", f.Why != ""))
	}
	if same(t, "files", got, []string{"k/a.yaml a false", "k/main.tf  true", "k/sub/kubelet b false", "notes.txt g false", "- h false"}); err != nil {
		t.Error(err)
	}
	if err := os.Truncate("k/a.yaml", usage.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"k": "more than 64 MB", "missing": "missing: "} {
		if _, err := usage.Gather([]string{path}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	p := pump(f)
	files, _ := cases(f)
	for name, text := range files {
		f.Add(name, text)
	}
	for _, unit := range []string{"$(", "(", "`", `"$(`, "[", "- ", "a=(", "cat <<A\n", "sh -c ", "\\"} {
		f.Add("", strings.Repeat(unit, 2000))
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		for _, found := range p.check(t, "1.1", "1.3", map[string]string{name: text}).Findings {
			if found.Line < 1 || found.Line > len(text) {
				t.Errorf("%s is on line %d", found.Name, found.Line)
			}
		}
	})
}

func TestAConfigIsNoCommandLine(t *testing.T) {
	const config = "apiVersion: example.com/v9\nkind: KubeletConfiguration\nfeatureGates: {Turbo: true}\n"
	_, detail := pump(t).check(t, "1.1", "1.3", map[string]string{"a": config}).Verdict()
	if want := "Checked 1 list of gates in 1 file. Of 1 object whose kind the site does not know, only flags, gates and queries were read."; detail != want {
		t.Errorf("got %q, want %q", detail, want)
	}
}

func TestATargetInAGapMayHaveTheRemoval(t *testing.T) {
	files := archive(t, "site.txt")
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.Contains(name, "/v1.1/") })
	files["CHANGELOG.md"] = "# v1.3.0\n- D\n# v1.2.0\n- C\n# v1.1.0\n- B\n# v1.0.0\n- A\n"
	p := load(t, filepath.Join(testenv.Write(t, files), "almanac.yaml"))
	mine := map[string]string{"a": "kubelet --mule\n---\napiVersion: example.com/v1beta1\nkind: Pump\n---\nsum(pump_stroke_seconds_count)\n"}
	for to, change := range map[string]string{"1.1": "unsure", "1.2": "removed breaks"} {
		same(t, to, brief(p.check(t, "1.0", to, mine)), []string{"1 --mule " + change, "3 example.com/v1beta1 Pump " + change, "6 pump_stroke_seconds " + change})
	}
}
