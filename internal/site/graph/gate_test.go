package graph

import (
	"testing"

	"almanac/internal/site/version"
)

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
