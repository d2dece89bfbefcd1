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
	page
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
	tab := &Tab{}
	tab.page = page{Server: server, t: t, eval: func(expression string) (json.RawMessage, error) {
		ctx, cancel := context.WithTimeout(tab.ctx, patience)
		defer cancel()
		text, err := chromedp.Run(ctx, chromedp.Evaluate[string]("(async () => JSON.stringify(await ("+expression+"\n)))()", chromedp.EvalAwaitPromise))
		return json.RawMessage(text), err
	}}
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

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// JS returns a value as a JavaScript literal.
func JS(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
