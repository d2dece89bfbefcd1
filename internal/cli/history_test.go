package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

const pumpConfig = `repo: https://github.com/example/pump
base_url: https://example.com/pump/
changelogs:
  - CHANGELOG.md
  - {path: notes, format: fragments}
  - {git: ., commits: true}
api: {git: ., tags: "v{version}.0", path: api.yaml}
`

func pumpAPI(fields ...string) string {
	text := "openapi: 3.0.0\ninfo: {title: Pump, version: '1'}\npaths: {}\ncomponents:\n  schemas:\n    Pump:\n      type: object\n      properties:\n"
	for _, field := range fields {
		text += "        " + field + ": {type: string}\n"
	}
	return text
}

// commit commits files with a message, on a day of its own.
func commit(r *testenv.Repo, message string, files map[string]string, tags ...string) {
	r.Date = fmt.Sprintf("2024-02-%02dT12:00:00Z", len(strings.Fields(r.Git("rev-list", "--all")))+1)
	r.Commit(files)
	r.Git("commit", "--quiet", "--amend", "--allow-empty", "--message="+message)
	for _, tag := range tags {
		r.Git("tag", tag)
	}
}

// pumpRepo has a release from each sort of source.
func pumpRepo(t *testing.T) *testenv.Repo {
	testenv.IsolateGit(t)
	r := testenv.NewRepo(t)
	commit(r, "Start", map[string]string{"almanac.yaml": pumpConfig, "CHANGELOG.md": "## 1.0.0\n- First pump (#1)\n", "api.yaml": pumpAPI("size")}, "v1.0.0")
	commit(r, "fix(hose): stop a <script>leak</script> for ada@example.com (#2)\n\nSigned-off-by: Ada <ada@example.com>", map[string]string{"hose": "tight"})
	fix := r.Git("rev-parse", "HEAD")
	commit(r, "Tidy up (#3)", map[string]string{"api.yaml": pumpAPI("size", "muffler")})
	commit(r, "Bump tap from 1.0 to 1.1 (#4)", nil)
	r.Git("commit", "--quiet", "--amend", "--allow-empty", "--no-edit", "--author=dependabot[bot] <bot@example.com>")
	commit(r, "feat!: drop steam (#5)\n\n```release-note\nSteam is gone.\n```", nil, "v1.1.0", "v0.1.0-cli")
	commit(r, "Close the valve (#6)", map[string]string{"notes/valve.yaml": "upgrade:\n  - The valve starts closed.\n"}, "v1.2.0")
	commit(r, "Oil it (#7)", map[string]string{"notes/7.bugfix.md": "It squeaks no more.\n"})
	r.Git("checkout", "--quiet", "-b", "release-1.0", "v1.0.0")
	commit(r, "Other words (#8)\n\n(cherry picked from commit "+fix+")", map[string]string{"CHANGELOG.md": "## 1.0.1\n- It drips less (#8)\n## 1.0.0\n- First pump (#1)\n"}, "v1.0.1")
	r.Git("checkout", "--quiet", "main")
	return r
}

func buildIn(t *testing.T, dir string, args ...string) (site map[string]string, said string) {
	t.Helper()
	t.Chdir(dir)
	out := filepath.Join(t.TempDir(), "public")
	said = expect(t, exitOK, append([]string{"build", "--out", out}, args...)...).stderr
	return filesIn(t, out), said
}

func TestTagsCorrectTheChangelog(t *testing.T) {
	testenv.IsolateGit(t)
	r := testenv.NewRepo(t)
	log := func(text string) map[string]string { return map[string]string{"CHANGELOG.md": text} }
	commit(r, "Start", map[string]string{"docs/changelogs/old.md": "## 0.9.0\n- A sketch (#9)\n## 0.8.0\n- An idea\n"}, "v0.9.0", "v0.8.0+37")
	commit(r, "Pump (#1)", log("## 1.0.0\n- First pump (#1)\n"), "v1.0.0")
	commit(r, "Forget the notes", nil, "v1.0.1")
	commit(r, "Catch up", log("## 1.0.2\n- Oil\n## 1.0.1\n- Told late\n"), "v1.0.2")
	commit(r, "Go on", log("## 1.2.0\n- A plan\n## 1.1.0\n- Bump tap (#4, @dependabot[bot])\n## 1.0\nSee [the branch](https://example.com/1.0).\n"), "v1.1.0")
	site, _ := buildIn(t, r.Dir, "--strict")
	for file, wants := range map[string][]string{
		"data/releases/v0.9.0.json":  {`"notes_from":"changelog"`, "A sketch"},
		"data/releases/v0.8.0.json":  {`"date":"2024-02-01"`},
		"data/releases/v1.0.0.json":  {"First pump"},
		"releases/v1.0.1/index.html": {"Told late", "at the tag v1.0.2"},
		"data/releases/v1.1.0.json":  {`"released":true`},
		"data/releases/v1.2.0.json":  {`"released":false`},
		"pr/1/index.html":            {"<title>PR #1"},
		"pr/9/index.html":            {"<title>Issue or PR #9"},
	} {
		mentions(t, site[file], wants...)
	}
	mentions(t, expect(t, exitOK, "upgrade", "--from=1.0.2", "--to=1.1.0").stdout, "### Automated updates (1)\n\n- Bump tap")
}

func TestAChangelogThatOnlyTagsHave(t *testing.T) {
	testenv.IsolateGit(t)
	r := testenv.NewRepo(t)
	commit(r, "Release", map[string]string{"00-RELEASENOTES": "Pump 1.0.0 (2024-02-01)\n=====\n\n* First pump\n"}, "1.0.0")
	commit(r, "Go on", map[string]string{"00-RELEASENOTES": "Only release branches have notes.\n"}, "1-0")
	site, said := buildIn(t, r.Dir, "--strict")
	mentions(t, said, "left out tag 1-0")
	mentions(t, site["data/releases/v1.0.0.json"], `"notes_from":"changelog-at-tag"`, "First pump")
}

func TestHistoryIsASource(t *testing.T) {
	r := pumpRepo(t)
	site, said := buildIn(t, r.Dir, "--strict")
	mentions(t, said, "left out tag v0.1.0-cli")
	for file, wants := range map[string][]string{
		"data/releases/v1.0.0.json":     {`"notes_from":"changelog"`, `"date":"2024-02-01"`},
		"data/releases/v1.0.1.json":     {`"notes_from":"changelog-at-tag"`, `It drips less`, `"same_change":[{"pr":2,"release":"v1.1.0"}]`},
		"data/releases/v1.1.0.json":     {`"notes_from":"commits"`, `"text":"Steam is gone.","prs":[5]`, `"kind":"feature","section":"Action required","action_required":true`, `"areas":["hose"],"kind":"bug"`, `"module":"tap"`},
		"data/releases/v1.2.0.json":     {`"notes_from":"fragments"`, `"text":"The valve starts closed.","prs":[6]`},
		"data/releases/unreleased.json": {`"released":false`, `It squeaks no more.`},
		"data/api/v1.1.json":            {`"introduced_by":{"pr":3,"evidence":"history"}`},
		"releases/v1.0.1/index.html":    {"as it is at the tag v1.0.1"},
		"releases/v1.1.0/index.html":    {"merged PRs and commits since v1.0.0", "<summary><h2>Automated updates", "compare/v1.0.0...v1.1.0"},
		"pr/2/index.html":               {"Backports are from the git history", "v1.0.1"},
	} {
		mentions(t, site[file], wants...)
	}
	for file, text := range site {
		if strings.Contains(text, "@example.com") || strings.HasSuffix(file, ".html") && strings.Contains(text, "<script>leak") {
			t.Errorf("%s has an address, or a commit's markup", file)
		}
	}
	equalText(t, expect(t, exitOK, "notes", "1.1").stdout, "## Action required\n\n- Steam is gone. (#5)\n\n"+
		"## Bug fixes\n\n- fix(hose): stop a <script>leak</script> for (address left out) (#2)\n\n## Other changes\n\n- Tidy up (#3)\n\n"+
		"<details>\n<summary>Automated updates</summary>\n\n- Bump tap from 1.0 to 1.1 (#4)\n\n</details>\n\n"+
		"## API changes since v1.0\n\n- `Pump.muffler`: added\n\n[The full release notes](https://example.com/pump/releases/v1.1.0/)\n")

	t.Run("from a URL", func(t *testing.T) {
		const address = "https://github.com/example/pump"
		r.StandIn(address)
		config := strings.NewReplacer("git: .", "git: "+address, "- CHANGELOG.md", "- {path: CHANGELOG.md, git: "+address+"}", "{path: notes", "{git: "+address+", path: notes").Replace(pumpConfig)
		dir := testenv.Write(t, map[string]string{"almanac.yaml": config})
		for _, offline := range []string{"--offline=false", "--offline"} {
			remote, _ := buildIn(t, dir, offline)
			for _, file := range []string{"data/releases/v1.0.1.json", "data/releases/v1.1.0.json", "data/releases/v1.2.0.json", "data/api/v1.1.json"} {
				equalText(t, remote[file], site[file])
			}
		}
	})
	t.Run("from a shallow clone", func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "clone")
		r.Git("clone", "--quiet", "--depth=4", r.URL(), dir)
		shallow, said := buildIn(t, dir)
		mentions(t, said, "warning: the clone lacks older commits", "fetch-depth: 0")
		mentions(t, shallow["releases/v1.1.0/index.html"], "some may be missing", "Steam is gone")
	})
}

func equalText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestAPackageHasTheCommitsOfItsFolder(t *testing.T) {
	testenv.IsolateGit(t)
	r := testenv.NewRepo(t)
	commit(r, "Add the hose (#1)", map[string]string{"hose/almanac.yaml": "changelogs: {git: ., commits: true, tags: 'hose/v{version}'}"})
	commit(r, "Add the tap (#2)", map[string]string{"tap/a": "a"}, "hose/v1.0.0", "tap/v2.0.0")
	t.Chdir(filepath.Join(r.Dir, "hose"))
	equalText(t, expect(t, exitOK, "notes", "hose/v1.0.0").stdout, "## Changes\n\n- Add the hose (#1)\n\n[The full release notes](/releases/v1.0.0/)\n")
}

func TestAChangelogOutweighsTheCommitsOfItsCandidates(t *testing.T) {
	testenv.IsolateGit(t)
	r := testenv.NewRepo(t)
	commit(r, "Start", map[string]string{"almanac.yaml": "repo: https://github.com/example/pump\nchangelogs: [CHANGELOG.md, {git: ., commits: true}]"}, "v1.0.0")
	commit(r, "Sweep the floor (#2)", nil, "v1.1.0-rc1")
	commit(r, "Valve (#3)", map[string]string{"CHANGELOG.md": "## 1.1.0\n- Add a valve ([#3](https://github.com/example/pump/issues/3))\n"}, "v1.1.0")
	site, _ := buildIn(t, r.Dir)
	mentions(t, site["pr/3/index.html"], "<title>PR #3")
	mentions(t, expect(t, exitOK, "upgrade", "--from", "1.0.0", "--to", "1.1.0-rc1").stdout, "Sweep")
	if report := expect(t, exitOK, "upgrade", "--from", "1.0.0", "--to", "1.1.0").stdout; strings.Contains(report+site["releases/v1.1.0/index.html"], "Sweep") {
		t.Errorf("the final release has a commit that its changelog leaves out:\n%s", report)
	}
}

func TestNotesOfAChangelog(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"almanac.yaml": "changelogs: [CHANGELOG.md, {path: next.md, draft: true}]", "next.md": "## 1.2.0\n- Add bays (#9)\n",
		"CHANGELOG.md": "## 1.1.0\nThe quiet one.\n\n:::warning\nNo steam.\n:::\n### Added\n- A muffler (#2, @ada)\n  - of felt\n" +
			"## 1.1.0-rc1\n### Breaking\nDrain it first.\n### Fixed\n- A rattle (#3, @Bo)\n## 1.0.0\n- a\n"})
	site, _ := buildIn(t, dir)
	mentions(t, site["releases/v1.1.0/index.html"], "From v1.1.0-rc1", "A rattle", "Drain it first")
	equalText(t, expect(t, exitOK, "notes", "latest").stdout, "The quiet one.\n\n> [!WARNING]\n> No steam.\n\n## Added\n\n- A muffler\n  - of felt (#2, @ada)\n\n"+
		"## From v1.1.0-rc1\n\n**Breaking:**\n\nDrain it first.\n\n- A rattle (#3, @Bo)\n\nThanks to @ada, @Bo.\n\n[The full release notes](/releases/v1.1.0/)\n")
	mentions(t, expect(t, exitUsage, "notes", "1.0.7").stderr, "the nearest is v1.0.0")
	mentions(t, expect(t, exitOK, "upgrade", "--from", "1.0", "--to", "latest").stdout, "- [ ] **Warning:** No steam.", "to v1.1.0")

	mentions(t, site["data/releases/v1.2.0.json"], `"released":false`)
	for _, page := range []string{"", "releases/", "releases/v1.2.x/", "releases/v1.2.0/", "pr/9/"} {
		mentions(t, strings.ToLower(site[page+"index.html"]), "not yet released")
	}
	if strings.Contains(site["feed.xml"], "v1.2.0") {
		t.Error("the feed has a draft")
	}
}

func TestAnEmptySiteIsAWarning(t *testing.T) {
	t.Chdir(testenv.Write(t, map[string]string{"almanac.yaml": "title: Pump"}))
	mentions(t, expect(t, exitFailed, "build", "--strict").stderr, "warning: the site is empty")
}

// BenchmarkHistory builds a repository of 10,000 commits, each a PR, and 200 tags, with nothing cached.
func BenchmarkHistory(b *testing.B) {
	testenv.IsolateGit(b)
	r := testenv.NewRepo(b)
	var stream strings.Builder
	for i := 1; i <= 10_000; i++ {
		message := fmt.Sprintf("%s(part%d): make the pump's valve %d turn as its gauge says (#%d)\n\nIt did not.\n", []string{"feat", "fix", "docs", "chore"}[i%4], i%25, i, i)
		fmt.Fprintf(&stream, "commit refs/heads/main\nmark :%d\ncommitter A <user%d@users.noreply.github.com> %d +0000\ndata %d\n%s", i, i%300, 1.6e9+i*9000, len(message), message)
		fmt.Fprintf(&stream, "M 644 inline part%d/file\ndata <<E\n%d\nE\n", i%25, i)
		if i%50 == 0 {
			fmt.Fprintf(&stream, "reset refs/tags/v1.%d.%d\nfrom :%d\n", i/50/5, i/50%5, i)
		}
	}
	load := exec.Command("git", "fast-import", "--quiet")
	load.Dir, load.Stdin = r.Dir, strings.NewReader(stream.String())
	if out, err := load.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	b.Chdir(r.Dir)
	if err := os.WriteFile("almanac.yaml", []byte("repo: https://github.com/example/pump\nchangelogs: {git: ., commits: true}\n"), 0o666); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		said := expect(b, exitOK, "build", "--strict", "--out", filepath.Join(b.TempDir(), "public"))
		if !strings.Contains(said.stdout+said.stderr, "200 releases and 10,000 notes") {
			b.Fatal(said)
		}
	}
}

func TestTagsOfAnotherSchemeAreNoReleases(t *testing.T) {
	r := pumpRepo(t)
	r.Git("tag", "v011", "v1.0.0")
	r.Git("tag", "v0.0.0-dev-4", "v1.1.0")
	site, _ := buildIn(t, r.Dir, "--strict")
	if index := site["data/site.json"]; !strings.Contains(index, "v1.2.0") || strings.Contains(index, "v011") || strings.Contains(index, "v0.0.0") {
		t.Error(index)
	}
}
