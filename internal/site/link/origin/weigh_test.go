package origin

import "testing"

func TestWeigh(t *testing.T) {
	api := func(text string) PR { return PR{Text: text, APIKind: true} }
	for name, c := range map[string]struct {
		field Field
		prs   []PR
		want  int
	}{
		"the one PR that links to the field and calls it new": {
			Field{Name: "drainRules", Owner: "PumpSpec", Brings: []string{"DrainRule"}},
			[]PR{
				{Text: "Added drainRules to the tank.", APIKind: true, Topics: []string{"Drain rules"}},
				{Text: "Added drainRules to Pump.", APIKind: true, Names: []int{0}},
			}, 1,
		},
		"another kind's status in a path": {
			Field{Name: "status", Owner: "Pump"},
			[]PR{api("Sorts `.status.valves` of a Tank.")}, -1,
		},
		"a link to it, against a note that calls it new": {
			Field{Name: "level", Owner: "TankGauge"},
			[]PR{
				{Text: "Promotes the gauge, whose `gauge.level` must be set.", APIKind: true, Names: []int{0}},
				api("Gauges of a Tank were updated: added a `level` field."),
			}, -1,
		},
		"a kind that no note names": {
			Field{Name: "ValveClass", Gates: []string{"SmartValves"}},
			[]PR{{Text: "Adds a quota, behind the SmartValves gate.", APIKind: true, Gates: []string{"SmartValves"}}}, -1,
		},
		"a kind that a note announces": {
			Field{Name: "ValveClass"},
			[]PR{api("Adds the ValveClass API."), api("Adds a quota.")}, 0,
		},
	} {
		if got := weigh([]Field{c.field}, c.prs)[0]; got.PR != c.want {
			t.Errorf("%s: got %+v, want PR %d", name, got, c.want)
		}
	}
}
