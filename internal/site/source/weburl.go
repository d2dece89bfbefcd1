package source

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"almanac/internal/site/config"
	"almanac/internal/site/forge"
	"almanac/internal/site/gitrepo"
)

// forgeOf returns the repository at a page, which is of the project's kind if it is on the project's host.
func forgeOf(cfg *config.Config, page string) forge.Repo {
	own, _ := url.Parse(cfg.Repo)
	if u, _ := url.Parse(page); u != nil && own != nil && strings.EqualFold(u.Host, own.Host) {
		return forge.At(page, cfg.Forge)
	}
	return forge.At(page, "")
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
		if cfg.Repository().Kind == "" {
			return nil
		}
		repo, _ := gitrepo.Checkout(ctx, cfg.Dir) // Without it, files just have no links.
		if repo == nil || webPage(ctx, repo, cfg.Repo) != cfg.Repo {
			return nil
		}
		tracked := repo.Tracked(ctx)
		return func(relative string) string {
			if file := filepath.ToSlash(filepath.Join(repo.Prefix, relative)); tracked[file] {
				return cfg.Repository().File("HEAD", file)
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
