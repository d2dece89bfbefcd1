package reference_test

import (
	"slices"
	"strings"
	"testing"

	"almanac/internal/browser"
)

func openCrates(t *testing.T, path string) *browser.Tab {
	t.Helper()
	tab := browser.Open(t, browser.Fixture(t, crateSite(), "/docs"))
	tab.Go(path)
	return tab
}

func shows(t *testing.T, tab *browser.Tab, selector string, want ...string) {
	t.Helper()
	tab.WaitFor(selector)
	if got := tab.Texts(selector); !slices.Equal(got, want) {
		t.Errorf("%s says %q, want %q", selector, got, want)
	}
}

const crateFields = "spec spec.boxes spec.note spec.lid status"

func TestAKindLeadsWithItsSpec(t *testing.T) {
	tab := openCrates(t, crate)
	waitForFields(tab, crateFields)
	shows(t, tab, ".standard summary code", "apiVersion, kind, metadata")
	tab.Go(crate + "#metadata.width")
	waitForFields(tab, crateFields+" apiVersion kind metadata metadata.width metadata.depth metadata.height")
	tab.Accessible()
}

func TestKindsAreListedBesideAType(t *testing.T) {
	tab := open(t)
	tab.Go(orderSpec)
	tab.Click(`.kinds a[href$="/order/"]`)
	tab.WaitPath(order)
	shows(t, tab, ".kinds [aria-current]", "Order")
	tab.Viewport(360, 700)
	tab.Go(widget)
	tab.Click(".kinds summary")
	shows(t, tab, ".kinds details details summary", "parts.io/v2", "parts.io/v1", "shop.io/v1", "Operations")
	tab.Accessible()
}

func TestThePickerStaysInReachAndKeepsTheField(t *testing.T) {
	for _, width := range []int{1280, 360} {
		tab := openCrates(t, oldCrate)
		tab.Viewport(width, 400)
		tab.WaitFor(`[id="spec.note"]`)
		tab.Do(`document.getElementById('spec.note').scrollIntoView()`)
		tab.Wait(`document.querySelector('.picker').getBoundingClientRect().top >= 0 && scrollY > 100`)
		tab.Do(`document.querySelector('.picker summary').click()`)
		tab.WaitFor(`.picker a[href$="/v1.7/a/v1/crate/#spec.note"]`)
		shows(t, tab, ".picker [aria-current]", "v1.4")
		tab.Click(`.picker a[href*="v1.7"]`)
		tab.WaitPath("/api/v1.7/a/v1/crate/#spec.note")
	}
}

func TestTheFilterTakesPaths(t *testing.T) {
	tab := openCrates(t, crate)
	for _, c := range [][2]string{
		{"Crate.spec.note", "spec spec.note"}, {".spec.lid.depth", "spec spec.lid spec.lid.depth"}, {"boxes[].width", "spec spec.boxes spec.boxes.width"},
		{"{.spec.boxes[0].depth}", "spec spec.boxes spec.boxes.depth"}, {"apiversion", "apiVersion"}, {"spec.lid", "spec spec.lid"},
	} {
		tab.Type("#api--fields input", c[0])
		waitForFields(tab, c[1])
	}
	tab.Click(`[id="spec.lid"] > .nested > summary`)
	const opened = "spec spec.lid spec.lid.width spec.lid.depth spec.lid.height"
	waitForFields(tab, opened)
	tab.Reload()
	waitForFields(tab, opened)
	tab.Accessible()
}

func TestTheFilterTakesAPathThatRunsOnIntoAMap(t *testing.T) {
	files := crateSite()
	files["v1.9.yaml"] = strings.Replace(files["v1.9.yaml"], "{boxes:", "{tags: {type: object, additionalProperties: {type: string}}, boxes:", 1)
	tab := browser.Open(t, browser.Fixture(t, files, ""))
	for query, want := range map[string]string{"Crate.spec.tags.colour": "spec spec.tags", "tags.example.com/x": "spec spec.tags", "spec.note.colour": ""} {
		tab.Go("/api/v1.9/a/v1/crate/?q=" + query)
		tab.WaitFor("#api--fields.filtered")
		waitForFields(tab, want)
	}
}

func TestAnOpenedTreeSurvivesBackAndReload(t *testing.T) {
	tab := openCrates(t, crate)
	tab.Click(`[id="spec.lid"] > .nested > summary`)
	const opened = "spec spec.boxes spec.note spec.lid spec.lid.width spec.lid.depth spec.lid.height status"
	waitForFields(tab, opened)
	address := tab.Path()
	tab.Click(`[id="spec.lid"] > .sig code a`)
	tab.WaitPath("/api/v1.9/a/v1/size/")
	tab.Back(address)
	waitForFields(tab, opened)
	tab.Scroll(600)
	tab.Reload()
	waitForFields(tab, opened)
	tab.WaitScroll(600)
	tab.Go("/api/")
	tab.Go(address)
	waitForFields(tab, opened)
}

func TestANestedFieldIsAsNewAsItsPathAndTabGoesOnFromIt(t *testing.T) {
	tab := openCrates(t, crate+"#spec.lid.depth")
	tab.Wait(`document.activeElement.id == 'spec.lid.depth'`)
	shows(t, tab, `[id^="spec.lid."] > .sig small`, "since v1.6", "since v1.6", "since v1.8")
	tab.Key("\t")
	tab.Wait(`document.activeElement.hash == '#spec.lid.depth'`)

	const head = "swagger: '2.0'\ndefinitions:\n  Box: {properties: {lid: {$ref: '#/definitions/X'}}}\n  X: {properties: {hinge: {}}}\n"
	tab = browser.Open(t, browser.Fixture(t, map[string]string{
		"almanac.yaml": "api: '{version}.yaml'\n", "v1.0.yaml": strings.ReplaceAll(head, "X", "Top"), "v1.1.yaml": strings.ReplaceAll(head, "X", "Lid"),
	}, ""))
	tab.Go("/api/v1.1/schemas/box/#lid.hinge")
	shows(t, tab, `[id="lid.hinge"] small`, "in Lid since v1.1")
}

func TestAnOldPageLoadsWhatItLinksTo(t *testing.T) {
	tab := openCrates(t, oldCrate)
	tab.Click(`[id="spec.note"] > .story > summary`)
	shows(t, tab, `[id="spec.note"] ins`, "Be brief.")
	tab.Click(`[id="op--crates:list"] > summary`)
	tab.WaitFor(`.responses a[href="/docs` + oldCrate + `"]`)
	tab.Click(`.names a[href="#parameter--limit"]`)
	tab.Wait(`document.getElementById('parameter--limit').innerText.includes('At most so many')`)
	tab.Accessible()
}

func TestTheGridHasAFilterAndFitsAPhone(t *testing.T) {
	files := manyVersions(24)
	for name := range files {
		if name != "almanac.yaml" {
			files[name] = mutualKinds(40)["a.yaml"]
		}
	}
	tab := browser.Open(t, browser.Fixture(t, files, ""))
	tab.Go("/api/#api--grid")
	tab.Do(`document.querySelector('.scroll').scrollTo(1e4, 1e4)`)
	tab.Wait(`['thead th + th', 'tbody tr:last-child th'].map(s => document.querySelector('.served ' + s).getBoundingClientRect()).every((box, i) =>
		Math.abs(box[['top', 'left'][i]] - document.querySelector('.scroll').getBoundingClientRect()[['top', 'left'][i]]) < 2)`)
	tab.Do(`scrollTo(0, 1e5)`)
	tab.Wait(`(frame => frame.getBoundingClientRect().top >= document.querySelector('.top').offsetHeight && frame.scrollWidth == frame.clientWidth)(document.querySelector('.scroll'))`)
	tab.Type(".filters input", "k39")
	tab.Wait(`document.querySelector('output').value == '1 match'`)
	tab.Viewport(360, 700)
	tab.Wait(`document.querySelector('.served').offsetWidth < 360`)
	if got := browser.Eval[string](tab, `document.querySelector('.served').innerText`); strings.Join(strings.Fields(got), " ") != "a K39 v1 v1.0 to v1.23" {
		t.Errorf("the grid reads %q", got)
	}
	tab.Accessible()
}

func TestReasonsAreFoldedBelowTheNotes(t *testing.T) {
	files := shopSite()
	files["CHANGELOG.md"] = "## v1.6.0\n\n### API changes\n\n- Added the alpha feature gate `ExpressLane`, for orders that are urgent. (#7, @sample)\n"
	tab := browser.Open(t, browser.Fixture(t, files, ""))
	tab.Go(orderSpec)
	tab.Click("#express .story > summary")
	shows(t, tab, "#express .mentions + .evidence:not([open]) > summary", "Why #7 is taken to have added it")
	tab.Accessible()
}

func TestDescriptionsAreReadAsWritten(t *testing.T) {
	const rule = `'__' is spelled '__low__' in ^a\.b$`
	tab := browser.Open(t, browser.Fixture(t, map[string]string{
		"almanac.yaml":   "api: [api/go1.txt, 'src/**/*.go', {path: a.yaml, version: v1.0}]\n",
		"a.yaml":         "swagger: '2.0'\ndefinitions:\n  Size:\n    description: |\n      " + rule + "\n\n      ``` <size> ::= <n>\n      <n> ::= 1 ```\n",
		"api/go1.txt":    "pkg lid, const Ajar int\npkg lid, type Box struct\npkg lid, method (*Box) Shake()\n",
		"src/lid/lid.go": "package lid\nconst (\n// Flags.\nAjar = 1 // not shut.\nB = 2 // shut.\n)\ntype Box struct{ base }\n// Shake shakes.\nfunc (b *base) Shake() {}\n",
	}, ""))
	tab.Go("/api/v1.0/schemas/size/")
	shows(t, tab, ".about p", rule)
	tab.Wait(`document.querySelector('.about pre').innerText == '<size> ::= <n>\n<n> ::= 1'`)
	tab.Go("/api/v1.0/lid/")
	shows(t, tab, ".fields .text p", "Shake shakes.", "not shut.")
}
