package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

var v = version.MustParse

func gatePage(name, stages, rest string) string {
	return "---\ntitle: " + name + "\nstages: [" + stages + "]\n" + rest + "---\nRings {{< glossary_tooltip term_id=\"b\" text=\"bells\" >}}.{{% note %}}\n"
}

func TestGatePagesMergeWithTheList(t *testing.T) {
	const (
		alpha  = `{stage: alpha, defaultValue: false, fromVersion: "1.9", toVersion: "1.9"}, `
		beta   = `{stage: beta, defaultValue: true, fromVersion: "1.10"`
		listed = "  versionedSpecs: [{preRelease: Alpha, version: '1.9'}, {preRelease: Beta, default: true, version: '1.10'}]\n"
	)
	var problems diag.List
	c := Load(&source.Set{Gates: filesOf(map[string]string{
		"list.yaml": "- name: Later\n" + listed + "- name: Lagging\n" + listed + "- name: Leaves\n" + listed + "- name: Early\n" + listed,
		"a.md":      gatePage("Later", alpha+beta+`}, {stage: stable, locked: true, fromVersion: "1.11"}`, ""),
		"b.md":      gatePage("Lagging", `{stage: alpha, defaultValue: false, fromVersion: "1.9"}`, ""),
		"c.md":      gatePage("Leaves", alpha+beta+`, toVersion: "1.10"}`, "removed: true\n"),
		"d.md":      gatePage("Early", alpha, "removed: true\n"),
		"e.md":      gatePage("Undated", `{stage: alpha, fromVersion: "1.2"}`, "removed: true\n"),
		"_index.md": "All gates.",
	})}, nil, &problems)
	expect(t, problems.String(), "")
	var got []string
	for _, g := range c.Gates {
		got = append(got, fmt.Sprint(g.Name, g.Stages[len(g.Stages)-1], " as of ", g.AsOf, ", removed ", When{g.Removed, g.RemovedAfter}, len(g.Disputes)))
	}
	expect(t, strings.Join(got, "\n"), `Early{v1.10 Beta true false} as of v1.10, removed { } 2
Lagging{v1.10 Beta true false} as of v1.10, removed { } 1
Later{v1.11 GA true true} as of v1.11, removed { } 0
Leaves{v1.10 Beta true false} as of v1.10, removed {v1.11 } 0
Undated{v1.2 Alpha false false} as of v1.11, removed {v1.11 v1.2} 0`)
	expect(t, c.Gates[2].Description, "Rings bells.")
	expect(t, []bool{c.GateReach.Has(v("1.11.3")), c.GateReach.Has(v("1.12.0-rc.1"))}, "[true false]")
}

func TestALonePlanDoesNotExtendAListsReach(t *testing.T) {
	var list strings.Builder
	for i := range 60 {
		fmt.Fprintf(&list, "- {name: G%d, versionedSpecs: [{version: '1.%d'}]}\n", i, 4+i/59)
	}
	c := Load(&source.Set{Gates: filesOf(map[string]string{"list.yaml": list.String()})}, nil, &diag.List{})
	expect(t, c.GateReach, "{ [v1.4] [] true true}")
}

const sampleScrape = `# HELP ring_seconds [BETA] (Deprecated since 1.2.0) How long a\nring takes.
# TYPE ring_seconds histogram
ring_seconds_bucket{door="a \"b\", c}",le="+Inf"} 2
ring_seconds_sum{door="a"} 1.5e-3
ring_seconds_count{door="a"} 2 1700000000
# TYPE rings counter
rings_total 3
rings_created 1
# TYPE door_count gauge
door_count NaN
bare 1
# EOF
`

func TestScrape(t *testing.T) {
	var problems diag.List
	var got []string
	for _, m := range Load(&source.Set{Metrics: filesOf(map[string]string{"metrics": sampleScrape})}, nil, &problems).Metrics {
		got = append(got, fmt.Sprint(m.Name, "|", m.Type, "|", m.Stability, "|", m.Deprecated, "|", m.Help, m.Labels))
	}
	expect(t, strings.Join(got, "\n")+problems.String(), "bare||||[]\ndoor_count|Gauge|||[]\nring_seconds|Histogram|BETA|1.2.0|How long a ring takes.[door]\nrings_total|Counter|||[]")
}

func TestLivesOfMetrics(t *testing.T) {
	var problems diag.List
	c := Load(&source.Set{Metrics: filesOf(map[string]string{
		"v1.1/bell.txt": "# TYPE a_b gauge\n# TYPE gone_total counter\n# TYPE back_total counter\n",
		"v1.1/horn.txt": "# TYPE horn_total counter\n",
		"v1.2/bell.txt": "# TYPE a_b counter\n",
		"v1.3/bell.txt": "# TYPE a_b counter\na_b{door=\"cut",
		"v1.4/bell.txt": "# TYPE a_b counter\n# TYPE back_total counter\n",
	})}, nil, &problems)
	var got []string
	for _, m := range c.Metrics {
		got = append(got, fmt.Sprint(m.Name, m.Events))
	}
	expect(t, got, "[a_b[{{v1.2 v1.1} type Gauge Counter}] back_total[{{v1.2 v1.1} unlisted  } {{v1.4 v1.2} added  }] gone_total[{{v1.2 v1.1} removed  }] horn_total[]]")
	expect(t, places(&problems), "[v1.3/bell.txt]")
}

const sampleOSV = `{"id": "GHSA-aaaa-bbbb-cccc", "aliases": ["CVE-2030-1000"], "modified": "2030-02-03T04:05:06Z", "summary": "Bells \ud83d\udd14",
	"severity": [{"type": "CVSS_V3", "score": "CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H"}],
	"affected": [
		{"package": {"name": "bell"}, "versions": ["1.0.1", "1.4.0"], "ranges": [
			{"type": "SEMVER", "events": [{"introduced": "1.2.0"}, {"fixed": "1.2.2"}, {"introduced": "0"}, {"fixed": "1.1.3"}, {"introduced": "1.3.0"}, {"last_affected": "1.3.1"}]},
			{"type": "GIT", "events": [{"introduced": "0"}, {"fixed": "12ab"}]}]},
		{"package": {"name": "other"}, "ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}]}]}]}`

func TestAdvisories(t *testing.T) {
	files := filesOf(map[string]string{
		"a.json": sampleOSV,
		"b.yaml": "id: GO-2030-1\naliases: [CVE-2030-1000]\naffected:\n- package: {name: bell}\n  ranges: [{type: ECOSYSTEM, events: [{introduced: 1.10}, {fixed: 1.10.1}]}]\n",
		"c.json": `[{"id": "CVE-2030-2", "affected": [{"package": {"name": "other"}}]}, {"id": "CVE-2030-3", "withdrawn": "2030-01-01T00:00:00Z", "affected": [{"package": {"name": "bell"}}]}]`,
		"d.json": "{\n\"id\": \"CVE-2030-4\",\n\"affec",
		"e.json": `{"message": "rate limit"}`,
		"f.json": "404: Not Found",
	})
	for _, f := range files {
		f.Packages = []string{"bell"}
	}
	var problems diag.List
	c := Load(&source.Set{Advisories: files}, nil, &problems)
	expect(t, places(&problems), "[d.json e.json f.json]")
	expect(t, len(c.Advisories), "1")
	a := c.Advisories[0]
	expect(t, []any{a.ID, a.Aliases, a.Summary, a.Rating, a.Packages, c.AdvisoriesAsOf.Format(time.DateOnly)}, "[CVE-2030-1000 [GHSA-aaaa-bbbb-cccc GO-2030-1] Bells 🔔 High (8.8) [bell] 2030-02-03]")
	expect(t, fates(a.Ranges, "0.9 1.1.2 1.1.3 1.2.0 1.2.2 1.3.1 1.3.2 1.4.0 1.4.1 1.10.0"), "0.9>v1.1.3 1.1.2>v1.1.3 1.2.0>v1.2.2 1.3.1> 1.4.0> 1.10.0>v1.10.1")
}

func TestARangeThatCannotBeReadLeavesNoReleaseSafe(t *testing.T) {
	var problems diag.List
	c := Load(&source.Set{Advisories: filesOf(map[string]string{"a.yaml": "id: CVE-2030-1\naffected:\n- ranges:\n" +
		"  - {type: ECOSYSTEM, events: [{introduced: 0}, {fixed: 1.0.1}]}\n  - {type: ECOSYSTEM, events: [{introduced: 1.1.0}, {fixed: soon}]}\n"})}, nil, &problems)
	expect(t, []any{places(&problems), len(c.Advisories[0].Ranges)}, "[[a.yaml] 0]")
}

// fates lists those of the versions that are affected, each with the fix that ends its range.
func fates(ranges Ranges, versions string) string {
	var affected []string
	for name := range strings.FieldsSeq(versions) {
		if i := slices.IndexFunc(ranges, func(r Range) bool { return r.Holds(v(name)) }); i >= 0 {
			affected = append(affected, name+">"+ranges[i].Fixed.String())
		}
	}
	return strings.Join(affected, " ")
}

func TestNoticeRanges(t *testing.T) {
	const versions = "1.0.9 1.1.0 1.1.4 1.1.5 1.2.0 1.2.2 1.3.0"
	for _, c := range []struct{ affected, fixed, want string }{
		{"bell v1.2.0 to v1.2.1", "bell 1.1.5|bell 1.2.2", "1.1.0>v1.1.5 1.1.4>v1.1.5 1.2.0>v1.2.2"},
		{"bell <= v1.2.1|bell <= v1.1.4", "v1.2.2|v1.1.5", "1.0.9>v1.1.5 1.1.0>v1.1.5 1.1.4>v1.1.5 1.2.0>v1.2.2"},
		{"bell >= v1.0.10", "v1.2.2|v1.1.5", "1.1.0>v1.1.5 1.1.4>v1.1.5 1.2.0>v1.2.2"},
		{"bell v1.0 - v1.1|bell v1.2.0", "v1.2.1", "1.0.9> 1.1.0> 1.1.4> 1.1.5> 1.2.0>v1.2.1"},
		{"all of them", "soon", ""},
	} {
		expect(t, fates(NoticeRanges(strings.Split(c.affected, "|"), strings.Split(c.fixed, "|")), versions), c.want)
	}
}

const sampleSupport = "---\nreleases:\n  - releaseCycle: 1.10\n    eoas: 2030-01-02\n    eol: 2030-03-04\n    latest: 1.10.7\n  - releaseCycle: '2'\n    eol: true\n---\nText.\n"

func TestSupport(t *testing.T) {
	for _, text := range []string{
		sampleSupport,
		`[{"cycle": "1.10", "support": "2030-01-02", "eol": "2030-03-04", "latest": "1.10.7"}, {"cycle": 2, "support": true, "eol": true}]`,
		`{"result": {"name": "bell", "releases": [{"name": "1.10", "eoasFrom": "2030-01-02", "isEol": true, "eolFrom": "2030-03-04", "latest": {"name": "1.10.7"}}, {"name": "2", "isEol": true, "eolFrom": null}]}}`,
	} {
		var problems diag.List
		c := Load(&source.Set{Support: filesOf(map[string]string{"support": text})}, nil, &problems)
		s := c.SupportOf(v("1.10.0-rc.1"))
		expect(t, []any{s.ActiveUntil.Format(time.DateOnly), s.EndOfLife.Format(time.DateOnly), s.Ended, s.Latest, c.SupportOf(v("2.7.1")).Ended, c.SupportOf(v("1.1")), problems.String()},
			"[2030-01-02 2030-03-04 false v1.10.7 true <nil> ]")
	}
}

// everyList reads one text as each sort of list, under the names of each format.
func everyList(text string, problems *diag.List) *Catalog {
	files := filesOf(map[string]string{"v1.1/a.md": text, "v1.2/a.txt": text})
	return Load(&source.Set{Gates: files, Flags: files, Metrics: files, Advisories: files, Support: files}, nil, problems)
}

func (c *Catalog) dump() string {
	text := spell(c) + fmt.Sprint(c.Support)
	for _, g := range c.Gates {
		text += fmt.Sprint(*g)
	}
	for _, m := range c.Metrics {
		text += fmt.Sprint(*m)
	}
	for _, a := range c.Advisories {
		text += fmt.Sprint(*a)
	}
	return text
}

var sampleLists = []string{sampleHelp, samplePage, sampleScrape, sampleOSV, sampleSupport, gatePage("Bell", `{stage: alpha, fromVersion: "1.2"}`, "")}

func TestListsAsPeopleSaveThem(t *testing.T) {
	for _, text := range sampleLists {
		crlf := "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n")
		var wide []byte
		for _, unit := range utf16.Encode([]rune(crlf)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		want := everyList(text, &diag.List{}).dump()
		if want == "[]" {
			t.Errorf("nothing is read from %q", text)
		}
		expect(t, everyList(crlf, &diag.List{}).dump(), want)
		expect(t, everyList(string(wide), &diag.List{}).dump(), want)
	}
}

func TestEmptyAndOversizedListsAreNamed(t *testing.T) {
	for _, text := range []string{"", "404: Not Found\n", strings.Repeat("  --a  b\n", maxEntries+1)} {
		files := filesOf(map[string]string{"a.md": text})
		for i, set := range []*source.Set{{Gates: files}, {Flags: files}, {Metrics: files}, {Advisories: files}, {Support: files}} {
			var problems diag.List
			if c := Load(set, nil, &problems); c.dump() != "[]" || problems.Count(diag.Warning) == 0 {
				t.Errorf("list %d of %.20q gives %.80s and %q", i, text, c.dump(), problems.String())
			}
		}
	}
}

func FuzzLists(f *testing.F) {
	for _, text := range sampleLists {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, flag := range everyList(text, &diag.List{}).Flags {
			if flag.Name == "" || len(flag.Name) > maxName {
				t.Errorf("a flag is named %q", flag.Name)
			}
		}
	})
}
