package changelog

import (
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// Input is what releases are read from.
type Input struct {
	Files    []*source.File
	Dates    []*source.File
	TagDates map[string]string // by version key; used where no file gives a date
	Repo     string            // the project's web URL, or empty
	Cache    *source.Cache
}

// Load parses and merges all changelogs. The releases are newest first.
func Load(in Input, problems *diag.List) []*Release { return nil }
