package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"almanac/internal/site/diag"
)

func TestWritesThePlanAndAManifest(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	plan := tree{"index.html": "home", "a/b/index.html": "deep"}.plan()
	plan.Groups = []Group{{"search/", func() ([]File, error) { return tree{"search/0.json": ""}.plan().Files, nil }}}
	result, ok := Write(t.Context(), dir, plan, Options{}, new(diag.List))
	if want := (Result{Files: 3, Pages: 2, Bytes: 8, Written: 3}); !ok || result != want {
		t.Errorf("got %+v, %v; want %+v", result, ok, want)
	}
	got := snapshot(t, dir)
	lines := strings.Split(got[manifestName], "\n")
	if len(lines) != 6 || !strings.HasSuffix(lines[1], " a/b/index.html") || lines[3] != "2d06800538d394c2 search/0.json" {
		t.Errorf("the manifest is\n%s", got[manifestName])
	}
	delete(got, manifestName)
	same(t, got, tree{"index.html": "home", "a/b/index.html": "deep", "search/0.json": ""})
}

func TestRebuildEqualsAFreshBuild(t *testing.T) {
	dir := built(t, before)
	if result := build(t, dir, after); result.Written != 8 || result.Removed != 5 {
		t.Errorf("got %+v, want 8 written and 5 removed", result)
	}
	same(t, snapshot(t, dir), snapshot(t, built(t, after)))
}

func TestAnyRunOfBuildsEqualsAFreshBuild(t *testing.T) {
	path := rapid.StringMatching(`[abA](/[ab]){0,2}`)
	sites := rapid.SliceOfN(rapid.MapOfN(path, rapid.StringMatching(`[xy]?`), 0, 4), 2, 4)
	for seed := range 60 {
		dir := t.TempDir()
		for _, site := range sites.Example(seed) {
			if plan := tree(site).plan(); !plan.Check(new(diag.List)) {
				refused(t, dir, plan, Options{}, "rename or remove one of them")
				continue
			}
			build(t, dir, site)
			same(t, snapshot(t, dir), snapshot(t, built(t, site)))
		}
	}
}

func TestUnchangedRebuildWritesNothing(t *testing.T) {
	dir := built(t, before)
	past := time.Unix(1e9, 0)
	each := func(fn func(name string)) {
		must(t, filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error { fn(name); return err }))
	}
	each(func(name string) { must(t, os.Chtimes(name, past, past)) })
	if result := build(t, dir, before); result.Written+result.Removed != 0 {
		t.Errorf("got %+v", result)
	}
	each(func(name string) {
		if info, err := os.Stat(name); err != nil || !info.ModTime().Equal(past) {
			t.Errorf("%s was touched", name)
		}
	})
}

func TestDamagedPagesAreMended(t *testing.T) {
	dir := built(t, before)
	want := snapshot(t, dir)
	put(t, dir, tree{"index.html": "home 9", "pr/1/index.html": "", "same/index.html": "same and more", "empty": "x"})
	must(t, os.RemoveAll(filepath.Join(dir, "gone")))
	if result := build(t, dir, before); result.Written != 5 {
		t.Errorf("got %+v, want 5 written", result)
	}
	same(t, snapshot(t, dir), want)
}

func failing(path string, err error) File {
	return File{Path: path, Origin: "source of " + path, Render: func(buf *bytes.Buffer) error {
		buf.WriteString("half")
		return err
	}}
}

func TestFailedBuildLeavesTheEarlierSite(t *testing.T) {
	t.Run("files", func(t *testing.T) {
		plan := after.plan()
		plan.Files = append(plan.Files, failing("y", errors.New("first fault")), failing("z/1", errors.New("second")), failing("z/2", errors.New("second")))
		refused(t, built(t, before), plan, Options{}, "source of y: cannot make /y: first fault", "cannot make /z/1 and 1 more: second")
	})
	t.Run("group", func(t *testing.T) {
		plan := after.plan()
		plan.Groups = []Group{{"search/", func() ([]File, error) { return nil, errors.New("no index") }}}
		refused(t, built(t, before), plan, Options{}, "cannot make /search/: no index")
	})
	t.Run("not accepted", func(t *testing.T) {
		var offered []Entry
		refused(t, built(t, before), after.plan(), Options{Accept: func(files []Entry) bool { offered = files; return false }})
		if len(offered) != len(after) || offered[0] != (Entry{"assets/2.css", 3}) {
			t.Errorf("was offered %v", offered)
		}
	})
	t.Run("no earlier site", func(t *testing.T) {
		parent := t.TempDir()
		plan := after.plan()
		plan.Files = append(plan.Files, failing("z", errors.New("fault")))
		Write(t.Context(), filepath.Join(parent, "a", "b"), plan, Options{}, new(diag.List))
		if runtime.GOOS != "windows" { // where the lock file stays
			same(t, snapshot(t, parent), tree{})
		}
	})
}

func TestPanicLeavesTheEarlierSiteAndReachesTheCaller(t *testing.T) {
	dir := built(t, before)
	want := snapshot(t, dir)
	plan := after.plan()
	plan.Groups = []Group{{"search/", func() ([]File, error) { panic("bug") }}}
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
		same(t, snapshot(t, dir), want)
	}()
	Write(t.Context(), dir, plan, Options{}, new(diag.List))
}

func TestInterruptionLeavesTheEarlierSite(t *testing.T) {
	dir := built(t, before)
	want := snapshot(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var problems diag.List
	if _, ok := Write(ctx, dir, after.plan(), Options{Progress: func(int, int) { cancel() }}, &problems); ok || problems.String() != "" {
		t.Errorf("got %v and %s", ok, &problems)
	}
	same(t, snapshot(t, dir), want)
}

// prepared returns a build that is about to change the site.
func prepared(t *testing.T, dir string, files tree) (*writer, []step) {
	t.Helper()
	w := &writer{dir: dir, problems: new(diag.List)}
	steps, ok := w.prepare(t.Context(), files.plan())
	if !ok {
		t.Fatal(w.problems)
	}
	return w, steps
}

// kill leaves a folder as a build does that dies after n steps. It reports whether there were that many.
func kill(t *testing.T, dir string, files tree, n int) bool {
	t.Helper()
	w, steps := prepared(t, dir, files)
	if !w.apply(steps[:min(n, len(steps))]) {
		t.Fatal(w.problems)
	}
	w.staging.keep = true
	w.close()
	return n <= len(steps)
}

func TestKillAtAnyStepIsMended(t *testing.T) {
	third := tree{"index.html": "home 3", "new/c/index.html": "c"}
	for name, next := range map[string]tree{"the same": after, "the earlier": before, "a third": third} {
		t.Run("by building "+name, func(t *testing.T) {
			want := snapshot(t, built(t, next))
			for n, more := 0, true; more; n++ {
				dir := built(t, before)
				more = kill(t, dir, after, n)
				for path, text := range snapshot(t, dir) {
					if !strings.HasPrefix(path, reserved) && text != before[path] && text != after[path] {
						t.Fatalf("after %d steps, %s holds %q", n, path, text)
					}
				}
				if n%2 == 1 {
					kill(t, dir, third, 2)
				}
				build(t, dir, next)
				same(t, snapshot(t, dir), want)
			}
		})
	}
}

func TestKilledFirstBuildIsMended(t *testing.T) {
	want := snapshot(t, built(t, after))
	for n, more := 0, true; more; n++ {
		dir := t.TempDir()
		more = kill(t, dir, before, n)
		build(t, dir, after)
		same(t, snapshot(t, dir), want)
	}
}

func TestKilledBuildClaimsOnlyWhatItMoved(t *testing.T) {
	dir := built(t, before)
	kill(t, dir, after, 0)
	put(t, dir, tree{"assets/2.css": "mine"})
	build(t, dir, before)
	same(t, snapshot(t, dir), snapshot(t, built(t, before)).with(tree{"assets/2.css": "mine"}))
}

func TestFailureAtAnyStepIsUndone(t *testing.T) {
	for n := 0; ; n++ {
		dir := built(t, before)
		want := snapshot(t, dir)
		w, steps := prepared(t, dir, after)
		if n == len(steps) {
			w.close()
			return
		}
		steps[n] = step{moveIn, "x", "not staged"}
		if w.apply(steps) || !strings.Contains(w.problems.String(), "cannot update") {
			t.Fatalf("step %d: %s", n, w.problems)
		}
		w.close()
		same(t, snapshot(t, dir), want)
	}
}

func TestSecondBuildWaitsForTheFirst(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	w, steps := prepared(t, dir, before)
	waiting, done := make(chan struct{}), make(chan bool)
	go func() {
		_, ok := Write(t.Context(), dir, after.plan(), Options{Waiting: func() { close(waiting) }}, new(diag.List))
		done <- ok
	}()
	select {
	case <-waiting:
	case <-done:
		t.Fatal("the second build did not wait")
	}
	ok := w.apply(steps)
	w.close()
	if !<-done || !ok {
		t.Fatal("a build failed")
	}
	same(t, snapshot(t, dir), snapshot(t, built(t, after)))
}

func TestConcurrentBuildsDoNotMix(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	var wg sync.WaitGroup
	for i := range 6 {
		wg.Go(func() {
			var problems diag.List
			// Every third fails, and may remove the folder that the others wait for.
			Write(t.Context(), dir, []tree{before, after}[i%2].plan(), Options{Accept: func([]Entry) bool { return i%3 != 0 }}, &problems)
			if problems.Failed() {
				t.Error(&problems)
			}
		})
	}
	wg.Wait()
	if got := snapshot(t, dir); !maps.Equal(got, snapshot(t, built(t, before))) {
		same(t, got, snapshot(t, built(t, after)))
	}
}

func TestGroupsAreComputedWhileFilesAreWritten(t *testing.T) {
	rendered := make(chan struct{})
	plan := Plan{
		Files:  []File{{Path: "a", Render: func(*bytes.Buffer) error { close(rendered); return nil }}},
		Groups: []Group{{"b", func() ([]File, error) { <-rendered; return []File{Bytes("b", "", nil)}, nil }}},
	}
	if result, _ := Write(t.Context(), t.TempDir(), plan, Options{}, new(diag.List)); result.Files != 2 {
		t.Errorf("got %+v", result)
	}
}

// largePlan has the shape of the Kubernetes site: half of its pages are in one folder.
func largePlan(text string) (plan Plan) {
	page := bytes.Repeat([]byte(text), 6000/len(text))
	for i := range 14000 {
		plan.Files = append(plan.Files, Bytes(fmt.Sprintf("pr/%d/index.html", i), "", page))
	}
	for i := range 14000 {
		plan.Files = append(plan.Files, Bytes(fmt.Sprintf("api/v%d/g%d/t%d/index.html", i/1000, i/50, i), "", page))
	}
	return plan
}

func BenchmarkWrite(b *testing.B) {
	plans := []Plan{largePlan("a"), largePlan("b")}
	write := func(b *testing.B, dir string, plan Plan) {
		if _, ok := Write(b.Context(), dir, plan, Options{}, new(diag.List)); !ok {
			b.Fatal("the build failed")
		}
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			write(b, b.TempDir(), plans[0])
		}
	})
	for name, distinct := range map[string]int{"unchanged": 1, "all changed": 2} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			write(b, dir, plans[0])
			for i := 1; b.Loop(); i++ {
				write(b, dir, plans[i%distinct])
			}
		})
	}
}
