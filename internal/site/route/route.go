// Package route makes every URL and anchor of a site. Its URLs are paths from
// the site's root; Site adds the sub-path and host.
package route

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/config"
	"almanac/internal/site/forge"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
)

// The fixed URLs.
const (
	Home       = "/"
	Releases   = "/releases/"
	APIIndex   = "/api/"
	Upgrade    = "/upgrade/"
	Search     = "/search/"
	NotFound   = "/404.html"
	Feed       = "/feed.xml"
	Sitemap    = "/sitemap.xml"
	OpenSearch = "/opensearch.xml"

	Assets      = "/assets/"
	Data        = "/data/"
	SiteJSON    = Data + "site.json"
	PRLookups   = Data + "pr/"
	SearchIndex = Search + "index/"
	UpgradeData = Upgrade + "data/"
)

// Generated returns the first element of every path that is not a written page's or a copied file's.
func Generated() []string {
	names := []string{Releases, APIIndex, Upgrade, Search, Feed, Data}
	for _, kind := range graph.Kinds {
		names = append(names, kind.Folder)
	}
	for i, name := range names {
		names[i] = strings.Trim(name, "/")
	}
	return names
}

// Site knows where a site is published, and which optional pages it has.
type Site struct {
	Origin  string // "https://example.com", or empty if unknown
	Base    string // "/k8s", or empty at the root
	PRPages bool
	Repo    forge.Repo // which has the addresses of PRs, issues and people
}

// NewSite splits a checked base URL.
func NewSite(baseURL string, prPages bool) Site {
	s := Site{PRPages: prPages}
	if u, err := url.Parse(baseURL); err == nil {
		s.Base = strings.TrimRight(u.EscapedPath(), "/")
		if u.Host != "" {
			s.Origin = u.Scheme + "://" + u.Host
		}
	}
	return s
}

// For returns the routes of a config.
func For(cfg *config.Config) Site {
	s := NewSite(cfg.BaseURL, cfg.PRPages)
	s.Repo = cfg.Repository()
	return s
}

// Href returns what a link within the site carries: the sub-path, but no host.
func (s Site) Href(path string) string { return s.Base + path }

// Absolute returns the full URL of a path, or its Href if the host is unknown.
func (s Site) Absolute(path string) string { return s.Origin + s.Base + path }

// File returns the path of the file that serves a URL.
func File(path string) string {
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	if strings.HasSuffix(path, "/") {
		return path[1:] + "index.html"
	}
	return path[1:]
}

// Version returns a version as it stands in a path.
func Version(v version.Version) string { return Segment(v.String()) }

// LatestRelease leads on to the newest final release.
const LatestRelease = Releases + "latest/"

// Release returns the page of a release.
func Release(r *graph.Release) string { return Releases + Version(r.Version) + "/" }

// ReleaseJSON returns the JSON file of a release.
func ReleaseJSON(r *graph.Release) string { return JSONOfRelease(Release(r)) }

// JSONOfRelease is ReleaseJSON for the URL of a release's page, or of a note on it.
func JSONOfRelease(url string) string {
	folder, _, _ := strings.Cut(strings.TrimPrefix(url, Releases), "/")
	return Data + "releases/" + folder + ".json"
}

// Line returns the page of a release line.
func Line(l *graph.Line) string { return Releases + Version(l.Version) + ".x/" }

// Note returns a note on its release's page.
func Note(n *graph.Note) string { return Release(n.Release) + "#" + n.Anchor }

// Index returns the list of all things of a type.
func Index(t graph.ThingType) string { return "/" + t.Kind().Folder + "/" }

// Part returns a page of a long list, counting from 1.
func Part(list string, number int) string {
	if number == 1 {
		return list
	}
	return list + "page/" + strconv.Itoa(number) + "/"
}

// Named returns the page for a key or an alias of a thing.
func Named(t graph.ThingType, key string) string {
	if t.Kind().Nested {
		return Index(t) + Path(key) + "/"
	}
	return Index(t) + Segment(key) + "/"
}

// Thing returns the page of a thing. Without PR pages, a PR's is its newest note.
func (s Site) Thing(t *graph.Thing) string {
	if t.Type == graph.PR && !s.PRPages && len(t.Notes) > 0 {
		return Note(t.Notes[0])
	}
	return Named(t.Type, t.Key)
}

// ThingLine returns the page of a SIG's notes in one line.
func ThingLine(t *graph.Thing, l *graph.Line) string {
	return Named(t.Type, t.Key) + Version(l.Version) + ".x/"
}

// ThingFeed returns the feed of a SIG or an area.
func ThingFeed(t *graph.Thing) string { return Named(t.Type, t.Key) + "feed.xml" }

// CVEFeed returns the feed of vulnerabilities.
func CVEFeed() string { return Index(graph.CVE) + "feed.xml" }

// UpgradeBetween returns the plain upgrade page for two adjacent lines.
func UpgradeBetween(from, to *graph.Line) string {
	return Upgrade + Version(from.Version) + "-" + Version(to.Version) + "/"
}

// UpgradeReport returns the upgrade page with a target chosen, and a start unless that is empty.
func UpgradeReport(from, to string) string {
	return Upgrade + "?" + xstrings.When(from != "", "from="+url.QueryEscape(from)+"&") + "to=" + url.QueryEscape(to)
}

// SearchFor returns the search page with a query.
func SearchFor(query string) string { return Search + "?q=" + url.QueryEscape(query) }

// API returns the index of an API version.
func API(a *api.API) string { return APIIndex + Version(a.Version) + "/" }

// APIJSON returns the JSON file of an API version.
func APIJSON(a *api.API) string { return Data + "api/" + Version(a.Version) + ".json" }

// APIChanges returns the page of a version's differences from the one before.
func APIChanges(a *api.API) string { return API(a) + "changes/" }

// APIChangesPart returns a page of long changes, counting from 0.
func APIChangesPart(a *api.API, part int) string {
	if part == 0 {
		return APIChanges(a)
	}
	return APIChanges(a) + strconv.Itoa(part+1) + "/"
}

// Package returns the page of a type's package, where the index is split.
func Package(t *api.Type) string { return API(t.API) + Path(t.Package) + "/" }

// PackageOnIndex returns a package's list on the index of an API version.
func PackageOnIndex(a *api.API, pkg string) string { return API(a) + "#" + PackageAnchor(pkg) }

// PackageAnchor returns the id of a package's list on the index of an API version.
func PackageAnchor(pkg string) string { return "pkg-" + Anchor(pkg) }

// Type returns the page of a type.
func Type(t *api.Type) string {
	if t.Namesake {
		return fmt.Sprintf("%s%s-%08x/", API(t.API), Path(t.Key()), crc32.ChecksumIEEE([]byte(t.Key())))
	}
	return API(t.API) + Path(t.Key()) + "/"
}

// Latest returns the page that leads to a page of an API version, for as long as that is the newest to have it.
func Latest(a *api.API, url string) string {
	return APIIndex + "latest/" + strings.TrimPrefix(url, API(a))
}

// Field returns a field on its type's page.
func Field(f *api.Field) string { return Type(f.Owner) + "#" + Anchor(f.Path) }

// Operations returns the page of a tag's operations.
func Operations(a *api.API, tag string) string { return API(a) + "operations/" + Segment(tag) + "/" }

// Operation returns an operation that belongs to no kind, on the page of its first tag.
func Operation(a *api.API, op *api.Operation) string {
	return Operations(a, op.Headings()[0]) + "#" + OperationAnchor(op)
}

// ChangedOperation leads to an operation in the version of its change or, if that removed it, in the one before.
func ChangedOperation(c *api.OperationChange) string {
	if c.Type != nil {
		return Type(c.Type) + "#" + OperationAnchor(c.Operation)
	}
	if c.What == api.Removed && c.Path == "" {
		return Operation(c.In.Previous, c.Operation)
	}
	return Operation(c.In, c.Operation)
}

// OperationAnchor returns the id of an operation on the page of its kind or tag.
func OperationAnchor(op *api.Operation) string {
	if op.ID != "" {
		return "op--" + Anchor(op.ID)
	}
	return "op--" + Anchor(op.Method+op.Path)
}

// Mention returns where a mention leads.
func (s Site) Mention(m graph.Mention) string {
	switch {
	case m.Thing != nil:
		return s.Thing(m.Thing)
	case m.Release != nil:
		return Release(m.Release)
	case m.Field != nil:
		return Field(m.Field)
	case m.Type != nil:
		return Type(m.Type)
	case m.Package != "":
		return PackageOnIndex(m.API, m.Package)
	}
	return API(m.API)
}

// GroupQuery returns the query by which a release's page shows only the notes of a SIG or an area.
func GroupQuery(t *graph.Thing) string {
	return "?sig=" + url.QueryEscape(strings.ReplaceAll(t.Key, " ", "-"))
}
