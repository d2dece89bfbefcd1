package written_test

import (
	"strings"
	"testing"

	"almanac/internal/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }

func TestEveryConstructIsAccessible(t *testing.T) {
	browser.Need(t)
	wide := strings.Repeat("wide_", 60)
	constructs := "> [!CAUTION]\n> Mind the *gap*.\n\n- [x] done\n- [ ] open\n\n| | b |\n|---|--:|\n| `" + wide + "` | 2 |\n\n" +
		"```go\n// A comment.\nfunc f() int { return len(\"" + wide + "\") + 1 }\n```\n\n```yaml\nkey: true\n```\n\n" +
		"<details><summary>More</summary>\n\nText with <kbd>Ctrl</kbd> and <name>.\n\n</details>\n\n![far](https://example.com/a.png)\n"
	tab := browser.Open(t, browser.Fixture(t, map[string]string{
		"almanac.yaml":   "title: Sample\nchangelogs: CHANGELOG.md\npages: pages\n",
		"CHANGELOG.md":   "## 1.0.0\n\n- A note.\n\n  " + strings.ReplaceAll(constructs, "\n", "\n  "),
		"pages/guide.md": "# Guide\n\nSee this[^1].\n\n## All of it\n\n" + constructs + "\n![A dot](dot.svg)\n\n[^1]: A footnote.\n",
		"pages/dot.svg":  `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="9"/>`,
	}, "/sub"))
	tab.Go("/releases/v1.0.0/")
	tab.Accessible()
	tab.Go("/guide/")
	tab.Accessible()
	tab.Do(`document.querySelector('img[alt="A dot"]').scrollIntoView()`)
	tab.Wait(`document.querySelector('img[alt="A dot"]').naturalWidth === 900`)
}
