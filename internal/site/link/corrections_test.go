package link_test

import (
	"strings"
	"testing"

	"almanac/internal/site/graph"
)

func TestLinksFileCorrectsFields(t *testing.T) {
	g, problems := widgets(`format: 1
fields:
  - field: WidgetSpec.colour
    origin: 20
    add: {gates: [SlowRetries]}
  - field: shop.example.com/v1/Widget.spec.retryLimit
    origin: none
  - field: WidgetSpec.backoff
    origin: 999
    remove: {gates: SlowRetries}
  - {field: Backoff.factor, remove: {keps: [KEP-42]}}
`, retryReleases()...)
	expect(t, "problems", problems, "")
	expect(t, "stated", story(g, widgetSpec, "colour"), "SlowRetries KEP-42 20 stated SIG Node v1.3.0#pr-30")
	expect(t, "none", story(g, widgetSpec, "retryLimit"), "")
	expect(t, "a PR with no note", story(g, widgetSpec, "backoff"), "999 stated")
	expect(t, "no KEP", strings.Contains(story(g, "shop.example.com/v1/Backoff", "factor"), "KEP"), false)
}

func TestLinksFileCorrectsNotes(t *testing.T) {
	same := "Reverts #1 for the Widget, --loud, --oops and TurboModeForWidgets."
	g, problems := widgets(`
notes:
  - pr: 3
    remove: {flags: [--loud], api: [Widget], prs: [1]}
    add: {gates: [SlowRetries], api: [WidgetStatus.readyCount], follows_up: [4]}
never:
  flags: [oops]
  gates: [TurboModeForWidgets]
same_change: [[1, 4]]
different_change: [2, 3]
`, releaseOf("1.2.1", entry(3, same), entry(4, "Other words.")), releaseOf("1.1.1", entry(2, same), entry(1, "Add X.")))
	expect(t, "problems", problems, "")
	corrected, twin := g.Notes[0], g.Notes[2]
	expect(t, "things", names(corrected.Things), "#3 SlowRetries #4")
	expect(t, "mentions", len(corrected.Mentions), 0)
	expect(t, "API", corrected.API[0].Field.Path, "readyCount")
	expect(t, "citation", []any{len(g.Thing(graph.PR, "3").Citations), g.Thing(graph.PR, "3").Citations[0].Relation}, "[1 follows up]")
	expect(t, "the same text elsewhere", spans(same, twin.Mentions), "#1>pr:1 Widget>v1.1:shop/v1/Widget --loud>flag:loud")
	expect(t, "no page", g.Thing(graph.Flag, "oops") == nil, true)
	expect(t, "changes", []bool{g.Notes[1].Change == g.Notes[3].Change, corrected.Change == twin.Change}, "[true false]")
}

func TestLinksFileProblems(t *testing.T) {
	for _, c := range [][2]string{
		{"format: 2", `links.yaml:1: the links file has format "2"`},
		{"notes: [", "links.yaml:"},
		{"\nfeilds: []", `links.yaml:2: warning: unknown key "feilds"`},
		{"fields:\n- field: WidgetSpec.gone\n  origin: 1", `links.yaml:2: warning: the site has no "WidgetSpec.gone"`},
		{"fields:\n- field: WidgetStatus\n  origin: 1", `links.yaml:2: warning: "WidgetStatus" is no field`},
		{"fields:\n- field: WidgetSpec.colour\n  origin: #20", `links.yaml:3: warning: "" is no number of a PR`},
		{"fields:\n- field: WidgetSpec.colour\n  remove: {keps: [42]}", `links.yaml:3: warning: there is no link to "42"`},
		{"notes:\n- pr: 404", "links.yaml:2: warning: no note fits"},
		{"notes:\n- pr: 20\n  release: v1.3.0", "links.yaml:2: warning: no note fits"},
		{"notes:\n- pr: 20\n  remove: {gates: [SlowRetries]}", `links.yaml:3: warning: there is no link to "SlowRetries"`},
		{"notes:\n- pr: 20\n  add: {api: [PriceList]}", `links.yaml:3: warning: "PriceList" is in several packages`},
		{"never: {flags: [unheard]}", `links.yaml:1: warning: the site has no "unheard"`},
		{"same_change:\n- [20, 404]", "links.yaml:2: warning: PR 404 has no note"},
	} {
		_, problems := widgets(c[0], retryReleases()...)
		if all := problems.All(); len(all) != 1 || !strings.HasPrefix(all[0].String(), c[1]) {
			t.Errorf("%s\n got %v\nwant %s", c[0], problems, c[1])
		}
	}
}

func FuzzLinksFile(f *testing.F) {
	f.Add("format: 1\nfields:\n- {field: Widget.spec.backoff, origin: 20, add: {gates: [SlowRetries]}}\nsame_change: [[20, 21]]")
	f.Add("notes:\n- {pr: 22, add: {reverts: [21], api: [old/v1beta1]}, remove: {api: Widget}}\nnever: {keps: 42}")
	f.Add("accepted:\n- {type: Widget, path: spec.backoff, change: required, in: v1.3, reason: Meant.}\nremoved: [{kind: Widget}]")
	f.Fuzz(func(t *testing.T, text string) {
		_, problems := widgets(text, retryReleases()...)
		for _, p := range problems.All() {
			if p.Pos.File != "links.yaml" {
				t.Errorf("a problem with no place: %v", p)
			}
		}
	})
}
