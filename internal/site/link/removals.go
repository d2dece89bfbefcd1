package link

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/site/graph"
	"almanac/internal/site/link/linksfile"
)

// stateRemovals applies the removals of the links file, which beat lists and notes.
func (c *corrections) stateRemovals() {
	for _, r := range c.Removed {
		if r.Name.Sort == "kind" {
			c.removeKind(r)
			continue
		}
		t := c.thing(r.Name)
		if t == nil {
			c.warnUnknown(r.Name)
			continue
		}
		f := graph.Fact{What: graph.Removed, Evidence: graph.Stated, Version: r.In, Command: r.Program}
		if r.Program != "" {
			f.Programs = []string{r.Program}
		}
		if use := (linksfile.Name{Sort: r.Name.Sort, Value: r.Use, Pos: r.Name.Pos}); r.Use != "" {
			if f.Use = c.thing(use); f.Use == nil {
				c.warnUnknown(use)
			}
		}
		t.Facts = append(slices.DeleteFunc(t.Facts, func(o graph.Fact) bool {
			return o.What.IsRemoval() && (r.Program == "" || o.Command == "" || o.Command == r.Program)
		}), f)
	}
}

// removeKind takes "apps/v1beta1 Deployment", which need not be in any schema.
func (c *corrections) removeKind(r linksfile.Removal) {
	words := strings.Fields(r.Name.Value)
	if len(words) != 2 {
		c.problems.Warn(r.Name.Pos, fmt.Sprintf("%q is not an apiVersion and a kind", r.Name.Value), `write it as "apps/v1beta1 Deployment"`)
		return
	}
	group, groupVer, ok := strings.Cut(words[0], "/")
	if !ok {
		group, groupVer = "core", group
	}
	c.l.Removals = append(c.l.Removals, graph.Removal{Group: group, GroupVer: groupVer, Kind: words[1], In: r.In, Use: r.Use})
}
