package source

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"almanac/internal/site/config"
	"almanac/internal/site/gitrepo"
)

// blobURL returns the page of a file at a ref, or "" if the forge's URLs are not known.
func blobURL(repo, ref, file string) string {
	u, err := url.Parse(repo)
	if err != nil {
		return ""
	}
	switch forge, _, _ := strings.Cut(u.Host, "."); forge {
	case "github":
		return repo + (&url.URL{Path: "/blob/" + ref + "/" + file}).EscapedPath()
	case "gitlab":
		return repo + (&url.URL{Path: "/-/blob/" + ref + "/" + file}).EscapedPath()
	}
	return ""
}

// webPage returns the page of a local repository: want if that is among its remotes, or else its origin.
func webPage(ctx context.Context, repo *gitrepo.Repo, want string) string {
	remotes := repo.Remotes(ctx)
	for _, address := range remotes {
		if page := remotePage(address); page != "" && strings.EqualFold(page, want) {
			return want
		}
	}
	return remotePage(remotes["origin"])
}

func remotePage(address string) string {
	if !config.IsRemote(address) {
		return ""
	}
	page, _ := config.RepoURL(address)
	return page
}

// checkoutLinks knows the pages of files on disk. A file has one only if it is
// tracked in a checkout of the config's repo; copies of another project's files have none.
type checkoutLinks struct {
	dir   string
	pages func() (page func(relative string) string)
}

func newCheckoutLinks(ctx context.Context, cfg *config.Config) *checkoutLinks {
	l := &checkoutLinks{dir: absolute(cfg.Dir)}
	l.pages = sync.OnceValue(func() func(string) string {
		if blobURL(cfg.Repo, "HEAD", "") == "" {
			return nil
		}
		repo := gitrepo.Checkout(ctx, cfg.Dir)
		if repo == nil || webPage(ctx, repo, cfg.Repo) != cfg.Repo {
			return nil
		}
		tracked := repo.Tracked(ctx)
		return func(relative string) string {
			if file := filepath.ToSlash(filepath.Join(repo.Prefix, relative)); tracked[file] {
				return blobURL(cfg.Repo, "HEAD", file)
			}
			return ""
		}
	})
	return l
}

func (l *checkoutLinks) url(file string) string {
	if page := l.pages(); page != nil {
		if relative, err := filepath.Rel(l.dir, file); err == nil {
			return page(relative)
		}
	}
	return ""
}
