package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Tab is one page of the browser, with storage and a cache of its own. Its
// methods end the test when they fail.
type Tab struct {
	Server *Server

	t   Reporter
	ctx context.Context

	mu       sync.Mutex
	faults   []string
	allowed  []string
	requests []string
}

// Open returns a blank tab of 1280 by 800 pixels, in light mode, that closes with the test.
func Open(t Reporter, server *Server) *Tab {
	t.Helper()
	if tb, ok := t.(testing.TB); ok {
		Need(tb)
	}
	parent, err := start()
	if err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	tab := &Tab{Server: server, t: t}
	ctx, cancel := chromedp.NewContext(parent, chromedp.WithNewBrowserContext(), chromedp.WithListener(tab.hear))
	tab.ctx = ctx
	t.Cleanup(func() {
		cancel()
		tab.report()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	// Tabs of parallel tests each behave as the one that has the keyboard.
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.Viewport(1280, 800)
	tab.Dark(false)
	return tab
}

func (tab *Tab) hear(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	fault := func(format string, args ...any) { tab.faults = append(tab.faults, fmt.Sprintf(format, args...)) }
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		fault("uncaught: %v", &chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails})
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			fault("console.error: %s%s", e.Args[0].Value, e.Args[0].Description)
		}
	case *log.EventEntryAdded: // failed requests and CSP violations
		if e.Entry.Level == "error" && !strings.HasSuffix(e.Entry.URL, "/favicon.ico") {
			fault("%s: %s (%s)", e.Entry.Source, e.Entry.Text, e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		url := e.Request.URL
		if path, ok := strings.CutPrefix(url, tab.Server.URL("/")); ok {
			tab.requests = append(tab.requests, "/"+path)
		} else if strings.HasPrefix(url, "http") && url != tab.Server.Origin+"/favicon.ico" {
			fault("a request left the site: %s", url)
		}
	}
}

func (tab *Tab) report() {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	for _, fault := range tab.faults {
		if !slices.ContainsFunc(tab.allowed, func(text string) bool { return strings.Contains(fault, text) }) {
			tab.t.Errorf("in the browser: %s", fault)
		}
	}
}

// Allow excuses the faults whose message has a text, such as "status of 404".
func (tab *Tab) Allow(text string) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	tab.allowed = append(tab.allowed, text)
}

// Requests returns the paths, from the site's root, that were asked for since the last call.
func (tab *Tab) Requests() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	requests := tab.requests
	tab.requests = nil
	return requests
}

// ClearCache makes the tab forget the files that it has loaded.
func (tab *Tab) ClearCache() {
	tab.t.Helper()
	call(tab, network.ClearBrowserCache, cdp.Empty{})
}

// Run runs any chromedp action in a tab.
func Run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%.300s: %v", what, err)
	}
	return result
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return Run(tab, fmt.Sprint(command.Method), func(ctx context.Context, _ *chromedp.Target) (R, error) {
		return chromedp.Call(ctx, command, params)
	})
}

// CPU returns the processor time that the page's main thread spends during a
// task. Unlike the time on the clock, it does not grow on a busy machine.
func (tab *Tab) CPU(task func()) time.Duration {
	tab.t.Helper()
	call(tab, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	defer call(tab, performance.Disable, cdp.Empty{})
	used := func() float64 {
		metrics := call(tab, performance.GetMetrics, cdp.Empty{}).Metrics
		return metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })].Value
	}
	before := used()
	task()
	return time.Duration((used() - before) * float64(time.Second))
}

// Go loads a path from the site's root afresh, even if only its anchor is new.
func (tab *Tab) Go(path string) {
	tab.t.Helper()
	if strings.Contains(path, "#") {
		Run(tab, "leaving the page", chromedp.Navigate("about:blank"))
	}
	Run(tab, "loading "+path, chromedp.Navigate(tab.Server.URL(path)))
}

// Path returns the tab's address from the site's root, with its query and anchor.
func (tab *Tab) Path() string {
	tab.t.Helper()
	return strings.TrimPrefix(Eval[string](tab, "location.href"), tab.Server.URL(""))
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Do runs JavaScript for its effect.
func (tab *Tab) Do(statements string) {
	tab.t.Helper()
	Eval[bool](tab, "(async () => {"+statements+"\n})().then(() => true)")
}

// JS returns a value as a JavaScript literal.
func JS(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// Wait returns once a JavaScript expression is truthy. It outlasts navigations,
// and an expression that throws is not yet true.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	tick := time.NewTicker(15 * time.Millisecond)
	defer tick.Stop()
	var last error
	for {
		ok, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if ok {
			return
		}
		if ctx.Err() != nil {
			tab.t.Fatalf("at %s, never true: %s (last error: %v)", tab.Path(), expression, last)
		}
		last = err
		<-tick.C
	}
}

// WaitFor returns once the first element that matches a selector is visible.
func (tab *Tab) WaitFor(selector string) {
	tab.t.Helper()
	tab.Wait("document.querySelector(" + JS(selector) + ").checkVisibility()")
}

// WaitPath returns once the tab has loaded an address, given as by Path.
func (tab *Tab) WaitPath(path string) {
	tab.t.Helper()
	tab.Wait("location.href == " + JS(tab.Server.URL(path)) + " && document.readyState == 'complete'")
}

// Texts returns the text of each element that matches a selector, with its spaces collapsed.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, "[...document.querySelectorAll("+JS(selector)+")].map(e => e.textContent.replace(/\\s+/g, ' ').trim())")
}

// Text waits for an element to be visible and returns its text.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	tab.WaitFor(selector)
	return tab.Texts(selector)[0]
}

// Back goes a step back in the history, as the browser's button does, and waits for an address.
func (tab *Tab) Back(path string) {
	tab.t.Helper()
	tab.Do("setTimeout(() => history.back())")
	tab.WaitPath(path)
}

// Forward is the reverse of Back.
func (tab *Tab) Forward(path string) {
	tab.t.Helper()
	tab.Do("setTimeout(() => history.forward())")
	tab.WaitPath(path)
}

// Reload loads the page again, as the browser's button does.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Do("window.stale = true; setTimeout(() => location.reload())")
	tab.Wait("!window.stale && document.readyState == 'complete'")
}

// Scroll scrolls the page, which must be long enough, to so many pixels from its top.
func (tab *Tab) Scroll(y int) {
	tab.t.Helper()
	tab.Do(fmt.Sprintf("scrollTo(0, %d); await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))", y))
	tab.WaitScroll(y)
}

// WaitScroll returns once the page is scrolled to so many pixels from its top.
func (tab *Tab) WaitScroll(y int) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("Math.abs(scrollY - %d) < 2", y))
}
