package site

import (
	"almanac/internal/site/changelog"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// withRepo fills in what a config leaves open of its repository, from the changelogs' own links.
func withRepo(cfg config.Config, set *source.Set, cache *source.Cache) *config.Config {
	if cfg.Repo == "" {
		cfg.Repo = changelog.InferRepo(set.Changelogs, cache)
	}
	for _, f := range set.Changelogs {
		if repo := cfg.Repository(); repo.URL != "" && repo.Kind == "" {
			text, _ := f.Text(&diag.List{}, diag.Info) // the changelog's reader reports what is wrong with it
			cfg.Forge = repo.ShownBy(text)
		}
	}
	return &cfg
}
