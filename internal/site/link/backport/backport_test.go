package backport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// groupingOf builds a graph from rows of "version[@date] numbers text". The
// numbers are "-" or "1,2"; one after "+" is only cited, one after "i" an issue.
func groupingOf(rows ...string) *graph.Graph {
	var releases []*changelog.Release
	for _, row := range rows {
		fields := strings.SplitN(row, " ", 3)
		name, date, _ := strings.Cut(fields[0], "@")
		v := version.MustParse(name)
		i := slices.IndexFunc(releases, func(r *changelog.Release) bool { return r.Version == v })
		if i < 0 {
			i, releases = len(releases), append(releases, &changelog.Release{Version: v, Date: date})
		}
		n := &changelog.Note{Text: fields[2], NoText: fields[2] == "NONE", Kind: changelog.Bug}
		for number := range strings.SplitSeq(fields[1], ",") {
			if pr, err := strconv.Atoi(strings.TrimLeft(number, "+i")); err == nil && pr > 0 {
				if n.PRs = append(n.PRs, pr); number[0] != '+' {
					n.Trailer++
				}
				if number[0] == 'i' {
					n.Issues = append(n.Issues, pr)
				}
			}
		}
		releases[i].Notes = append(releases[i].Notes, n)
	}
	slices.SortFunc(releases, func(a, b *changelog.Release) int { return version.Compare(b.Version, a.Version) })
	g := graph.New("", releases, &api.History{})
	Group(g)
	return g
}

// groupingShape lists the changes as "1.1.0#5 1.0.1#6 | 1.0.0#1", with "~" before those that have a near match.
func groupingShape(g *graph.Graph) string {
	var changes []string
	for _, c := range g.Changes {
		var notes []string
		for _, n := range c.Notes {
			name := n.Release.Version.String()[1:]
			if n.Trailer > 0 {
				name += "#" + strconv.Itoa(n.PRs[0])
			}
			notes = append(notes, name)
		}
		changes = append(changes, strings.Repeat("~", min(1, len(c.Possibly)))+strings.Join(notes, " "))
	}
	return strings.Join(changes, " | ")
}

const groupingFix = "The pump no longer stalls when a valve closes during a restart"

func TestGroupChanges(t *testing.T) {
	const fix = groupingFix
	for _, c := range []struct {
		name, want string
		rows       []string
	}{
		{"one PR in several lines", "1.1.0#5 1.0.1#5", []string{"1.0.1 5 Pump fix", "1.1.0 5 " + fix}},
		{"equal text, but for case and marks", "1.2.0#5 1.1.3#6 1.0.7#7", []string{"1.2.0 5 " + fix, "1.1.3 6 " + strings.ToUpper(fix) + ".", "1.0.7 7 `" + fix + "`"}},
		{"another form of a word", "1.1.0#5 1.0.1#6", []string{"1.1.0 5 Fixed a leak in the seals of the pump", "1.0.1 6 Fixes a leak in the seals of the pump"}},
		{"each line's own regression", "1.1.1#5 1.0.5#6", []string{"1.1.1 5 Fixed a 1.1.0 regression where the pump can stall", "1.0.5 6 Fixed a 1.0.4 regression where the pump can stall"}},
		{"a regression in each line", "1.1.1#5 1.0.5#6", []string{"1.1.1 5 Fixed a regression in v1.1.0 where the pump can stall", "1.0.5 6 Fixed a regression in v1.0.4 where the pump can stall"}},
		{"through a pre-release's wording", "1.1.0#5 1.1.0-rc.1#5 1.0.1#6", []string{"1.1.0 5 Fixed a stall", "1.1.0-rc.1 5 " + fix, "1.0.1 6 " + fix}},
		{"a lead-in", "1.1.0#5 1.0.1#6", []string{"1.1.0 5 " + fix, "1.0.1 6 [release-1.0] " + fix}},
		{"a stated pick", "1.1.0#5 1.0.1#6", []string{"1.1.0 5 " + fix, "1.0.1 6,+5 Automated cherry pick of [#5](https://example.com/pull/5): other words"}},
		{"a stated pick on Gitea", "1.1.0#5 1.0.1#6", []string{"1.1.0 5 " + fix, "1.0.1 6,+5 Backport of https://example.com/o/r/pulls/5 with other words"}},
		{"picks of a PR with no note", "1.1.1#7 1.0.1#6", []string{"1.1.1 7,+5 Backport of #5", "1.0.1 6,+5 Cherry-pick #5 onto 1.0"}},
		{"a pick of two PRs", "~1.1.0#4 | ~1.1.0#5 | ~1.0.1#6", []string{"1.1.0 4 Seal it", "1.1.0 5 " + fix, "1.0.1 6,+4,+5 Cherry pick of #4 and #5"}},
		{"the revert of a pick", "1.1.0#5 | 1.0.2#7", []string{"1.1.0 5 " + fix, "1.0.2 7,+5 Revert the backport of #5"}},
		{"a cited PR", "1.1.0#5 | 1.0.1#6", []string{"1.1.0 5 " + fix, "1.0.1 6,+5 Backport a guard that was missing since #5"}},
		{"twins with no number", "1.1.0 1.1.0-rc.1", []string{"1.1.0 - Fix typo", "1.1.0-rc.1 - Fix typo"}},
		{"a pick before the release", "1.2.0-alpha.1#5 1.1.0-rc.1#6", []string{"1.2.0-alpha.1 5 " + fix, "1.1.0-rc.1 6 " + fix}},
		{"two PRs of one release", "1.1.0#5 | 1.1.0#6", []string{"1.1.0 5 " + fix, "1.1.0 6 " + fix}},
		{"a second try, backported", "1.1.0#6 1.0.1#7 | 1.0.0#5", []string{"1.0.0 5 " + fix, "1.1.0 6 " + fix, "1.0.1 7 " + fix}},
		{"successive patches", "1.0.2#6 | 1.0.1#5", []string{"1.0.1 5 " + fix, "1.0.2 6 " + fix}},
		{"successive minors", "1.2.0#6 | 1.1.0#5", []string{"1.1.0 5 " + fix, "1.2.0 6 " + fix}},
		{"generic text", "1.1.0#6 | 1.0.1#5", []string{"1.0.1 5 Update dependencies to the latest versions", "1.1.0 6 Update dependencies to the latest versions"}},
		{"years apart", "1.1.0#6 | 1.0.1#5", []string{"1.0.1@2019-01-01 5 " + fix, "1.1.0@2023-01-01 6 " + fix}},
		{"a short text before the line began", "~1.1.1#6 | 1.1.0#4 | ~1.0.1#5", []string{"1.0.1@2020-01-01 5 Refresh the city list", "1.1.0@2020-02-01 4 Add maps", "1.1.1@2020-03-01 6 Refresh the city list"}},
		{"no text", "1.1.0#6 | 1.0.1#5", []string{"1.0.1 5 NONE", "1.1.0 6 NONE"}},
		{"other digits", "1.1.0#6 | 1.0.1#5", []string{"1.0.1 5 The pump is now built with Go 1.2.13", "1.1.0 6 The pump is now built with Go 1.21.3"}},
		{"a summary", "1.1.0#1 | 1.0.1#1 | 1.0.1#2", []string{"1.0.1 1 " + fix, "1.0.1 2 Seal the tank", "1.1.0 1,2 Many things got better"}},
		{"a note with its follow-up's number too", "1.1.0#1 1.0.1#1 | 1.0.1#2", []string{"1.0.1 1 " + fix, "1.0.1 2 Seal the tank", "1.1.0 1,2 " + fix + " again"}},
		{"one issue, two changes", "1.1.0#9 | 1.0.0#9", []string{"1.0.0 i9 Deprecate the old pump", "1.1.0 i9 Remove every trace of manual priming"}},
		{"one issue, one change", "1.1.0#9 1.0.1#9", []string{"1.0.1 i9 " + fix, "1.1.0 i9 " + fix}},
		{"a near match", "~1.1.0#5 | ~1.0.1#6", []string{"1.1.0 5 " + fix, "1.0.1 6 Fix: " + fix}},
	} {
		if got := groupingShape(groupingOf(c.rows...)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestGroupChangesAsStated(t *testing.T) {
	g := groupingOf("1.2.0 5 "+groupingFix, "1.1.1 6 "+groupingFix, "1.0.1 7 Quite other words")
	Group(g, Regrouping{PRs: []int{5, 6}, Apart: true}, Regrouping{PRs: []int{5, 7, 99}})
	if got, want := groupingShape(g), "1.2.0#5 1.0.1#7 | 1.1.1#6"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if basis := g.Changes[0].Basis; len(basis) != 1 || !strings.Contains(basis[0], "maintainers") {
		t.Errorf("basis %q does not name the maintainers", basis)
	}
}

func TestChangeFirstInLinesAndFinal(t *testing.T) {
	c := groupingOf("unreleased 5 d", "1.2.0-rc.1 5 c", "1.1.0 5 final", "1.1.0-rc.1 5 b", "1.0.4 5 a", "1.0.3 5 a").Changes[0]
	var got []string
	for _, n := range c.FirstInLines() {
		got = append(got, n.Release.Version.String())
	}
	if want := []string{"v1.2.0-rc.1", "v1.1.0-rc.1", "v1.0.3"}; !slices.Equal(got, want) || c.Final.Text != "final" {
		t.Errorf("got %v and %q, want %v and the final release's text", got, c.Final.Text, want)
	}
}

// Changes part the notes, and equal text alone never joins two PRs of one line.
func TestGroupChangesProperties(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
			return fmt.Sprintf("1.%d.%s %d %s %s", rapid.IntRange(0, 3).Draw(t, "minor"), rapid.SampledFrom([]string{"0-rc.1", "0", "1", "2"}).Draw(t, "patch"),
				rapid.IntRange(0, 12).Draw(t, "pr"), groupingFix, rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "text"))
		}), 1, 20).Draw(t, "rows")
		g, seen := groupingOf(rows...), 0
		for i, c := range g.Changes {
			prs := map[*graph.Line]int{}
			for _, n := range c.Notes {
				if seen++; n.Change != c || c.Index != i || !slices.Contains(c.Notes, c.Final) {
					t.Fatalf("change %d is inconsistent", i)
				}
				if pr := changePR(n); pr != 0 && prs[n.Release.Line] != 0 && prs[n.Release.Line] != pr {
					t.Fatalf("two PRs of a line are one change: %s", groupingShape(g))
				} else if pr != 0 {
					prs[n.Release.Line] = pr
				}
			}
		}
		if seen != len(g.Notes) {
			t.Fatalf("%d of %d notes are in a change", seen, len(g.Notes))
		}
	})
}
