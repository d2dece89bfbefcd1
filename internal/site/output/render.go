package output

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"almanac/internal/site/diag"
	"almanac/internal/site/par"
)

// maxFailures is how many files get a message for one kind of failure, which may befall all of them.
const maxFailures = 20

// Visitor receives a rendered file, whose data is valid only during the call.
// It returns false to end the whole run.
type Visitor func(f *File, data []byte) bool

// Render checks the paths of a plan and renders every file on all cores, while
// the groups are being computed. Each worker calls newVisitor once. It reports
// whether every file was visited; if not, the reason is an error in problems,
// the end of ctx, or a visitor's answer. Progress may be nil.
func Render(ctx context.Context, plan Plan, newVisitor func() Visitor, progress func(done, total int), problems *diag.List) bool {
	r := &renderer{queue: newQueue(1 + len(plan.Groups)), problems: problems, progress: progress}
	defer context.AfterFunc(ctx, r.queue.stop)()
	tasks := []func(){
		func() { r.guard(func() { r.add(plan.Files) }) },
		func() { par.Each(len(plan.Groups), func(i int) { r.guard(func() { r.addGroup(plan.Groups[i]) }) }) },
	}
	for range runtime.GOMAXPROCS(0) {
		tasks = append(tasks, func() { r.guard(func() { r.work(newVisitor()) }) })
	}
	par.Do(tasks...)
	r.reportFailures()
	return !r.failed.Load() && ctx.Err() == nil
}

type renderer struct {
	queue    *queue
	names    names
	problems *diag.List
	progress func(done, total int)
	failed   atomic.Bool

	mu       sync.Mutex
	failures map[string]failure // by message
}

// failure is the files that could not be rendered for one reason, such as a fault in a template.
type failure struct {
	first *File
	count int
}

// guard stops the queue if fn panics, so that no worker waits for it.
func (r *renderer) guard(fn func()) {
	returned := false
	defer func() {
		if !returned {
			r.queue.stop()
		}
	}()
	fn()
	returned = true
}

// add queues files, unless a path among them is bad or taken.
func (r *renderer) add(files []File) {
	if !r.names.claim(files, r.problems) {
		r.failed.Store(true)
		files = nil
	}
	r.queue.add(files)
}

func (r *renderer) addGroup(g Group) {
	files, err := g.Files()
	if err != nil {
		r.problems.Error(diag.Pos{}, "cannot make /"+g.Prefix+": "+err.Error(), "")
		r.failed.Store(true)
		files = nil
	}
	r.add(files)
}

// work goes on rendering after a failure, to find the other problems, but visits no more.
func (r *renderer) work(visit Visitor) {
	var buf bytes.Buffer
	for t := r.queue.next(task{}); len(t.files) > 0; t = r.queue.next(t) {
		for _, f := range t.files {
			buf.Reset()
			if err := f.Render(&buf); err != nil {
				r.fail(f, err)
			} else if !r.failed.Load() && !visit(f, buf.Bytes()) {
				r.failed.Store(true)
				r.queue.stop()
			}
		}
		if r.progress != nil {
			r.progress(r.queue.progress())
		}
	}
}

func (r *renderer) fail(f *File, err error) {
	r.failed.Store(true)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failures == nil {
		r.failures = map[string]failure{}
	}
	same := r.failures[err.Error()]
	if same.first == nil || f.Path < same.first.Path {
		same.first = f
	}
	r.failures[err.Error()] = failure{same.first, same.count + 1}
}

func (r *renderer) reportFailures() {
	var found diag.List
	for message, same := range r.failures {
		what := "/" + same.first.Path
		if same.count > 1 {
			what += fmt.Sprintf(" and %d more", same.count-1)
		}
		found.Error(diag.Pos{File: same.first.Origin}, "cannot make "+what+": "+message, "")
	}
	addSome(r.problems, &found, diag.Pos{}, "files cannot be made")
}

// addSome passes on the first few problems of one kind, and the number of the rest.
func addSome(problems, found *diag.List, pos diag.Pos, what string) {
	all := found.All()
	problems.Add(all[:min(len(all), maxFailures)]...)
	if rest := len(all) - maxFailures; rest > 0 {
		problems.Add(diag.Problem{Pos: pos, Severity: all[0].Severity, What: fmt.Sprintf("%d more %s", rest, what)})
	}
}
