package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

// TestProcess runs the real program, for what only a process of its own can show.
func TestProcess(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the program")
	}
	root, bin := testenv.Root(t), t.TempDir()
	compile := exec.Command("go", "build", "-pgo=off", "-o", bin+string(filepath.Separator), "./cmd/...")
	compile.Dir = root
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	command := func(dir, line string, env ...string) *exec.Cmd {
		args := strings.Split(line, "|")
		cmd := exec.CommandContext(t.Context(), filepath.Join(bin, args[0]), args[1:]...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), env...)
		return cmd
	}

	t.Run("the same bytes wherever it runs", func(t *testing.T) {
		first, elsewhere := t.TempDir(), t.TempDir()
		if err := os.CopyFS(filepath.Join(elsewhere, "été 2"), os.DirFS(filepath.Join(root, "content"))); err != nil {
			t.Fatal(err)
		}
		for _, cmd := range []*exec.Cmd{
			command(root, "build|--strict|--out|"+first, "GOMAXPROCS=1", "TZ=UTC", "LC_ALL=C"),
			command(elsewhere, "almanac|build|--strict|--config|été 2/almanac.yaml", "GOMAXPROCS=7", "TZ=Pacific/Kiritimati", "LC_ALL=tr_TR.UTF-8"),
		} {
			if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "\r") {
				t.Fatalf("%v\n%q", err, out)
			}
		}
		sameFiles(t, filesIn(t, filepath.Join(elsewhere, "public")), filesIn(t, first))
	})

	t.Run("exit statuses", func(t *testing.T) {
		for line, want := range map[string]int{"almanac|--version": 0, "build|--help": 0, "build": 1, "almanac|check": 1, "build|--nope": 2, "almanac|nope": 2} {
			cmd := command(t.TempDir(), line)
			if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != want {
				t.Errorf("%s: %v\n%s", line, cmd.ProcessState, out)
			}
		}
	})

	t.Run("the action", func(t *testing.T) { testAction(t, bin) })

	t.Run("Ctrl-C ends serve", func(t *testing.T) {
		if runtime.GOOS == "windows" {
			t.Skip("cannot send Ctrl-C")
		}
		cmd := command(root, "almanac|serve|--addr|127.0.0.1:0")
		stdout, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for lines := bufio.NewScanner(stdout); lines.Scan() && !strings.HasPrefix(lines.Text(), "Serving at"); {
			t.Log(lines.Text())
		}
		_ = cmd.Process.Signal(os.Interrupt)
		_, _ = io.Copy(io.Discard, stdout)
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	})
}
