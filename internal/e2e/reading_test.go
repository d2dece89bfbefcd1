package e2e

import (
	"strings"
	"testing"

	"almanac/internal/browser"
)

// everyKindOfPage has one URL of the sample site for each template of a page.
var everyKindOfPage = []string{
	"/", "/releases/", "/releases/v1.1.x/", "/releases/v1.2.0/", "/releases/v1.1.1/", "/pr/", "/pr/230/", "/pr/207/",
	"/sigs/", "/sigs/scheduling/", "/sigs/scheduling/v1.2.x/", "/authors/", "/authors/sample-dev-a/", "/keps/101/", "/gates/", "/gates/quiethours/",
	"/flags/max-parallel/", "/metrics/planner_voyage_retries_total/", "/cves/", "/cves/cve-2099-0001/", "/dependencies/example.com/cron/",
	"/api/", "/api/v1.2/", "/api/v1.2/changes/", "/api/v1.1/ferry.example.com/v1/voyage/", "/api/v1.2/ferry.example.com/v1/harbor/",
	"/upgrade/", "/upgrade/v1.1-v1.2/", "/search/", "/guide/", "/guide/first-voyage/", "/404.html",
}

func underEachBase(t *testing.T, test func(*testing.T, *browser.Tab)) {
	for name, base := range map[string]string{"root": "", "sub-path": "/a/b"} {
		t.Run(name, func(t *testing.T) { test(t, browser.Open(t, browser.Sample(t, base))) })
	}
}

func TestEveryKindOfPageIsAccessible(t *testing.T) {
	server := browser.Sample(t, "/sub")
	for _, url := range everyKindOfPage {
		t.Run(url, func(t *testing.T) {
			tab := browser.Open(t, server)
			tab.Go(url)
			tab.Do(`document.querySelectorAll('details.fold').forEach((fold) => { fold.open = true })`)
			tab.Accessible()
		})
	}
}

func TestKubernetesPagesFitAPhone(t *testing.T) {
	tab := browser.Open(t, browser.Corpus(t, "kubernetes", ""))
	tab.Viewport(360, 740)
	for _, url := range []string{"/", "/releases/", "/releases/v1.30.x/", "/releases/v1.2.0/", "/releases/v1.14.0/", "/releases/v1.22.0/", "/releases/v1.33.2/",
		"/pr/", "/pr/57749/", "/pr/115020/", "/sigs/", "/sigs/node/", "/keps/", "/keps/4444/", "/gates/", "/gates/servicetrafficdistribution/", "/flags/", "/metrics/",
		"/cves/", "/cves/cve-2023-2728/", "/authors/", "/dependencies/", "/dependencies/golang.org/x/net/"} {
		tab.Go(url)
		tab.Do(`document.querySelectorAll('details').forEach((fold) => { fold.open = true })`)
		tab.FitsWidth()
	}
}

func TestPagesReadWithoutJavaScript(t *testing.T) {
	tab := browser.Open(t, browser.Sample(t, "/sub"))
	tab.JavaScript(false)
	for _, url := range everyKindOfPage {
		tab.Go(url)
		if text := browser.Eval[string](tab, `document.querySelector('main').innerText`); len(strings.Fields(text)) < 6 {
			t.Errorf("%s shows only %q", url, text)
		}
	}
	tab.Go("/api/latest/ferry.example.com/v1/voyage/")
	tab.WaitPath("/api/v1.2/ferry.example.com/v1/voyage/")
}

func visibleNotes(tab *browser.Tab) string {
	return browser.Eval[string](tab, `[...document.querySelectorAll('.notes > li')].filter((li) => li.offsetParent).map((li) => li.id).join(' ')`)
}

func TestReleaseFiltersNarrowTogether(t *testing.T) {
	underEachBase(t, func(t *testing.T, tab *browser.Tab) {
		want := func(path, notes string) {
			t.Helper()
			if tab.WaitPath(path); visibleNotes(tab) != notes {
				t.Errorf("%s shows %s, not %s", path, visibleNotes(tab), notes)
			}
		}
		tab.Go("/releases/v1.2.0/")
		tab.Select("[name=sig]", "cli")
		want("/releases/v1.2.0/?sig=cli", "pr-305 pr-315 pr-320")
		tab.Select("[name=kind]", "feature")
		want("/releases/v1.2.0/?sig=cli&kind=feature", "pr-315")
		tab.Type("[name=text]", "budget")
		want("/releases/v1.2.0/?sig=cli&kind=feature&text=budget", "")
		tab.Go("/releases/v1.2.0/?kind=action")
		want("/releases/v1.2.0/?kind=action", "pr-301 pr-305")
		tab.Go("/releases/v1.2.0/?kind=action#pr-315")
		tab.WaitFor("#pr-315")
	})
}

func TestALinksTargetIsUnfoldedAndMarked(t *testing.T) {
	underEachBase(t, func(t *testing.T, tab *browser.Tab) {
		tab.Go("/releases/v1.2.0/#pr-320")
		tab.WaitFor("#pr-320 details[open] .text")
		tab.Wait(`getComputedStyle(document.querySelector('#pr-320')).backgroundColor != getComputedStyle(document.querySelector('#pr-315')).backgroundColor`)
		tab.Click(`.toc a[href="#release--downloads"]`)
		tab.WaitFor("#release--downloads[open] table")

		tab.Do(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
		tab.Click("#pr-305 .permalink")
		tab.Wait(`window.copied == ` + browser.JS(tab.Server.URL("/releases/v1.2.0/#pr-305")))
		if got := tab.Text(".toast"); got != "Link copied" {
			t.Errorf("the reader is told %q", got)
		}
	})
}

func TestKeyboardReachesTheContent(t *testing.T) {
	underEachBase(t, func(_ *testing.T, tab *browser.Tab) {
		tab.Go("/pr/230/")
		tab.Key(browser.TabKey + browser.Enter + browser.TabKey + browser.Enter)
		tab.WaitPath("/pr/")
		tab.Key("/")
		tab.Wait(`document.activeElement.matches('.site-search input') && document.activeElement.value == ''`)
	})
}

func TestNearMissesAreRescued(t *testing.T) {
	underEachBase(t, func(_ *testing.T, tab *browser.Tab) {
		tab.Allow("status of 404")
		for miss, page := range map[string]string{
			"/CVEs/CVE-2099-0001":        "/cves/cve-2099-0001/",
			"/CVE-2099-0001":             "/cves/cve-2099-0001/",
			"/releases/1.1.2":            "/releases/v1.1.2/",
			"/releases/v1-1-2/":          "/releases/v1.1.2/",
			"/releases/v1-1-0-RC-1":      "/releases/v1.1.0-rc.1/",
			"/releases/1.1":              "/releases/v1.1.x/",
			"/1.2.0#pr-305":              "/releases/v1.2.0/#pr-305",
			"/pull/230":                  "/pr/230/",
			"/releases/latest":           "/releases/v1.2.1/",
			"/sigs/scheduling/1.2":       "/sigs/scheduling/v1.2.x/",
			"/sig/sig-scheduling/v1.2.0": "/sigs/scheduling/v1.2.x/",
			"/sigs/scheduling/9.9":       "/sigs/scheduling/",
			"/ferry/ferry/pull/230":      "/pr/230/",
			"/https://example.com/moved/Ferry/pull/230/files": "/pr/230/",
			"/ferry/ferry/releases/tag/v1.1.2":                "/releases/v1.1.2/",
			"/@sample-dev-a":                                  "/authors/sample-dev-a/",
			"/keps/KEP-101":                                   "/keps/101/",
			"/sigs/sig-cli":                                   "/sigs/cli/",
			"/flags/--dry-run":                                "/flags/dry-run/",
			"/gates/QuietHours":                               "/gates/quiethours/",
			"/metrics/voyage_retries_total/":                  "/metrics/planner_voyage_retries_total/",
			"/api/1.1/ferry.example.com/v1/Cargo#path":        "/api/v1.1/ferry.example.com/v1/cargo/#path",
			"/api/v1.2/ferry.example.com/v1beta1/harbor/":     "/api/v1.1/ferry.example.com/v1beta1/harbor/",
			"/api/latest/ferry.example.com/v1/cargo/#labels":  "/api/v1.2/ferry.example.com/v1/cargo/#labels",
		} {
			tab.Do(`location.href = ` + browser.JS(tab.Server.URL(miss)))
			tab.WaitPath(page)
			tab.Go("/")
		}
	})
}

func TestAPRWithNoNoteLeadsToTheRepository(t *testing.T) {
	underEachBase(t, func(t *testing.T, tab *browser.Tab) {
		tab.Allow("status of 404")
		tab.Go("/pr/99999/")
		tab.WaitFor(`[role=status] a[href="https://example.com/ferry/ferry/pull/99999"]`)
		if got := tab.Text("h1"); got != "No note for #99999" {
			t.Errorf("the heading is %q", got)
		}
	})
}

func TestTheRescueStaysOnTheSite(t *testing.T) {
	underEachBase(t, func(t *testing.T, tab *browser.Tab) {
		tab.Allow("status of 404")
		for _, miss := range []string{"/x//example.com/", "/%2F%2Fexample.com", "/%5Cexample.com", "/api/v9/..%2F..%2F..%2Fexample.com", "/https://example.com/", "/%E0%A4", "/ferry/other/pull/230"} {
			tab.Go(miss)
			if tab.WaitFor("[data-rescue=done]"); browser.Eval[string](tab, "location.origin") != tab.Server.Origin || tab.Text("h1") != "Page not found" {
				t.Errorf("%s led to %s", miss, browser.Eval[string](tab, "location.href"))
			}
		}
	})
}

func TestWithoutPRPagesAPRLeadsToItsNote(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, map[string]string{
		"almanac.yaml": "changelogs: CHANGELOG.md\npr_pages: false\n", "CHANGELOG.md": plainChangelog + "- A big number (#4001)\n"}, "/sub"))
	tab.Allow("status of 404")
	for _, number := range []string{"5", "4001"} {
		tab.Do(`location.href = ` + browser.JS(tab.Server.URL("/pr/"+number+"/")))
		tab.WaitPath("/releases/v1.10.0/#pr-" + number)
	}
}

func TestPrintShowsTheNotesAndNoControls(t *testing.T) {
	tab := browser.Open(t, browser.Sample(t, ""))
	tab.Go("/releases/v1.2.0/")
	tab.Print()
	tab.Wait(`['.top', '.filters', '.permalink'].every((s) => !document.querySelector(s).checkVisibility()) && document.querySelector('#pr-305').checkVisibility()`)
}
