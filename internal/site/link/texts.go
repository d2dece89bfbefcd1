package link

import (
	"slices"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/xslices"
)

// A corpus holds each distinct text of the releases once.
type corpus struct {
	texts []placedText
	notes []int        // for each note, its index in texts, or -1 if it has no text
	prose []proseEntry // newest first
}

type proseEntry struct {
	release *graph.Release
	text    int
}

func (l *linker) gatherTexts() *corpus {
	c := &corpus{texts: make([]placedText, 0, len(l.Notes)), notes: make([]int, len(l.Notes))}
	indexes := make(map[placedText]int, len(l.Notes))
	add := func(p placedText, text string) int {
		p.text = text
		i, ok := indexes[p]
		if !ok {
			i, indexes[p] = len(c.texts), len(c.texts)
			c.texts = append(c.texts, p)
		}
		return i
	}
	for _, r := range l.Releases {
		place := l.place("", r)
		for _, n := range r.Notes {
			if c.notes[n.Index] = -1; !n.NoText {
				c.notes[n.Index] = add(place, n.Text)
			}
		}
		for _, text := range proseTexts(r) {
			c.prose = append(c.prose, proseEntry{r, add(place, text)})
		}
	}
	return c
}

// proseTexts returns what the release says outside its notes, but for download tables.
func proseTexts(r *graph.Release) (texts []string) {
	for _, section := range r.Sections {
		for _, block := range section.Blocks {
			if block.Prose != "" && section.Role != changelog.RoleDownloads {
				texts = append(texts, block.Prose)
			}
		}
	}
	for _, advisory := range r.Advisories {
		texts = append(texts, advisory.Text)
	}
	return texts
}

// linkMentions finds the mentions of all notes and prose, and links both ways.
func (l *linker) linkMentions(c *corpus) {
	found, quoted := l.findAll(c.texts), l.quotedReverts()
	for _, n := range l.Notes {
		var f findings
		if i := c.notes[n.Index]; i >= 0 {
			f = found[i]
		}
		if number := quoted[n]; number > 0 {
			f.cited = append(slices.Clip(f.cited), citedPR{number, graph.Reverts})
		}
		l.fixes.correctNote(n, &f)
		n.Mentions = f.mentions
		l.linkNote(n)
		for _, rule := range l.rules {
			if rule.apply != nil {
				rule.apply(l, n, &f)
			}
		}
		addSources(f.sources)
	}
	l.names.prose = make(map[placedText][]graph.Mention, len(c.prose))
	for _, p := range c.prose {
		l.names.prose[c.texts[p.text]] = found[p.text].mentions
		addSources(found[p.text].sources)
		for _, m := range found[p.text].mentions {
			if m.Thing != nil {
				m.Thing.Prose = appendLast(m.Thing.Prose, p.release)
			}
		}
	}
}

func (l *linker) linkNote(n *graph.Note) {
	for _, m := range n.Mentions {
		switch {
		case m.Thing != nil && m.Thing.Type != graph.Author: // being thanked makes nobody an author
			n.Link(m.Thing)
		case m.Type != nil:
			n.API = xslices.AppendNew(n.API, graph.APIRef{Type: m.Type, Field: m.Field})
		}
	}
	for _, ref := range n.API {
		links := l.LinksOfType(ref.Type.History)
		links.Notes = appendLast(links.Notes, n)
		if ref.Field != nil {
			links = l.LinksOfField(ref.Field.History)
			links.Notes = appendLast(links.Notes, n)
		}
	}
}

// listNotes gives each thing the notes that link to it. A PR has its own notes already.
func (l *linker) listNotes() {
	for _, n := range l.Notes {
		for _, t := range n.Things {
			if t.Type != graph.PR {
				t.Notes = append(t.Notes, n)
			}
		}
	}
}
