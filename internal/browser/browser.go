// Package browser drives a site in headless Chromium, for tests and tools, and
// the main journeys in Firefox too (see InBoth).
//
//	func TestMain(m *testing.M) { browser.Main(m) }
//
//	func TestFilter(t *testing.T) {
//		tab := browser.Open(t, browser.Fixture(t, files, "/docs"))
//		tab.Go("/releases/v1.0.0/")
//		tab.Type("#filter", "retry")
//		tab.Wait(`document.querySelectorAll('.note:not([hidden])').length == 1`)
//		tab.Axe()
//	}
//
// A tab fails its test on a console error, an uncaught exception, a CSP
// violation or a request that leaves the site. Tests skip under -short and
// without Chromium, which is looked for in ALMANAC_CHROMIUM and then on PATH.
package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"almanac/internal/testenv"
)

// patience bounds every step. It is far above what a step takes, so that a
// loaded machine makes a test slow and not red.
const patience = 90 * time.Second

var errNoChromium = errors.New("Chromium on PATH or in ALMANAC_CHROMIUM") //nolint:staticcheck // a name, and it follows "needs"

// chromium is the one browser of this process, started on first use.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// findProgram returns the path in an environment variable, or that of the first name on PATH, or "".
func findProgram(variable string, names ...string) string {
	path := os.Getenv(variable)
	for i := 0; path == "" && i < len(names); i++ {
		path, _ = exec.LookPath(names[i])
	}
	return path
}

func findChromium() (string, error) {
	if path := findProgram("ALMANAC_CHROMIUM", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"); path != "" {
		return path, nil
	}
	return "", errNoChromium
}

func start() (context.Context, error) {
	chromium.once.Do(func() {
		var path string
		if path, chromium.err = findChromium(); chromium.err != nil {
			return
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path),
			chromedp.DisableGPU,
			chromedp.WSURLReadTimeout(patience),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("hide-scrollbars", true),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			// A stray request is reported by the tab, and resolves nowhere.
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		)
		allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		chromium.ctx, chromium.stop = ctx, func() { cancel(); free() }
		chromium.err = chromedp.Do(ctx)
	})
	return chromium.ctx, chromium.err
}

// Stop ends the browsers that were started, and removes their profiles.
func Stop() {
	if firefox.stop != nil {
		firefox.stop()
	}
	if chromium.stop != nil {
		chromium.stop()
	}
}

// Main is the TestMain of a package that has browser tests.
func Main(m *testing.M) {
	defer Stop()
	m.Run()
}

// Need skips a test that cannot or should not use a browser. Open, Fixture,
// Serve and Corpus call it.
func Need(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("a browser test")
	}
	if _, err := findChromium(); err != nil {
		testenv.Missing(tb, err.Error())
	}
}

// Reporter is the part of testing.TB that a tab uses. Fatalf must not return.
type Reporter interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
}
