package e2e

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/browser"
)

const longRelease = "/releases/v2.0.0/"

// longSite has a release of 121 notes: half are fixes, half of each kind are SIG Node's, and each names a gate.
func longSite(t *testing.T) *browser.Server {
	var source strings.Builder
	source.WriteString("# v2.0.0\n\n## Urgent Upgrade Notes\n\n- Move your crates first. (#999, @sample) [SIG Apps]\n")
	for i := range 120 {
		if i%60 == 0 {
			source.WriteString("\n## " + []string{"Feature", "Bug or Regression"}[i/60] + "\n\n")
		}
		fmt.Fprintf(&source, "- Changed the `Sample%sGate%d` feature gate. (#%d, @sample) [SIG %s]\n", []string{"Even", "Odd"}[i%2], i, i+1, []string{"Node", "Apps"}[i%2])
	}
	source.WriteString("\n## Dependencies\n\n### Changed\n- example.com/queue: v0.1.0 → v0.2.0\n")
	return browser.Fixture(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\n", "CHANGELOG.md": source.String()}, "/sub")
}

// waitRelease waits for a release's filters, as "sig,kind,text", and for the number of notes that show.
func waitRelease(tab browser.Reader, filters string, notes int) {
	tab.Wait(fmt.Sprintf(`['sig', 'kind', 'text'].map((name) => document.getElementsByName(name)[0].value).join() == %q &&
		[...document.querySelectorAll('.notes > li')].filter((li) => li.offsetParent).length == %d`, filters, notes))
}

func TestAReleasesAddressIsItsState(t *testing.T) {
	browser.InBoth(t, longSite(t), func(tab browser.Reader) {
		tab.Go(longRelease)
		tab.Click(`.digest a[href="#pr-999"]`)
		tab.Wait(`document.activeElement.id == 'pr-999'`)
		tab.Select("[name=sig]", "node")
		tab.Click("a[data-filter=bug]")
		tab.WaitPath(longRelease + "?sig=node&kind=bug#release--notes")
		waitRelease(tab, "node,bug,", 30)
		tab.Type("[name=text]", "gate10")
		tab.WaitPath(longRelease + "?sig=node&kind=bug&text=gate10")
		waitRelease(tab, "node,bug,gate10", 5)

		tab.Back(longRelease + "?sig=node&kind=bug#release--notes")
		waitRelease(tab, "node,bug,", 30)
		tab.Back(longRelease + "?sig=node")
		waitRelease(tab, "node,,", 60)
		tab.Back(longRelease + "#pr-999")
		waitRelease(tab, ",,", 121)
		tab.Forward(longRelease + "?sig=node")
		waitRelease(tab, "node,,", 60)

		for _, sig := range []string{"Node", "SIG+Node", "sig/node"} {
			tab.Go(longRelease + "?kind=Fix&sig=" + sig)
			waitRelease(tab, "node,bug,", 30)
			tab.Wait(`scrollY > 0 && document.querySelector('.filters').getBoundingClientRect().top < 100`)
		}
		tab.Go(longRelease + "?sig=nobody")
		waitRelease(tab, "nobody,,", 0)
	})
}

func TestFoldsAndThePlaceAreKept(t *testing.T) {
	browser.InBoth(t, longSite(t), func(tab browser.Reader) {
		const fold, opened = "#release--dependencies", longRelease + "?sig=node&open=release--dependencies"
		tab.Go(longRelease)
		tab.Click(fold + " summary")
		tab.Scroll(3000)
		tab.Select("[name=sig]", "node")
		tab.Scroll(1500)
		tab.Reload()
		tab.WaitScroll(1500)
		tab.Back(longRelease + "?open=release--dependencies")
		tab.WaitScroll(3000)
		tab.WaitFor(fold + "[open]")

		tab.Go(opened)
		tab.Select("[name=sig]", "")
		tab.WaitFor(fold + "[open]")
		tab.Click(fold + " summary")
		tab.WaitPath(longRelease)

		tab.Scroll(2000)
		tab.Do(`document.querySelector('.toc a[href="` + fold + `"]').click()`)
		tab.WaitFor(fold + "[open]")
		tab.Back(longRelease)
		tab.WaitScroll(2000)
		tab.WaitFor(fold + ":not([open])")
	})
}

func TestAListKeepsItsFilterAndPlace(t *testing.T) {
	browser.InBoth(t, longSite(t), func(tab browser.Reader) {
		tab.Go("/gates/")
		tab.Type(".filters input", "odd")
		tab.Scroll(600)
		tab.Do(`document.querySelector('[data-list] a[href*=oddgate31]').click()`)
		tab.WaitPath("/gates/sampleoddgate31/")
		tab.Back("/gates/?q=odd")
		for range 2 {
			tab.Wait(`document.querySelector('.filters input').value == 'odd' && document.querySelector('.filters output').value == '60 of 120'`)
			tab.WaitScroll(600)
			tab.Reload()
		}
		tab.Back("/gates/")
		tab.Wait(`document.querySelector('.filters input').value == '' && !document.querySelector('[data-list] [hidden]')`)
	})
}

func TestASearchLeadsToANoteAndBack(t *testing.T) {
	browser.InBoth(t, longSite(t), func(tab browser.Reader) {
		const answered = `document.getElementById('results').ariaBusy == 'false' && document.getElementById('results').textContent.includes`
		tab.Go("/search/")
		tab.Type("#q", "moving a crate broke")
		tab.Wait(answered + `('Lacks: broke')`)
		tab.Type("#q", "changes")
		tab.Wait(answered + `('Changed the') && location.search == '?q=changes'`)
		tab.Click("#search--more")
		tab.Wait(`document.querySelectorAll('#results > li').length == 20`)
		tab.Scroll(500)
		tab.Do(`document.querySelector('#results > li:last-child a').click()`)
		tab.WaitFor(".notes > li:target")
		tab.Back("/search/?q=changes&pages=2")
		tab.WaitScroll(500)
		tab.Back("/search/?q=moving+a+crate+broke")
		tab.Wait(answered + `('Move your crates')`)
	})
}

func TestAnUpgradeReportIsFilteredAndReloaded(t *testing.T) {
	browser.InBoth(t, browser.Sample(t, "/sub"), func(tab browser.Reader) {
		const shown = `document.getElementById('report').getAttribute('aria-busy') == 'false' && document.querySelector('#report [data-pr="305"]')`
		tab.Go("/upgrade/?from=v1.1.0&to=v1.2.0")
		tab.Wait(shown + ` && document.querySelector('#report [data-pr="301"]')`)
		tab.Select("[name=sig]", "cli")
		tab.Reload()
		tab.Wait(shown + ` && !document.querySelector('#report [data-pr="301"]')`)
	})
}

func TestALinkOpensANestedField(t *testing.T) {
	browser.InBoth(t, browser.Sample(t, "/sub"), func(tab browser.Reader) {
		tab.Go("/api/latest/ferry.example.com/v1/voyage/#spec.cargo.path")
		tab.WaitFor(`[id="spec.cargo.path"]`)
		tab.Wait(`document.activeElement.id == 'spec.cargo.path'`)
	})
}
