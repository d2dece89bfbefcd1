package catalog

import (
	"fmt"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

const (
	maxEntries = 50_000    // in one file
	maxText    = 16 << 10  // bytes of a help text or a description
	maxName    = 200       // bytes
	maxNames   = 100       // of one entry: its stages, labels, aliases, packages or links
	maxAliases = 10        // names of one flag, each of which has a page with all its help
	maxObjects = 1_000_000 // in a file of advisories, counted before it is decoded
	maxRanges  = 1000      // of one advisory
)

// bounded returns a file's entries or, with a warning, none if they are too many. A part would pass for the whole.
func bounded[T any](f *source.File, entries []T, what string, problems *diag.List) []T {
	if len(entries) > maxEntries {
		problems.Warn(f.Pos(1), fmt.Sprintf("the file has more than %d %s, so it is left out", maxEntries, what), "check that this is the right file, or split it")
		return nil
	}
	return entries
}

// clip cuts a text to maxText, and shows that it did. The result keeps no file in memory.
func clip(text string) string {
	if len(text) > maxText {
		return strings.ToValidUTF8(text[:maxText], "") + "…"
	}
	return strings.Clone(text)
}
