package link_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
)

const widgetSpec = "shop.example.com/v1/WidgetSpec"

func apiEntry(pr int, text string) *changelog.Note {
	n := entry(pr, text)
	n.Kind = changelog.APIChange
	return n
}

func retryReleases() []*changelog.Release {
	return []*changelog.Release{
		releaseOf("1.3.0", entry(30, "The SlowRetries feature gate is beta.")),
		releaseOf("1.2.0",
			entry(23, "The command line prints `retryLimit`."),
			apiEntry(22, "Adds the `retryLimit` field to Widget."),
			apiEntry(21, "Widgets can now wait longer, behind the SlowRetries feature gate."),
			apiEntry(20, "Adds something else.")),
		releaseOf("1.1.1", apiEntry(11, "Adds `Widget.spec.colour` to the documentation.")),
	}
}

// story words the links of a field.
func story(g *graph.Graph, typ, path string) string {
	links := g.FieldLinks[g.API.Type(typ).Field(path)]
	if links == nil {
		return ""
	}
	words := []string{names(links.Gates), names(links.KEPs)}
	if o := links.Origin; o != nil {
		if words = append(words, fmt.Sprint(o.PR, " ", o.Evidence)); o.SIG != nil {
			words = append(words, o.SIG.Name)
		}
		for _, n := range o.Later {
			words = append(words, n.Release.Version.String()+"#"+n.Anchor)
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestOrigins(t *testing.T) {
	g, _ := widgets("", retryReleases()...)
	expect(t, "named", story(g, widgetSpec, "retryLimit"), "22 named")
	expect(t, "by its gate", story(g, widgetSpec, "backoff"), "SlowRetries KEP-42 21 inferred SIG Node v1.3.0#pr-30")
	expect(t, "with its parent", story(g, "shop.example.com/v1/Backoff", "factor"), "SlowRetries KEP-42 21 inferred SIG Node v1.3.0#pr-30")
	expect(t, "only in a patch of the line before", story(g, widgetSpec, "colour"), "")
	expect(t, "a PR's fields", len(g.Thing(graph.PR, "21").Fields), 2)
	reasons := g.FieldLinks[g.API.Type(widgetSpec).Field("backoff")].Origin.Reasons
	expect(t, "reasons", strings.Contains(strings.Join(reasons, "; "), "feature gate, SlowRetries"), true)
}

func TestATieIsNoOrigin(t *testing.T) {
	g, _ := widgets("", releaseOf("1.2.0", apiEntry(2, "Adds `retryLimit` here."), apiEntry(1, "Adds `retryLimit` there.")))
	expect(t, "origin", story(g, widgetSpec, "retryLimit"), "")
}

func TestALongerNameIsAnotherName(t *testing.T) {
	g, _ := widgets("", releaseOf("1.2.0", apiEntry(1, "Checks each `RetryLimitReason` of the command line.")))
	expect(t, "evidence", strings.Contains(story(g, widgetSpec, "retryLimit"), "named"), false)
}

func TestAReshapedTypeNeedsMoreThanWords(t *testing.T) {
	const newer = "shop.example.com/v2/WidgetSpec"
	history := api.NewHistory([]*api.API{
		apiOf("1.1", typeOf(widgetSpec, "paused")),
		apiOf("1.2", typeOf(widgetSpec, "paused"), typeOf(newer, "paused", "retryLimit", "capacity=The storage capacity that is available.")),
	})
	g := link.Build(link.Input{API: history, Releases: []*changelog.Release{releaseOf("1.2.0",
		apiEntry(2, "Adds a score for available storage capacity."), apiEntry(1, "Adds `retryLimit` and `WidgetSpec.paused`.")),
	}}, &diag.List{})
	expect(t, "words alone", story(g, newer, "capacity"), "")
	expect(t, "named", story(g, newer, "retryLimit"), "1 named")
	expect(t, "a copy", story(g, newer, "paused"), "")
}

func TestOriginsAcrossAGap(t *testing.T) {
	history := api.NewHistory([]*api.API{
		apiOf("1.1", typeOf(widgetSpec, "paused")), apiOf("1.9", typeOf(widgetSpec, "paused", "retryLimit", "hostNames")),
	})
	g := link.Build(link.Input{API: history, Releases: []*changelog.Release{
		releaseOf("1.6.0", apiEntry(3, "Adds the `retryLimit` field to the printer.")),
		releaseOf("1.4.0", apiEntry(2, "Adds the `retryLimit` field."), apiEntry(1, "Adds a check for the `hostNames` field.")),
	}}, &diag.List{})
	expect(t, "announced", story(g, widgetSpec, "retryLimit"), "2 named v1.6.0#pr-3")
	expect(t, "only mentioned", story(g, widgetSpec, "hostNames"), "")
}
