package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"almanac/internal/site/par"
)

func TestWrongUsage(t *testing.T) {
	dir := inProject(t, nil)
	earlier := filesIn(t, dir)
	for args, want := range map[string]string{
		"biuld":                      "Did you mean this? build",
		"build --nope":               `unknown flag: --nope; see "almanac build --help"`,
		"build docs":                 `build takes only flags, not "docs"`,
		"build --out":                "needs an argument",
		"build --out=":               "--out is empty",
		"check --config=":            "--config is empty",
		"build --strict=perhaps":     "invalid argument",
		"build --base-url example":   "--base-url: ",
		"build --addr 127.0.0.1:0":   "unknown flag",
		"serve --addr 1313":          "is not a host and a port",
		"serve --addr 127.0.0.1:1e9": "is not a host and a port",
		"completion fsh":             "fsh",
		"help biuld":                 "biuld",
		"build --\x1b[2J":            `\x1b[2J`,
	} {
		got := expect(t, exitUsage, strings.Split(args, " ")...)
		if mentions(t, got.stderr, want); got.stdout != "" || strings.Count(got.stderr, "\n") != 1 {
			t.Errorf("%s: got %+v", args, got)
		}
	}
	sameFiles(t, filesIn(t, dir), earlier)
}

func TestHelpVersionAndCompletion(t *testing.T) {
	mentions(t, expect(t, exitOK).stdout, "build", "serve", "check", "init", "upgrade", "completion")
	for _, name := range []string{"build", "serve", "check", "init", "upgrade"} {
		help := expect(t, exitOK, name, "--help").stdout
		mentions(t, help, "Examples:", "almanac "+name, "--config FILE", "--out DIR", "--base-url URL", "--strict", "--offline", "--quiet")
		if strings.Contains(help, "profile") || help != expect(t, exitOK, "help", name).stdout {
			t.Errorf("the help of %s is\n%s", name, help)
		}
	}
	if got := expect(t, exitOK, "--version").stdout; !regexp.MustCompile(`^almanac \S+\n$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		mentions(t, expect(t, exitOK, "completion", shell).stdout, "__complete")
	}
	mentions(t, expect(t, exitOK, "__complete", "serve", "--a").stdout, "--addr")
}

func TestBuildSumsUp(t *testing.T) {
	inProject(t, nil)
	got := expect(t, exitOK, "build")
	want := `^Built \d+ pages from 2 releases and 2 notes in [\d.]+ m?s, with no warnings.\npublic. has \d+ files \(.*B\): \d+ written, 0 removed.\nTo look at it, run: almanac serve\n$`
	if !regexp.MustCompile(want).MatchString(got.stdout) || got.stderr != "" {
		t.Errorf("got %+v", got)
	}
	mentions(t, filesIn(t, "public")["releases/v1.1.0/index.html"], "Crates can be stacked")
	mentions(t, expect(t, exitOK, "build", "--config", "./almanac.yaml").stdout, ": 0 written, 0 removed.", "serve --config ./almanac.yaml")
	if got := expect(t, exitOK, "build", "--quiet", "--out", "a/b", "--base-url", "https://example.com/docs"); got != (outcome{}) {
		t.Errorf("--quiet printed %+v", got)
	}
	mentions(t, filesIn(t, "a/b")["index.html"], "https://example.com/docs/", "/docs/releases/")
}

func TestConfigLookupOrder(t *testing.T) {
	inProject(t, map[string]string{"other.yaml": "title: Named\n", "content/almanac.yaml": "title: Content\n"})
	builds := func(want string, args ...string) {
		t.Helper()
		expect(t, exitOK, append([]string{"build"}, args...)...)
		mentions(t, filesIn(t, "public")["data/site.json"], want)
	}
	builds("Named", "--config", "other.yaml")
	builds("Crates")
	os.Remove("almanac.yaml")
	builds("Content")
	os.Remove("content/almanac.yaml")
	builds("v1.1.0")
	if _, err := os.Stat("almanac.yaml"); err == nil {
		t.Error("build wrote a config")
	}
}

func TestNothingToBuild(t *testing.T) {
	dir := inProject(t, map[string]string{"almanac.yaml": "", "CHANGELOG.md": ""})
	for _, command := range [][]string{{"build"}, {"check"}, {"serve", "--addr", "127.0.0.1:0"}} {
		mentions(t, expect(t, exitFailed, command...).stderr, "almanac.yaml: there is no such config", "--config")
		mentions(t, expect(t, exitFailed, append(command, "--config", "missing.yaml")...).stderr, "missing.yaml: ")
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}

func TestErrorsComeTogetherAndLeaveTheSite(t *testing.T) {
	inProject(t, nil)
	expect(t, exitOK, "build")
	earlier := filesIn(t, "public")
	save(t, "almanac.yaml", "title: Other\nchangelogs: missing.md\nsigs: absent.yaml\napi: cut.json\n")
	save(t, "cut.json", "{\"swagger\": \"2.0\",\n\"definitions\": {")
	got := expect(t, exitFailed, "build")
	mentions(t, got.stderr, "almanac.yaml:2: ", "almanac.yaml:3: ", "cut.json:2: ", "The build failed with 3 errors")
	sameFiles(t, filesIn(t, "public"), earlier)
}

func TestStrictFailsOnAWarningAndLeavesTheSite(t *testing.T) {
	inProject(t, nil)
	expect(t, exitOK, "build", "--strict")
	earlier := filesIn(t, "public")
	save(t, "almanac.yaml", "title: Other\nchangelogs: [CHANGELOG.md, NEWS.md]\n")
	save(t, "NEWS.md", "Nothing yet.\n")
	mentions(t, expect(t, exitFailed, "build", "--strict").stderr, "NEWS.md", "warning: ", "1 warning under --strict")
	sameFiles(t, filesIn(t, "public"), earlier)
	expect(t, exitFailed, "check", "--strict")
	expect(t, exitOK, "check")
	mentions(t, expect(t, exitOK, "build", "--quiet").stderr, "warning: ")
	mentions(t, filesIn(t, "public")["data/site.json"], "Other")
}

func TestStrictFailsOnAHostsLimit(t *testing.T) {
	inProject(t, map[string]string{"almanac.yaml": sampleConfig + "host: cloudflare-pages\nstatic: static\n", "static/a.txt": "a"})
	expect(t, exitOK, "build", "--strict")
	earlier := filesIn(t, "public")
	save(t, "static/large.bin", strings.Repeat("x", 26<<20))
	mentions(t, expect(t, exitFailed, "build", "--strict").stderr, "large.bin", "Cloudflare")
	mentions(t, expect(t, exitOK, "check").stderr, "large.bin")
	sameFiles(t, filesIn(t, "public"), earlier)
}

func TestOutThatMeetsTheSourcesIsRefused(t *testing.T) {
	dir := inProject(t, map[string]string{
		"almanac.yaml":      "changelogs: notes/log/*.md\nstatic: static\npages: docs\n",
		"notes/log/NEWS.md": sampleLog, "static/a.txt": "a", "docs/guide.md": "# Guide\n",
	})
	outs := map[string]string{".": "holds", "..": "holds", "notes": "holds", "notes/log/": "holds", "static": "is part", "static/new/site": "is part", "docs/../docs/site": "is part"}
	if os.Symlink("notes", "link") == nil && os.Symlink("static", "other") == nil {
		outs["link"], outs["other/site"] = "holds", "is part"
	}
	earlier := filesIn(t, dir)
	for out, want := range outs {
		mentions(t, expect(t, exitFailed, "build", "--out", out).stderr, out+": the output folder "+want)
	}
	sameFiles(t, filesIn(t, dir), earlier)
	expect(t, exitOK, "build", "--out", "notes/log/site")

	save(t, "almanac.yaml", "changelogs: CHANGELOG.md\npages: '*.md'\n")
	expect(t, exitOK, "build")
}

func TestTwoSourcesForOnePath(t *testing.T) {
	inProject(t, map[string]string{"almanac.yaml": sampleConfig + "static: static\npages: docs\n", "static/guide/index.html": "a", "docs/guide.md": "# Guide\n"})
	for _, command := range []string{"build", "check"} {
		mentions(t, expect(t, exitFailed, command).stderr, filepath.Join("static", "guide", "index.html"), filepath.Join("docs", "guide.md"), "both make /guide/index.html")
	}
}

func TestALinkToAMissingFileFailsCheckButNotBuild(t *testing.T) {
	inProject(t, map[string]string{"almanac.yaml": sampleConfig + "pages: docs\n", "docs/a.md": "# A\n\n[w](gone.md) ![i](gone.png)\n"})
	mentions(t, expect(t, 1, "check").stderr, "a.md:3: no page or file is at gone.md", "a.md:3: no page or file is at gone.png", "with 2 errors.")
	mentions(t, expect(t, exitOK, "build").stderr, "a.md:3: warning: no page or file is at gone.md")
}

func TestAFaultInTheConfigHidesNoOther(t *testing.T) {
	inProject(t, map[string]string{"bad.json": "[{", "almanac.yaml": `titel: Crates
api: ${ALMANAC_UNSET}/a.yaml
changelogs:
  - gone.md
  - bad.json
  - {git: "https://example.com/sample/crates", path: CHANGELOG.md}
  - {gti: ., path: elsewhere.md}
`})
	for _, command := range []string{"build", "check"} {
		mentions(t, expect(t, 1, command, "--offline").stderr, `"titel"`, "ALMANAC_UNSET", "gone.md", "bad.json:1", `"gti"`, "with 5 errors")
	}
}

func TestEqualTextsInOneReleaseAreAllReported(t *testing.T) {
	inProject(t, map[string]string{"CHANGELOG.md": "## 1.1.0\n### Added\n- `foo()`\n- Flag `-v` (#4)\n- Flag `-V` (#4)\n### Removed\n- `foo()`\n" +
		"### Server\n- Fix memory leak\n### Client\n- Fix memory leak\n## 1.0.0\n- First\n"})
	report := expect(t, exitOK, "upgrade", "--from", "1.0.0", "--to", "1.1.0").stdout
	for text, want := range map[string]int{"`foo()`": 2, "Fix memory leak": 2, "`-v`": 1, "`-V`": 1} {
		if got := strings.Count(report, text); got < want {
			t.Errorf("%s is listed %d times, want %d:\n%s", text, got, want, report)
		}
	}
	expect(t, exitOK, "check", "--strict")
}

func TestCheckFindsDeadLinksAndWritesNothing(t *testing.T) {
	dir := inProject(t, map[string]string{
		"almanac.yaml": sampleConfig + "pages: docs\napi: api.json\n",
		"api.json": `{"openapi": "3.0.0", "components": {"schemas": {
			"Crate": {"properties": {"lid": {"$ref": "#/components/schemas/Lid"}}}, "Lid": {"properties": {"hinge": {"type": "string"}}}}}}`,
		"docs/guide.md": "# Guide\n\n[A note](/releases/v1.1.0/#pr-12) and [a field](/api/latest/schemas/crate/#lid.hinge).\n",
	})
	earlier := filesIn(t, dir)
	for _, base := range []string{"/", "https://example.com/docs/"} {
		mentions(t, expect(t, exitOK, "check", "--strict", "--base-url", base).stdout, "no dead links, no warnings")
	}
	sameFiles(t, filesIn(t, dir), earlier)

	save(t, "docs/guide.md", "# Guide\n\n[a](/releases/v9/)\n\n[b](/releases/v1.1.0/#pr-99)\n\n[c](/api/latest/schemas/crate/#lid.knob)\n")
	for _, base := range []string{"", "/docs"} {
		mentions(t, expect(t, exitFailed, "check", "--base-url", base+"/").stderr,
			"guide.md:3: /guide/ links to "+base+"/releases/v9/, which does not exist", "guide.md:5: ", "guide.md:7: ", "The check failed with 3 errors")
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	dir := inProject(t, map[string]string{"almanac.yaml": "", "tool/CHANGELOG.md": sampleLog})
	mentions(t, expect(t, exitOK, "init").stdout, "CHANGELOG.md", "Wrote almanac.yaml")
	expect(t, exitOK, "check", "--strict")
	expect(t, exitOK, "init", "--config", "tool/almanac.yaml")
	expect(t, exitOK, "check", "--strict", "--config", "tool/almanac.yaml")

	save(t, "almanac.yaml", "# mine\n")
	earlier := filesIn(t, dir)
	mentions(t, expect(t, exitFailed, "init").stderr, "almanac.yaml: this config exists already")
	sameFiles(t, filesIn(t, dir), earlier)
}

func TestInterruptedBuildLeavesTheSite(t *testing.T) {
	inProject(t, nil)
	expect(t, exitOK, "build")
	earlier := filesIn(t, "public")
	save(t, "almanac.yaml", "title: Other\n")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stderr bytes.Buffer
	if status := RunContext(ctx, []string{"build"}, io.Discard, &stderr); status != exitInterrupted || stderr.String() != "almanac: interrupted\n" {
		t.Errorf("got %d and %q", status, &stderr)
	}
	sameFiles(t, filesIn(t, "public"), earlier)
}

func TestPanicIsAMessage(t *testing.T) {
	var stderr bytes.Buffer
	a := &app{stderr: &stderr, out: "public"}
	run := a.guard(func(*cobra.Command, []string) error { par.Do(func() { panic("bug") }); return nil })
	t.Setenv("ALMANAC_DEBUG", "")
	if err := run(&cobra.Command{}, nil); err == nil || !strings.HasPrefix(err.Error(), "internal error: bug; ") || stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, &stderr)
	}
	t.Setenv("ALMANAC_DEBUG", "1")
	_ = run(&cobra.Command{}, nil)
	mentions(t, stderr.String(), "cli_test.go")
}

func TestProfiles(t *testing.T) {
	dir := inProject(t, nil)
	expect(t, exitOK, "check", "--cpuprofile", "cpu.prof", "--memprofile", "mem.prof")
	if files := filesIn(t, dir); files["cpu.prof"] == "" || files["mem.prof"] == "" {
		t.Error("a profile is missing")
	}
}

func TestProgressLine(t *testing.T) {
	var screen bytes.Buffer
	if newProgress(&screen) != nil {
		t.Error("what is no terminal gets a progress line")
	}
	p := &progress{w: &screen, width: 11}
	p.show("Fetching a long name")
	p.show("a\x1bb")
	p.clear()
	p.clear()
	if want := "\rFetching a\r" + "\ra\\x1bb    \r" + "\r      \r"; screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}
