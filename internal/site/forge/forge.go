// Package forge tells GitHub from GitLab, and knows the addresses of each.
package forge

import (
	"bytes"
	"net/url"
	"strings"
)

// Kind is the software that hosts a repository. The empty Kind is an unknown one.
type Kind string

// The kinds, as the config's forge key spells them.
const (
	GitHub Kind = "github"
	GitLab Kind = "gitlab"
)

// Repo is a repository on a forge. The zero value is no repository, whose addresses are empty.
// One of an unknown kind numbers its pages as GitHub does, as most forges do.
type Repo struct {
	URL  string // its web page, with no trailing slash
	Kind Kind
}

// At returns the repository at a web URL. Unless its kind is stated, the host's name
// tells it. The path says nothing: terraform-provider-gitlab is on GitHub.
func At(address string, stated Kind) Repo {
	r := Repo{address, stated}
	if u, err := url.Parse(strings.ToLower(address)); err == nil && stated == "" {
		for _, kind := range []Kind{GitHub, GitLab} {
			if strings.Contains(u.Hostname(), string(kind)) {
				r.Kind = kind
			}
		}
	}
	return r
}

// ShownBy returns the kind that a text's links into the repository show it to be, or "".
func (r Repo) ShownBy(text []byte) Kind {
	for _, start := range []string{"/-/", "/merge_requests/"} {
		if r.URL != "" && bytes.Contains(text, []byte(r.URL+start)) {
			return GitLab
		}
	}
	return ""
}

// Page returns the address of a path such as "issues/12" within the repository.
func (r Repo) Page(path string) string {
	switch {
	case r.URL == "":
		return ""
	case r.Kind == GitLab:
		return r.URL + "/-/" + path
	}
	return r.URL + "/" + path
}

// Number returns the address of a pull request or an issue.
func (r Repo) Number(number string, issue bool) string {
	switch {
	case issue:
		return r.Page("issues/" + number)
	case r.Kind == GitLab:
		return r.Page("merge_requests/" + number)
	}
	return r.Page("pull/" + number)
}

// File returns the address of a file at a ref, or "" on a forge of unknown kind.
func (r Repo) File(ref, file string) string {
	if r.Kind == "" {
		return ""
	}
	return r.Page((&url.URL{Path: "blob/" + ref + "/" + file}).EscapedPath())
}

// Profile returns the address of a person's or a bot's page, or "" for a name that is no handle.
func (r Repo) Profile(handle string) string {
	u, err := url.Parse(r.URL)
	if err != nil || u.Host == "" || strings.ContainsAny(handle, " /") {
		return ""
	}
	if bot, ok := strings.CutSuffix(handle, "[bot]"); ok {
		return u.Scheme + "://" + u.Host + "/apps/" + url.PathEscape(bot)
	}
	return u.Scheme + "://" + u.Host + "/" + url.PathEscape(handle)
}
