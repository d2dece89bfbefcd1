// Package cli is the almanac command: flags, progress and exit codes.
package cli

import "io"

// Run runs the command with its arguments and returns the exit status.
func Run(args []string, stdout, stderr io.Writer) int { return 0 }
