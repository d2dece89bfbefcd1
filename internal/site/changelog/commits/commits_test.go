package commits

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/gitrepo"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

func describe(c *Change) string {
	text := fmt.Sprintf("%s #%d", c.Title, c.PR)
	for _, part := range [][2]string{{" @", c.Handle}, {" kind:", c.Kind}, {" breaking:", c.Breaking}} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	for _, n := range c.Notes {
		text += " note:" + n.Kind + ":" + n.Text
	}
	if c.Routine {
		text += " routine"
	}
	if c.Origins != nil {
		text += fmt.Sprint(" of", c.Origins)
	}
	return text
}

var messages = map[string]string{
	"Stop a leak (#12)\n\nSigned-off-by: Ada <ada@example.com>":                    "Stop a leak #12",
	"Stop a leak (#3) (#12)\r\n\r\n/kind bug\r\n":                                  "Stop a leak (#3) #12 kind:bug",
	"Merge pull request #12 from ada/leak\n\nStop a leak":                          "Stop a leak #12 @ada",
	"Merge pull request #12 from acme/dependabot/go/hose-2\n\nBump hose to 2":      "Bump hose to 2 #12 routine",
	"Merge pull request #12 from acme/renovate/hose\n\nUpdate hose [SECURITY]":     "Update hose [SECURITY] #12",
	"Merge pull request 'Stop a leak' (#12) from ada/pump:leak into main":          "Stop a leak #12",
	"Merged in leak (pull request #12)\n\nStop a leak":                             "Stop a leak #12",
	"Merged PR 12: Stop a leak":                                                    "Stop a leak #12",
	"Auto merge of #12 - ada:leak, r=bo\n\nStop a leak":                            "Stop a leak #12 @ada",
	"Merge branch 'a' into 'main'\n\nStop a leak\n\nSee merge request acme/pump!7": "Stop a leak #7",
	"Mail ada@example.com and <bo.b+x@mail.example.org>, use hose@v1.2.3":          "Mail (address left out) and (address left out), use hose@v1.2.3 #0",
	"a (#1)\n\n```release-note:bug\nAsk ada@example.com\n```":                      "a #1 note:bug:Ask (address left out)",
	"a\n\nBREAKING CHANGE: no steam\nat all\nCo-authored-by: B <b@example.com>":    "a #0 breaking:no steam\nat all",
}

func TestMessages(t *testing.T) {
	for message, want := range messages {
		if got := describe(Forge{Owner: "acme"}.read(&gitrepo.Commit{Message: message})); got != want {
			t.Errorf("%q:\n got %s\nwant %s", message, got, want)
		}
	}
}

func TestAuthors(t *testing.T) {
	for want, c := range map[string]gitrepo.Commit{
		"a #0 @ada": {Message: "a", Email: "12+ada@users.noreply.github.com"},
		"a #0":      {Message: "a", Email: "ada@example.com"},
		// What a bot quotes is of another project.
		"Bump a #1 routine": {Message: "Bump a (#1)\n\nBREAKING CHANGE: theirs", Author: "dependabot[bot]"},
		"Stop a leak #1":    {Message: "Stop a leak (#1)", Author: "picker[bot]"},
		"Update a #1":       {Message: "Update a (#1)", Author: "Abbot"},
	} {
		if got := describe(Forge{}.read(&c)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// history reads lines of "id parents tags | message", oldest first. Commits with one message share their author's time.
func history(text string, shallow bool) string {
	var log []gitrepo.Commit
	var tags []source.Tag
	for line := range strings.Lines(strings.TrimSpace(text)) {
		head, message, _ := strings.Cut(strings.TrimSpace(line), " | ")
		fields := strings.Fields(head)
		c := gitrepo.Commit{ID: fields[0], Message: strings.ReplaceAll(message, `\n`, "\n"), Committed: int64(len(log))}
		for _, field := range fields[1:] {
			if v, ok := version.Parse(field); ok {
				at := 0
				for at < len(tags) && version.Compare(tags[at].Version, v) < 0 {
					at++
				}
				tags = append(tags[:at], append([]source.Tag{{Name: field, Commit: c.ID, Version: v}}, tags[at:]...)...)
			} else {
				c.Parents = append(c.Parents, field)
			}
		}
		log = append(log, c)
	}
	var out []string
	for _, r := range Read(log, tags, shallow, Forge{Owner: "acme"}) {
		var changes []string
		for _, c := range r.Changes {
			changes = append(changes, describe(c))
		}
		if r.Partial {
			changes = append(changes, "…")
		}
		out = append(out, fmt.Sprintf("%s since %s: %s", r.Name, r.Since, strings.Join(changes, "; ")))
	}
	return strings.Join(out, "\n")
}

func TestRanges(t *testing.T) {
	for name, c := range map[string]struct{ log, want string }{
		"a final release has its candidates' changes": {`
			a v1.0 | A
			b a v1.1-rc1 | B (#2)
			c b v1.1 | C (#3)`,
			"v1.0 since : A #0\nv1.1-rc1 since v1.0: B #2\nv1.1 since v1.0: B #2; C #3"},
		"a PR hides its commits, and a plain merge does not": {`
			a v1.0 | A
			b a | fix!: typo
			c a b | Merge pull request #2 from ada/b\n\nB
			d a | D
			e c d v1.1 | Merge branch 'd'`,
			"v1.0 since : A #0\nv1.1 since v1.0: B #2 @ada breaking:fix!: typo; D #0"},
		"a merged branch keeps its own PRs": {`
			a v1.0 | A
			b a | B (#2)
			c b | C (#3)
			d a c v1.1 | Merge pull request #4 from acme/develop\n\nRelease`,
			"v1.0 since : A #0\nv1.1 since v1.0: B #2; C #3; Release #4"},
		"a low number that was tagged late takes only its own commits": {`
			a v1.0 | A
			b a v1.1-rc1 | B
			c b v1.1 | C
			d c v0.1 | D`,
			"v0.1 since v1.1: D #0\nv1.0 since : A #0\nv1.1-rc1 since v1.0: B #0\nv1.1 since v1.0: B #0; C #0"},
		"candidates whose names sort out of order": {`
			a v1.0-pre1 | A
			b a v1.0-beta1 | B`,
			"v1.0-beta1 since v1.0-pre1: B #0\nv1.0-pre1 since : A #0"},
		"cherry-picks": {`
			a v1.0 | A
			b a | leak
			c a b | Merge pull request #2 from ada/b\n\nStop a leak
			d c | Oil it (#3)
			e d | Tighten it (#4)
			f e v1.1 | Dry it (#5)
			g a | leak
			h a g | Merge pull request #6 from bo/g\n\nOther words
			i h | [1.0] Oil it (#3) (#7)
			j i | Backport of #4 (#8)
			k j | Backport 5 fixes (#9)
			l k v1.0.1 | Revert "Oil it (#3)" (#10)`,
			"v1.0 since : A #0\n" +
				`v1.0.1 since v1.0: Other words #6 @bo of[2]; [1.0] Oil it (#3) #7 of[3]; Backport of #4 #8 of[4]; Backport 5 fixes #9; Revert "Oil it (#3)" #10` +
				"\nv1.1 since v1.0: Stop a leak #2 @ada; Oil it #3; Tighten it #4; Dry it #5"},
	} {
		if got := history(c.log, false); got != c.want {
			t.Errorf("%s:\n%s\nwant:\n%s", name, got, c.want)
		}
	}
	if got, want := history("a v1.0 | A\nb a v1.1 | B", true), "v1.0 since : A #0; …\nv1.1 since v1.0: B #0"; got != want {
		t.Errorf("a shallow clone:\n%s\nwant:\n%s", got, want)
	}
}

func FuzzMessage(f *testing.F) {
	for message := range messages {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		log := []gitrepo.Commit{{ID: "a", Message: message}, {ID: "b", Parents: []string{"a"}, Message: message}, {ID: "c", Parents: []string{"a", "b"}, Message: message}}
		for _, c := range Read(log, []source.Tag{{Name: "v1", Commit: "c", Version: version.MustParse("1")}}, false, Forge{})[0].Changes {
			if address.MatchString(c.Title) || address.MatchString(c.Breaking) {
				t.Errorf("an address is left in %s", describe(c))
			}
		}
	})
}
