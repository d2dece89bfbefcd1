package changelog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
)

// draftNote is a note as the Kubernetes release-notes tool writes it.
type draftNote struct {
	PR             number   `json:"pr_number"`
	Text           string   `json:"text"`
	Author         handle   `json:"author"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	Areas          []string `json:"areas"`
	ActionRequired bool     `json:"action_required"`
	DoNotPublish   bool     `json:"do_not_publish"`
	Documentation  []struct {
		URL  string `json:"url"`
		Type string `json:"type"`
	} `json:"documentation"`

	line int
}

// handle is a user's name. The releases API has an object under the same key, which is ignored.
type handle string

// UnmarshalJSON takes a string that needs no escapes, as every handle is.
func (h *handle) UnmarshalJSON(data []byte) error {
	if data[0] == '"' && !slices.Contains(data, '\\') {
		*h = handle(data[1 : len(data)-1])
	}
	return nil
}

// number is a PR's number, which a spreadsheet may have saved as "12" or 12.0.
type number int

// UnmarshalJSON takes null for no number.
func (n *number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	value, err := strconv.Atoi(strings.TrimSuffix(strings.Trim(string(data), `"#`), ".0"))
	*n = number(value)
	return err
}

// draft is one release's notes in that form, by PR number.
type draft struct {
	file    *source.File
	version version.Version
	notes   []*draftNote
}

func newDraft(f *source.File, v version.Version, notes []*draftNote) *draft {
	for _, n := range notes {
		for i, label := range n.Kinds {
			n.Kinds[i] = strings.TrimPrefix(strings.Join(words(label), "-"), "kind-")
		}
	}
	slices.SortStableFunc(notes, func(a, b *draftNote) int { return cmp.Compare(a.PR, b.PR) })
	return &draft{f, v, notes}
}

// find returns the draft's note of a PR, or nil.
func (d *draft) find(pr int) *draftNote {
	if i, ok := slices.BinarySearchFunc(d.notes, pr, func(n *draftNote, pr int) int { return cmp.Compare(int(n.PR), pr) }); ok {
		return d.notes[i]
	}
	return nil
}

// draftSection is where the tool's Markdown puts the notes of a kind.
type draftSection struct {
	kind   Kind
	labels string
	title  string
}

// draftSections are in the tool's order: a note of several kinds goes under the first.
var draftSections = [...]draftSection{
	{Security, "security", "Security"},
	{Removal, "removal", "Removal"},
	{Deprecation, "deprecation", "Deprecation"},
	{APIChange, "api-change", "API Change"},
	{Feature, "feature", "Feature"},
	{Documentation, "documentation", "Documentation"},
	{Bug, "bug regression", "Bug or Regression"},
	{Other, "", "Other"},
}

// addTo gives a note the SIGs, kinds and KEPs of d.
func (d *draftNote) addTo(n *Note) {
	for _, s := range draftSections {
		if slices.ContainsFunc(d.Kinds, func(label string) bool { return xstrings.Among(label, s.labels) }) {
			n.addKinds(s.kind)
		}
	}
	for _, name := range d.SIGs {
		if label := cite.Label(name); label != "" {
			n.SIGs = addNew(n.SIGs, label)
		}
	}
	for _, doc := range d.Documentation {
		if kep := kepNumber(doc.URL); kep > 0 && strings.EqualFold(doc.Type, "KEP") {
			n.KEPs = addNew(n.KEPs, kep)
		}
	}
}

// kepNumber reads a link to a KEP's folder or tracking issue. The number of a pull
// request is not the KEP's, nor is that of a single file from before KEPs had folders.
func kepNumber(url string) int {
	url, _, _ = strings.Cut(url, "#")
	segments := strings.Split(strings.TrimRight(url, "/)>.,"), "/")
	for i := len(segments) - 1; i > 0; i-- {
		digits, name, _ := strings.Cut(segments[i], "-")
		n, err := strconv.Atoi(digits)
		if err != nil || len(digits) > 5 || n <= 0 {
			continue
		}
		if name == "" && (xstrings.Among(segments[i-1], "issues issue") || i == 3 && xstrings.Among(strings.Split(segments[2], ".")[0], "kep keps features")) ||
			name != "" && !strings.HasSuffix(name, ".md") && slices.Contains(segments[:i], "keps") {
			return n
		}
	}
	return 0
}

// releaseOf builds the release that only drafts describe.
func releaseOf(drafts []*draft, repo cite.Repo) *Release {
	first := drafts[0]
	r := &Release{Version: first.version, Pos: first.file.Pos(1), SourceURL: first.file.URL}
	r.Sections = []*Section{{Title: "Urgent Upgrade Notes", Depth: 1, Role: RoleAction}}
	for _, s := range draftSections {
		r.Sections = append(r.Sections, &Section{Title: s.title, Depth: 1, Role: RoleNotes})
	}
	seen := map[int]bool{}
	for _, d := range drafts {
		for _, entry := range d.notes {
			if entry.DoNotPublish || seen[int(entry.PR)] {
				continue
			}
			seen[int(entry.PR)] = true
			n := entry.note(d.file, repo)
			section := r.Sections[0]
			if !entry.ActionRequired {
				section = r.Sections[1+slices.IndexFunc(draftSections[:], func(s draftSection) bool { return s.kind == n.Kind })]
			}
			n.Section = section.Title
			section.Blocks = append(section.Blocks, Block{Note: n, Pos: n.Pos})
		}
	}
	r.tidy()
	return r
}

func (d *draftNote) note(f *source.File, repo cite.Repo) *Note {
	text := strings.TrimSpace(withoutSignedAddresses(strings.ReplaceAll(d.Text, "\r\n", "\n")))
	n := &Note{Text: standAlone(text), Pos: f.Pos(d.line), Kind: Other, NoText: saysNothing(text)}
	n.ActionRequired = d.ActionRequired || asksForAction(text)
	own := []cite.Cite{{Kind: cite.PR, Number: int(d.PR)}}
	if d.Author != "" {
		own = append(own, cite.Cite{Kind: cite.Author, Text: string(d.Author)})
	}
	n.addCitations(repo, own, repo.Inline(text))
	for _, name := range d.Areas {
		if label := areaLabel(name); label != "" {
			n.Areas = addNew(n.Areas, label)
		}
	}
	d.addTo(n)
	return n
}
