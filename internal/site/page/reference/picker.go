package reference

import (
	"html/template"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Picker is the data of api-picker.html: this page in the API's other versions.
type Picker struct {
	Version string
	Items   template.HTML // of api-picker-item.html; empty for an API of one version
	All     string        // the URL of the list of versions, if the picker leaves some out
	Notice  Notice
}

// PickerItem is the data of api-picker-item.html.
type PickerItem struct {
	Version string
	URL     string // empty where the version lacks the page
	Current bool
	Latest  bool
}

// Notice says that a page is of an old version or of a pre-release.
type Notice struct {
	Text string // empty for the latest version
	Link page.Link
	Keep bool // the link leads to the same page, so it keeps the anchor
}

// Past maxPicked versions, a picker has only the nearest and the two ends, so
// that the site grows in line with the number of versions.
const maxPicked, nearby = 32, 6

// picker links the page that url gives for each version; "" means that it has none.
func (b *builder) picker(a *api.API, url func(*api.API) string) Picker {
	return b.pickerOf(a, url, func(v *api.API) template.HTML { return b.pickerItem(v, url(v), v == a) })
}

func (b *builder) pickerItem(v *api.API, url string, current bool) template.HTML {
	return b.HTML("api-picker-item.html", &PickerItem{Version: b.versions[v].link.Text, URL: url, Current: current, Latest: v == b.latest})
}

func (b *builder) pickerOf(a *api.API, url func(*api.API) string, item func(*api.API) template.HTML) Picker {
	p := Picker{Version: a.Version.String()}
	versions, at := b.history.Versions, b.versions[a].index
	if len(versions) == 1 {
		return p
	}
	if len(versions) > maxPicked {
		p.All, versions = b.Href(route.APIIndex), nil
		for i, v := range b.history.Versions {
			if i == 0 || v == b.latest || v.Previous == nil || max(i-at, at-i) <= nearby {
				versions = append(versions, v)
			}
		}
	}
	p.Items = join(versions, item)
	if a == b.latest {
		return p
	}
	p.Notice.Text = "This is " + p.Version + ", an old version of the API."
	if at < b.versions[b.latest].index {
		p.Notice.Text = "This is " + p.Version + ", a pre-release."
	}
	p.Notice.Link = page.Link{Text: "Go to " + b.latest.Version.String(), URL: url(b.latest)}
	if p.Notice.Keep = p.Notice.Link.URL != ""; !p.Notice.Keep {
		p.Notice.Link.URL = b.versions[b.latest].link.URL
	}
	return p
}

// next returns the version after a, or nil.
func (b *builder) next(a *api.API) *api.API {
	if i := b.versions[a].index; i > 0 {
		return b.history.Versions[i-1]
	}
	return nil
}

// typePicker also says where a type went that the latest version lacks.
func (b *builder) typePicker(t *api.Type) Picker {
	url := func(a *api.API) string {
		if other := t.History.In(a); other != nil {
			return b.types[other].url
		}
		return ""
	}
	p := b.pickerOf(t.API, url, func(a *api.API) template.HTML {
		other := t.History.In(a)
		if other == nil || other == t {
			return b.pickerItem(a, url(a), other == t)
		}
		parts := b.types[other]
		return parts.picked.get(func() template.HTML { return b.pickerItem(a, parts.url, false) })
	})
	last := b.current(t.History)
	if p.Notice.Text == "" || p.Notice.Keep || b.versions[last.API].index < b.versions[b.latest].index {
		return p
	}
	p.Notice.Text += " " + qualified(t) + " was removed " + b.next(last.API).When() + "."
	if use := b.successor(t); use != nil {
		p.Notice.Link, p.Notice.Keep = page.Link{Text: "Use " + qualified(use), URL: b.types[use].url}, true
	} else if last != t {
		p.Notice.Link, p.Notice.Keep = page.Link{Text: "See its last version, " + last.API.Version.String(), URL: b.types[last].url}, true
	}
	return p
}

// successor returns what the latest version has in the place of a type that it lacks, or nil.
func (b *builder) successor(t *api.Type) *api.Type {
	if t.Kind != nil {
		return b.history.Replacement(t, b.latest)
	}
	var found []*api.Type
	for _, th := range b.history.Named(t.Name) {
		if other := th.In(b.latest); other != nil && t.Group != "" && other.Group == t.Group {
			found = append(found, other)
		}
	}
	return api.Preferred(found)
}

// qualified returns a name that tells a type from its siblings: "apps/v1 Deployment".
func qualified(t *api.Type) string {
	if t.Group == "" {
		return title(t)
	}
	return t.Package + " " + t.Name
}
