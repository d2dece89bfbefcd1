package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"almanac/internal/testenv"
)

// testAction runs the script of action.yml as a runner would, with the program in the folder bin.
func testAction(t *testing.T, bin string) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	testenv.IsolateGit(t)
	api := func(required string) string {
		return `{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Crate", "type": "object",
			"properties": {"weight": {"type": "integer"}}, "required": [` + required + `]}`
	}
	origin := testenv.NewRepo(t)
	origin.Commit(map[string]string{"almanac.yaml": sampleConfig + "api: crate.json\n", "CHANGELOG.md": sampleLog, "crate.json": api("")})
	base := origin.Git("rev-parse", "HEAD")
	origin.Commit(map[string]string{"crate.json": api(`"weight"`)})
	checkout := t.TempDir()
	origin.Git("clone", "--quiet", "--depth=1", origin.URL(), checkout)

	step := func(status int, inputs ...string) string {
		t.Helper()
		temp := t.TempDir()
		files := filepath.Join(temp, "summary and output")
		cmd := exec.CommandContext(t.Context(), "bash", filepath.Join(testenv.Root(t), "tools", "action", "run.sh"))
		cmd.Dir = checkout
		cmd.Env = append(append(cmd.Environ(), inputs...), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
			"RUNNER_TEMP="+temp, "GITHUB_STEP_SUMMARY="+files, "GITHUB_OUTPUT="+files)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status {
			t.Errorf("%q: %v, want status %d\n%s", inputs, cmd.ProcessState, status, out)
		}
		written, _ := os.ReadFile(files)
		return string(written)
	}
	step(0, "INPUT_COMMAND=build", "INPUT_OUT=the site", "INPUT_BASE_URL=/crates/", "INPUT_STRICT=true")
	home, _ := os.ReadFile(filepath.Join(checkout, "the site", "index.html"))
	mentions(t, string(home), "/crates/releases/")
	step(0, "INPUT_COMMAND=check")
	mentions(t, step(3, "INPUT_COMMAND=diff", "INPUT_FROM="+base), "weight", "breaks=true\nreport=")
	mentions(t, step(0, "INPUT_COMMAND=diff", "INPUT_FROM=HEAD"), "breaks=false")
	step(2, "INPUT_COMMAND=diff")
	step(2, "INPUT_COMMAND=publish")
}
