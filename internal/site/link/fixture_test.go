package link_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/api"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

const repo = "https://example.com/acme/widgets"

// entry makes a note of a PR, or with 0 of none.
func entry(pr int, text string) *changelog.Note {
	n := &changelog.Note{Text: text, Kind: changelog.Feature}
	if pr > 0 {
		n.PRs, n.Trailer = []int{pr}, 1
	}
	return n
}

func releaseOf(v string, notes ...*changelog.Note) *changelog.Release {
	return &changelog.Release{Version: version.MustParse(v), Notes: notes}
}

// typeOf makes a type from its key, with "!" in front for a kind, and its fields.
// A field is "name", "name:Type" or "name=description".
func typeOf(key string, fields ...string) *api.Type {
	parts := strings.Split(strings.TrimPrefix(key, "!"), "/")
	t := &api.Type{ID: key, Group: parts[0], GroupVer: parts[1], Package: parts[0] + "/" + parts[1], Name: parts[2]}
	if key[0] == '!' {
		t.Kind = &api.Kind{Served: true}
	}
	for _, field := range fields {
		field, description, _ := strings.Cut(field, "=")
		name, ref, _ := strings.Cut(field, ":")
		f := &api.Field{Name: name, Description: description, Schema: api.Schema{Type: "string"}}
		if ref != "" {
			f.Schema = api.Schema{Type: ref, Ref: t.Package + "/" + ref}
		}
		t.Fields = append(t.Fields, f)
	}
	return t
}

func apiOf(v string, types ...*api.Type) *api.API {
	return &api.API{Version: version.MustParse(v), Types: types}
}

// widgetAPI has v1.1 to v1.3. Widget gains retryLimit and a backoff in v1.2, when old/v1beta1 goes.
func widgetAPI() *api.History {
	common := func(more ...string) []*api.Type {
		return []*api.Type{
			typeOf("!shop.example.com/v1/Widget", "spec:WidgetSpec", "status:WidgetStatus"),
			typeOf("shop.example.com/v1/WidgetSpec", append([]string{"hostNames", "paused", "maxSurge"}, more...)...),
			typeOf("shop.example.com/v1/WidgetStatus", "readyCount"),
			typeOf("!shop.example.com/v1alpha1/Widget", "spec:WidgetSpec"),
			typeOf("shop.example.com/v1alpha1/WidgetSpec", "hostNames"),
			typeOf("!shop.example.com/v1/GadgetSet", "spec:GadgetSetSpec"),
			typeOf("shop.example.com/v1/GadgetSetSpec", "maxSurge", "paused"),
			typeOf("!shop.example.com/v1/PriceList"), typeOf("!bank.example.com/v1/PriceList"),
			typeOf("shop.example.com/v1/Status", "code"),
		}
	}
	newer := func() []*api.Type {
		return append(common("retryLimit=How often to try.", "backoff:Backoff=How long to pause between tries. Needs the SlowRetries feature gate.", "colour=The paint."),
			typeOf("shop.example.com/v1/Backoff", "factor"))
	}
	return api.NewHistory([]*api.API{
		apiOf("1.1", append(common(), typeOf("!old/v1beta1/Sprocket"))...),
		apiOf("1.2", newer()...),
		apiOf("1.3", append(newer(), typeOf("!shop.example.com/v1/LateComer"))...),
	})
}

func widgetProject() *catalog.Catalog {
	return &catalog.Catalog{
		SIGs:  []*catalog.SIG{{Label: "api-machinery", Name: "API Machinery"}, {Label: "network", Name: "Network"}, {Label: "node", Name: "Node"}, {Label: "storage", Name: "Storage"}},
		KEPs:  []*catalog.KEP{{Number: 42, Title: "Patient widgets", OwningSIG: "node", Gates: []string{"SlowRetries"}, Metrics: []string{"retries_given_up_total"}}},
		Gates: []*catalog.Gate{{Name: "GadgetSet"}, {Name: "SlowRetries"}, {Name: "TurboModeForWidgets"}},
		Metrics: []*catalog.Metric{
			{Name: "shop_retries_given_up_total", Short: "retries_given_up_total"},
			{Name: "shop_wait_duration_seconds", Short: "wait_duration_seconds", Type: "Histogram"},
			{Name: "shop_retries_given_up_since_start_total"},
			{Name: "bank_wait_duration_seconds", Short: "wait_duration_seconds"},
		},
	}
}

// widgets builds the sample project, with a links file unless that is empty.
func widgets(links string, releases ...*changelog.Release) (*graph.Graph, *diag.List) {
	in := link.Input{Repo: repo, Releases: releases, API: widgetAPI(), Catalog: widgetProject()}
	if links != "" {
		in.Links = []*source.File{source.New(fstest.MapFS{"links.yaml": {Data: []byte(links)}}, "links.yaml")}
	}
	var problems diag.List
	return link.Build(in, &problems), &problems
}

// spans words mentions as "text>target", separated by spaces.
func spans(text string, mentions []graph.Mention) string {
	var words []string
	for _, m := range mentions {
		var target string
		switch {
		case m.Thing != nil:
			target = string(m.Thing.Type) + ":" + m.Thing.Key
		case m.Release != nil:
			target = m.Release.Version.String()
		case m.Field != nil:
			target = fmt.Sprintf("%s:%s.%s", m.API.Version, m.Field.Owner.Key(), m.Field.Path)
		case m.Type != nil:
			target = fmt.Sprintf("%s:%s", m.API.Version, m.Type.Key())
		default:
			target = fmt.Sprintf("%s:%s", m.API.Version, m.Package)
		}
		words = append(words, text[m.Start:m.End]+">"+strings.ReplaceAll(target, ".example.com", ""))
	}
	return strings.Join(words, " ")
}

func names(things []*graph.Thing) string {
	var all []string
	for _, t := range things {
		all = append(all, t.Name)
	}
	return strings.Join(all, " ")
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s\n got %v\nwant %v", what, got, want)
	}
}
