package browser

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// A page is what can be done in either browser by a script alone.
type page struct {
	Server *Server

	t Reporter
	// eval returns the value of a JavaScript expression, or of the promise that it gives.
	eval func(expression string) (json.RawMessage, error)
}

func value[T any](p *page, expression string) (result T) {
	p.t.Helper()
	data, err := p.eval(expression)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	if err != nil {
		p.t.Fatalf("%.300s: %v", expression, err)
	}
	return result
}

// Path returns the tab's address from the site's root, with its query and anchor.
func (p *page) Path() string {
	p.t.Helper()
	return strings.TrimPrefix(value[string](p, "location.href"), p.Server.URL(""))
}

// Do runs JavaScript for its effect.
func (p *page) Do(statements string) {
	p.t.Helper()
	value[bool](p, "(async () => {"+statements+"\n})().then(() => true)")
}

// Wait returns once a JavaScript expression is truthy. It outlasts navigations,
// and an expression that throws is not yet true.
func (p *page) Wait(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(15 * time.Millisecond) {
		result, err := p.eval("Boolean(" + expression + ")")
		if string(result) == "true" {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("at %s, never true: %s (last error: %v)", p.Path(), expression, err)
		}
	}
}

// WaitFor returns once the first element that matches a selector is visible.
func (p *page) WaitFor(selector string) {
	p.t.Helper()
	p.Wait("document.querySelector(" + JS(selector) + ").checkVisibility()")
}

// WaitPath returns once the tab has loaded an address, given as by Path.
func (p *page) WaitPath(path string) {
	p.t.Helper()
	p.Wait("location.href == " + JS(p.Server.URL(path)) + " && document.readyState == 'complete'")
}

// Texts returns the text of each element that matches a selector, with its spaces collapsed.
func (p *page) Texts(selector string) []string {
	p.t.Helper()
	return value[[]string](p, "[...document.querySelectorAll("+JS(selector)+")].map(e => e.textContent.replace(/\\s+/g, ' ').trim())")
}

// Text waits for an element to be visible and returns its text.
func (p *page) Text(selector string) string {
	p.t.Helper()
	p.WaitFor(selector)
	return p.Texts(selector)[0]
}

// Back goes a step back in the history, as the browser's button does, and waits for an address.
func (p *page) Back(path string) {
	p.t.Helper()
	p.Do("setTimeout(() => history.back())")
	p.WaitPath(path)
}

// Forward is the reverse of Back.
func (p *page) Forward(path string) {
	p.t.Helper()
	p.Do("setTimeout(() => history.forward())")
	p.WaitPath(path)
}

// Reload loads the page again, as the browser's button does.
func (p *page) Reload() {
	p.t.Helper()
	p.Do("window.stale = true; setTimeout(() => location.reload())")
	p.Wait("!window.stale && document.readyState == 'complete'")
}

// Scroll scrolls the page, which must be long enough, to so many pixels from its top.
func (p *page) Scroll(y int) {
	p.t.Helper()
	p.Do(fmt.Sprintf("scrollTo(0, %d); await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))", y))
	p.WaitScroll(y)
}

// WaitScroll returns once the page is scrolled to so many pixels from its top.
func (p *page) WaitScroll(y int) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("Math.abs(scrollY - %d) < 2", y))
}

// Select picks the option of a select element that has a value.
func (p *page) Select(selector, value string) {
	p.t.Helper()
	p.Wait("[...document.querySelector(" + JS(selector) + ").options].some(o => o.value == " + JS(value) + ")")
	p.Do("const e = document.querySelector(" + JS(selector) + "); e.value = " + JS(value) +
		"; for (const type of ['input', 'change']) e.dispatchEvent(new Event(type, {bubbles: true}))")
}
