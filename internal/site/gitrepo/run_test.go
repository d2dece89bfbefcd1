package gitrepo

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"almanac/internal/testenv"
)

// listTags asks a server of the test's own for a repository's tags.
func listTags(ctx context.Context, t *testing.T, user string, opts Options, handler http.HandlerFunc) error {
	t.Helper()
	testenv.IsolateGit(t)
	t.Setenv("GIT_ALLOW_PROTOCOL", "http")
	t.Setenv("no_proxy", "127.0.0.1")
	server := httptest.NewServer(handler)
	defer server.Close()
	repo, err := Remote(strings.Replace(server.URL, "://", "://"+user, 1)+"/example/widgets", opts)
	if err != nil {
		t.Fatal(err)
	}
	return repo.Locked(ctx, func() error {
		_, err := repo.Tags(ctx)
		return err
	})
}

func TestALoginIsNeverAskedFor(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"ask": "#!/bin/sh\ntouch \"$0.ran\"\n"})
	ask := filepath.Join(dir, "ask")
	if err := os.Chmod(ask, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_ASKPASS", ask)
	t.Setenv("SSH_ASKPASS", ask)
	for _, user := range []string{"", "s3cr3t@", "bot:s3cr3t@"} {
		err := listTags(t.Context(), t, user, Options{}, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		})
		if err == nil || !strings.Contains(err.Error(), "asks for a login") || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("%q: %v", user, err)
		}
	}
	if _, err := os.Stat(ask + ".ran"); err == nil {
		t.Error("git prompted")
	}
}

func TestAServerCannotEchoTheCredential(t *testing.T) {
	err := listTags(t.Context(), t, "bot:s3cr3t@", Options{}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/x-git-upload-pack-advertisement")
		_, _ = w.Write([]byte("0016ERR s3cr3t expired"))
	})
	if err == nil || !strings.Contains(err.Error(), "*** expired") {
		t.Error(err)
	}
}

func TestASilentServerIsGivenUp(t *testing.T) {
	err := listTags(t.Context(), t, "", Options{Silence: time.Second}, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	if err == nil || !strings.Contains(err.Error(), "did not answer") {
		t.Error(err)
	}
}

func TestCancellingStopsGit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := listTags(ctx, t, "", Options{}, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAHooksRepositoryIsNotTakenForOurs(t *testing.T) {
	testenv.IsolateGit(t)
	ours, other := testenv.NewRepo(t), testenv.NewRepo(t)
	ours.Commit(nil, "v1.0.0")
	t.Setenv("GIT_DIR", filepath.Join(other.Dir, ".git"))
	repo, _ := Checkout(t.Context(), ours.Dir)
	if tags, err := repo.Tags(t.Context()); err != nil || len(tags) != 1 {
		t.Errorf("%v, %v", tags, err)
	}
}
