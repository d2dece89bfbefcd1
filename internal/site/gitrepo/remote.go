package gitrepo

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"almanac/internal/site/config"
	"almanac/internal/site/english"
)

// CacheVariable names the environment variable that moves the cache.
const CacheVariable = "ALMANAC_CACHE"

// maxWait is how long a build waits for another to finish with a cached repository.
const maxWait = 30 * time.Minute

// temporaryCache serves an account with no home folder, as in many containers.
var temporaryCache = sync.OnceValues(func() (string, error) { return os.MkdirTemp("", "almanac-cache-") })

func cacheDir(elem ...string) (string, error) {
	root, err := os.Getenv(CacheVariable), error(nil)
	if root == "" {
		if root, err = os.UserCacheDir(); err == nil {
			root = filepath.Join(root, "almanac")
			err = os.MkdirAll(root, 0o700)
		}
		if err != nil {
			root, err = temporaryCache()
		}
	}
	dir := filepath.Join(append([]string{root}, elem...)...)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	return dir, cacheError(err)
}

func cacheError(err error) error {
	if err == nil {
		return nil
	}
	return &Error{"cannot write the git cache: " + err.Error(), "make room, or set " + CacheVariable + " to a folder that can be written"}
}

// Remote opens the cached copy of the repository at a URL. It fetches nothing yet.
func Remote(url string, opts Options) (*Repo, error) {
	public := strings.TrimSuffix(strings.TrimRight(config.Redact(url), "/"), ".git")
	parts := strings.FieldsFunc(public, func(r rune) bool { return r == '/' || r == ':' })
	r := &Repo{Name: strings.Join(parts[max(0, len(parts)-2):], "/"), url: url, opts: opts}
	readable := strings.Join(strings.FieldsFunc(strings.ToLower(r.Name), func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < '0' || c > '9')
	}), "-")
	folder := fmt.Sprintf("%.40s-%.8x", readable, sha256.Sum256([]byte(public)))
	if opts.History {
		folder += "-history"
	} else if opts.DatesOnly {
		folder += "-dates" // Commits without trees must not pass for whole ones.
	}
	var err error
	r.dir, err = cacheDir("git", folder)
	return r, err
}

// Locked calls use while no other build or goroutine changes the cached copy.
func (r *Repo) Locked(ctx context.Context, use func() error) error {
	if r.url == "" {
		return use()
	}
	lock := flock.New(r.dir + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		r.progress("waiting for another build that is fetching %s", r.Name)
		wait, cancel := context.WithTimeout(ctx, maxWait)
		defer cancel()
		if _, err = lock.TryLockContext(wait, 20*time.Millisecond); wait.Err() != nil && ctx.Err() == nil {
			return &Error{fmt.Sprintf("another build has been fetching %s for %v", r.Name, maxWait), "stop it, or set " + CacheVariable + " to another folder"}
		}
	}
	if ctx.Err() != nil {
		err = ctx.Err()
	} else {
		err = cacheError(err)
	}
	defer func() { _ = lock.Unlock() }()
	if err == nil {
		err = r.prepare(ctx)
	}
	if err != nil {
		return err
	}
	return use()
}

// prepare makes the bare repository, anew if it is damaged, and clears the locks that a killed git left in it.
func (r *Repo) prepare(ctx context.Context) error {
	_ = filepath.WalkDir(r.dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && d.Name() == "objects" {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".lock") {
			_ = os.Remove(path) // If it stays, git will name it.
		}
		return nil
	})
	ready := filepath.Join(r.dir, "almanac-ready")
	if _, err := os.Stat(ready); err == nil {
		// This fails for a broken ref, and for one whose commit is lost.
		if _, err := r.read(ctx, "rev-list", "--no-walk", "--all"); err == nil || r.opts.Offline || ctx.Err() != nil {
			return err
		}
		r.progress("the cached copy of %s is damaged, and is made again", r.Name)
		if err := cmp.Or(os.RemoveAll(r.dir), os.Mkdir(r.dir, 0o700)); err != nil {
			return cacheError(err)
		}
	}
	if _, err := r.read(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	return cacheError(os.WriteFile(ready, nil, 0o600))
}

func (r *Repo) notCached(what string) error {
	return &Error{fmt.Sprintf("the cache lacks %s of %s", what, r.Name), "build once without --offline"}
}

// remoteTags keeps the list, so that an offline build chooses the same tags.
func (r *Repo) remoteTags(ctx context.Context) ([]Ref, error) {
	saved := filepath.Join(r.dir, "almanac-tags")
	if r.opts.Offline {
		data, err := os.ReadFile(saved)
		if err != nil || len(data) > 0 && data[len(data)-1] != '\n' {
			return nil, r.notCached("the tags")
		}
		return parseTags(string(data)), nil
	}
	r.progress("listing the tags of %s", r.Name)
	out, err := r.output(ctx, call{args: []string{"ls-remote", "--tags", "--refs", "origin"}, network: true})
	if err == nil {
		err = writeWhole(saved, strings.NewReader(out), int64(len(out)))
	}
	return parseTags(out), err
}

// Fetch brings the tags that are new or have moved, in one request, and returns all with their dates.
func (r *Repo) Fetch(ctx context.Context, tags []Ref) ([]Ref, error) {
	if r.url == "" {
		return tags, nil
	}
	dated, missing, err := r.atHand(ctx, tags)
	if err != nil || len(missing) == 0 {
		return dated, err
	}
	if r.opts.Offline {
		return nil, r.notCached(english.Several("tag", missing))
	}
	r.progress("fetching %s of %s", english.Several("tag", missing), r.Name)
	specs := make([]string, len(missing))
	for i, name := range missing {
		specs[i] = "+refs/tags/" + name + ":refs/tags/" + name
	}
	if err := r.fetchCommits(ctx, specs); err != nil {
		return nil, err
	}
	dated, _, err = r.atHand(ctx, tags)
	return dated, err
}

func (r *Repo) atHand(ctx context.Context, tags []Ref) (dated []Ref, missing []string, err error) {
	own, err := r.ownTags(ctx)
	byName := map[string]Ref{}
	for _, tag := range own {
		byName[tag.Name] = tag
	}
	for _, tag := range tags {
		if byName[tag.Name].ID != tag.ID {
			missing = append(missing, tag.Name)
		}
		dated = append(dated, byName[tag.Name])
	}
	return dated, missing, err
}

func (r *Repo) fetchRef(ctx context.Context, name string) (Ref, error) {
	local := fmt.Sprintf("refs/almanac/%.12x", sha256.Sum256([]byte(name)))
	id := r.commit(ctx, local)
	if !r.opts.Offline && id != name {
		r.progress("fetching %s of %s", name, r.Name)
		if err := r.fetchCommits(ctx, []string{"+" + name + ":" + local}); err != nil {
			return Ref{}, err
		}
		id = r.commit(ctx, local)
	}
	if id == "" {
		return Ref{}, r.notCached(name)
	}
	return Ref{Name: name, ID: id}, nil
}

func (r *Repo) fetchCommits(ctx context.Context, specs []string) error {
	if r.opts.History {
		return r.fetch(ctx, specs, "--filter=blob:none")
	}
	if r.opts.DatesOnly {
		// A server may allow some filters and refuse this one.
		if err := r.fetch(ctx, specs, "--depth=1", "--filter=tree:0"); err == nil || !strings.Contains(err.Error(), "filter") {
			return err
		}
	}
	return r.fetch(ctx, specs, "--depth=1", "--filter=blob:none")
}

// fetch passes what is wanted on standard input, where no name can be an option.
func (r *Repo) fetch(ctx context.Context, wanted []string, flags ...string) error {
	args := append([]string{"fetch", "--progress", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--stdin"}, flags...)
	return r.run(ctx, call{args: append(args, "origin"), stdin: wanted, network: true})
}
