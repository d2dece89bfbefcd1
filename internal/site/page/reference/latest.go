package reference

import (
	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
)

// RedirectPage is the data of api-redirect.html.
type RedirectPage struct {
	Title  string    // the name of what the page is about
	Target page.Link // its page in the newest version
}

// latestPages lead from /api/latest/ to the newest version that has each page.
// Where the version is itself called latest, they are only for what it lacks.
func latestPages(s *shared) (pages []page.Page) {
	seen := map[string]bool{}
	add := func(a *api.API, url, title, origin string) {
		taken := seen[route.Latest(a, url)]
		if seen[route.Latest(a, url)] = true; taken || a.Version == version.Latest {
			return
		}
		pages = append(pages, page.Page{URL: route.Latest(a, url), Origin: origin, Template: "api-redirect.html", Unlisted: true, Build: func() (page.Meta, any) {
			target := page.Link{Text: title + " in " + a.Version.String(), URL: s.Href(url)}
			meta := page.Meta{Title: title, Description: "Leads to " + target.Text + ", the newest version.", Section: route.APIIndex, Canonical: url, Redirect: true}
			return meta, &RedirectPage{Title: title, Target: target}
		}})
	}
	add(s.latest, route.API(s.latest), "The API", "the newest API")
	add(s.latest, route.APIChanges(s.latest), "API changes", "the newest API")
	for _, a := range append([]*api.API{s.latest}, s.history.Versions...) {
		for _, t := range a.Types {
			if s.current(t.History) == t {
				add(a, route.Type(t), t.Title(), origin(t))
			}
		}
		for _, tag := range s.versions[a].tags {
			add(a, route.Operations(a, tag.Name), tag.Name, "the tag "+tag.Name)
		}
	}
	return pages
}
