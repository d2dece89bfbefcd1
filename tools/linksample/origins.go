package main

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/xstrings"
)

// printOrigins prints the answers for someone to judge, less the fields that only came as part of another.
func printOrigins(g *graph.Graph) {
	for _, kind := range g.API.Types {
		if links := g.TypeLinks[kind]; links != nil && links.Origin != nil {
			printOrigin(links.Origin.Note, kind.Key)
		}
	}
	for _, pr := range g.Things[graph.PR] {
		var fields []string
		var note *graph.Note
		for _, f := range pr.Fields {
			o := g.FieldLinks[f].Origin
			if name := fmt.Sprintf("%s.%s (%s)", f.Newest.Owner.Name, f.Path, o.Evidence); !strings.HasPrefix(o.Reasons[0], "it came as part") && !slices.Contains(fields, name) {
				fields, note = append(fields, name), o.Note
			}
		}
		if note != nil {
			printOrigin(note, strings.Join(fields, ", "))
		}
	}
}

func printOrigin(n *graph.Note, added string) {
	fmt.Printf("%s #%d %s | %.260s\n", n.Release.Version, n.PRs[0], added, xstrings.OneLine(n.Text))
}
