package output

import (
	"slices"
	"strings"
	"sync"
)

// batch is how many files a worker takes at once.
const batch = 16

// queue hands files to workers. Making an entry locks its folder, so it keeps
// workers in different top-level folders for as long as there are several.
type queue struct {
	mu          sync.Mutex
	changed     sync.Cond
	lanes       []*lane
	expected    int // calls of add that are still to come
	done, total int
	stopped     bool
}

// lane is the waiting files of one top-level folder.
type lane struct {
	files   []*File
	workers int
}

// task is a batch of files that one worker has taken.
type task struct {
	lane  *lane
	files []*File
}

func newQueue(expected int) *queue {
	q := &queue{expected: expected}
	q.changed.L = &q.mu
	return q
}

func (q *queue) add(files []File) {
	byFolder := map[string]*lane{}
	var lanes []*lane
	for i := range files {
		top := files[i].Path[:strings.IndexByte(files[i].Path, '/')+1]
		l := byFolder[top]
		if l == nil {
			l = &lane{}
			byFolder[top], lanes = l, append(lanes, l)
		}
		l.files = append(l.files, &files[i])
	}
	// The longest start first, so that they are not left to be shared at the end.
	slices.SortStableFunc(lanes, func(a, b *lane) int { return len(b.files) - len(a.files) })

	q.mu.Lock()
	defer q.mu.Unlock()
	q.lanes = append(q.lanes, lanes...)
	q.total += len(files)
	q.expected--
	q.changed.Broadcast()
}

// next takes back a finished task, which may be the zero one, and waits for
// another. That has no files when the work is over.
func (q *queue) next(finished task) task {
	q.mu.Lock()
	defer q.mu.Unlock()
	if finished.lane != nil {
		finished.lane.workers--
		q.done += len(finished.files)
	}
	for len(q.lanes) == 0 && q.expected > 0 && !q.stopped {
		q.changed.Wait()
	}
	if len(q.lanes) == 0 || q.stopped {
		return task{}
	}
	best := 0
	for i := 1; i < len(q.lanes) && q.lanes[best].workers > 0; i++ {
		if q.lanes[i].workers < q.lanes[best].workers {
			best = i
		}
	}
	l := q.lanes[best]
	n := min(batch, len(l.files))
	t := task{l, l.files[:n]}
	l.workers++
	if l.files = l.files[n:]; len(l.files) == 0 {
		q.lanes = slices.Delete(q.lanes, best, best+1)
	}
	return t
}

func (q *queue) progress() (done, total int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.done, q.total
}

// stop ends the work, with whatever is left undone.
func (q *queue) stop() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.stopped = true
	q.changed.Broadcast()
}
