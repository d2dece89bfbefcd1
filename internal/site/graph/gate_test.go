package graph

import (
	"testing"

	"almanac/internal/site/catalog"
	"almanac/internal/site/version"
)

func TestALockThatOnlyANoteTellsOfIsAStep(t *testing.T) {
	v := version.MustParse
	gate := &Thing{Gate: &catalog.Gate{AsOf: v("1.4"), Stages: []catalog.Stage{{Version: v("1.1"), Name: "GA", Default: true}}},
		Facts: []Fact{{What: Locked, Evidence: Noted, Version: v("1.3.0")}}}
	if steps := gate.Steps(); len(steps) != 2 || steps[0].Default != "on" || steps[1].Default != "on, locked" || steps[1].Stage != "GA" {
		t.Errorf("got %+v, want it locked from v1.3 on", steps)
	}
}

func TestOneProgramsGateDoesNotEndThatOfOthers(t *testing.T) {
	removed := func(in, program string) Fact {
		v, _ := version.Parse(in)
		return Fact{What: Removed, Evidence: Noted, Version: v, Command: program}
	}
	for want, facts := range map[string][]Fact{
		"Removed in v1.4.0, by a release note":                 {removed("1.2.0", "installer"), removed("1.4.0", "")},
		"Removed in v1.2.0, by a release note about installer": {removed("1.2.0", "installer")},
	} {
		if got := new(Graph).GateState(&Thing{Facts: facts}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
