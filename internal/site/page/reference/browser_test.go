package reference_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"almanac/internal/browser"
)

func open(t *testing.T) *browser.Tab {
	t.Helper()
	return browser.Open(t, browser.Fixture(t, shopSite(), "/docs"))
}

const visibleFields = `[...document.querySelectorAll('#api--fields li[id]')].filter(f => f.checkVisibility()).map(f => f.id).join(' ')`

func waitForFields(tab *browser.Tab, ids string) { tab.Wait(visibleFields + " == " + browser.JS(ids)) }

func TestAnchorOpensANestedFieldAndSurvivesASwitch(t *testing.T) {
	tab := open(t)
	tab.Go("/api/latest/shop.io/v1/order/#spec.lines.prices")
	tab.WaitPath(order + "#spec.lines.prices")
	if got := tab.Text(`.target[id="spec.lines.prices"] b`); got != "spec.lines.prices" {
		t.Errorf("the field is called %q", got)
	}
	tab.Click(".picker summary")
	tab.Click(`.picker a[href*="v1.0"]`)
	tab.WaitPath("/api/v1.0/shop.io/v1/order/#spec.lines.prices")
	tab.WaitFor(`.target[id="spec.lines.prices"]`)

	tab.Do(`location.hash = 'spec.express'`)
	if got := tab.Text("#api--missing"); got != "This version has no field spec.express." {
		t.Errorf("the notice is %q", got)
	}
	tab.Click(".old a")
	tab.WaitFor(`.target[id="spec.express"]`)

	tab.Go(order + "#spec.tree.children.children.children")
	tab.WaitFor(`.target[id="spec.tree.children.children.children"]`)
	tab.Go(widget + "#spec.template.spec.containers.image")
	tab.WaitFor(`.target[id="spec.template.spec.containers.image"]`)
}

func TestExpandAllEndsAndFilterReachesNestedFields(t *testing.T) {
	tab := open(t)
	tab.Go(order)
	const start = "spec spec.lines spec.tree spec.note spec.gift spec.express q api-~2dfields"
	waitForFields(tab, start)
	tab.Type("#api--fields input", "PRICE")
	waitForFields(tab, "spec spec.lines spec.lines.prices")
	tab.Type("#api--fields input", "long note")
	waitForFields(tab, "spec spec.note")
	tab.Type("#api--fields input", "z9")
	tab.Wait(`document.querySelector('#api--fields output').value == 'No matches'`)
	tab.Key(browser.Backspace + browser.Backspace)
	waitForFields(tab, start)

	tab.Click("#api--fields .filters button")
	waitForFields(tab, "spec spec.lines spec.lines.mode spec.lines.prices spec.tree spec.tree.children spec.note spec.gift spec.express q api-~2dfields")
	tab.WaitFor(`[id="spec.tree.children"] > .origin a[href="#spec.tree"]`)
	tab.Click("#api--fields .filters button")
	waitForFields(tab, "spec q api-~2dfields")
}

func TestFailedLoadIsReportedAndRetried(t *testing.T) {
	site := browser.Fixture(t, shopSite(), "")
	var mended atomic.Bool
	server := browser.Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == line && !mended.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		site.Handler.ServeHTTP(w, r)
	}), "")
	t.Cleanup(server.Close)
	tab := browser.Open(t, server)
	tab.Allow("status of 503")
	tab.Go(orderSpec + "#lines.mode")
	if got := tab.Text("#lines .nested > p"); !strings.Contains(got, "could not be loaded") || len(tab.Texts("#api--missing")) > 0 {
		t.Errorf("the message is %q", got)
	}
	mended.Store(true)
	tab.Click("#lines .nested > summary")
	tab.Click("#lines .nested > summary")
	tab.WaitFor(`[id="lines.mode"]`)
}

func TestContentsListAKindsSpec(t *testing.T) {
	tab := open(t)
	tab.Go(order)
	tab.Click(`.toc a[href="#spec.gift"]`)
	tab.WaitFor(`.target[id="spec.gift"]`)
}

func TestARequestOpensInPlace(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, restSite(), ""))
	tab.Go("/api/v2/operations/other/")
	tab.Click("#op--edit .responses .nested > summary")
	tab.Click("#op--edit .responses .nested .nested > summary")
	tab.WaitFor("#op--edit .nested .nested .sig")
	if got := tab.Texts("#op--edit .nested b"); !slices.Equal(got, []string{"mother", "mother", "name", "name"}) || len(tab.Texts(".nested [id]")) > 0 {
		t.Errorf("the fields are %q, or have ids", got)
	}
	tab.Accessible()
}

func TestListsFilter(t *testing.T) {
	tab := open(t)
	tab.Go("/api/v1.6/")
	tab.Type("#api--index input", "quant")
	tab.WaitFor(`.others a[href$="/quantity/"]`)
	if got := tab.Texts("#api--index section:not([hidden]) h2"); !slices.Equal(got, []string{"shop.io/v1"}) {
		t.Errorf("the sections are %q", got)
	}
	tab.Go("/api/v1.5/changes/")
	tab.Type("#api--changes input", "orderspec gift")
	tab.Wait(`document.querySelector('output').value == '1 match'`)
}

func TestWithoutJavaScript(t *testing.T) {
	tab := open(t)
	tab.JavaScript(false)
	tab.Go("/api/latest/shop.io/v1/order/")
	tab.WaitPath(order)
	tab.Click("#spec .nested > a")
	tab.WaitPath(orderSpec)
	tab.Click(".picker summary")
	tab.Click(`.picker a[href*="v1.5"]`)
	tab.WaitFor(".old")
}

func TestAccessible(t *testing.T) {
	const unfold = `document.querySelectorAll('main details:not(.picker, [data-url])').forEach(d => d.open = true)`
	tab := open(t)
	for _, url := range []string{"/api/", "/api/v1.6/", "/api/v1.5/changes/", "/api/v1.6/operations/upkeep/", order + "#q", widget, orderSpec} {
		tab.Go(url)
		tab.Do(unfold)
		tab.Accessible()
	}
	tab = browser.Open(t, browser.Fixture(t, sourceSite(), ""))
	tab.Go("/api/v1.1/text/cut/")
	tab.Accessible()
}
