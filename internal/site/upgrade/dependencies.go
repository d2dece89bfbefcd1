package upgrade

import (
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
)

// Pin is the version of a module in the ends from Start up to End, all of one line.
type Pin struct {
	Module     *graph.Thing
	Version    string
	Start, End int
}

// Move is the net change of a module.
type Move struct {
	changelog.Dependency
	Thing *graph.Thing
}

// pins works out each module's version at every end: what the last move that the
// end is built on made it or, before any, what the first move started from.
func (h *History) pins() [][]Pin {
	pins := make([][]Pin, len(h.Lines))
	for _, t := range h.g.Things[graph.Dependency] {
		moves := slices.Clone(t.Moves)
		slices.Reverse(moves)
		if len(moves) == 0 {
			continue
		}
		trunk := moves[0].From
		for _, l := range h.Lines {
			pin := Pin{Module: t, Version: trunk, Start: l.Start}
			for len(moves) > 0 && h.ofRelease[moves[0].Release].Line == l {
				e, to := h.ofRelease[moves[0].Release], ""
				// A release may list a module twice, as removed and as added.
				for ; len(moves) > 0 && moves[0].Release == e.Release; moves = moves[1:] {
					if to == "" {
						to = moves[0].To
					}
				}
				if e.until == len(h.Ends) {
					trunk = to
				}
				if to != pin.Version {
					pins[l.Index] = appendPin(pins[l.Index], pin, e.Index)
					pin.Version, pin.Start = to, e.Index
				}
			}
			pins[l.Index] = appendPin(pins[l.Index], pin, l.End)
		}
	}
	return pins
}

func appendPin(pins []Pin, pin Pin, end int) []Pin {
	if pin.End = end; pin.Version == "" || pin.Start == end {
		return pins
	}
	return append(pins, pin)
}

// moves compares the modules of two ends.
func (p *Planner) moves(from, to *End) (moves []Move) {
	at := func(e *End) map[*graph.Thing]string {
		versions := make(map[*graph.Thing]string, len(p.Pins[e.Line.Index]))
		for _, pin := range p.Pins[e.Line.Index] {
			if pin.Start <= e.Index && e.Index < pin.End {
				versions[pin.Module] = pin.Version
			}
		}
		return versions
	}
	before, after := at(from), at(to)
	for _, t := range p.g.Things[graph.Dependency] {
		if before[t] != after[t] {
			moves = append(moves, Move{changelog.Dependency{Module: t.Name, From: before[t], To: after[t]}, t})
		}
	}
	return moves
}
