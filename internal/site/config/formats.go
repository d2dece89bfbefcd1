package config

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/diag"
)

// Format is an API format, as far as a config and its sources need to know it.
type Format struct {
	Name    string
	Aliases []string
	Endings []string // of its files
}

// CheckFormats reports each API source whose stated format is none of the known ones.
func (c *Config) CheckFormats(known []Format, problems *diag.List) {
	var names, accepted []string
	for _, f := range known {
		names, accepted = append(names, f.Name), append(append(accepted, f.Name), f.Aliases...)
	}
	for _, s := range c.API {
		if len(known) > 0 && s.Format != "" && !slices.Contains(accepted, s.Format) {
			problems.Error(s.Pos, "the API format "+strconv.Quote(s.Format)+" is unknown", "use one of "+strings.Join(names, ", ")+", or leave format out")
		}
	}
}

// Endings returns the endings of the formats' files, each once.
func Endings(formats []Format) (endings []string) {
	for _, f := range formats {
		for _, ending := range f.Endings {
			if !slices.ContainsFunc(endings, func(known string) bool { return strings.HasSuffix(ending, known) }) {
				endings = append(endings, ending)
			}
		}
	}
	return endings
}
