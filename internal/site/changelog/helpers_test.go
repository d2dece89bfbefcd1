package changelog

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

const testRepo = "https://github.com/acme/widget"

// files makes sources from names and texts in turn, each its own entry of the config.
func files(namesAndTexts ...string) (all []*source.File) {
	for i := 0; i < len(namesAndTexts); i += 2 {
		name := namesAndTexts[i]
		f := source.New(fstest.MapFS{name: {Data: []byte(namesAndTexts[i+1])}}, name)
		f.Entry = i / 2
		all = append(all, f)
	}
	return all
}

func load(in Input) ([]*Release, string) {
	var problems diag.List
	return Load(in, &problems), problems.String()
}

// read loads one changelog, which must have no problem.
func read(t *testing.T, text string) []*Release {
	t.Helper()
	releases, problems := load(Input{Files: files("CHANGELOG.md", text), Repo: testRepo})
	if problems != "" {
		t.Errorf("unexpected problems:\n%s", problems)
	}
	return releases
}

// describe writes a note as "text | facts".
func describe(n *Note) string {
	facts := []string{string(n.Kind)}
	add := func(prefix string, values ...string) {
		for _, v := range values {
			facts = append(facts, prefix+v)
		}
	}
	for _, kind := range n.AlsoKind {
		add("+", string(kind))
	}
	for i, pr := range n.PRs {
		if i < n.Trailer {
			add("#", fmt.Sprint(pr))
		} else {
			add("cites#", fmt.Sprint(pr))
		}
	}
	for _, ref := range n.Refs {
		add("ref:", ref.Text)
	}
	add("@", n.Authors...)
	add("sig:", n.SIGs...)
	add("area:", n.Areas...)
	for _, kep := range n.KEPs {
		add("kep:", fmt.Sprint(kep))
	}
	for i, set := range []bool{n.ActionRequired, n.KnownIssue, n.NoText} {
		if set {
			add("", []string{"action", "known", "notext"}[i])
		}
	}
	return n.Text + " | " + strings.Join(facts, " ")
}

func describeNotes(r *Release) string {
	var lines []string
	for _, n := range r.Notes {
		lines = append(lines, describe(n))
	}
	return strings.Join(lines, "\n")
}

func heading(r *Release) string {
	s := strings.TrimSpace(r.Version.String() + " " + r.Date)
	if r.Yanked {
		s += " yanked"
	}
	if r.Pending {
		s += " pending"
	}
	return s
}

func headings(releases []*Release) string {
	var all []string
	for _, r := range releases {
		all = append(all, heading(r))
	}
	return strings.Join(all, ", ")
}

// dump writes all that a reader sees of some releases.
func dump(releases []*Release) string {
	var b strings.Builder
	for _, r := range releases {
		fmt.Fprintf(&b, "= %s\n", heading(r))
		for _, s := range r.Sections {
			fmt.Fprintf(&b, "%s %s (%s)\n", strings.Repeat("#", s.Depth), s.Title, s.Role)
			for _, block := range s.Blocks {
				switch a := block.Advisory; {
				case block.Note != nil:
					fmt.Fprintf(&b, "note: %s\n", describe(block.Note))
				case a != nil:
					fmt.Fprintf(&b, "advisory: %v %s, affects %q, fixed in %q, %s\n", a.CVEs, a.Title, a.Affected, a.Fixed, a.Rating)
				default:
					fmt.Fprintf(&b, "prose: %s\n", block.Prose)
				}
			}
		}
		for _, d := range r.Dependencies {
			fmt.Fprintln(&b, strings.TrimSpace(fmt.Sprintf("dependency: %s %s>%s %s", d.Module, d.From, d.To, d.URL)))
		}
	}
	return b.String()
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got, want = strings.TrimSpace(got), strings.TrimSpace(want); got != want {
		t.Errorf("got:\n%s\n\nwant:\n%s", got, want)
	}
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%.2000s", want, got)
		}
	}
}

// linked spells out the links of a fixture: <12> is a link to a PR and <@ada> to a person.
func linked(text string) string {
	for n := range 100 {
		text = strings.ReplaceAll(text, fmt.Sprintf("<%d>", n), fmt.Sprintf("[#%d](%s/pull/%d)", n, testRepo, n))
	}
	return strings.NewReplacer("<@ada>", "[@ada](https://github.com/ada)", "<@bo>", "[@bo](https://github.com/bo)", "'''", "```", "REPO", testRepo).Replace(text)
}
