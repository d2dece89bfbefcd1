package e2e

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

func TestReleasePage(t *testing.T) {
	b := load(t, sampleConfig(t), "")
	const url = "/releases/v1.2.0/"
	b.want(url, ".head .lead", "Released 9 Sep 2025")
	b.want(url, ".stats li:nth-child(-n+3)", "8 notes | 2 need action | 1 CVE fixed")
	b.want(url, ".digest h2", "Action required | Security fixes | API")
	b.want(url, ".pager a", "Previousv1.1.0 | Nextv1.2.1")
	b.want(url, "#pr-305 .meta a:not(.permalink)", "#305 | @sample-dev-a | SIG Scheduling | SIG CLI")
	b.want(url, "#pr-320 details:not([open]) summary", "No release note text")
	b.want(url, "#release--dependencies:not([open]) tbody td", "example.com/cron | v2.1.3 | v2.2.0 | example.com/queue | v0.9.1 | removed")
	b.want(url, "#release--downloads:not([open]) td a", "ferry-linux-amd64.tar.gz | ferry-darwin-arm64.tar.gz")
	b.want("/releases/v1.0.1/", "#pr-141 .text code", "ferryctl logs <voyage>")
	b.want("/releases/v1.1.1/", ".advisory .title", "CVE-2099-0001 A cargo path can leave its harbor's folder Medium (6.5)")
}

func TestThingPages(t *testing.T) {
	b := load(t, sampleConfig(t), "")
	b.want("/pr/230/", "section tbody td:nth-child(2)", "v1.2.0 | v1.1.1 | v1.0.2")
	b.want("/pr/230/", "tbody td.nowrap a[href^='/pr/']", "#232 | #233")
	b.want("/pr/207/", ".head .badge", "Reverted")
	b.want("/pr/236/", "section:last-child tbody td:nth-child(-n+2)", "reverts | #207")
	b.want("/cves/cve-2099-0001/", "tbody td:nth-child(2)", "v1.1.1 | v1.0.2")
	b.want("/gates/quiethours/", "section:first-child tbody td:not(:last-child)", "v1.0 | Alpha | off | v1.1 | Beta | on | v1.2 | GA | on, locked")
	b.want("/keps/101/", "h1", "KEP-101: Retry budgets")
	b.want("/flags/max-parallel/", ".notes .in", "v1.2.0 | v1.1.0 | v1.0.0")
	b.want("/metrics/planner_voyage_retries_total/", ".lead", "Number of times that a failed voyage was started again.")
	b.want("/dependencies/example.com/cron/", "tbody td:last-child", "v2.2.0 | v2.1.3 | v2.0.0")
	b.want("/sigs/storage/", ".lead", "Keeps the cargo of a voyage safe between its runs.")
	b.want("/sigs/scheduling/v1.2.x/", "section:first-child .notes .meta a[href^='/pr/']", "#301 | #305")
	// The pre-release's note and the final one are one change.
	b.want("/authors/sample-dev-a/", "li[data-pr='201'] .in", "v1.1.0")
}

func TestANumberThatIsOnlyCitedLeadsToTheNotes(t *testing.T) {
	const log = "## v1.0.0\n\n- Works around #57 on deck (#58)\n- Paint (#59)\n"
	b := fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n", "CHANGELOG.md": log})
	b.want("/pr/57/", ".notes .text", "Works around #57 on deck")
	b = fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\npr_pages: false\n", "CHANGELOG.md": log})
	if got := b.text(b.page("/404.html").Find("[data-prs]").AttrOr("data-prs", "") + "0.json"); !strings.HasPrefix(got, `{"57":"/releases/v1.0.0/#pr-58",`) {
		t.Errorf("got %s", got)
	}
}

func TestAPRShowsNotesOfOneReleaseThatDifferByCase(t *testing.T) {
	b := fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## v1.0.0\n\n- Add `-v` (#4)\n- Add `-V` (#4)\n\n## v1.0.0-rc.1\n\n- add `-v` (#4)\n"})
	b.want("/pr/4/", ".main-notes .text", "Add -v | Add -V")
}

func TestCalendarLinesKeepTheirZeros(t *testing.T) {
	b := fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 2024.02.09\n\n- Oars\n\n## 24.04.1\n\n- Paint\n\n## 24.04\n\n- Planks\n"})
	b.want("/releases/v24.04.x/", "tbody td:first-child a", "v24.04.1 | v24.04")
	b.want("/releases/v2024.02.x/", "h1", "v2024.02.x")
	if !b.has("/upgrade/v24.04-v2024.02/") {
		t.Error("the upgrade page is not named after the lines")
	}
}

func TestLatestIsTheHighestFinalRelease(t *testing.T) {
	b := fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n", "CHANGELOG.md": plainChangelog})
	b.want("/", "td:has(.badge.green) a", "v1.10.0")
	b.want("/releases/unreleased/", ".notes .text", "A quiet mode")
}

func TestLongListsAreSplitAndLoseNothing(t *testing.T) {
	const notes = 900
	var log strings.Builder
	log.WriteString("# v1.0.0\n\n## Fixes\n\n")
	for i := 1; i <= notes; i++ {
		fmt.Fprintf(&log, "- Fix number %d. %s(#%d, @sample-dev)\n", i, strings.Repeat("Some more words. ", 20), i)
	}
	b := fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n", "CHANGELOG.md": log.String()})
	shown, pages := 0, 0
	b.each(func(name string, data []byte) {
		if strings.HasPrefix(name, "authors/sample-dev/") {
			shown, pages = shown+parse(t, string(data)).Find(".notes > li").Length(), pages+1
		}
		if path.Ext(name) == ".html" && len(data) > 300_000 && name != "releases/v1.0.0/index.html" {
			t.Errorf("%s has %d bytes", name, len(data))
		}
	})
	if shown != notes || pages < 2 {
		t.Errorf("%d notes on %d pages", shown, pages)
	}
}

func TestSettings(t *testing.T) {
	const table = "a\tb\r\n\xff\x00"
	b := fixture(t, map[string]string{
		"almanac.yaml": "changelogs: CHANGELOG.md\nstatic: static\nlogo: logo.svg\ncss: extra.css\naccent: '#800000'\nfooter: Text by **the team**.\n",
		"CHANGELOG.md": plainChangelog, "logo.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>", "extra.css": ".mine {  color : red ; }",
		"static/data/Table.tsv": table, "static/app.js.map": "{ }",
	})
	home := b.page("/")
	css := b.text(home.Find("link[rel=stylesheet]").AttrOr("href", ""))
	if !strings.HasSuffix(css, ".mine{color:red}") || !strings.Contains(css, "--accent:#800000") {
		t.Errorf("the style sheet lacks the settings: %.80s … %s", css, css[len(css)-80:])
	}
	if logo := b.text(home.Find(".brand img").AttrOr("src", "")); !strings.HasSuffix(logo, "2000/svg'/>") {
		t.Errorf("the logo is %s", logo)
	}
	b.want("/", "footer strong", "the team")
	if b.text("/data/Table.tsv") != table || b.text("/app.js.map") != "{ }" {
		t.Error("a static file was changed")
	}
}

func TestAReplacedTemplateSeesRealData(t *testing.T) {
	b := fixture(t, map[string]string{
		"almanac.yaml": "changelogs: CHANGELOG.md\ntemplates: mine\n", "CHANGELOG.md": plainChangelog,
		"mine/link.html": `<a href="{{.URL}}">{{if eq .Text "#7"}}seven{{else}}{{upper .Text}}{{end}}</a>`,
	})
	b.want("/releases/v1.9.9/", ".meta a:first-child", "seven")
	b.want("/releases/v1.9.9/", ".crumbs a", "RELEASES | V1.9.X")
}

func TestContentsCountTheNotesOfDeepSections(t *testing.T) {
	b := fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "# v1.0.0\n\n## Changes\n\n### Deck\n\n- Planks\n\n#### Rails\n\n- Posts\n- Ropes\n\n### Hull\n\n- Paint\n"})
	b.want("/releases/v1.0.0/", ".toc a", "Changes | Deck 3 | Hull 1")
}
