package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/xstrings"
)

const sampleSize = 200

// A link is a mention with the words around it.
type link struct {
	sort, where, target, context string
}

func (l link) String() string { return fmt.Sprintf("%s -> %s | %s", l.where, l.target, l.context) }

// describe returns the sort of a mention's target, and the target.
func describe(m graph.Mention) (sort, target string) {
	switch {
	case m.Thing != nil && m.Thing.KEP != nil:
		return "kep", m.Thing.Name + " " + m.Thing.KEP.Title
	case m.Thing != nil:
		return string(m.Thing.Type), m.Thing.Name
	case m.Release != nil:
		return "release", m.Release.Version.String()
	case m.Field != nil:
		return "field", fmt.Sprintf("%s %s.%s", m.API.Version, m.Field.Owner.Key(), m.Field.Path)
	case m.Type != nil:
		return "type", fmt.Sprintf("%s %s", m.API.Version, m.Type.Key())
	}
	return "group-version", fmt.Sprintf("%s %s", m.API.Version, m.Package)
}

// allLinks returns the mentions of every distinct note, piece of prose and API description.
func allLinks(g *graph.Graph) (links []link) {
	seen := map[string]bool{}
	add := func(where, text string, mentions func() []graph.Mention) {
		if seen[text] {
			return
		}
		seen[text] = true
		for _, m := range mentions() {
			sort, target := describe(m)
			context := text[max(m.Start-70, 0):m.Start] + "«" + text[m.Start:m.End] + "»" + text[m.End:min(m.End+50, len(text))]
			links = append(links, link{sort, where, target, xstrings.OneLine(strings.ToValidUTF8(context, ""))})
		}
	}
	for _, r := range g.Releases {
		for _, n := range r.Notes {
			add(r.Version.String(), n.Text, func() []graph.Mention { return n.Mentions })
		}
		for _, section := range r.Sections {
			for _, block := range section.Blocks {
				text := block.Prose
				if block.Advisory != nil {
					text = block.Advisory.Text
				}
				if section.Role != "downloads" {
					add(r.Version.String(), text, func() []graph.Mention { return g.Prose(text, r) })
				}
			}
		}
	}
	for _, t := range g.API.Types {
		for _, f := range t.Fields {
			add(t.Key, f.Newest.Description, func() []graph.Mention { return g.Description(f.Newest.Description) })
		}
	}
	return links
}

// inferredLinks returns the links that no span of a text stands for.
func inferredLinks(g *graph.Graph) (links []link) {
	short := func(text string) string { return fmt.Sprintf("%.200s", xstrings.OneLine(text)) }
	for _, t := range g.API.Types {
		for _, f := range t.Fields {
			l, where, text := g.FieldLinks[f], t.Key+"."+f.Path, short(f.Newest.Description)
			if l == nil {
				continue
			}
			if l.Origin != nil && l.Origin.Note != nil {
				links = append(links, link{"origin", where, fmt.Sprintf("#%d", l.Origin.PR), short(l.Origin.Note.Text)})
			}
			for _, thing := range slices.Concat(l.Gates, l.KEPs) {
				_, target := describe(graph.Mention{Thing: thing})
				links = append(links, link{"feature", where, target, text})
			}
		}
	}
	for _, c := range g.Changes {
		if notes := c.FirstInLines(); len(c.Basis) > 0 && len(notes) > 1 {
			a, b := notes[0], notes[len(notes)-1]
			links = append(links, link{"backport", fmt.Sprint(b.Release.Version, b.OwnPRs()), fmt.Sprint(a.Release.Version, a.OwnPRs()), short(b.Text) + " | " + short(a.Text)})
		}
	}
	for _, t := range g.Things[graph.Flag] {
		for _, c := range t.Components {
			links = append(links, link{"program", t.Name, c.Name, short(c.Notes[0].Text)})
		}
	}
	return links
}

// printSample prints links for someone to judge. Half are drawn evenly from
// each sort, so that rare sorts are seen, and half from all links.
func printSample(g *graph.Graph, seed uint64) {
	links := slices.Concat(allLinks(g), inferredLinks(g))
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(links), func(i, j int) { links[i], links[j] = links[j], links[i] })
	counts := map[string]int{}
	for _, l := range links {
		counts[l.sort]++
	}
	var sample, rest []link
	drawn := map[string]int{}
	for _, l := range links {
		if drawn[l.sort]++; drawn[l.sort] <= sampleSize/2/len(counts) {
			sample = append(sample, l)
		} else {
			rest = append(rest, l)
		}
	}
	sample = append(sample, rest[:min(len(rest), sampleSize-len(sample))]...)
	slices.SortStableFunc(sample, func(a, b link) int { return strings.Compare(a.sort, b.sort) })
	for i, l := range sample {
		fmt.Printf("%d %s %s\n", i+1, l.sort, l)
	}
	for _, sort := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%s: %d links\n", sort, counts[sort])
	}
}
