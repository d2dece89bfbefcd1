package reference

import (
	"html/template"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Picker is this page in the API's other versions.
type Picker struct {
	Version string        // the page's own
	Items   template.HTML // of api-picker-item.html; empty for an API of one version
	All     string        // the URL of the page with the whole picker, if this one leaves versions out
	Notice  Notice        // for a page that is not of the latest version
}

// PickerItem is the data of api-picker-item.html.
type PickerItem struct {
	Version string // "v1.30"
	URL     string // empty where the version lacks the page
	Current bool   // it is the page's own
	Latest  bool   // it is the newest that is no pre-release
	Gap     bool   // the versions just before it are not loaded
}

// Notice says that a page is of an old version or of a pre-release.
type Notice struct {
	Text string    // empty for the latest version
	Link page.Link // where to go instead
	Keep bool      // the link leads to the same page, so it keeps the anchor
}

// Past maxPicked versions, only the newest of a page's versions has the whole picker. The others
// have that one and their neighbours, so that the site grows in line with the number of versions.
const maxPicked = 6

// picker links the page that url gives for each version; "" means that it has none.
func (s *shared) picker(a *api.API, url func(*api.API) string) Picker {
	home := s.latest
	if url(home) == "" {
		home = s.history.Versions[slices.IndexFunc(s.history.Versions, func(v *api.API) bool { return url(v) != "" })]
	}
	return s.pickerOf(a, home, url, func(v *api.API) template.HTML { return s.pickerItem(v, url(v), v == a) })
}

func (s *shared) pickerOf(a, home *api.API, url func(*api.API) string, item func(*api.API) template.HTML) Picker {
	p := Picker{Version: a.Version.String()}
	versions, at := s.history.Versions, s.versions[a].index
	if len(versions) > maxPicked && a != home {
		p.All, versions = url(home), slices.Clone(versions[max(0, at-1):min(at+2, len(versions))])
		if !slices.Contains(versions, home) {
			versions = slices.Insert(versions, 0, home)
		}
	}
	if len(versions) > 1 {
		p.Items = join(versions, item)
	}
	if a == s.latest {
		if s.beyond != "" {
			p.Notice = Notice{Text: s.beyond, Link: page.Link{Text: "See the releases", URL: s.Href(route.Releases)}}
		}
		return p
	}
	p.Notice.Text = "This is " + p.Version + ", an old version of the API."
	if at < s.versions[s.latest].index {
		p.Notice.Text = "This is " + p.Version + ", a pre-release."
	}
	p.Notice.Link = page.Link{Text: "Go to " + s.latest.Version.String(), URL: url(s.latest)}
	if p.Notice.Keep = p.Notice.Link.URL != ""; !p.Notice.Keep {
		p.Notice.Link.URL = s.versions[s.latest].link.URL
	}
	return p
}

func (s *shared) pickerItem(v *api.API, url string, current bool) template.HTML {
	return s.HTML("api-picker-item.html", &PickerItem{Version: s.versions[v].link.Text, URL: url, Current: current, Latest: v == s.latest, Gap: v.Gap})
}

// Top is the data of api-top.html, which starts every page of a version.
type Top struct {
	Head   template.HTML // of head.html
	Picker Picker        // the other versions
}

func (s *shared) top(head page.Head, picker Picker) template.HTML {
	return s.HTML("api-top.html", &Top{Head: s.HTML("head.html", &head), Picker: picker})
}
