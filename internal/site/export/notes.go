package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/forge"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
)

// maxAPIChanges is how many of the API's changes a release's body lists. Forges take about 125,000 characters.
const maxAPIChanges = 100

// body is a release being written as Markdown.
type body struct {
	strings.Builder
	site route.Site
	last string // what was written last: "list", or "" for a block
}

// ReleaseBody returns a release as Markdown, for its page on a forge, which shows the version and date itself.
func ReleaseBody(r *graph.Release, site route.Site) string {
	b := &body{site: site}
	for _, s := range r.Sections {
		b.section(s)
	}
	for i, n := range r.Brought {
		if i == 0 || n.Release != r.Brought[i-1].Release {
			b.block("## From " + Escape(n.Release.Version.String()))
			for _, text := range n.Release.ActionProse() {
				b.block(text)
			}
		}
		b.note(n.Note)
	}
	b.apiChanges(r.API)
	b.dependencies(r)
	var authors []string
	for _, n := range slices.Concat(r.Notes, r.Brought) {
		for _, handle := range n.Authors {
			if !strings.HasSuffix(handle, "[bot]") {
				authors = append(authors, "@"+handle)
			}
		}
	}
	slices.SortFunc(authors, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	if authors != nil {
		b.block("Thanks to " + strings.Join(slices.CompactFunc(authors, strings.EqualFold), ", ") + ".")
	}
	b.block("[The full release notes](" + escapeURL(site.Absolute(route.Release(r))) + ")")
	return b.String()
}

func (b *body) block(text string) {
	if b.Len() > 0 {
		b.WriteString("\n")
	}
	b.WriteString(text + "\n")
	b.last = ""
}

func (b *body) item(text string) {
	text = "- " + strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\n  "), "\n  \n", "\n\n")
	if b.last == "list" {
		b.WriteString(text + "\n")
	} else {
		b.block(text)
	}
	b.last = "list"
}

func (b *body) folded(title string, write func()) {
	b.block("<details>\n<summary>" + title + "</summary>")
	write()
	b.block("</details>")
}

func (b *body) section(s *changelog.Section) {
	write := func() {
		for _, block := range s.Blocks {
			switch a := block.Advisory; {
			case block.Note != nil:
				b.note(block.Note)
			case a != nil:
				title := a.Title
				if len(a.CVEs) > 0 && !strings.Contains(strings.ToUpper(title), a.CVEs[0]) {
					title = strings.Join(a.CVEs, ", ") + ": " + title
				}
				b.block(heading(s.Depth+1, title) + "\n\n" + a.Text)
			default:
				b.block(block.Prose)
			}
		}
	}
	if s.Role == changelog.RoleRoutine {
		b.folded(s.Title, write)
		return
	}
	if s.Title != "" {
		b.block(heading(s.Depth, s.Title))
	}
	write()
}

func heading(depth int, title string) string {
	return strings.Repeat("#", min(depth+1, 6)) + " " + Escape(title)
}

// note writes a note with its PRs and authors, which a forge links by itself.
func (b *body) note(n *changelog.Note) {
	var cites []string
	for _, pr := range n.PRs[:min(n.Trailer, len(n.PRs))] {
		sign := "#"
		if b.site.Repo.Kind == forge.GitLab && !slices.Contains(n.Issues, pr) {
			sign = "!"
		}
		cites = append(cites, sign+strconv.Itoa(pr))
	}
	for _, ref := range n.Refs {
		if ref.URL == "" {
			cites = append(cites, Escape(ref.Text))
		} else {
			cites = append(cites, "["+Escape(ref.Text)+"]("+escapeURL(ref.URL)+")")
		}
	}
	for _, handle := range n.Authors {
		cites = append(cites, "@"+handle)
	}
	text := n.Text
	if cites != nil {
		gap := " "
		if strings.HasSuffix(text, "```") || strings.HasSuffix(text, "|") {
			gap = "\n\n"
		}
		text += gap + "(" + strings.Join(cites, ", ") + ")"
	}
	if strings.HasPrefix(text, ">") { // A forge shows no alert within a list.
		b.block(text)
	} else {
		b.item(text)
	}
}

func (b *body) dependencies(r *graph.Release) {
	// A bump that is a note has been written already.
	moves := slices.DeleteFunc(slices.Clone(r.Dependencies), func(d changelog.Dependency) bool { return d.Noted })
	if len(moves) == 0 {
		return
	}
	b.folded("Dependency changes", func() {
		for _, d := range moves {
			switch {
			case d.From == "":
				b.item(CodeSpan(d.Module) + ": added at " + Escape(d.To))
			case d.To == "":
				b.item(CodeSpan(d.Module) + ": removed")
			default:
				b.item(CodeSpan(d.Module) + ": " + Escape(d.From) + " → " + Escape(d.To))
			}
		}
	})
}

// apiChanges lists what the schemas say has changed, but for wording. What breaks comes first.
func (b *body) apiChanges(a *api.API) {
	if a == nil || a.Previous == nil {
		return
	}
	var breaking, rest []string
	add := func(name string, c api.Change) {
		line := CodeSpan(name) + ": " + changeWords(c)
		switch {
		case c.What == api.ChangedDescription || c.Rewrite:
		case c.Unsure:
			breaking = append(breaking, "**May break:** "+line)
		case c.Breaking:
			breaking = append(breaking, "**Breaking:** "+line)
		default:
			rest = append(rest, line)
		}
	}
	for _, c := range a.Changes {
		if c.Path == "" && c.Field != nil {
			c.Path = c.Field.Path
		}
		add(strings.TrimSpace(c.Type.GroupVer+" "+strings.TrimSuffix(c.Type.Name+"."+c.Path, ".")), c)
	}
	for _, c := range a.OperationChanges {
		add(strings.TrimSpace(c.Operation.Method+" "+c.Operation.Path+" "+c.Path), c.Change)
	}
	lines := slices.Concat(breaking, rest)
	if len(lines) == 0 {
		return
	}
	b.block("## API changes since " + Escape(a.Previous.Version.String()))
	for _, line := range lines[:min(len(lines), maxAPIChanges)] {
		b.item(line)
	}
	if more := len(lines) - maxAPIChanges; more > 0 {
		b.item(fmt.Sprintf("[And %d more](%s)", more, escapeURL(b.site.Absolute(route.APIChanges(a)))))
	}
}

func changeWords(c api.Change) string {
	words := string(c.What) + " changed"
	switch c.What {
	case api.Added, api.Removed, api.Renamed:
		words = string(c.What)
	case api.ChangedDeprecated:
		if words = "no longer deprecated"; c.To == "true" {
			words = "deprecated"
		}
	}
	if c.Breaking && c.Why != "" {
		words += "; " + Escape(c.Why)
	}
	return words
}
