package cli

import (
	"fmt"
	"strings"
	"time"

	"almanac/internal/site/diag"
	"almanac/internal/site/english"
	"almanac/internal/site/xstrings"
)

// count returns "1 page" or "1,200 pages".
func count(n int, noun string) string { return english.Count(n, noun, noun+"s") }

func byteSize(n int64) string {
	if n < 1e6 {
		return fmt.Sprintf("%.1f kB", float64(n)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/1e6)
}

func since(start time.Time) string {
	d := time.Since(start)
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// oneLine folds a message of several lines, such as cobra's suggestions, into one.
func oneLine(s string) string { return diag.Printable(xstrings.OneLine(s)) }

// shellWord quotes an argument of a suggested command, if a shell would split or expand it.
func shellWord(s string) string {
	if s != "" && !strings.ContainsAny(s, " \t'\"$`&|;<>()*?[]{}#~!") {
		return diag.Printable(s)
	}
	return "'" + strings.ReplaceAll(diag.Printable(s), "'", `'\''`) + "'"
}
