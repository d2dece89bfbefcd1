package reference

import (
	"html/template"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Picker is this page in the API's other versions.
type Picker struct {
	Version string        // the page's own
	Items   template.HTML // of api-picker-item.html; empty for an API of one version
	All     string        // the URL of the list of versions, if the picker leaves some out
	Notice  Notice        // for a page that is not of the latest version
}

// PickerItem is the data of api-picker-item.html.
type PickerItem struct {
	Version string // "v1.30"
	URL     string // empty where the version lacks the page
	Current bool   // it is the page's own
	Latest  bool   // it is the newest that is no pre-release
}

// Notice says that a page is of an old version or of a pre-release.
type Notice struct {
	Text string    // empty for the latest version
	Link page.Link // where to go instead
	Keep bool      // the link leads to the same page, so it keeps the anchor
}

// Past maxPicked versions, a picker has only the nearest and the two ends, so
// that the site grows in line with the number of versions.
const maxPicked, nearby = 32, 6

// picker links the page that url gives for each version; "" means that it has none.
func (s *shared) picker(a *api.API, url func(*api.API) string) Picker {
	return s.pickerOf(a, url, func(v *api.API) template.HTML { return s.pickerItem(v, url(v), v == a) })
}

func (s *shared) pickerItem(v *api.API, url string, current bool) template.HTML {
	return s.HTML("api-picker-item.html", &PickerItem{Version: s.versions[v].link.Text, URL: url, Current: current, Latest: v == s.latest})
}

func (s *shared) pickerOf(a *api.API, url func(*api.API) string, item func(*api.API) template.HTML) Picker {
	p := Picker{Version: a.Version.String()}
	versions, at := s.history.Versions, s.versions[a].index
	if len(versions) == 1 {
		return p
	}
	if len(versions) > maxPicked {
		p.All, versions = s.Href(route.APIIndex), nil
		for i, v := range s.history.Versions {
			if i == 0 || v == s.latest || v.Previous == nil || max(i-at, at-i) <= nearby {
				versions = append(versions, v)
			}
		}
	}
	p.Items = join(versions, item)
	if a == s.latest {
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

// Top is the data of api-top.html, which starts every page of a version.
type Top struct {
	Head   template.HTML // of head.html
	Picker Picker        // the other versions
}

func (s *shared) top(head page.Head, picker Picker) template.HTML {
	return s.HTML("api-top.html", &Top{Head: s.HTML("head.html", &head), Picker: picker})
}
