//go:build linux || darwin

package output

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// child runs the calling test again in another process, with a folder in childFolder.
func child(t *testing.T, dir string) ([]byte, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childFolder+"="+dir)
	return cmd.CombinedOutput()
}

const childFolder = "ALMANAC_TEST_CHILD"

// A limit on file size fails a write halfway, as a full disk does.
func TestFullDiskLeavesTheEarlierSite(t *testing.T) {
	large := after.with(tree{"index.html": strings.Repeat("x", 1<<20)})
	if dir := os.Getenv(childFolder); dir != "" {
		signal.Ignore(syscall.SIGXFSZ)
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 19, Max: 1 << 19}))
		refused(t, dir, large.plan(), Options{}, "index.html: cannot write: file too large")
		return
	}
	dir := built(t, before)
	if out, err := child(t, dir); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	build(t, dir, large)
	same(t, snapshot(t, dir), snapshot(t, built(t, large)))
}

func TestKilledProcessLeavesTheEarlierSiteAndNoLock(t *testing.T) {
	if dir := os.Getenv(childFolder); dir != "" {
		plan := after.plan()
		plan.Files = append(plan.Files, File{Path: "pr/9/index.html", Render: func(*bytes.Buffer) error {
			must(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
			select {}
		}})
		refused(t, dir, plan, Options{})
	}
	dir := built(t, before)
	var exit *exec.ExitError
	if out, err := child(t, dir); !errors.As(err, &exit) || exit.Exited() {
		t.Fatalf("the child was not killed: %v\n%s", err, out)
	}
	left := snapshot(t, dir)
	for path := range left {
		if strings.HasPrefix(path, reserved) {
			delete(left, path)
		}
	}
	same(t, left, before)
	build(t, dir, after)
	same(t, snapshot(t, dir), snapshot(t, built(t, after)))
}

func TestNamedPipeDoesNotHangTheBuild(t *testing.T) {
	dir := built(t, before)
	must(t, os.Remove(filepath.Join(dir, "empty")))
	must(t, syscall.Mkfifo(filepath.Join(dir, "empty"), 0o666))
	refused(t, dir, before.plan(), Options{}, "empty: Almanac did not write this file")
}

// The parent may be read-only or another file system.
func TestParentOfOutIsNotTouched(t *testing.T) {
	dir := built(t, before)
	earlier, err := os.Stat(filepath.Dir(dir))
	must(t, err)
	w, steps := prepared(t, dir, after)
	entries, _ := os.ReadDir(filepath.Dir(dir))
	w.apply(steps)
	w.close()
	if now, _ := os.Stat(filepath.Dir(dir)); len(entries) != 1 || !now.ModTime().Equal(earlier.ModTime()) {
		t.Errorf("the parent was changed: %v", entries)
	}
}
