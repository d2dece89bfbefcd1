package formats

import (
	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// textFormat is a format that is neither JSON nor YAML.
type textFormat struct {
	name    string   // as the config's format key and API.Formats have it
	aliases []string // other names that the config may use
	detect  func(f *source.File, data []byte) bool
	// read reads all files of one version. It is nil for a format that readAcrossVersions reads.
	read func(files []*source.File, problems *diag.List) *api.API
}

// textFormats is in order of precedence, for both detection and merging.
var textFormats = []textFormat{}

// readAcrossVersions reads the formats whose versions depend on each other. It may
// add versions, in any order; those left with no part are dropped.
func (l *loader) readAcrossVersions(versions []*loaded) []*loaded { return versions }
