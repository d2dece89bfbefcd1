package link_test

import (
	"strings"
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/forge"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
)

// expectMentions builds a project around each text, as a note of v1.2.0.
func expectMentions(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		earlier := releaseOf("1.1.0", entry(7, "An earlier change."))
		earlier.Notes[0].Authors = []string{"Sample-User"}
		earlier.Dependencies = []changelog.Dependency{{Module: "example.com/x/net", To: "v1"}}
		g, _ := widgets("", releaseOf("1.2.0", entry(100, c[0])), earlier)
		expect(t, c[0], spans(c[0], g.Notes[0].Mentions), c[1])
	}
}

func TestGates(t *testing.T) {
	expectMentions(t, [][2]string{
		{"TurboModeForWidgets is on.", "TurboModeForWidgets>gate:turbomodeforwidgets"},
		{"Adds the `ShinyKeys` feature gate.", "ShinyKeys>gate:shinykeys"},
		{"Removed feature gates AaBb, CcDd and `EeFf`.", "AaBb>gate:aabb CcDd>gate:ccdd EeFf>gate:eeff"},
		{"The following feature gates are gone: `AaBb`, `CcDd`.", "AaBb>gate:aabb CcDd>gate:ccdd"},
		{"Set `--feature-gates=AaBb=true,CcDd=false`.", "--feature-gates>flag:feature-gates AaBb>gate:aabb CcDd>gate:ccdd"},
		{"The `Sparkles` feature gate is on.", "Sparkles>gate:sparkles"},
		{"The Alpha feature gate is on. Set RunFast=true.", ""},
		{"Adds the FooBar scheduling gate.", ""},
		{"The `Migrate{Vendor}` feature gates are gone.", ""},
		{"The TurboModeForWidgts feature gate is on.", "TurboModeForWidgts>gate:turbomodeforwidgets"},
		{"These gates went away in the end, namely TurboModeForWidgets and GadgetSet.", "TurboModeForWidgets>gate:turbomodeforwidgets GadgetSet>gate:gadgetset"},
		{"Fixes the ProxyConfiguration feature gates.", ""},
		{"SlowRetries no longer crashes.", ""},
		{"The SlowRetries feature is beta.", "SlowRetries>gate:slowretries"},
		{"The GadgetSet feature gate guards GadgetSet objects.", "GadgetSet>gate:gadgetset GadgetSet>v1.2:shop/v1/GadgetSet"},
	})
}

func TestFlagsAndMetrics(t *testing.T) {
	expectMentions(t, [][2]string{
		{"Use --dryRun, or `--dryrun=server`.", "--dryRun>flag:dryrun --dryrun>flag:dryrun"},
		{"All `--etcd-*` flags--and more -- are gone. ---", ""},
		{"Example:\n```\nrun --rm\n```\n<!-- --hidden -->", ""},
		{"Fixes `retries_given_up_total`.", "retries_given_up_total>metric:shop_retries_given_up_total"},
		{"The metric wait_duration_seconds fits two.", ""},
		{"See shop_wait_duration_seconds_bucket.", "shop_wait_duration_seconds_bucket>metric:shop_wait_duration_seconds"},
		{`Adds the metric open\_doors\_total with a door_name label.`, `open\_doors\_total>metric:open_doors_total`},
		{"The metrics `shop_wait_*` and `*_open_total` are gone.", ""},
		{"Sets max_open_bytes in the file.", ""},
	})
}

func TestIDs(t *testing.T) {
	expectMentions(t, [][2]string{
		{"See KEP-42, KEP 43 and https://example.com/keps/sig-node/44-doors/README.md.",
			"KEP-42>kep:42 KEP 43>kep:43 https://example.com/keps/sig-node/44-doors/README.md>kep:44"},
		{"See [KEP 42](https://example.com/enhancements/pull/42) and https://example.com/keps/sig-node/20190101-x.md.", ""},
		{"See https://example.com/enhancements/issues/42 and https://example.com/enhancements/issues/99", "https://example.com/enhancements/issues/42>kep:42"},
		{"Fixes CVE-2023-1234/cve-2023-56789, not CVE-2023-12.", "CVE-2023-1234>cve:cve-2023-1234 cve-2023-56789>cve:cve-2023-56789"},
		{"Bumps example.com/x/net.", "example.com/x/net>dependency:example.com/x/net"},
		{"Thanks @sample-user and @nobody; mail me@sample-user.", "@sample-user>author:sample-user"},
		{"After #7, #8, other/repo#7 and acme/widgets#7.", "#7>pr:7 acme/widgets#7>pr:7"},
		{"See [#7](https://example.com/other/repo/pull/7).", ""},
		{"A regression in v1.1.0, with Go 1.1.0.", "v1.1.0>v1.1.0"},
	})
}

func TestNamesThatAreNotTheAPIs(t *testing.T) {
	expectMentions(t, [][2]string{
		{"Tags are example.com/<hostNames>, and errors start with <GadgetSet>.", ""},
		{"Adds the hostNames storage class parameter.", ""},
		{"Set parameters:\n- hostNames: none", ""},
		{`Valid values are "GadgetSet" and "None".`, ""},
		{"Omits Widget stages in the audit log.", ""},
	})
}

func TestWhatAGateGuards(t *testing.T) {
	for text, want := range map[string]string{
		"The mode. This is an alpha field, and requires the SlowRetries feature gate.": "SlowRetries KEP-42",
		"The mode. Slow waits longer (requires the feature gate SlowRetries).":         "",
		"The mode. This value is alpha. It requires the SlowRetries feature gate.":     "",
	} {
		history := api.NewHistory([]*api.API{apiOf("1.1", typeOf(widgetSpec, "mode")), apiOf("1.2", typeOf(widgetSpec, "mode="+text))})
		expect(t, text, story(link.Build(link.Input{API: history, Catalog: widgetProject()}, &diag.List{}), widgetSpec, "mode"), want)
	}
}

func TestAFlagThatIsPassedOnHasNoProgram(t *testing.T) {
	g, _ := widgets("", releaseOf("1.2.0", entry(1, "Run `pumpctl --fast`."), entry(2, "Now pumpctl passes --slow to the motor."), entry(4, "pumpctl: adds the old flag --slow to the manifests."), entry(3, "pumpctl: drops the `motor` flag --slow.")))
	expect(t, "its own", g.Thing(graph.Flag, "fast").Components[0].Name, "pumpctl")
	expect(t, "another's", len(g.Thing(graph.Flag, "slow").Components), 0)
}

func TestAPINames(t *testing.T) {
	expectMentions(t, [][2]string{
		{"A widget has a status. Widget counts are wrong. The Status is lost.", ""},
		{"Deleting a Widget stops other Widgets and gadgetsets.", "Widget>v1.2:shop/v1/Widget gadgetsets>v1.2:shop/v1/GadgetSet"},
		{"Supports the Cloud Widget Scaler, and the GadgetSet plugin.", ""},
		{"The v1alpha1 Widget is slow.", "Widget>v1.2:shop/v1alpha1/Widget"},
		{"The v1beta7 Widget is not loaded.", ""},
		{"A PriceList is in two groups.", ""},
		{"Adds `bank.example.com/v1` PriceList.", "bank.example.com/v1>v1.2:bank/v1 PriceList>v1.2:bank/v1/PriceList"},
		{"Drops old/v1beta1.Sprocket.", "old/v1beta1>v1.1:old/v1beta1 Sprocket>v1.1:old/v1beta1/Sprocket"},
		{"Checks `Widget.spec.retryLimit`.", "Widget.spec.retryLimit>v1.2:shop/v1/WidgetSpec.retryLimit"},
		{"Checks widget.Spec.Backoff.Factor.", "widget.Spec.Backoff.Factor>v1.2:shop/v1/Backoff.factor"},
		{"Checks v1alpha1.WidgetSpec.hostNames[0].", "v1alpha1.WidgetSpec.hostNames>v1.2:shop/v1alpha1/WidgetSpec.hostNames"},
		{"Checks `.spec.hostNames` and readyCount.", ".spec.hostNames>v1.2:shop/v1/WidgetSpec.hostNames readyCount>v1.2:shop/v1/WidgetStatus.readyCount"},
		{"Checks maxSurge and `.spec.paused`.", ""},
		{"Checks maxSurge of a gadgetset.", "maxSurge>v1.2:shop/v1/GadgetSetSpec.maxSurge gadgetset>v1.2:shop/v1/GadgetSet"},
		{"The `paused` field of widgets is kept when paused.", "paused>v1.2:shop/v1/WidgetSpec.paused"},
		{"The config file gains readyCount.", ""},
		{"Checks the `backoff` of widgets and the gadgetSet flags.", ""},
		{"Removes the alpha versions of `GadgetSet` and `Widget`.", "Widget>v1.2:shop/v1alpha1/Widget"},
		{"Adds the scope name `GadgetSet`.", ""},
		{"Drops Widget.spec.unknown.", "Widget>v1.2:shop/v1/Widget"},
	})
}

func TestALaterNamesakeIsNotMeant(t *testing.T) {
	g, _ := widgets("", releaseOf("1.9.0", entry(2, "Fixes LateComer.")), releaseOf("1.0.0", entry(1, "Fixes LateComer.")))
	expect(t, "after", spans(g.Notes[0].Text, g.Notes[0].Mentions), "LateComer>v1.3:shop/v1/LateComer")
	expect(t, "before", spans(g.Notes[1].Text, g.Notes[1].Mentions), "")
}

func TestInlineFieldsAndGoSymbols(t *testing.T) {
	route := typeOf("!net.example.com/v1/WebRoute", "spec")
	route.Fields[0].Fields = []*api.Field{{Name: "rules", Fields: []*api.Field{{Name: "sessionKey"}, {Name: "port"}}}}
	goPackage := func(path, name string, symbols ...string) *api.Type {
		t := &api.Type{Form: api.GoPackage, Package: path, Name: name}
		for _, symbol := range symbols {
			t.Fields = append(t.Fields, &api.Field{Name: symbol})
		}
		return t
	}
	history := api.NewHistory([]*api.API{apiOf("1.0", route, goPackage("net/http", "http", "Request", "Request.Pattern"),
		goPackage("math/rand", "rand", "Int", "Perm"), goPackage("crypto/rand", "rand", "Int"))})
	g := link.Build(link.Input{API: history}, &diag.List{})
	for _, c := range [][2]string{
		{"Adds sessionKey.", "sessionKey>v1.0:net/v1/WebRoute.spec.rules.sessionKey"},
		{"See `spec.rules[*].port`.", "spec.rules[*].port>v1.0:net/v1/WebRoute.spec.rules.port"},
		{"See `WebRouteRule.Port`.", "WebRouteRule.Port>v1.0:net/v1/WebRoute.spec.rules.port"},
		{"In net/http, `http.Request.Pattern` is new.", "net/http>v1.0:net/http http.Request.Pattern>v1.0:net/http.Request.Pattern"},
		{"Call rand.Int, or rand.Perm(3).", "rand.Perm>v1.0:math/rand.Perm"},
	} {
		expect(t, c[0], spans(c[0], g.Prose(c[0], nil)), c[1])
	}
}

func TestAPlainProjectGetsNoKubernetesThings(t *testing.T) {
	text := "Adds the DarkMode feature flag and the LoginForm gate."
	g := link.Build(link.Input{Releases: []*changelog.Release{releaseOf("1.0.0", entry(1, text))}}, &diag.List{})
	expect(t, "types of thing", len(g.Things), 1)
	expect(t, "mentions", len(g.Notes[0].Mentions), 0)
}

func TestThingsLinkBack(t *testing.T) {
	r := releaseOf("1.2.0",
		entry(3, "Run `shopd serve --port 80` for [retryLimit](https://example.com/keps/sig-node/42-patient/)."),
		entry(2, "Removed the --port flag from bankd. Use `bankd --socket`."),
		entry(1, "shopd: --port is checked, and retries_given_up_total counts."))
	advisory := &changelog.Advisory{CVEs: []string{"CVE-2024-1111"}, Text: "Turn off TurboModeForWidgets."}
	r.Advisories = []*changelog.Advisory{advisory}
	g, _ := widgets("", r)

	var components []string
	for _, c := range g.Thing(graph.Flag, "PORT").Components {
		components = append(components, c.Name+strings.Repeat("+", len(c.Notes)))
	}
	expect(t, "components", components, "[bankd+ shopd++]")
	expect(t, "things", names(g.Notes[0].Things), "#3 --port KEP-42")
	expect(t, "KEP", names(g.Thing(graph.KEP, "42").Related), "SlowRetries shop_retries_given_up_total SIG Node")
	expect(t, "KEP's URL", g.Thing(graph.KEP, "42").URL, "https://example.com/keps/sig-node/42-patient/")
	expect(t, "alias", g.Thing(graph.Metric, "retries_given_up_total").Notes[0].Anchor, "pr-1")
	expect(t, "unclear alias", g.Thing(graph.Metric, "wait_duration_seconds") == nil, true)
	expect(t, "field", g.FieldLinks[g.Notes[0].API[0].Field.History].Notes[0].Anchor, "pr-3")
	expect(t, "prose", g.Thing(graph.Gate, "TurboModeForWidgets").Prose[0].Version, "v1.2.0")
	expect(t, "advisory", g.Thing(graph.CVE, "cve-2024-1111").Advisories[0].Advisory == advisory, true)
	text := "A Widget needs the SlowRetries feature gate and --nowhere."
	expect(t, "description", spans(text, g.Description(text)), "SlowRetries>gate:slowretries")
}

func TestCitations(t *testing.T) {
	g, _ := widgets("", releaseOf("1.2.0",
		entry(9, "Reverts #8, which has no note."), entry(6, `Revert "Add Y"`),
		entry(5, "A follow-up to "+repo+"/pull/3. See #1."), entry(2, "Revert #1")),
		releaseOf("1.1.0", entry(1, "Add X"), entry(3, "Add Y.")))
	for pr, want := range map[string]string{
		"1": "is mentioned by #5, is reverted by #2", "2": "reverts #1", "3": "is reverted by #6, is followed up by #5", "5": "follows up #3, mentions #1",
	} {
		var got []string
		for _, c := range g.Thing(graph.PR, pr).Citations {
			got = append(got, string(c.Relation)+" "+c.PR.Name)
		}
		expect(t, pr, strings.Join(got, ", "), want)
	}
	expect(t, "a PR's notes", len(g.Thing(graph.PR, "1").Notes), 1)
	expect(t, "reverted note", g.Thing(graph.PR, "1").Notes[0].RevertedBy[0].Anchor, "pr-2")
	expect(t, "no page", g.Thing(graph.PR, "8") == nil, true)
	expect(t, "unlisted", g.Thing(graph.PR, "9").RevertsUnlisted, "[8]")
}

func TestAPullRequestsAddressOnEveryForge(t *testing.T) {
	for _, k := range forge.Kinds {
		own, other := forge.At(repo, k.Kind).Number("3", false), forge.At(repo+"-ui", k.Kind).Number("4", false)
		g, _ := widgets("", releaseOf("1.2.0", entry(5, "See "+own+" and "+other)), releaseOf("1.1.0", entry(3, "Add X"), entry(4, "Add Y")))
		expect(t, own, len(g.Thing(graph.PR, "3").Citations), 1)
		expect(t, other, len(g.Thing(graph.PR, "4").Citations), 0)
	}
}

func FuzzMentions(f *testing.F) {
	for _, seed := range []string{
		"The `AaBb` feature gate, --x of shopd, KEP 42, a_b_total metric", "v1.Widget.spec.hostNames[0].x old/v1beta1/Sprocket",
		"[a](b) `` ` <!-- \n```\n# x", `Revert "#1" acme/widgets#1 CVE-2020-1234`, "WidgetSpec/GadgetSet .spec. é.é",
	} {
		f.Add(seed)
	}
	history, facts := widgetAPI(), widgetProject()
	f.Fuzz(func(t *testing.T, text string) {
		releases := []*changelog.Release{releaseOf("1.2.0", entry(1, text))}
		g := link.Build(link.Input{Repo: repo, Releases: releases, API: history, Catalog: facts}, &diag.List{})
		end := 0
		for _, m := range g.Notes[0].Mentions {
			if m.Start < end || m.End <= m.Start || m.End > len(text) {
				t.Fatalf("the span %d-%d is out of order", m.Start, m.End)
			}
			end = m.End
		}
	})
}

// BenchmarkHostileText shows that time grows in line with texts made to stall a scanner.
func BenchmarkHostileText(b *testing.B) {
	for _, unit := range []string{"[", "[a](", "` `` ", "<!--", "AaBb, ", "--a, ", "a_b_total metric, ", "maxSurge ", "v1 Widget ", "#7 ", "a.", "CVE-2020-1234/", "removed --a for `b` and ", "flags:\n- --a (", "`AaBbCc` feature gate to GA "} {
		b.Run(unit, func(b *testing.B) {
			text := strings.Repeat(unit, 64<<10/len(unit))
			for b.Loop() {
				widgets("", releaseOf("1.2.0", entry(1, text)))
			}
		})
	}
}

func TestKEPsNeedNoStructuredSource(t *testing.T) {
	text := "See KEP-4242 and https://kep.k8s.io/1234."
	g := link.Build(link.Input{Releases: []*changelog.Release{releaseOf("1.0.0", entry(1, text))}}, &diag.List{})
	expect(t, "a note", spans(text, g.Notes[0].Mentions), "KEP-4242>kep:4242 https://kep.k8s.io/1234>kep:1234")

	keps := func(types ...*api.Type) string {
		in := link.Input{Releases: []*changelog.Release{releaseOf("1.0.0", entry(1, "See KEP-1."))}, API: api.NewHistory([]*api.API{apiOf("1.0", types...)})}
		return names(link.Build(in, &diag.List{}).Things[graph.KEP])
	}
	expect(t, "a description", keps(typeOf("!shop.example.com/v1/Widget", "pace=See KEP-7.")), "KEP-1 KEP-7")
	operator := typeOf("!shop.example.com/v1/Widget", "resources=See https://kep.k8s.io/8")
	operator.Fields[0].Fields = typeOf("a/v1/B", "limits=See KEP-9.", "requests").Fields
	expect(t, "an embedded type", keps(operator), "KEP-1")
}
