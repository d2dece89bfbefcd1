package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"almanac/internal/site/par"
)

const (
	// The heap may fill smallBudget between collections, however little is alive.
	// With the program and the runtime's own tables, that stays under 300 MB.
	smallBudget = 200 << 20
	// A site that needs more gets usualGrowth, in percent of what is alive, for as
	// long as that keeps the process under 2 GB.
	usualGrowth = 50
	largeBudget = 1500 << 20
	// minGrowth keeps the cost of collecting in line with the size of any site.
	minGrowth = 20
	// startHeap is the runtime's first goal at 100 percent.
	startHeap = 4 << 20
)

// growth returns the percentage by which the heap may grow until the next collection.
func growth(live uint64) int {
	until := func(budget uint64) int { return int(budget*100/max(live, startHeap)) - 100 }
	return max(until(smallBudget), min(usualGrowth, until(largeBudget)), minGrowth)
}

// tuneCollector collects garbage only as often as the budget needs, unless the
// user has tuned the collector. A fixed memory limit would do the same, but
// would collect without end once a large site no longer fits in it.
//
// The workers pause for each collection. Beside them it would have to start at
// half the budget, and would slow all that they do; nobody waits on a build's latency.
func tuneCollector() (stop func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	// The runtime's own collections stay on as a fallback, twice as far off.
	fallback := func(percent int) int { return 2 * percent }
	percent := growth(0)
	original := debug.SetGCPercent(fallback(percent))
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
		const busy, idle = 5 * time.Millisecond, 100 * time.Millisecond
		for pause, before := busy, uint64(0); ; {
			select {
			case <-done:
				return
			case <-time.After(pause):
			}
			metrics.Read(samples)
			live, used := max(samples[0].Value.Uint64(), startHeap), samples[1].Value.Uint64()
			if next := growth(live); next != percent {
				percent = next
				debug.SetGCPercent(fallback(percent))
			}
			if used > live+live*uint64(percent)/100 {
				par.Pause(runtime.GC)
			}
			if pause = busy; used == before {
				pause = idle
			}
			before = used
		}
	}()
	return func() {
		close(done)
		<-stopped
		debug.SetGCPercent(original)
	}
}
