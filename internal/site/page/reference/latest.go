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
	add := func(a *api.API, url, title, origin string) {
		if a.Version == version.Latest {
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
	for _, th := range s.history.Types {
		t := s.current(th)
		add(t.API, route.Type(t), title(t), origin(t))
	}
	seen := map[string]bool{}
	for _, a := range append([]*api.API{s.latest}, s.history.Versions...) {
		for _, tag := range s.versions[a].tags {
			if !seen[tag.key] {
				seen[tag.key] = true
				add(a, route.Operations(a, tag.Name), tag.Name, "the tag "+tag.Name)
			}
		}
	}
	return pages
}
