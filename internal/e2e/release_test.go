package e2e

import (
	"strings"
	"testing"

	"almanac/internal/browser"
)

func TestCountsAgreeWithTheContentsOrSayWhy(t *testing.T) {
	const source = "# v1.1.0\n\n## Feature\n\n- Boats. (#1, @sample)\n- Tugs. (#2, @sample)\n\n## API Change\n\n- Added `spec.tugs`. (#3, @sample)\n\n" +
		"# v1.0.0\n\n## Feature\n\n- Piers. (#4, @sample)\n"
	tab := browser.Open(t, browser.Fixture(t, map[string]string{
		"almanac.yaml": "changelogs: [CHANGELOG.md, 'notes-{version}.json']\n", "CHANGELOG.md": source,
		"notes-1.1.0.json": `{"3": {"text": "Added spec.tugs.", "pr_number": 3, "kinds": ["api-change", "feature"]}}`,
	}, ""))
	tab.Go("/releases/v1.1.0/")
	if got := tab.Text(".counts"); !strings.HasSuffix(got, "kinds. Of the 3 features, “Feature” has 2.") {
		t.Errorf("the page says %q", got)
	}
	tab.Accessible()
	tab.Go("/releases/v1.0.0/")
	tab.Wait(`document.querySelector('.stats') && !document.querySelector('.counts')`)
}

func TestOnAPhoneTheContentsComeBeforeTheNotes(t *testing.T) {
	tab := browser.Open(t, browser.Sample(t, ""))
	tab.Viewport(360, 740)
	tab.Go("/releases/v1.2.0/")
	tab.Wait(`['.stats', '.digest', '.toc', '.filters', '.notes', '.facts'].map((s) => document.querySelector(s).getBoundingClientRect())
		.every((box, i, all) => i == 0 || box.top >= all[i - 1].bottom)`)
}

func TestASIGsFeedIsReadableAndLeadsToItsNotes(t *testing.T) {
	source := "# v1.0.0\n\n- Moor `<b>boats</b>`. (#1, @sample) [SIG Node]\n- Sell tickets. (#2, @sample) [SIG Apps]\n"
	server := browser.Fixture(t, map[string]string{"almanac.yaml": "title: Sample\nchangelogs: CHANGELOG.md\n", "CHANGELOG.md": source}, "/sub")
	browser.InBoth(t, server, func(tab browser.Reader) {
		tab.Go("/sigs/node/feed.xml")
		tab.Wait(`document.querySelector('article li').textContent.includes('Moor <b>boats</b>.') && getComputedStyle(document.querySelector('.callout')).paddingLeft != '0px'`)
		tab.Wait(`document.querySelector('article h2 a').href == 'https://example.com/sub/releases/v1.0.0/?sig=node'`)
		tab.Go("/releases/v1.0.0/?sig=node")
		tab.Wait(`document.getElementById('pr-1').checkVisibility() && !document.getElementById('pr-2').checkVisibility()`)
		tab.Select("[name=sig]", "")
		tab.WaitFor("#pr-2")
	})

	tab := browser.Open(t, server)
	for _, path := range []string{"/releases/v1.0.0/?sig=node", "/feed.xml"} {
		tab.Go(path)
		tab.WaitFor("h1")
		tab.Accessible()
	}
	tab.JavaScript(false)
	tab.Go("/feed.xml")
	tab.Wait(`document.querySelector('item > title').checkVisibility() && !document.querySelector('guid').checkVisibility()`)
}

func TestTheLinkToOpenSearchHasItsShortName(t *testing.T) {
	b := fixture(t, map[string]string{"almanac.yaml": "title: Depot Container Scheduler\nchangelogs: CHANGELOG.md\n", "CHANGELOG.md": plainChangelog})
	title := b.page("/").Find("link[rel=search]").AttrOr("title", "")
	if title != "Depot Container" || !strings.Contains(b.text("/opensearch.xml"), "<ShortName>"+title+"<") {
		t.Errorf("the link's title is %q, and the description %s", title, b.text("/opensearch.xml"))
	}
}
