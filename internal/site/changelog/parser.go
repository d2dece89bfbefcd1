package changelog

import (
	"cmp"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// parser reads one file.
type parser struct {
	file      *source.File
	repo      cite.Repo
	problems  *diag.List
	links     *outline.Links    // of the text being read
	habits    habits            // likewise
	topics    map[string]topic  // by title, since every release repeats them
	meanings  map[string]string // of the project's own headings and tags, by phrase
	lines     []int             // the source's number of each line, if the text was rewritten
	only      string            // if set, the key of the one release that is wanted
	fixedLine int               // if set, the line of every position
}

func (p *parser) pos(line int) diag.Pos {
	if line > 0 && line <= len(p.lines) {
		line = p.lines[line-1]
	}
	return p.file.Pos(cmp.Or(p.fixedLine, line))
}

func (l *loader) newParser(f *source.File, problems *diag.List) *parser {
	return &parser{file: f, repo: l.repo, meanings: l.meanings, problems: problems, links: &outline.Links{Repo: l.repo.Forge()}, topics: map[string]topic{}}
}

func (p *parser) classify(title string) topic {
	t, ok := p.topics[title]
	if !ok {
		if t = classify(title); len(p.meanings) > 0 {
			t = t.meaning(p.meanings[phrase(title)])
		}
		p.topics[title] = t
	}
	if p.habits.bumps && !t.stated {
		if bump, ok := bumpTopic(title); ok {
			return bump
		}
	}
	return t
}

// signed reports whether a line ends with a PR and its author.
func (p *parser) signed(line string) bool {
	if !strings.Contains(line, "@") && !strings.Contains(line, "[SIG") {
		return false
	}
	_, t := p.repo.CutTrailer(line)
	return t.Strength() == cite.Signed
}

// resolve makes a text's reference links inline, and gives GitLab's short ones their address.
func (p *parser) resolve(text string, line int) string {
	text = p.repo.ExpandLinks(text)
	if p.links.Exhausted() {
		return text
	}
	if text = p.links.Resolve(text); p.links.Exhausted() {
		p.problems.Warn(p.pos(line), "reference links add more than 1 MB and four times the file's size, so from here on they are shown as typed",
			"shorten the links' addresses or use them less often")
	}
	return text
}

func (p *parser) scan(text string, title func(string) bool) *outline.Document {
	doc := outline.Scan(text, outline.Options{Signed: p.signed, Title: title,
		Version: func(line string) bool { _, ok := versionLine(line); return ok }})
	doc.Links.Repo = p.repo.Forge()
	p.links = &doc.Links
	p.habits = p.habitsOf(doc.Nodes)
	return doc
}

// habits are how a text is written as a whole.
type habits struct {
	cites      bool // most bullets cite a number
	paragraphs bool // its entries are paragraphs, not bullets
	bumps      bool // its sections are those of changesets
}

func (p *parser) habitsOf(nodes []outline.Node) (h habits) {
	var items, citing, headings int
	for i, node := range nodes {
		switch node.Kind {
		case outline.Item:
			items++
			if strings.Contains(node.Lines[len(node.Lines)-1], "#") {
				citing++
			}
		case outline.Heading:
			headings++
			if len(node.Title) != len("patch changes") || i+1 == len(nodes) || nodes[i+1].Kind != outline.Item {
				continue
			}
			if t, ok := bumpTopic(node.Title); ok {
				_, lead := p.repo.CutLead(outline.Body(nodes[i+1].Lines)[0])
				h.bumps = h.bumps || t.kind == Bug || !lead.Empty()
			}
		}
	}
	h.cites, h.paragraphs = 2*citing > items, 10*items < headings
	return h
}
