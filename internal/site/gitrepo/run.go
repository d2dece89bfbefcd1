package gitrepo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"almanac/internal/site/config"
)

// MaxSilence is how long git may show no sign of life before it is stopped.
const MaxSilence = 2 * time.Minute

// Error is a failure of git, worded for the user. It holds no credential.
type Error struct{ What, Fix string }

func (e *Error) Error() string { return e.What + "; " + e.Fix }

var errSilent = errors.New("git was silent for too long")

// call is one run of git.
type call struct {
	args    []string
	stdin   []string // lines
	stdout  io.Writer
	network bool // it talks to the remote
}

func (r *Repo) output(ctx context.Context, c call) (string, error) {
	var out strings.Builder
	c.stdout = &out
	err := r.run(ctx, c)
	return out.String(), err
}

func (r *Repo) read(ctx context.Context, args ...string) (string, error) {
	return r.output(ctx, call{args: args})
}

func (r *Repo) run(ctx context.Context, c call) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := cmp.Or(r.opts.Silence, MaxSilence)
	watchdog := time.AfterFunc(silence, func() { cancel(errSilent) })
	defer watchdog.Stop()

	stderr := &messages{repo: r, shown: time.Now()}
	cmd := exec.CommandContext(ctx, "git", c.args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = r.dir, r.environment(c.network), time.Second
	cmd.Stdout = alive{cmp.Or(c.stdout, io.Discard), watchdog, silence}
	cmd.Stderr = alive{stderr, watchdog, silence}
	if c.stdin != nil {
		cmd.Stdin = strings.NewReader(strings.Join(c.stdin, "\n") + "\n")
	}
	detach(cmd)
	switch err := cmd.Run(); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // A shared ssh connection may outlive git.
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return &Error{"git sources need git, which is not on the PATH", "install git 2.31 or later"}
	case errors.Is(context.Cause(ctx), errSilent):
		return &Error{fmt.Sprintf("%s did not answer for %v", r.Name, silence), "check the network, or use what is cached with --offline"}
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		return r.explain(cmp.Or(stderr.cause(), r.scrub(err.Error())), c.network)
	}
}

func (r *Repo) explain(cause string, network bool) error {
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(cause, p) })
	}
	what := "cannot read " + r.Name + ": " + cause
	switch {
	case says("'origin' does not appear", "unknown option"):
		return &Error{what, "install git 2.31 or later"}
	case says("terminal prompts disabled", "Authentication failed", "Permission denied (", "Host key verification"):
		return &Error{"cannot read " + r.Name + ": it does not exist, or it asks for a login",
			"check the URL; for a private repository, set up a credential helper or an ssh agent, since Almanac never prompts"}
	case says("couldn't find remote ref", "not our ref"):
		return &Error{what, "set ref to a branch, a tag or the full id of a commit"}
	case says("dubious ownership"):
		return &Error{what, "if you trust it, add it to git's safe.directory"}
	case network && !says("corrupt", "bad object", "broken", "cannot lock ref", "is empty", "packfile"):
		return &Error{what, "check the URL and the network, or use what is cached with --offline"}
	case r.url != "":
		return &Error{what, "delete the cached copy in " + r.dir}
	}
	return &Error{what, "check that git names a repository that is whole"}
}

// scrub removes the remote's credential from what git said.
func (r *Repo) scrub(text string) string {
	text = config.Redact(text)
	if u, err := url.Parse(r.url); err == nil && u.User != nil {
		password, _ := u.User.Password()
		if secret := cmp.Or(password, u.User.Username()); secret != "" && secret != "git" {
			text = strings.NewReplacer(secret, "***", url.QueryEscape(secret), "***").Replace(text)
		}
	}
	return text
}

// inherited are the variables that would point git at another repository, as
// they do within a hook, change how it reads a path, or log a URL.
var inherited = []string{"GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_COMMON_DIR=", "GIT_OBJECT_DIRECTORY=", "GIT_ALTERNATE_OBJECT",
	"GIT_NAMESPACE=", "GIT_SHALLOW_FILE=", "GIT_TRACE", "GIT_CURL_VERBOSE=", "GIT_GLOB_PATHSPECS=", "GIT_NOGLOB_PATHSPECS=", "GIT_ICASE_PATHSPECS="}

// environment keeps the user's git settings, but for those that could prompt.
// The remote's URL travels here, so that it is in no argument and in no file.
// Without it the cache has no remote, and reading cannot fetch by accident.
func (r *Repo) environment(network bool) []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return slices.ContainsFunc(inherited, func(prefix string) bool { return strings.HasPrefix(v, prefix) })
	})
	env = append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never",
		"GIT_LITERAL_PATHSPECS=1", "GIT_OPTIONAL_LOCKS=0")
	settings := []string{"core.fsmonitor=", "gc.auto=0", "maintenance.auto=false", "credential.interactive=false"}
	if r.opts.Offline {
		env = append(env, "GIT_ALLOW_PROTOCOL=none")
	}
	if r.url != "" {
		env = append(env, "GIT_DIR=.")
	}
	if network {
		settings = append(settings, "remote.origin.url="+r.url, "remote.origin.promisor=true", "remote.origin.partialCloneFilter=blob:none",
			"fetch.negotiationAlgorithm=noop", "fetch.prune=false", "core.hooksPath="+os.DevNull)
	}
	n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", n, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", n, value))
		n++
	}
	return append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(n))
}

// alive puts off the watchdog whenever git writes.
type alive struct {
	to       io.Writer
	watchdog *time.Timer
	silence  time.Duration
}

func (a alive) Write(p []byte) (int, error) {
	a.watchdog.Reset(a.silence)
	return a.to.Write(p)
}

// messages keeps the end of git's standard error, and passes on its progress now and then.
type messages struct {
	repo  *Repo
	tail  []byte
	shown time.Time
}

func (m *messages) Write(p []byte) (int, error) {
	const keep = 8 << 10
	if m.tail = append(m.tail, p...); len(m.tail) > 2*keep {
		m.tail = m.tail[len(m.tail)-keep:]
		m.tail = m.tail[bytes.IndexAny(m.tail, "\r\n")+1:]
	}
	if _, rest, ok := strings.Cut(string(p), "Receiving objects:"); ok && time.Since(m.shown) > 2*time.Second {
		m.shown = time.Now()
		line, _, _ := strings.Cut(strings.ReplaceAll(rest, "\n", "\r"), "\r")
		m.repo.progress("fetching %s: %s", m.repo.Name, m.repo.scrub(strings.TrimSpace(line)))
	}
	return len(p), nil
}

// cause returns the first line that tells of a failure.
func (m *messages) cause() string {
	last := ""
	for line := range strings.FieldsFuncSeq(m.repo.scrub(string(m.tail)), func(r rune) bool { return r == '\r' || r == '\n' }) {
		last = strings.TrimSpace(line)
		if kind, rest, _ := strings.Cut(last, ": "); kind == "fatal" || kind == "error" || kind == "ssh" {
			return strings.TrimSuffix(rest, ".")
		}
		if strings.Contains(last, "Permission denied") || strings.HasPrefix(last, "Host key") {
			break
		}
	}
	return last
}
