package releasepage

import (
	"html/template"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/english"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/page"
	"almanac/internal/site/route"
)

// Section is the data of section.html: a heading of a release and what stands under it.
type Section struct {
	ID, Title string
	Top, Deep bool   // its heading is of the first level, or below the second
	Folded    string // the count of its notes, if it starts folded
	Blocks    []Block
}

// Block is one of prose, a run of notes and an advisory.
type Block struct {
	Prose    template.HTML
	Notes    template.HTML
	Advisory *page.Advisory
}

// body renders the sections of one release.
type body struct {
	*page.Renderer
	release *graph.Release
	notes   map[*changelog.Note]*graph.Note
}

func newBody(r *page.Renderer, release *graph.Release) *body {
	b := &body{r, release, make(map[*changelog.Note]*graph.Note, len(release.Notes))}
	for _, n := range release.Notes {
		b.notes[n.Note] = n
	}
	return b
}

// fill renders the sections in source order, but for downloads, which go last.
func (b *body) fill(data *Release) {
	const dependencies, downloads = route.DependenciesAnchor, route.DownloadsAnchor
	anchors := route.SectionAnchors(b.release)
	var sections, bulk []Section
	var depths []int // of the headings above, so that no level is skipped
	counted := 0     // the notes of the last entry, with those of sections too deep for one
	for i, s := range b.release.Sections {
		if s.Role == changelog.RoleDownloads && countNotes(s) == 0 {
			bulk = append(bulk, Section{ID: anchors[i], Title: s.Title, Blocks: b.blocks(s)})
			continue
		}
		section := Section{ID: anchors[i], Title: s.Title, Blocks: b.blocks(s)}
		if s.Role == changelog.RoleRoutine {
			section.Folded = english.Number(countNotes(s))
		}
		if s.Title != "" {
			for len(depths) > 0 && depths[len(depths)-1] >= s.Depth {
				depths = depths[:len(depths)-1]
			}
			depths = append(depths, s.Depth)
			section.Top, section.Deep = len(depths) == 1, len(depths) > 2
			if !section.Deep {
				data.Contents, counted = append(data.Contents, Entry{Text: markdown.Shorten(s.Title, 60), URL: "#" + section.ID, Sub: !section.Top}), 0
			}
		}
		if last := len(data.Contents) - 1; last >= 0 {
			counted += countNotes(s)
			data.Contents[last].Count = page.Counted(counted).Text
		}
		sections = append(sections, section)
	}
	for notes := b.release.Brought; len(notes) > 0; {
		from, run := notes[0].Release, 1
		for run < len(notes) && notes[run].Release == from {
			run++
		}
		section := Section{ID: "from--" + from.Version.String(), Title: "From " + from.Version.String(), Top: true}
		for _, text := range from.ActionProse() {
			section.Blocks = append(section.Blocks, Block{Prose: b.Markdown(text, nil, from.SourceURL)})
		}
		section.Blocks = append(section.Blocks, Block{Notes: page.Each(b.Renderer, "note.html", notes[:run], b.NoteData)})
		data.Contents = append(data.Contents, Entry{Text: section.Title, URL: "#" + section.ID, Count: english.Number(run)})
		sections, notes = append(sections, section), notes[run:]
	}
	same := func(s Section) Section { return s }
	data.Sections = page.Each(b.Renderer, "section.html", sections, same)
	if moves := b.release.Dependencies; len(moves) > 0 {
		data.Dependencies = &Fold{dependencies, "Dependency changes", english.Number(len(moves)), b.dependencies()}
		data.Contents = append(data.Contents, Entry{Text: "Dependency changes", URL: "#" + dependencies, Count: data.Dependencies.Remark})
	}
	if len(bulk) > 0 {
		data.Downloads = &Fold{downloads, "Downloads", "files and their hashes", page.Each(b.Renderer, "section.html", bulk, same)}
		data.Contents = append(data.Contents, Entry{Text: "Downloads", URL: "#" + downloads})
	}
}

func countNotes(s *changelog.Section) int {
	count := 0
	for _, block := range s.Blocks {
		if block.Note != nil {
			count++
		}
	}
	return count
}

func (b *body) blocks(s *changelog.Section) []Block {
	var blocks []Block
	for rest := s.Blocks; len(rest) > 0; {
		run := 1
		switch first := rest[0]; {
		case first.Note != nil:
			for run < len(rest) && rest[run].Note != nil {
				run++
			}
			blocks = append(blocks, Block{Notes: page.Each(b.Renderer, "note.html", rest[:run], b.note)})
		case first.Advisory != nil:
			blocks = append(blocks, Block{Advisory: b.Advisory(first.Advisory, b.release)})
		case s.Role == changelog.RoleDownloads:
			blocks = append(blocks, Block{Prose: b.Markdown(first.Prose, nil, b.release.SourceURL)})
		default:
			blocks = append(blocks, Block{Prose: b.Markdown(first.Prose, b.Graph.Prose(first.Prose, b.release), b.release.SourceURL)})
		}
		rest = rest[run:]
	}
	return blocks
}

func (b *body) note(block changelog.Block) page.Note {
	n := b.notes[block.Note]
	data := b.NoteData(n)
	data.Anchor, data.Release = n.Anchor, page.Link{}
	if saysKind(n.Section, n.Kind) {
		data.Kind = page.Badge{}
	}
	return data
}

var kindStems = map[changelog.Kind][]string{
	changelog.Feature: {"feature", "added", "enhancement"}, changelog.Bug: {"bug", "fix"}, changelog.APIChange: {"api"},
	changelog.Deprecation: {"deprecat"}, changelog.Removal: {"remov"}, changelog.Security: {"security"}, changelog.Documentation: {"doc"},
}

// saysKind reports whether a heading makes a badge for the kind needless.
func saysKind(heading string, kind changelog.Kind) bool {
	heading = strings.ToLower(heading)
	for _, stem := range kindStems[kind] {
		if strings.Contains(heading, stem) {
			return true
		}
	}
	return false
}

func (b *body) dependencies() template.HTML {
	columns := []page.Column{{Text: "Module"}, {Text: "From"}, {Text: "To"}}
	return page.Tabulate(b.Renderer, columns, b.release.Dependencies, func(d changelog.Dependency) []page.Cell {
		module := page.Link{Text: d.Module}
		if t := b.Graph.Thing(graph.Dependency, d.Module); t != nil {
			module.URL = b.ThingLink(t).URL
		}
		from, to := page.MoveCells(d)
		return []page.Cell{page.Linked(module), from, to}
	})
}
