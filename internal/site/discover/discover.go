// Package discover finds what a repository has for a site.
package discover

import (
	"context"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
)

// Result is what was found in a folder.
type Result struct {
	YAML    string         // a commented almanac.yaml, to be saved in that folder
	Config  *config.Config // that text, loaded
	Summary []string       // one line for each thing found
}

// Empty reports whether nothing was found that a site could be made of.
func (r *Result) Empty() bool { return len(r.Config.Changelogs)+len(r.Config.API) == 0 }

// Find looks through dir. It returns nil after recording an error.
func Find(_ context.Context, dir string, _ *diag.List) *Result {
	return &Result{Config: &config.Config{Dir: dir, Title: "Documentation", PRPages: true}}
}
