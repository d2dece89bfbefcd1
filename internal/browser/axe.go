package browser

import (
	"os"
	"path/filepath"
	"testing"

	"almanac/internal/testenv"
)

const runAxe = `axe.run(document, {
	runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], resultTypes: ['violations'], preload: false,
}).then(r => r.violations.map(v => v.id + ': ' + v.help + ' (' + v.nodes.length + ')' +
	v.nodes.slice(0, 3).map(n => '\n' + n.html.slice(0, 200) + '\n' + n.failureSummary).join('')))`

// Axe fails the test for each violation of WCAG 2.2 AA that axe-core finds on
// the page as it stands. It is for tests only, and skips without node_modules.
func (tab *Tab) Axe() {
	tab.t.Helper()
	tb := tab.t.(testing.TB)
	if !Eval[bool](tab, "'axe' in window") {
		source, err := os.ReadFile(filepath.Join(testenv.Root(tb), "node_modules", "axe-core", "axe.min.js"))
		if err != nil {
			testenv.Missing(tb, "axe-core; run npm ci")
		}
		Eval[bool](tab, string(source)+"\n;true")
	}
	for _, violation := range Eval[[]string](tab, runAxe) {
		tb.Errorf("%s: %s", tab.Path(), violation)
	}
}

// FitsWidth fails the test if the page scrolls sideways.
func (tab *Tab) FitsWidth() {
	tab.t.Helper()
	if over := Eval[int](tab, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); over > 0 {
		tab.t.Errorf("%s scrolls sideways by %d pixels", tab.Path(), over)
	}
}

// Accessible runs FitsWidth and Axe at 360 and 1280 pixels, in both themes. It
// leaves the tab wide and light.
func (tab *Tab) Accessible() {
	tab.t.Helper()
	for _, width := range []int{360, 1280} {
		tab.Viewport(width, 800)
		for _, dark := range []bool{true, false} {
			tab.Dark(dark)
			tab.FitsWidth()
			tab.Axe()
		}
	}
}
