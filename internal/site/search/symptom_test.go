package search_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/searchbench"
)

// symptomNotes are those of PRs 1, 2 and so on.
var symptomNotes = []string{
	"Fixed a crash of the planner when a voyage is terminated.",
	"Reduced the memory of the API server under load.",
	"ferry-apiserver no longer drops a watch.",
	"The apiserver logs each denial.",
	"A CargoBayClaim is released when its ship leaves.",
	"Each Rolling Fleet Update (RFU) waits for the tide.",
	"A rolling fleet update can be paused.",
	"Fixed the error `berth is forbidden: exceeded draught` for empty ships.",
	"The planner has a crash log.",
	"The planner counts a voyage once.",
	"A ship may map its route.",
}

func openSymptoms(t *testing.T) *browser.Tab {
	source := "# v1.0.0\n\n"
	for i, text := range symptomNotes {
		source += fmt.Sprintf("- %s (#%d, @sample)\n", text, i+1)
	}
	kinds := strings.ReplaceAll(crd, "Widget", "CargoBayClaim") + "---\n" + strings.NewReplacer("Widget", "MooringAccessPolicy", "widgets", "moorings", "wdg", "moor").Replace(crd)
	tab := browser.Open(t, serveTiny(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\napi: crd.yaml\n", "CHANGELOG.md": source, "crd.yaml": kinds}, ""))
	searchbench.Open(tab, "")
	return tab
}

// wholeHits returns the PRs of the notes that have every word of a query, in order.
func wholeHits(tab *browser.Tab, query string) string {
	searchbench.Ask(tab, query)
	return browser.Eval[string](tab, `[...document.querySelectorAll('#results > li:not(:has(.hit-lacks)) > .plain')].map((a) => a.hash.slice(4)).sort().join(' ')`)
}

func TestWordsMeetInAnyForm(t *testing.T) {
	t.Parallel()
	tab := openSymptoms(t)
	for query, want := range map[string]string{
		"planner crashed":                  "1 9",
		"why is my voyage crashing":        "1",
		"voyages termination":              "1",
		`planner "crashed"`:                "",
		"apiserver ":                       "2 3 4",
		"api server ":                      "2 3 4",
		"ferry-apiserver ":                 "2 3 4",
		`"apiserver"`:                      "3 4",
		"cbc released":                     "5",
		"wdg released":                     "5",
		"cargo bay claims":                 "5",
		"rfu ":                             "6 7",
		"map ":                             "11",
		`berth "b-7" is forbidden draught`: "",
		"E0312 10:15:02.123456 1 berth.go:45] berth is forbidden: exceeded draught": "8",
		`{"ts":1715501643.55,"caller":"port/berth.go:45","msg":"exceeded draught"}`: "8",
		`time="2099-03-12T10:15:02Z" err="berth is forbidden: exceeded draught"`:    "8",
		"Error  3m20s (x12)  berth  exceeded draught":                               "8",
	} {
		if got := wholeHits(tab, query); got != want {
			t.Errorf("%s: the notes with every word are %q, want %q", query, got, want)
		}
	}
	for query, want := range map[string]string{
		"cbc":                              "/api/latest/example.com/v1/cargobayclaim/",
		"cbc.spec.retryLimit":              "/api/latest/example.com/v1/cargobayclaim/#spec.retryLimit",
		"map":                              "/releases/v1.0.0/#pr-11", // a word, though it is a kind's initials too
		`berth "b-7" is forbidden draught`: "/releases/v1.0.0/#pr-8",
		`Error from server (Forbidden): berth "north-7d9f8c" is forbidden: exceeded draught: deep-water`: "/releases/v1.0.0/#pr-8",
	} {
		if hits := searchbench.Ask(tab, query); len(hits) == 0 || hits[0] != want {
			t.Errorf("%s finds %v, want %s first", query, hits, want)
		}
	}
	searchbench.Ask(tab, "rfu paused")
	if got := tab.Texts("#results > li:first-child mark"); !slices.Equal(got, []string{"rolling fleet update", "paused"}) {
		t.Errorf("the marks are %q", got)
	}
}

func TestHitsSayWhichWordsTheyLack(t *testing.T) {
	t.Parallel()
	tab := openSymptoms(t)
	for _, c := range []struct{ query, status, hits string }{
		{"planner crashes voyage", "3 results, 1 with every word", "1: 9:voyage 10:crashes"},
		{"Planner denial qqqq", "4 results, none with every word", "4:Planner,qqqq 9:denial,qqqq 10:denial,qqqq 1:denial,qqqq"},
		{`"crash log" voyage`, "1 result, none with every word", "9:voyage"},
	} {
		searchbench.Open(tab, "q="+url.QueryEscape(c.query))
		got := browser.Eval[[]string](tab, `[...results.children].map((li) => li.querySelector('a').hash.slice(4) + ':' + [...li.querySelectorAll('s')].map((s) => s.textContent))`)
		want := strings.Fields(c.hits)
		if status := tab.Text("#search--status"); status != c.status || got[0] != want[0] || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: %s: %v", c.query, status, got)
		}
	}
	tab.Accessible()
}

func TestARelatedWordRanksAHitThatStillLacksTheWord(t *testing.T) {
	t.Parallel()
	tab := openSymptoms(t)
	for _, c := range []struct{ query, first, marks, lacks string }{
		{"apiserver RAM", "#pr-2", "memory,API server", "Lacks: RAM"},
		{"planner voyage panics", "#pr-1", "crash,planner,voyage", "Lacks: panics"},
	} {
		hits := searchbench.Ask(tab, c.query)
		marks := strings.Join(tab.Texts("#results > li:first-child mark"), ",")
		if lacks := tab.Text("#results > li:first-child .hit-lacks"); hits[0] != "/releases/v1.0.0/"+c.first || marks != c.marks || lacks != c.lacks {
			t.Errorf("%s finds %v, marks %q and says %q", c.query, hits, marks, lacks)
		}
	}
	if hits := searchbench.Ask(tab, "segfault sluggishly"); len(hits) > 0 {
		t.Errorf("related words alone find %v", hits)
	}
}

func TestSmallWordsTellWhenThereIsLittleElse(t *testing.T) {
	t.Parallel()
	source := "# v1.0.0\n\n- The old hatch and its chain will be sealed in a later release of the ferry. (#1, @sample)\n"
	for i := range 30 {
		source += fmt.Sprintf("- Sealed hatch%d. (#%d, @sample)\n", i, i+2)
	}
	tab := browser.Open(t, serveTiny(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n", "CHANGELOG.md": source}, ""))
	if hits := searchbench.Open(tab, "q=be+sealed+in+a"); hits[0] != "/releases/v1.0.0/#pr-1" {
		t.Errorf("the hits are %v", hits)
	}
}

func TestStems(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	families := []string{
		"crash crashes crashed crashing", "policy policies", "try tries tried trying", "use uses used using", "stop stops stopped stopping",
		"terminate terminated terminating termination", "schedule scheduler scheduled scheduling", "fail fails failed failure",
		"configure configured configuration config", "slow slowly slowness", "status statuses", "class classes", "evict evicted eviction",
		"initialize initialized initialization", "cache caches cached caching", "need needs needed", "container containers", "contain contains", "string strings", "ping",
	}
	stems := browser.Eval[[][]string](tab, `import(`+browser.JS(tab.Server.Site.Theme.Asset("search-text.js"))+`).then(({stem}) => `+browser.JS(families)+`.map((words) => words.split(' ').map(stem)))`)
	seen := map[string]bool{}
	for i, family := range families {
		root := stems[i][0]
		for n, word := range strings.Fields(family) {
			if stems[i][n] != root || seen[root] || !strings.HasPrefix(word, strings.TrimRight(root, "ie")) {
				t.Fatalf("the stems of %q are %v", family, stems[i])
			}
		}
		seen[root] = true
	}
}
