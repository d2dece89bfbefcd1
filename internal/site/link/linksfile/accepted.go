package linksfile

import (
	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
	"almanac/internal/site/yamlnode"
)

func (p *parser) acceptance(n *yamlnode.Node) {
	if !p.mapping(n, "type", "path", "change", "in", "reason") {
		return
	}
	text := func(key string) string { return xstrings.OneLine(yamlnode.String(n, key)) }
	in, isVersion := version.Parse(text("in"))
	switch {
	case text("type") == "":
		p.warn(n, "this entry names no break", `add its "type" and "path", as "almanac diff" prints them`)
	case text("reason") == "":
		p.warn(n, "this entry gives no reason, so it accepts nothing", `add "reason:", which the site shows`)
	case text("in") != "" && !isVersion:
		p.warn(n, "this entry's \"in\" is no version", `write the one that makes the break, as in "in: v1.2"`)
	default:
		p.out.Accepted = append(p.out.Accepted, compat.Acceptance{
			Type: text("type"), Path: text("path"), What: api.What(text("change")), In: in, Reason: text("reason"), Pos: p.file.Pos(n.Line)})
	}
}
