package apidiff

import (
	"almanac/internal/site/api"
	"almanac/internal/site/api/compat"
	"almanac/internal/site/export"
)

type diffJSON struct {
	From      string       `json:"from"`
	To        string       `json:"to"`
	Changes   []changeJSON `json:"changes"`
	Rewritten []changeJSON `json:"rewritten"`
}

type changeJSON struct {
	Type     string   `json:"type"`
	Path     string   `json:"path"`
	Change   api.What `json:"change"`
	Breaking bool     `json:"breaking"`
	Accepted bool     `json:"accepted"`
	Why      *string  `json:"why"`

	Verdict string   `json:"verdict"`
	Effect  string   `json:"effect"`
	Breaks  []string `json:"breaks"`
	Reason  *string  `json:"reason"`
	Package *string  `json:"package"`
	Old     *string  `json:"old"`
	New     *string  `json:"new"`
	Also    []string `json:"also"`
}

// JSON returns the diff as docs/json.md describes it.
func (d *Diff) JSON() ([]byte, error) {
	out := diffJSON{From: d.From, To: d.To, Changes: []changeJSON{}, Rewritten: []changeJSON{}}
	var reach compat.Reach
	for _, c := range d.ordered() {
		item := changeJSON{
			Type: subject(c), Path: c.Path, Change: c.What, Breaking: c.Breaking, Accepted: c.Accepted != "", Why: export.OrNull(c.Why),
			Verdict: verdict(c), Effect: c.Effect.String(), Breaks: [][]string{{}, {"sent"}, {"received"}, {"sent", "received"}}[c.Breaks],
			Reason: export.OrNull(c.Accepted), Old: export.OrNull(c.From), New: export.OrNull(c.To), Also: append([]string{}, also(c, &reach)...),
		}
		if c.Type != nil {
			item.Package = &c.Type.Package
		}
		if c.Rewrite {
			out.Rewritten = append(out.Rewritten, item)
		} else {
			out.Changes = append(out.Changes, item)
		}
	}
	return export.Indented(out)
}

func verdict(c api.OperationChange) string {
	switch {
	case c.Unsure:
		return "may break"
	case c.Breaking:
		return "breaks"
	}
	return "harmless"
}
