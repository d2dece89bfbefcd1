package browser

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync/atomic"
)

// tool reports to standard error.
type tool struct {
	failed   atomic.Bool
	cleanups []func()
}

func (*tool) Helper()            {}
func (t *tool) Cleanup(f func()) { t.cleanups = append(t.cleanups, f) }

func (t *tool) Errorf(format string, args ...any) {
	t.failed.Store(true)
	fmt.Fprintf(os.Stderr, format+"\n", args...)
}

func (t *tool) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	runtime.Goexit()
}

// Tool runs the body of a command that uses the browser, cleans up after it and
// returns its exit status.
func Tool(body func(Reporter)) int {
	defer Stop()
	var t tool
	done := make(chan struct{})
	go func() {
		defer close(done)
		body(&t)
	}()
	<-done
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
	if t.failed.Load() {
		return 1
	}
	return 0
}
