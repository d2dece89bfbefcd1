package catalog

import (
	"strings"
	"testing"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

func TestNothingComesOrGoesWithADamagedList(t *testing.T) {
	for name, c := range map[string]struct {
		whole, other string
		set          func([]*source.File) *source.Set
	}{
		"gates": {gateList("Bell", "Horn"), gateList("Lamp"), func(f []*source.File) *source.Set { return &source.Set{Gates: f} }},
		"metrics": {"- name: bell_total\n  help: Rings of the bell.\n- name: horn_total\n", "- name: lamp_total\n",
			func(f []*source.File) *source.Set { return &source.Set{Metrics: f} }},
		"flags": {"Flags:\n  --bell   Rings of the bell.\n  --horn   Hoots.\n", "Flags:\n  --lamp   Shines.\n",
			func(f []*source.File) *source.Set { return &source.Set{Flags: f} }},
	} {
		cut := c.whole[:strings.Index(strings.ToLower(c.whole), "bell")+3]
		for _, text := range []string{"", "404: Not Found", cut} {
			for _, damaged := range []string{"v1.1/a.yaml", "v1.2/a.yaml", "v1.3/a.yaml"} {
				texts := map[string]string{"v1.3/new.yaml": c.other}
				for _, folder := range []string{"v1.1/", "v1.2/", "v1.3/"} {
					texts[folder+"a.yaml"], texts[folder+"b.yaml"] = c.whole, c.other
				}
				texts[damaged] = text
				var problems diag.List
				got := Load(c.set(filesOf(texts)), nil, &problems)
				events := 0
				for _, gate := range got.Gates {
					events += len(gate.Removed.String())
				}
				for _, m := range got.Metrics {
					events += len(m.Events)
				}
				for _, flag := range got.Flags {
					events += len(flag.Programs[0].Events)
				}
				if events > 0 || len(got.Gates)+len(got.Metrics)+len(got.Flags) != 3 || !strings.HasPrefix(problems.String(), damaged) {
					t.Errorf("%s, %q in %s: %s\n%s", name, text, damaged, got.dump(), problems.String())
				}
			}
		}
	}
}

func TestAProgramsFirstListAddsNoMetric(t *testing.T) {
	c := Load(&source.Set{Metrics: filesOf(map[string]string{
		"v1.1/bell.txt": "bell_total 1\n", "v1.2/bell.txt": "bell_total 1\n", "v1.2/horn.txt": "horn_total 1\n",
	})}, nil, &diag.List{})
	expect(t, c.Metrics[1].Events, "[]")
}

func TestNoAdvisoryOfAFileGoesWithoutAWord(t *testing.T) {
	const rest = `"affected": [{"versions": ["1.0.0"]}]`
	var problems diag.List
	c := Load(&source.Set{Advisories: filesOf(map[string]string{
		"documents.yaml": "id: A-1\n" + rest + "\n---\nid: A-2\n" + rest + "\n---\n",
		"list.yaml":      "- id: B-1\n  " + rest + "\n- id: B-2\n  " + rest + "\n",
		"page.json":      `{"vulns": [{"id": "C-1", ` + rest + `}], "next_page_token": "abc"}`,
	})}, nil, &problems)
	expect(t, len(c.Advisories), "5")
	expect(t, places(&problems), "[page.json]")
}

func TestHelpThatWasCopiedFromAPage(t *testing.T) {
	const help = "Flags:\n  -b, --bell-tone int   How it rings.\n"
	copied := strings.NewReplacer("  ", " \u00a0", "-", "\u2010").Replace(help)
	expect(t, spell(flagsOf(t, map[string]string{"a.txt": copied})), spell(flagsOf(t, map[string]string{"a.txt": help})))
}
