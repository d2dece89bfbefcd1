// Package export writes what programs read: JSON, feeds, the sitemap and OpenSearch.
package export

import (
	"almanac/internal/site/config"
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
)

// Files returns the JSON files, feeds, sitemap and OpenSearch description.
// Pages has the URL of each page that the sitemap lists.
func Files(g *graph.Graph, cfg *config.Config, site route.Site, pages []string) []output.File {
	return nil
}
