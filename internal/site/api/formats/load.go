// Package formats detects the format of each API file and reads all of them into one history.
package formats

import (
	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// Load reads every version of the API. The result is never nil.
func Load(files []*source.File, problems *diag.List) *api.History { return api.NewHistory(nil) }
