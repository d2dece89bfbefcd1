package testenv

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// IsolateGit gives a test git with none of the user's settings, an empty cache,
// and no transport but local files.
func IsolateGit(tb testing.TB) {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		Missing(tb, "git")
	}
	tb.Setenv("ALMANAC_CACHE", tb.TempDir())
	tb.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	tb.Setenv("GIT_CONFIG_COUNT", "0")
	tb.Setenv("GIT_ALLOW_PROTOCOL", "file")
}

// Repo is a git repository made for a test. Call IsolateGit first.
type Repo struct {
	Dir  string
	Date string // of the next commits and tags, in git's notation
	tb   testing.TB
}

// NewRepo makes an empty repository that serves partial clones, as GitHub does.
func NewRepo(tb testing.TB) *Repo {
	tb.Helper()
	r := &Repo{Dir: tb.TempDir(), Date: "2024-01-15T12:00:00Z", tb: tb}
	r.Git("init", "--quiet", "--initial-branch=main", "--template=")
	r.Git("config", "uploadpack.allowFilter", "true")
	return r
}

// Git runs git in the repository and returns its output.
func (r *Repo) Git(args ...string) string {
	r.tb.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir, cmd.Env = r.Dir, append(os.Environ(), "GIT_AUTHOR_DATE="+r.Date, "GIT_COMMITTER_DATE="+r.Date)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.tb.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Commit adds or replaces files, commits all that changed, and tags the commit.
func (r *Repo) Commit(files map[string]string, tags ...string) {
	r.tb.Helper()
	for name, text := range files {
		path := filepath.Join(r.Dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			r.tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			r.tb.Fatal(err)
		}
	}
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message=Change")
	for _, tag := range tags {
		r.Git("tag", "--force", tag)
	}
}

// URL returns the repository's file URL.
func (r *Repo) URL() string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(r.Dir), "/")}).String()
}

// StandIn makes git read this repository when it is asked for a URL.
func (r *Repo) StandIn(address string) {
	n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	r.tb.Setenv("GIT_CONFIG_KEY_"+strconv.Itoa(n), "url."+r.URL()+".insteadOf")
	r.tb.Setenv("GIT_CONFIG_VALUE_"+strconv.Itoa(n), address)
	r.tb.Setenv("GIT_CONFIG_COUNT", strconv.Itoa(n+1))
}
