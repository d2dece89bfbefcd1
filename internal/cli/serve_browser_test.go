package cli

import (
	"strings"
	"testing"

	"almanac/internal/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }

func TestServeReloadsTheBrowser(t *testing.T) {
	browser.Need(t)
	inProject(t, nil)
	r := startServe(t, "--base-url", "/crates/")
	tab := browser.Open(t, &browser.Server{Origin: strings.TrimSuffix(r.url, "/crates"), Base: "/crates"})
	tab.Go("/releases/v1.1.0/#pr-12")

	save(t, "CHANGELOG.md", strings.Replace(sampleLog, "stacked", "nested", 1))
	tab.Wait(`document.body.textContent.includes("can be nested") && location.hash == "#pr-12"`)

	save(t, "almanac.yaml", sampleConfig+"<b>: 1\n")
	tab.Wait(`getComputedStyle(document.querySelector("#almanac--failure")).position == "fixed"`)
	mentions(t, tab.Text("#almanac--failure"), "almanac.yaml:4: ", "<b>")
	mentions(t, tab.Text("main"), "can be nested")

	save(t, "almanac.yaml", sampleConfig)
	tab.Wait(`document.readyState == "complete" && !document.querySelector("#almanac--failure")`)
}
