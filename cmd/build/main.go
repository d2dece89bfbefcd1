// Build is "almanac build", for running from a clone with "go run ./cmd/build".
package main

import (
	"os"

	"almanac/internal/cli"
)

func main() { os.Exit(cli.Run(append([]string{"build"}, os.Args[1:]...), os.Stdout, os.Stderr)) }
