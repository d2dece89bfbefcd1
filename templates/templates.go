// Package templates holds the built-in HTML templates, one file for each kind of page or part.
package templates

import "embed"

// FS has the templates by file name.
//
//go:embed *.html
var FS embed.FS
