package linksfile

import (
	"strings"

	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// Removal states that a kind, gate, flag or metric is gone from a version on.
type Removal struct {
	Name    Name // its Sort is "kind", "gates", "flags" or "metrics"
	In      version.Version
	Use     string // what replaces it, or empty
	Program string // whose flag it is, or empty for all
}

func (p *parser) removal(n *yamlnode.Node) {
	if !p.mapping(n, "kind", "gate", "flag", "metric", "in", "use", "program") {
		return
	}
	var names []Name
	for key, sort := range map[string]string{"kind": "kind", "gate": "gates", "flag": "flags", "metric": "metrics"} {
		if value := strings.TrimSpace(yamlnode.String(n, key)); value != "" {
			names = append(names, Name{sort, value, p.file.Pos(n.Line)})
		}
	}
	in, ok := version.Parse(strings.TrimSpace(yamlnode.String(n, "in")))
	switch {
	case len(names) != 1:
		p.warn(n, "this entry does not name one thing", `give it one of "kind", "gate", "flag" and "metric"`)
	case !ok || !in.IsNumbered():
		p.warn(n, "this entry names no version", `add the first one without it, as in "in: v1.2"`)
	default:
		p.out.Removed = append(p.out.Removed, Removal{names[0], in, strings.TrimSpace(yamlnode.String(n, "use")), strings.TrimSpace(yamlnode.String(n, "program"))})
	}
}
