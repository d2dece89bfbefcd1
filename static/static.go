// Package static holds the built-in style sheets and browser modules.
package static

import "embed"

// FS has css/, which is joined in name order into one style sheet, and js/.
//
//go:embed css js
var FS embed.FS
