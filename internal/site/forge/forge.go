// Package forge tells GitHub, GitLab and their like apart, and knows the addresses of each.
package forge

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
)

// Kind is the software that hosts a repository. The empty Kind is an unknown one.
type Kind string

// The kinds, as the config's forge key spells them.
const (
	GitHub    Kind = "github"
	GitLab    Kind = "gitlab"
	Gitea     Kind = "gitea" // and Forgejo
	Bitbucket Kind = "bitbucket"
	Azure     Kind = "azure"
)

// Kinds has every kind, with the folder of its pull requests and the words that its hosts have in their names.
var Kinds = []struct {
	Kind  Kind
	pulls string
	hosts []string
}{
	{GitHub, "pull/", []string{"github"}},
	{GitLab, "merge_requests/", []string{"gitlab"}},
	{Gitea, "pulls/", []string{"gitea", "forgejo", "codeberg.org"}},
	{Bitbucket, "pull-requests/", []string{"bitbucket"}},
	{Azure, "pullrequest/", []string{"dev.azure.com", "visualstudio.com"}},
}

// Repo is a repository on a forge. The zero value is no repository, whose addresses are empty.
// One of an unknown kind numbers its pages as GitHub does.
type Repo struct {
	URL  string // its web page, with no trailing slash
	Kind Kind
}

// At returns the repository at a web URL. Unless its kind is stated, the host's name
// tells it. The path says nothing: terraform-provider-gitlab is on GitHub.
func At(address string, stated Kind) Repo {
	r := Repo{address, stated}
	if u, err := url.Parse(strings.ToLower(address)); err == nil && stated == "" {
		for _, k := range Kinds {
			if slices.ContainsFunc(k.hosts, func(word string) bool { return strings.Contains(u.Hostname(), word) }) {
				r.Kind = k.Kind
			}
		}
	}
	return r
}

// ShownBy returns the kind that a text's links into the repository show it to be, or "".
func (r Repo) ShownBy(text []byte) Kind {
	linksTo := func(folder string) bool { return r.URL != "" && bytes.Contains(text, []byte(r.URL+"/"+folder)) }
	for _, k := range Kinds[1:] { // Generators write GitHub's addresses for any host.
		if linksTo(k.pulls) || k.Kind == GitLab && linksTo("-/") {
			return k.Kind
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
	if issue {
		return r.Page("issues/" + number)
	}
	for _, k := range Kinds {
		if k.Kind == r.Kind {
			return r.Page(k.pulls + number)
		}
	}
	return r.Page("pull/" + number)
}

// CutPull cuts the address of a pull request on any forge into the repository's and what follows the folder.
func CutPull(address string) (repo, rest string, ok bool) {
	for _, k := range Kinds {
		if repo, rest, ok = strings.Cut(address, "/"+k.pulls); ok {
			return strings.TrimSuffix(repo, "/-"), rest, true
		}
	}
	return address, "", false
}

// File returns the address of a file at a ref, or "" on another forge than GitHub and GitLab.
func (r Repo) File(ref, file string) string {
	if r.Kind != GitHub && r.Kind != GitLab {
		return ""
	}
	return r.Page((&url.URL{Path: "blob/" + ref + "/" + file}).EscapedPath())
}

// Profile returns the address of a person's or a bot's page, or "" for a name that is no handle.
func (r Repo) Profile(handle string) string {
	u, err := url.Parse(r.URL)
	if err != nil || u.Host == "" || r.Kind == Azure || strings.ContainsAny(handle, " /") {
		return ""
	}
	if bot, ok := strings.CutSuffix(handle, "[bot]"); ok {
		return u.Scheme + "://" + u.Host + "/apps/" + url.PathEscape(bot)
	}
	return u.Scheme + "://" + u.Host + "/" + url.PathEscape(handle)
}
