package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// filesOf makes files, in the order of their paths. A first folder that is a version gives theirs.
func filesOf(texts map[string]string) (files []*source.File) {
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		f := source.New(fstest.MapFS{path: {Data: []byte(texts[path])}}, path)
		if folder, _, _ := strings.Cut(path, "/"); strings.HasPrefix(folder, "v") {
			f.Version, _ = version.Parse(folder)
		}
		files = append(files, f)
	}
	return files
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("\n got %v\nwant %s", got, want)
	}
}

func places(problems *diag.List) (all []string) {
	for _, p := range problems.All() {
		all = append(all, p.Pos.File)
	}
	return all
}

const sampleSIGs = `sigs:
  - dir: sig-door-bells
    name: Door Bells
    mission_statement: >
      Rings.
    leadership:
      chairs: [{github: sample-chair, name: Sample Chair}]
    contact: {slack: bells, mailing_list: "https://example.com/list"}
    subprojects: [{name: chime, description: Sounds.}]
  - mission_statement: Nameless.
workinggroups:
  - name: Not a SIG
`

func TestSIGs(t *testing.T) {
	var problems diag.List
	p := Load(&source.Set{SIGs: filesOf(map[string]string{"sigs.yaml": sampleSIGs})}, nil, &problems)
	expect(t, len(p.SIGs), "1")
	expect(t, *p.SIGs[0], "{door-bells Door Bells Rings. [{sample-chair Sample Chair}] [] bells https://example.com/list [chime]}")
	expect(t, problems.All()[0].Pos, "sigs.yaml:10")
}

const sampleKEP = `title: Loud bells
kep-number: 12
authors: ["@sample", TBD]
owning-sig: sig-door-bells
participating-sigs: [sig-door-bells, sig-node]
status: Implemented
stage: alpha|beta|stable
milestone: {beta: 1.10, alpha: "v1.9", stable: 1.N, removed: "0.0"}
feature-gates:
  - name: LoudBells
  - name: MyFeature
  - name: "Bell{vendor}"
metrics: ['rings_total{door="front"}', N/A, bell/volume_ratio in the hall, my_feature_metric]
`

func TestKEP(t *testing.T) {
	var problems diag.List
	files := filesOf(map[string]string{"12-loud/kep.yaml": sampleKEP, "NNNN-template/kep.yaml": "kep-number: NNNN", "34-bare/kep.yaml": "title: Bare"})
	files[0].URL = "https://example.com/12-loud/kep.yaml"
	p := Load(&source.Set{KEPs: files}, nil, &problems)
	expect(t, &problems, "")
	expect(t, *p.KEPs[0], "{12 Loud bells implemented  door-bells [node] [sample] [LoudBells] [rings_total bell_volume_ratio] "+
		"[{alpha v1.9} {beta v1.10}] https://example.com/12-loud/README.md 12-loud/kep.yaml:2}")
	expect(t, []int{len(p.KEPs), p.KEPs[1].Number}, "[2 34]")
}

func TestFaultyKEPsAreWarnings(t *testing.T) {
	var problems diag.List
	p := Load(&source.Set{KEPs: filesOf(map[string]string{
		"a/kep.yaml": "title: Old bells\nkep-number: 12\nstatus: replaced",
		"b/kep.yaml": sampleKEP,
		"c/kep.yaml": "title: Bells: the sequel\nkep-number: 13\nauthors:\n  - @sample\nowning-sig: sig-node\nfeature-gates:\n- name: MoreBells\n",
		"d/kep.yaml": "title: No number",
		"e/kep.yaml": "",
	})}, nil, &problems)
	expect(t, []any{len(p.KEPs), p.KEPs[0].Title}, "[2 Loud bells]")
	salvaged := p.KEPs[1]
	expect(t, []any{salvaged.Number, salvaged.Title, salvaged.OwningSIG, salvaged.Gates}, "[13 Bells: the sequel node [MoreBells]]")
	expect(t, places(&problems), "[a/kep.yaml c/kep.yaml d/kep.yaml e/kep.yaml]")
	expect(t, problems.All()[0].What, "KEP 12 is also b/kep.yaml:2, which the site shows")
	expect(t, problems.Failed(), "false")
}

func gateList(names ...string) (text string) {
	for _, name := range names {
		text += "- name: " + name + "\n  versionedSpecs:\n  - {default: true, lockToDefault: true, preRelease: GA, version: 1.10}\n" +
			"  - {default: false, preRelease: alpha, version: '1.9'}\n"
	}
	return text
}

func TestGatesAcrossVersions(t *testing.T) {
	var problems diag.List
	p := Load(&source.Set{Gates: filesOf(map[string]string{
		"v1.9/a.yaml": gateList("Gone", "Kept"), "v1.10/a.yaml": "[", "v1.11/a.yaml": gateList("Kept"), "v1.12/a.yaml": gateList("New"), "v1.12/b.yaml": gateList("Kept"),
	})}, nil, &problems)
	var got []string
	for _, gate := range p.Gates {
		got = append(got, gate.Name+":"+gate.Removed.String())
	}
	expect(t, got, "[Gone:v1.11 Kept: New:]")
	expect(t, p.Gates[0].Stages, "[{v1.9 Alpha false false} {v1.10 GA true true}]")
	expect(t, places(&problems), "[v1.10/a.yaml]")
}

const sampleMetrics = `- {name: rings_total, namespace: house, subsystem: bell, help: Rings., type: Counter, stabilityLevel: BETA, labels: [door], deprecatedVersion: 1.10}
- {help: Nameless.}
`

func TestMetrics(t *testing.T) {
	var problems diag.List
	p := Load(&source.Set{Metrics: filesOf(map[string]string{"a.yaml": sampleMetrics, "b.yaml": "some: map"})}, nil, &problems)
	expect(t, *p.Metrics[0], "{house_bell_rings_total rings_total Rings. Counter BETA [door] 1.10 false {latest latest []} a.yaml}")
	expect(t, places(&problems), "[a.yaml b.yaml]")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	load := func(text string) string {
		return fmt.Sprint(*Load(&source.Set{KEPs: filesOf(map[string]string{"kep.yaml": text})}, nil, &diag.List{}).KEPs[0])
	}
	expect(t, load("\ufeff"+strings.ReplaceAll(strings.TrimSpace(sampleKEP), "\n", "\r\n")), load(sampleKEP))
}

func TestUnchangedFilesComeFromTheCache(t *testing.T) {
	set, cache := &source.Set{KEPs: filesOf(map[string]string{"kep.yaml": sampleKEP})}, &source.Cache{}
	set.KEPs[0].Stamp = "1"
	first := Load(set, cache, &diag.List{}).KEPs[0]
	expect(t, Load(set, cache, &diag.List{}).KEPs[0] == first, "true")
	set.KEPs[0].Stamp = "2"
	expect(t, Load(set, cache, &diag.List{}).KEPs[0] == first, "false")
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{sampleSIGs, sampleKEP, sampleMetrics, gateList("A"), "title: a: b\nkep-number: 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := filesOf(map[string]string{"a.yaml": text})
		var problems diag.List
		p := Load(&source.Set{SIGs: files, KEPs: files, Gates: files, Metrics: files}, nil, &problems)
		if problems.Failed() || len(p.KEPs) > 0 && p.KEPs[0].Number <= 0 {
			t.Fatalf("%v\n%v", &problems, p.KEPs)
		}
	})
}
