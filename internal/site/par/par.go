// Package par spreads work over all cores. Results go by index, so their order
// never depends on scheduling.
package par

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Panic is a worker's panic, raised again in the goroutine that waited for it,
// where the command can report it.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprint(p.Value) }

// Each calls fn for 0 to n-1, on as many goroutines as there are cores.
func Each(n int, fn func(i int)) {
	var next atomic.Int64
	workers := make([]func(), min(n, runtime.GOMAXPROCS(0)))
	for w := range workers {
		workers[w] = func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				fn(i)
			}
		}
	}
	Do(workers...)
}

// Map returns fn of each item, in the items' order.
func Map[T, R any](items []T, fn func(T) R) []R {
	results := make([]R, len(items))
	Each(len(items), func(i int) { results[i] = fn(items[i]) })
	return results
}

// Do runs all tasks at once and waits for them.
func Do(tasks ...func()) {
	var wg sync.WaitGroup
	var failure atomic.Pointer[Panic]
	for _, task := range tasks {
		wg.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					p, ok := value.(*Panic)
					if !ok {
						p = &Panic{value, debug.Stack()}
					}
					failure.CompareAndSwap(nil, p)
				}
			}()
			task()
		})
	}
	wg.Wait()
	if p := failure.Load(); p != nil {
		panic(p)
	}
}

// Memo computes a value once for each key. Its zero value is ready, and it is
// safe for concurrent use. Two callers may race to compute one key, so compute
// must give equal results for equal keys; it may call Get for other keys.
type Memo[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
}

// Get returns the value of key, calling compute if there is none yet.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	m.mu.RLock()
	value, ok := m.values[key]
	m.mu.RUnlock()
	if ok {
		return value
	}
	value = compute()
	m.mu.Lock()
	defer m.mu.Unlock()
	if first, ok := m.values[key]; ok {
		return first
	}
	if m.values == nil {
		m.values = map[K]V{}
	}
	m.values[key] = value
	return value
}
