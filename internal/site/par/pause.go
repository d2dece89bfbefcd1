package par

import "sync/atomic"

// paused is closed at the end of a pause, and nil outside one.
var paused atomic.Pointer[chan struct{}]

// Pause runs fn, and holds each worker that reaches a Checkpoint until that has
// returned. It does not wait for them to get there.
func Pause(fn func()) {
	over := make(chan struct{})
	paused.Store(&over)
	defer close(over)
	defer paused.Store(nil)
	fn()
}

// Checkpoint waits for the end of a Pause, if there is one. Workers call it between items.
func Checkpoint() {
	if over := paused.Load(); over != nil {
		<-*over
	}
}
