package browser

import (
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Keys that have no character, for Key.
const (
	Enter     = kb.Enter
	Escape    = kb.Escape
	TabKey    = kb.Tab
	Backspace = kb.Backspace
	ArrowUp   = kb.ArrowUp
	ArrowDown = kb.ArrowDown
)

// Modifiers, for Key.
const (
	Ctrl  = kb.ModifierCtrl
	Shift = kb.ModifierShift
)

// Click waits for an element to be visible, scrolls to it and clicks it with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.WaitFor(selector)
	at := Eval[[2]float64](tab, `(e => {
		e.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
		const box = e.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(`+JS(selector)+`))`)
	Run(tab, "clicking "+selector, chromedp.MouseClickXY(at[0], at[1]))
}

// Type focuses an input and types a text, key by key, in place of what it held.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	tab.WaitFor(selector)
	tab.Do("const e = document.querySelector(" + JS(selector) + "); e.focus(); e.select()")
	if text == "" {
		text = Backspace
	}
	tab.Key(text)
}

// Key presses each key in turn, wherever the focus is.
func (tab *Tab) Key(keys string, modifiers ...kb.Modifier) {
	tab.t.Helper()
	for _, key := range keys {
		// The character rides on the key's own event, as on a real keyboard, so
		// that a page which cancels the key gets no character.
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		chromedp.KeyModifiers(modifiers...)(&down)
		chromedp.KeyModifiers(modifiers...)(&up)
		if len(events) == 3 && down.Modifiers&^int64(Shift) == 0 {
			down.Text, down.UnmodifiedText = events[1].Text, events[1].UnmodifiedText
		}
		call(tab, input.DispatchKeyEvent, down)
		call(tab, input.DispatchKeyEvent, up)
	}
}

// Viewport sets the size of the page in CSS pixels.
func (tab *Tab) Viewport(width, height int) {
	tab.t.Helper()
	Run(tab, "setting the viewport", chromedp.EmulateViewport(int64(width), int64(height)))
}

// Dark sets the colour scheme that the reader prefers. Motion is always reduced,
// so that nothing is measured halfway through a transition.
func (tab *Tab) Dark(dark bool) {
	tab.t.Helper()
	scheme := "light"
	if dark {
		scheme = "dark"
	}
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

// Print lays the page out for paper, until the next call of Dark.
func (tab *Tab) Print() {
	tab.t.Helper()
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
}

// JavaScript turns the scripts of the pages loaded from now on off or on. Eval still works.
func (tab *Tab) JavaScript(on bool) {
	tab.t.Helper()
	call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !on})
}

// Screenshot returns a PNG of the viewport or, if full, of the whole page.
func (tab *Tab) Screenshot(full bool) []byte {
	tab.t.Helper()
	if full {
		return Run(tab, "taking a screenshot", chromedp.FullScreenshot(100))
	}
	return Run(tab, "taking a screenshot", chromedp.CaptureScreenshot())
}

// Drop drags files or folders from the disk onto the page.
func (tab *Tab) Drop(paths ...string) {
	tab.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(tab, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 200, Y: 300, Data: data})
	}
}
