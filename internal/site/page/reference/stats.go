package reference

import (
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
)

// Stat is a count with its noun.
type Stat struct {
	Count string // "1,200"
	Noun  string // "fields"
	URL   string // where they are listed, or empty
	Tone  string // as a badge's
}

func (s *shared) stats(a *api.API) (stats []Stat) {
	add := func(n int, one, many, url, tone string) {
		if count, noun, _ := strings.Cut(english.Count(n, one, many), " "); n > 0 {
			stats = append(stats, Stat{count, noun, url, tone})
		}
	}
	var kinds, types, fields, packages, symbols int
	operations := len(a.Operations)
	for _, t := range a.Types {
		if t.Form == api.GoPackage {
			packages, symbols = packages+1, symbols+countFields(t.Fields)
			continue
		}
		types, fields, operations = types+1, fields+countFields(t.Fields), operations+len(t.Operations)
		if t.Kind != nil {
			kinds++
		}
	}
	add(kinds, "kind", "kinds", "", "")
	if types > kinds {
		add(types, "type", "types", "", "")
	}
	add(fields, "field", "fields", "", "")
	add(packages, "package", "packages", "", "")
	add(symbols, "symbol", "symbols", "", "")
	add(operations, "operation", "operations", "", "")
	if a.Previous != nil {
		since, url := " since "+a.Previous.Version.String(), s.versions[a].changes
		add(countChanges(a), "change"+since, "changes"+since, url, "blue")
		add(countBreaking(a), "breaking", "breaking", url, "red")
	}
	return stats
}
