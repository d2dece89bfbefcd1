// Almanac builds a cross-linked, searchable site from a project's changelogs and API files.
package main

import (
	"os"

	"almanac/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr)) }
