package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"almanac/internal/site/diag"
	"almanac/internal/site/english"
)

// progress is one line on a terminal that is redrawn as work goes on. A nil
// *progress shows nothing, which is what logs and pipes get.
type progress struct {
	mu    sync.Mutex
	w     io.Writer
	width int
	shown int // the length of the line on the screen
	drawn time.Time
}

func newProgress(w io.Writer) *progress {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	width, _, err := term.GetSize(int(f.Fd()))
	if err != nil || width < 2 {
		width = 80
	}
	return &progress{w: w, width: width}
}

// show replaces the line. It pads with spaces, since not every console knows escape codes.
func (p *progress) show(message string) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	line := []rune(diag.Printable(message))
	line = line[:min(len(line), p.width-1)]
	if len(line) > 0 || p.shown > 0 {
		fmt.Fprintf(p.w, "\r%s%s\r", string(line), strings.Repeat(" ", max(0, p.shown-len(line))))
	}
	p.shown, p.drawn = len(line), time.Now()
}

func (p *progress) clear() { p.show("") }

// counter returns a function that shows how many files are done, a few times a second.
func (p *progress) counter(verb string) func(done, total int) {
	if p == nil {
		return nil
	}
	return func(done, total int) {
		p.mu.Lock()
		due := time.Since(p.drawn) > 80*time.Millisecond
		p.mu.Unlock()
		if due {
			p.show(fmt.Sprintf("%s %s of %s", verb, english.Number(done), count(total, "file")))
		}
	}
}
