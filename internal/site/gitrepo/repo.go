// Package gitrepo reads repositories through the system's git, which brings the
// user's own credentials, proxies and URL rewrites.
//
// A local repository is read in place and never changed. A remote one has a bare
// copy in the cache, with only the commits asked for, no history, and only the
// files that were read. The content of files is kept in the cache by its id.
package gitrepo

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Options are the settings of a repository.
type Options struct {
	Offline   bool
	DatesOnly bool                 // no file will be read, so a remote's trees are not fetched
	History   bool                 // a remote's commits are fetched with all that they are built on
	Progress  func(message string) // may be nil
	Silence   time.Duration        // MaxSilence if zero
}

// Repo is a repository. Use it within Locked.
type Repo struct {
	Name    string // what messages call it
	Prefix  string // the opened folder's path within the repository: "" or "a/b/"
	Shallow bool   // a local repository that lacks history

	dir  string // where git runs
	url  string // empty for a local repository
	opts Options
}

// Ref is a tag, a branch or a commit.
type Ref struct {
	Name string
	ID   string
	Date string // YYYY-MM-DD, in the zone where it was made; only for tags that are at hand
}

// Local opens the repository that holds a folder.
func Local(ctx context.Context, dir string, opts Options) (*Repo, error) {
	r := &Repo{Name: filepath.ToSlash(dir), dir: dir, opts: opts}
	if r.Name == "." {
		r.Name = "this repository"
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, &Error{"there is no repository at " + r.Name, "check the path, or write a full URL"}
	}
	out, err := r.read(ctx, "rev-parse", "--is-shallow-repository", "--show-prefix")
	shallow, prefix, _ := strings.Cut(out, "\n")
	r.Shallow, r.Prefix = shallow == "true", strings.TrimSuffix(prefix, "\n")
	return r, err
}

// Checkout opens the work tree that holds a folder. It returns nil where there is none,
// which takes no process, and with an error where there is one that git will not read.
func Checkout(ctx context.Context, dir string) (r *Repo, err error) {
	for above, below := dir, ""; ; above, below = filepath.Dir(above), above {
		if above, err = filepath.Abs(above); err != nil || above == below {
			return nil, err
		}
		if _, missing := os.Stat(filepath.Join(above, ".git")); missing == nil {
			break
		}
	}
	if r, err = Local(ctx, dir, Options{Offline: true}); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Repo) progress(format string, args ...any) {
	if r.opts.Progress != nil {
		r.opts.Progress(fmt.Sprintf(format, args...))
	}
}

// Remotes returns the URLs of a local repository's remotes, by name. They may hold credentials.
func (r *Repo) Remotes(ctx context.Context) map[string]string {
	out, _ := r.read(ctx, "config", "--get-regexp", `^remote\..*\.url$`) // It fails if there are none.
	remotes := map[string]string{}
	for line := range strings.Lines(out) {
		key, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		remotes[strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".url")] = address
	}
	return remotes
}

// Tracked returns the files that a work tree tracks, by path from its root.
func (r *Repo) Tracked(ctx context.Context) map[string]bool {
	out, _ := r.read(ctx, "-C", "./"+strings.Repeat("../", strings.Count(r.Prefix, "/")), "ls-files", "-z") // Without them, files just have no links.
	tracked := map[string]bool{}
	for file := range strings.SplitSeq(out, "\x00") {
		tracked[file] = true
	}
	return tracked
}

// Files returns the files in and below the opened folder that are not ignored, relative to it.
func (r *Repo) Files(ctx context.Context) ([]string, error) {
	out, err := r.read(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// Tags returns every tag, by name. For a remote, Fetch brings them and their dates.
func (r *Repo) Tags(ctx context.Context) ([]Ref, error) {
	if r.url != "" {
		return r.remoteTags(ctx)
	}
	return r.ownTags(ctx)
}

func (r *Repo) ownTags(ctx context.Context) ([]Ref, error) {
	out, err := r.read(ctx, "for-each-ref", "--format=%(objectname) %(refname) %(creatordate:short)", "refs/tags/")
	return parseTags(out), err
}

func parseTags(text string) []Ref {
	var tags []Ref
	for line := range strings.Lines(text) {
		if fields := append(strings.Fields(line), ""); len(fields) > 2 && isID(fields[0]) {
			if name, ok := strings.CutPrefix(fields[1], "refs/tags/"); ok && !strings.ContainsAny(name, `:*^\`) {
				tags = append(tags, Ref{Name: name, ID: fields[0], Date: fields[2]})
			}
		}
	}
	return tags
}

func isID(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdef") == ""
}

// Resolve returns the commit that a branch, a tag, an id or "HEAD" names, fetching it if need be.
func (r *Repo) Resolve(ctx context.Context, name string) (Ref, error) {
	if r.url != "" {
		return r.fetchRef(ctx, name)
	}
	// A CI checkout has other branches only as its remote's.
	for _, candidate := range []string{name, "refs/remotes/origin/" + name} {
		if id := r.commit(ctx, candidate); id != "" {
			return Ref{Name: name, ID: id}, nil
		}
	}
	fix := "set ref to a branch, a tag or a commit"
	if r.Shallow {
		fix = ShallowHint
	}
	return Ref{}, &Error{fmt.Sprintf("%s has no ref %q", r.Name, name), fix}
}

// ShallowHint says how to complete a shallow checkout.
const ShallowHint = "this is a shallow checkout, so run `git fetch --tags --unshallow` first, or give actions/checkout `fetch-depth: 0`"

func (r *Repo) commit(ctx context.Context, name string) string {
	out, _ := r.read(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}") // It fails if there is none.
	return strings.TrimSpace(out)
}

// Entry is a file in a commit.
type Entry struct {
	Path string // from the repository's root
	ID   string
	Link bool // a symlink, whose content is its target
}

// List returns the files of a commit or a tag that are at or below any of the
// paths, which are from the repository's root. With no paths it returns all.
func (r *Repo) List(ctx context.Context, id string, paths ...string) ([]Entry, error) {
	out, err := r.read(ctx, append([]string{"ls-tree", "-r", "-z", "--full-tree", id, "--"}, paths...)...)
	var entries []Entry
	for record := range strings.SplitSeq(out, "\x00") {
		about, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "blob" && isID(fields[2]) {
			entries = append(entries, Entry{Path: path, ID: fields[2], Link: fields[0] == "120000"})
		}
	}
	return entries, err
}
