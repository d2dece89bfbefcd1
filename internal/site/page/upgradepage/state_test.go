package upgradepage_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"almanac/internal/browser"
)

func TestKeepsItsPlace(t *testing.T) {
	files := maps.Clone(project)
	var notes strings.Builder
	for i := range 80 {
		fmt.Fprintf(&notes, "- Gauge number %d reads true (#%d, @bo) [SIG Node]\n", i, 100+i)
	}
	files["CHANGELOG.md"] = strings.Replace(files["CHANGELOG.md"], "## Dependencies", notes.String()+"## Dependencies", 1)
	tab := browser.Open(t, browser.Fixture(t, files, "/sub"))
	const (
		start  = "/upgrade/?from=v1.1.0&to=v1.2.0"
		rest   = `[data-part="rest"]`
		isOpen = `document.querySelector('` + rest + `')?.open`
	)
	tab.Go(start)
	tab.Select("#upgrade--sig", "node")
	tab.Wait(ready + " && !" + isOpen)
	tab.Click(rest + " summary")
	shared := tab.Path()
	tab.Scroll(1500)
	asLeft := func() {
		t.Helper()
		tab.Wait(ready + " && " + isOpen + ` && document.querySelector('#upgrade--sig').value === 'node'`)
		tab.WaitScroll(1500)
	}
	tab.Reload()
	asLeft()
	tab.Do(`document.querySelector('#report [data-pr="140"] a.in').click()`)
	tab.WaitPath("/releases/v1.2.0/#pr-140")
	tab.Back(shared)
	asLeft()
	tab.Back(start)
	tab.Wait(ready + ` && document.querySelector('#upgrade--sig').value === '' && document.querySelector('#report [data-pr="30"]')`)
	tab.Forward(shared)
	asLeft()

	tab.Go(shared)
	tab.Wait(ready + " && " + isOpen)
}

func TestFiltersAsPeopleWriteThem(t *testing.T) {
	files := maps.Clone(project)
	files["almanac.yaml"] += "gates: gates.yaml\nsigs: sigs.yaml\nkeps: keps/*/kep.yaml\n"
	files["sigs.yaml"] = "sigs:\n- {dir: sig-node, name: Node}\n- {dir: sig-storage, name: Storage}\n- {dir: sig-network, name: Network}\n"
	files["keps/7/kep.yaml"] = "title: Night\nkep-number: 7\nowning-sig: sig-storage\nfeature-gates:\n- name: NightMode\n"
	files["gates.yaml"] = "- name: NightMode\n  versionedSpecs:\n  - {default: false, preRelease: Alpha, version: '1.0'}\n  - {default: true, preRelease: Beta, version: '1.2'}\n"
	files["CHANGELOG.md"] = strings.Replace(files["CHANGELOG.md"], "## Bug", "- The `NightMode` feature gate is beta (#33, @ada) [SIG Node]\n## Bug", 1)
	tab := browser.Open(t, browser.Fixture(t, files, ""))
	for _, sig := range []string{"Node", "SIG+Node", "node"} {
		tab.Go("/upgrade/?sig=" + sig)
		if got := shownPRs(tab); got != "20,31,33" || browser.Eval[string](tab, `document.querySelector('#upgrade--sig').value`) != "node" {
			t.Errorf("%s: got %q", sig, got)
		}
	}
	if got := tab.Texts(`[data-part="gates"] li`); len(got) != 1 {
		t.Errorf("the change of a gate whose note has the SIG: got %q", got)
	}
}

func TestAFilterSaysWhatItKeepsForAnybody(t *testing.T) {
	files := maps.Clone(project)
	files["almanac.yaml"] += "gates: gates.yaml\n"
	files["gates.yaml"] = "- name: NightMode\n  versionedSpecs:\n  - {default: false, preRelease: Alpha, version: '1.0'}\n  - {default: true, preRelease: Beta, version: '1.2'}\n"
	tab := browser.Open(t, browser.Fixture(t, files, ""))
	tab.Go("/upgrade/?sig=node")
	tab.Wait(ready + ` && /so the filters keep it: \d of the items below/.test(report.innerText) && report.innerText.includes('NightMode')`)
	tab.Select("#upgrade--sig", "")
	tab.Wait(ready + ` && !report.innerText.includes('filters keep')`)
}

func TestFilteredChecklist(t *testing.T) {
	tab := browser.Open(t, browser.Fixture(t, project, "/sub"))
	for query, wants := range map[string][]string{
		"sig=Node&kind=bug": {"Filtered by SIG Node and the kind Fix: 2 of ", "See <" + tab.Server.URL("/upgrade/?sig=Node&kind=bug&from=v1.1.0&to=v1.2.0") + ">", "The seal"},
		"q=@no*such":        {`the words “\@no\*such”: 0 of `, "Nothing in this upgrade matches the filters."},
	} {
		tab.Go("/upgrade/?" + query)
		tab.Wait(ready)
		text := copied(tab)
		for _, want := range wants {
			if !strings.Contains(text, want) || strings.Contains(text, "Nothing is listed") {
				t.Errorf("%s: want %q in\n%s", query, want, text)
			}
		}
	}
}

func TestSlowRequest(t *testing.T) {
	inner, release := browser.Fixture(t, project, ""), make(chan struct{}, 1)
	server := browser.Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/v1.0.json") {
			<-release
		}
		inner.Handler.ServeHTTP(w, r)
	}), "")
	defer server.Close()
	defer close(release)
	tab := browser.Open(t, server)
	tab.Go("/upgrade/")
	tab.Wait(ready)
	tab.Select("#upgrade--from", "v1.0.0")
	if got := tab.Text("#upgrade--loading"); got != "Loading…" || !browser.Eval[bool](tab, `document.querySelector('#upgrade--copy').disabled`) {
		t.Errorf("while it loads, the page says %q, or the old range can be copied", got)
	}
	tab.Axe()
	release <- struct{}{}
	tab.Wait(ready + ` && !document.querySelector('#upgrade--loading').textContent`)
	if text := copied(tab); !strings.HasPrefix(text, "# Upgrade Pump from v1.0.0 to v1.2.0") {
		t.Errorf("got\n%s", text)
	}
}
