package link_test

import (
	"strings"
	"testing"

	"almanac/internal/site/changelog"
)

func TestWhichCVEsANoteFixes(t *testing.T) {
	ids := strings.NewReplacer("$1", "CVE-2024-1111", "$2", "CVE-2024-2222")
	for text, want := range map[string]string{
		"Bumped the parser for $1 and $2.":                           "$1 $2",
		"The pump is no longer vulnerable to $1.":                    "$1",
		"Fixed $1, which does not affect Windows.":                   "$1",
		"Bumped the parser so that pumps are not affected by $1.":    "$1",
		"Valves that are not exposed now refuse a login ($1).":       "$1",
		"Fixed $1. We are not affected by $2.":                       "$1",
		"We are not affected by $1":                                  "",
		"Pumps aren't vulnerable to `$1`, or to the\nsame.":          "",
		"We are not affected by [$1](https://example.com/$1) or $2.": "",
		"$1 and $2 do not affect the pump.":                          "",
		"$1 doesn't apply to the pump.":                              "",
		"$1 is a false positive.":                                    "",
		"This does not fix $1.":                                      "",
		"$1 will be fixed in 2.0.":                                   "",
		"$1: pin the search path (same class as $2)":                 "$1",
		"Fix $1: incomplete fixes for $2, in the parser":             "$1",
		"$1, a grave flaw in the valve, is resolved.":                "$1",
		"Two readers of one address can disagree (as in $1).":        "",
		"Added a test to verify that pumps are safe from $1.":        "",
		"Mitigated a flood of requests for $1.":                      "",
		"This change helps to further mitigate $1.":                  "",
		"Fix $1 for hose connections.":                               "",
		"Hoses keep their addresses as before, despite $1.":          "",
		"Users should read the advisory of $1.":                      "",
		"Reverted the fix for $1.":                                   "",
	} {
		g, _ := widgets("", releaseOf("1.2.0", entry(1, ids.Replace(text))))
		expect(t, text, names(g.Releases[0].CVEs), ids.Replace(want))
	}
}

func TestAnAdvisoryMaySayThatThereIsNothingToFix(t *testing.T) {
	release := releaseOf("1.2.0")
	release.Advisories = []*changelog.Advisory{
		{CVEs: []string{"CVE-2024-1111"}, Title: "CVE-2024-1111: not affected"},
		{CVEs: []string{"CVE-2024-2222"}, Title: "CVE-2024-2222: Limits are not applied to valves"},
	}
	g, _ := widgets("", release)
	expect(t, "fixed", names(g.Releases[0].CVEs), "CVE-2024-2222")
}
