package link_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/link"
)

// said returns what a note states, as "name event[ command][ >successor]; ...".
func said(text string) string {
	g, _ := widgets("", releaseOf("1.2.0", entry(2, text)), releaseOf("1.1.0", entry(1, "Run `pump start --fast --dry-run`.")))
	var all []string
	for _, s := range g.Notes[0].Statements {
		words := strings.Fields(fmt.Sprint(s.Thing.Name, " ", s.What, " ", s.Stage, " ", s.Command))
		if s.Use != nil {
			words = append(words, ">"+s.Use.Name)
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, "; ")
}

func TestStatements(t *testing.T) {
	for text, want := range map[string]string{
		"Removed these metrics:\n- a_turns_total replaced by b_turns_total\n- c_turns_total replaced by d_turns_total": "a_turns_total removed >b_turns_total; c_turns_total removed >d_turns_total",
		"The following metrics are deprecated:\n* `a_turns_total` -> `b_turns_total`":                                  "a_turns_total deprecated",
		"Renamed the metric `a_turns_total` to `b_turns_total`.":                                                       "a_turns_total renamed >b_turns_total",
		"pump: the flag `--a` is replaced by the new `--b`.":                                                           "--a renamed pump >--b",
		"The flag was renamed from `--a` to `--b`.":                                                                    "--a renamed >--b",
		"The flag `--a` will be renamed to `--b`.":                                                                     "",
		"The default of `--a` is replaced by `--b`.":                                                                   "",
		"`--a=fast` is replaced with `--b`.":                                                                           "",
		"Renamed a label of the metric `a_turns_total` to `b_turns_total`.":                                            "",
		"The metric `a_turns_total` is not removed, but is marked deprecated.":                                         "a_turns_total deprecated",
		"The `--a` flag": "",
		"The following metrics are added:\n- a_turns_total":                                                            "",
		"The following flags will be removed:\n- `--a`":                                                                "",
		"Removed a label from the following metrics:\n- a_turns_total":                                                 "",
		"pump: removed the flags `--a` for `pump fill` and `--b` and `--c` for `pump drain`.":                          "--a removed pump fill; --b removed pump drain; --c removed pump drain",
		"These features are always on, and the corresponding `--feature-gates` flags have been removed: `SlowRetries`": "SlowRetries removed",
		"The `SlowRetries` feature gate that graduated in v1.1 and was always on has been removed.":                    "SlowRetries removed",
		"The `SlowRetries` feature gate, GA since v1.1, is now removed.":                                               "SlowRetries removed",
		"pump: deprecated the `SlowRetries` feature gate.":                                                             "SlowRetries deprecated pump",
		"`pump delete --all` is a known flag.":                                                                         "",
		"pump: removed the flag `dry-run`. Use the flag `fast` instead.":                                               "--dry-run removed pump >--fast",
		"Removed the `dry-run` label.":                                                                                 "",
		"Feature gate `pump.autoprime` is promoted to beta, and enabled by default.":                                   "pump.autoprime promoted Beta; pump.autoprime enabled",
		"Promoted the `GadgetSet` to GA. The feature is now enabled by default.":                                       "GadgetSet promoted GA; GadgetSet enabled",
		"Reverted a change where the `SlowRetries` feature gate was moved to beta.":                                    "",
		"Hoses graduate to beta when the `SlowRetries` feature gate is on.":                                            "",
	} {
		expect(t, text, said(text), want)
	}
}

func TestKnownNamesInQuotesOrWithoutDashes(t *testing.T) {
	for text, want := range map[string]string{
		"It waits if the shop has 'SlowRetries' enabled.":      "SlowRetries>gate:slowretries",
		"The dry-run flag of pump is quiet.":                   "dry-run>flag:dry-run",
		"The shop_retries_given_up_since_starts_total metric.": "shop_retries_given_up_since_starts_total>metric:shop_retries_given_up_since_start_total",
		"A dry-run is quiet.":                                  "",
	} {
		g, _ := widgets("", releaseOf("1.2.0", entry(2, text), entry(1, "Run `pump start --dry-run`.")))
		expect(t, text, spans(text, g.Notes[0].Mentions), want)
	}
}

func TestADescriptionThatMentionsAGateIsNotGovernedByIt(t *testing.T) {
	widget := typeOf("!shop.example.com/v1/Widget", "least=The lower limit. It counts up. Zero is allowed if the alpha feature gate SlowRetries is enabled.",
		"pause=This field requires the SlowRetries feature gate.")
	g := link.Build(link.Input{API: api.NewHistory([]*api.API{apiOf("1.0", widget)})}, &diag.List{})
	fields := g.Thing(graph.Gate, "SlowRetries").Fields
	expect(t, "governed", []any{len(fields), fields[0].Path}, "[1 pause]")
}

// FuzzStatements joins the words that the grammar knows in any order.
func FuzzStatements(f *testing.F) {
	words := strings.Split("--a|`--b`|`pump drain`|pump|pump's|a_turns_total|`SlowRetries`|removed|deprecated|locked|promoted|to|GA|the|following|flags|"+
		"metrics|feature gate|for|from|of|and|is|has been|that|use|,|:|.|(|)|->|'|\n-|\n\n|<b>|https://example.com/a", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		seed := make([]byte, 1+random.IntN(12))
		for i := range seed {
			seed[i] = byte(random.IntN(len(words)))
		}
		f.Add(seed)
	}
	known := releaseOf("1.1.0", entry(1, "Run `pump start --fast`."))
	f.Fuzz(func(t *testing.T, picks []byte) {
		text := ""
		for _, pick := range picks {
			text += words[int(pick)%len(words)] + " "
		}
		n := link.Build(link.Input{Releases: []*changelog.Release{releaseOf("1.2.0", entry(2, text)), known}}, &diag.List{}).Notes[0]
		for _, s := range n.Statements {
			if !strings.Contains(text, s.Thing.Name) || s.What == "" {
				t.Errorf("%q says %s %q", text, s.Thing.Name, s.What)
			}
		}
	})
}
