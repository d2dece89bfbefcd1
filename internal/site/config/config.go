// Package config reads almanac.yaml.
package config

import (
	"almanac/internal/site/diag"
	"almanac/internal/site/forge"
)

// Config is a checked almanac.yaml.
type Config struct {
	File string // the file as the user named it; empty for a discovered config
	Dir  string // the folder that paths are relative to

	Title       string
	Description string
	Repo        string     // web URL, with no trailing slash
	Forge       forge.Kind // what hosts Repo, or empty to go by its name and the changelogs' links
	BaseURL     string     // empty, a path, or an absolute URL; ends in "/" when set

	Changelogs, API, Dates          []Source
	SIGs, KEPs, Gates, Metrics      []Source
	Flags, Advisories, Support      []Source
	Pages, Static, Templates, Links []Source

	Sections map[string]string // a project's own headings and tags, each with a kind of note, Action or Ignore

	Logo     []Source // an image file
	CSS      []Source // style sheets added after the built-in one
	Accent   string   // "#rrggbb", or empty for the default
	Footer   string   // Markdown: who wrote the text, and its licence
	Menu     []MenuLink
	Host     string // "netlify", "github-pages", "cloudflare-pages", "nginx" or empty
	HostLine int    // the line of the host key
	PRPages  bool   // true unless pr_pages is false
}

// Repository returns the project's repository.
func (c *Config) Repository() forge.Repo { return forge.At(c.Repo, c.Forge) }

// Source is one entry under a source key.
type Source struct {
	Pos     diag.Pos
	Path    string // slash-separated, with variables expanded; empty only for dates from tags
	Git     string // a URL or a local path; may hold a credential, so show it through Redact
	Ref     string
	Tags    string
	Version string
	Format  string
	Commits bool // of changelogs: every release tag is a release; Path, if set, is the project's folder
	Draft   bool // of changelogs: what only it has is not out yet

	Packages []string // of advisories: those that are this project; empty for all

	Exclude []string // globs, relative to the same folder as Path
	Since   string   // the oldest version to read; empty for all
	Last    int      // how many of the newest versions to read; 0 for all
	Stable  bool     // leave out pre-releases

	Optional bool // it may match no file; no key sets this
}

// The values of the host key.
const (
	Netlify         = "netlify"
	GitHubPages     = "github-pages"
	CloudflarePages = "cloudflare-pages"
	Nginx           = "nginx"
)
