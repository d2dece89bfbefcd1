package site

import (
	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/markdown"
)

// warnOfLimits names each text of a release that is past a limit of the Markdown
// renderer, which shows it as plain text but knows nothing of where it came from.
func warnOfLimits(releases []*changelog.Release, problems *diag.List) {
	for _, release := range releases {
		for _, section := range release.Sections {
			for _, block := range section.Blocks {
				text, pos := block.Prose, block.Pos
				switch {
				case block.Note != nil:
					text, pos = block.Note.Text, block.Note.Pos
				case block.Advisory != nil:
					text, pos = block.Advisory.Text, block.Advisory.Pos
				}
				if limit := markdown.Check(text); limit != "" {
					problems.Warn(pos, limit, "it is shown as plain text; shorten or simplify it")
				}
			}
		}
	}
}
