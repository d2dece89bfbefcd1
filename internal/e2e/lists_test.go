package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"almanac/internal/browser"
)

// scripted is markup that is put into every text of the lists, and must stay text.
const scripted = "<script>alert(1)</script>"

func listedSite(t *testing.T, more map[string]string) *browser.Server {
	files := map[string]string{
		"almanac.yaml": "changelogs: CHANGELOG.md\ngates: [gates.yaml, gates/*.md]\nflags: help/{version}/*\nmetrics: metrics/{version}/*\n" +
			"advisories: {path: osv/*.json, packages: bell}\nsupport: support.json\n",
		"CHANGELOG.md": `# v1.4.0 (2020-09-01)
- The ` + "`LoudBells`" + ` feature gate is promoted to GA. (#40, @sample) [SIG Doors]
- The ` + "`ShyBells`" + ` feature gate is now enabled by default. (#41, @sample)
# v1.3.0 (2020-06-01)
- Rings twice. (#30, @sample)
# v1.2.2 (2020-05-01)
## Security
### CVE-2020-1000: Rings for ever
**Affected Versions**:
  - bell v1.2.0 to v1.2.1

**Fixed Versions**:
  - bell 1.1.7
  - bell 1.2.2
## Fixes
- Stopped the clapper from sticking to the side of a cold bell. (#22, @sample)
# v1.2.1 (2020-04-01)
- Rings once. (#21, @sample)
# v1.2.0 (2020-03-01)
- Rings. (#20, @sample)
# v1.1.1 (2020-05-01)
- Stopped the clapper from sticking to the side of a cold bell. (#23, @sample)
# v1.1.0 (2020-01-01)
- Added the bell. (#10, @sample)
`,
		"gates.yaml": "- {name: ShyBells, versionedSpecs: [{version: '1.2', preRelease: Alpha}]}\n" +
			"- {name: LoudBells, versionedSpecs: [{version: '1.2', preRelease: Beta, default: true}]}\n" +
			"- {name: SoftBells, versionedSpecs: [{version: '1.2', preRelease: Beta, default: true}]}\n",
		"gates/SoftBells.md":    "---\nstages: [{stage: alpha, defaultValue: false, fromVersion: '1.2'}]\n---\nRings softly " + scripted,
		"help/v1.1/bell.txt":    "  --tone string   The tone (default \"ding\")\n  --shy   Hides\n  --old   Old (DEPRECATED: use --tone)\n",
		"help/v1.3/bell.txt":    "  --tone <b>   The tone " + scripted + " (default \"<i>dong\")\n",
		"metrics/v1.2/bell.txt": "# HELP rings_total Rings " + scripted + "\n# TYPE rings_total counter\n# TYPE wait_seconds histogram\n",
		"metrics/v1.3/bell.txt": "# TYPE wait_seconds histogram\n",
		"osv/a.json": `{"id": "CVE-2020-2000", "modified": "2020-07-08T00:00:00Z", "summary": "Leaks ` + scripted + `", "details": "` + scripted + `",
			"references": [{"url": "javascript:alert(1)"}], "database_specific": {"severity": "HIGH"}, "affected": [{"package": {"name": "bell"},
			"ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "1.2.1"}]}]}]}`,
		"support.json": `[{"cycle": "1.4", "support": "2999-01-01", "eol": "2999-06-01"}, {"cycle": "1.3", "support": "2020-09-01", "eol": "2999-01-01"},
			{"cycle": "1.2", "eol": "2021-03-01", "latest": "1.2.9"}, {"cycle": "1.1", "eol": true}]`,
	}
	for name, text := range more {
		files[name] = text
	}
	return browser.Fixture(t, files, "/sub")
}

func TestPagesSayWhatTheListsKnowAndWhereTheyEnd(t *testing.T) {
	expectTexts(t, listedSite(t, nil), map[string][]string{
		"/gates/loudbells/": {"GA in v1.4, by a release note", "Its list ends at v1.2"},
		"/gates/shybells/":  {"Its default changed in v1.4, by a release note that names no stage (default: on)", "!Alpha since"},
		"/gates/softbells/": {"Beta since v1.2, as of v1.2", "the gate list says Beta and on by default; its page says Alpha", "Rings softly"},
		"/flags/tone/": {"A flag of bell.", "--tone <b>", "Default: <i>dong", scripted, "as of v1.3", "after v1.1, by v1.3", "Its default went from ding to <i>dong",
			"listed for v1.1 to v1.3, but not v1.2"},
		"/flags/shy/":                {"unlisted", "may only be hidden", "!removed"},
		"/flags/old/":                {"removed", "!unlisted"},
		"/metrics/rings_total/":      {"It was removed in v1.3. Rings " + scripted, "listed for v1.2 to v1.3"},
		"/cves/cve-2020-1000/":       {"From v1.2.0, before v1.2.2", "Before v1.1.7; from which version is not stated", "Read from the notice", "fixed in v1.2.2"},
		"/cves/cve-2020-2000/":       {"Leaks " + scripted, "High", "All before v1.2.1", "!javascript"},
		"/cves/":                     {"v1.2.2, v1.1.7", "ends on 8 Jul 2020"},
		"/releases/v1.2.0/":          {"2 known CVEs affect v1.2.0", "The first patch without them is v1.2.2.", "End of life: 1 Mar 2021", "gone on to v1.2.9"},
		"/releases/v1.1.0/":          {"The first patch without 1 of them is v1.1.7. This line has no known fix for 1 CVE. The first release without any of them is v1.2.2.", "Ended"},
		"/releases/v1.4.0/":          {"No known CVE has v1.4.0 in its ranges. The list of advisories ends on 8 Jul 2020", "!Supported"},
		"/data/releases/v1.2.0.json": {`"end_of_life":"2021-03-01"`, `"affected_by":["CVE-2020-2000"]`, `"affected_by_notices":["CVE-2020-1000"]`},
		"/data/releases/v1.1.1.json": {`"end_of_life":null`},
		"/data/releases/v1.4.0.json": {`"affected_by":[]`},
	})
}

// expectTexts looks for texts in the main part of pages, and for the absence of those that start with "!".
func expectTexts(t *testing.T, server *browser.Server, pages map[string][]string) {
	for path, wanted := range pages {
		response, err := http.Get(server.URL(path))
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		text := string(body)
		if !strings.HasSuffix(path, ".json") {
			page, _ := goquery.NewDocumentFromReader(strings.NewReader(text))
			if text = strings.Join(strings.Fields(page.Find("main").Text()), " "); page.Find("main script, main [href^=javascript]").Length() > 0 {
				t.Errorf("%s has a script from its sources", path)
			}
		}
		for _, want := range wanted {
			if unwanted, not := strings.CutPrefix(want, "!"); strings.Contains(text, unwanted) == not {
				t.Errorf("%s: want %q in\n%s", path, want, text)
			}
		}
	}
}

func TestAnAdvisoryBeatsANoticeAndSaysSo(t *testing.T) {
	expectTexts(t, listedSite(t, map[string]string{"osv/a.json": `{"id": "CVE-2020-1000", "affected": [{"package": {"name": "bell"},
		"ranges": [{"type": "SEMVER", "events": [{"introduced": "1.2.0"}, {"fixed": "1.2.1"}]}]}]}`}), map[string][]string{
		"/cves/cve-2020-1000/": {"has the fix in v1.2.1; the notice in the changelog has it in v1.2.2", "also gives v1.1.7"},
		"/releases/v1.2.1/":    {"No known CVE", "The sources disagree on whether it has CVE-2020-1000"},
		"/releases/v1.2.0/":    {"The first patch without it is v1.2.1", "!disagree"},
	})
}

func TestTheBrowserSaysWhetherSupportHasEnded(t *testing.T) {
	tab := browser.Open(t, listedSite(t, nil))
	tab.Go("/releases/")
	tab.Wait(`[...document.querySelectorAll('time + .badge')].map((badge) => badge.textContent).join() == 'Supported,Urgent fixes only,Ended'`)
	tab.WaitFor(".chart .today")
	tab.Accessible()
	for _, path := range []string{"/releases/v1.2.0/?open=release--affected", "/cves/cve-2020-1000/", "/flags/tone/", "/gates/softbells/"} {
		tab.Go(path)
		tab.Accessible()
	}
}

func TestAFilterLooksAtEveryPageOfAList(t *testing.T) {
	var list strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&list, "# TYPE bell_number_%04d_of_the_longest_row_of_bells counter\n", i)
	}
	tab := browser.Open(t, listedSite(t, map[string]string{"metrics/v1.3/bell.txt": list.String()}))
	const shown = `[...document.querySelectorAll('tbody tr:not([hidden]) a')].map((a) => a.textContent.slice(0, 16)).join()`
	tab.Go("/metrics/")
	tab.Wait(`!document.querySelector('[href*=number_1499]') && document.querySelector('nav[aria-label=Pages]').offsetParent != null`)
	tab.Type(".filters input", "499_")
	tab.Wait(shown + ` == 'bell_number_0499,bell_number_1499'`)
	tab.WaitPath("/metrics/?q=499_")
	tab.Reload()
	tab.Wait(`document.querySelector('.filters output').textContent == '2 of 1502'`)
	tab.Back("/metrics/")
	tab.Wait(shown + `.startsWith('bell_number_0000') && !` + shown + `.includes('1499')`)
}

func TestThingsOnAPhone(t *testing.T) {
	tab := browser.Open(t, listedSite(t, nil))
	tab.Viewport(360, 700)
	tab.Go("/cves/")
	tab.Wait(`['High', 'v1.2.1', 'Leaks'].every((text) => document.querySelector('tbody tr').innerText.includes(text))`)
	tab.Wait(`getComputedStyle(document.querySelector('tbody td:last-child'), '::before').content == '"Fixed in "'`)
	tab.Accessible()
	tab.Viewport(360, 700)
	for _, list := range []string{"/gates/", "/flags/", "/metrics/"} {
		tab.Go(list)
		tab.Wait(`document.querySelector('tbody td').offsetWidth == document.querySelector('tbody').offsetWidth`)
		tab.Axe()
	}

	tab.Go("/sigs/doors/")
	tab.Wait(`document.querySelector('main a[href$="/sigs/doors/feed.xml"]').getBoundingClientRect().top < document.querySelector('main h2').getBoundingClientRect().top`)

	tab.Go("/pr/22/")
	tab.Wait(`!document.querySelector('main').innerText.includes('Rests on') && document.querySelector('.notes').getBoundingClientRect().top < document.querySelector('details.fold').getBoundingClientRect().top`)
	tab.Click("details.fold summary")
	tab.Wait(`document.querySelector('details.fold').innerText.includes('Backports')`)
}
