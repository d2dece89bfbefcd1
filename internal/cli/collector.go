package cli

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// heapBudget is how large the heap may grow between collections, whatever is alive.
	// With the program and the runtime's own tables, that stays under 300 MB.
	heapBudget = 224 << 20
	// minGrowth is the least that the heap may grow between collections, in percent
	// of what is alive. It keeps the cost of collecting in line with the size of a site.
	minGrowth = 40
	// startHeap is the runtime's first goal at 100 percent.
	startHeap = 4 << 20
)

// growth returns the GOGC that lets the heap fill its budget.
func growth(live uint64) int {
	live = max(live, startHeap)
	return max(minGrowth, int(heapBudget*100/live)-100)
}

// tuneCollector makes the garbage collector run only as often as the budget
// needs, unless the user has tuned it. A fixed memory limit would do the same,
// but would collect without pause once a large site no longer fits in it.
func tuneCollector() (stop func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	percent := growth(0)
	original := debug.SetGCPercent(percent)
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
		const busy, idle = 10 * time.Millisecond, 100 * time.Millisecond
		for pause, allocated := busy, uint64(0); ; allocated = samples[1].Value.Uint64() {
			select {
			case <-done:
				return
			case <-time.After(pause):
			}
			metrics.Read(samples)
			if next := growth(samples[0].Value.Uint64()); next != percent {
				percent = next
				debug.SetGCPercent(percent)
			}
			if pause = busy; samples[1].Value.Uint64() == allocated {
				pause = idle
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
		debug.SetGCPercent(original)
	}
}
