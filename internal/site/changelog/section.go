package changelog

import (
	"slices"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/outline"
)

// builder fills one release from its nodes.
type builder struct {
	*parser
	release *Release
	open    []openSection  // the headings above the current node, outermost first
	prose   []outline.Node // not yet in a block
}

type openSection struct {
	*Section
	level int
	topic topic
}

// fill adds the content of some nodes to a release.
func (p *parser) fill(r *Release, nodes []outline.Node) {
	b := &builder{parser: p, release: r}
	top := &Section{Depth: 1, Role: RoleNotes}
	r.Sections = append(r.Sections, top)
	b.open = []openSection{{Section: top}}
	for i := 0; i < len(nodes); i++ {
		switch node := nodes[i]; {
		case node.Kind == outline.Heading || node.Kind == outline.Label && b.isHeading(node):
			i += b.heading(nodes[i:]) - 1
		case node.Kind == outline.Item:
			b.item(node)
		case isBreakingLabel(node) && i+1 < len(nodes) && nodes[i+1].Level == 0:
			b.heading([]outline.Node{{Kind: outline.Label, Level: outline.LabelLevel, Line: node.Line, Title: node.Lines[0]}, nodes[i+1]})
		case i+1 < len(nodes) && nodes[i+1].Kind == outline.Item:
			i += b.ledList(nodes[i:]) - 1
		default:
			b.paragraph(node)
		}
	}
	b.flush()
}

func (b *builder) current() *openSection { return &b.open[len(b.open)-1] }

func (b *builder) add(block Block) {
	b.flush()
	b.current().Blocks = append(b.current().Blocks, block)
}

// isHeading tells "BUG FIXES:" from the start of a sentence, such as "For example:".
func (b *builder) isHeading(label outline.Node) bool {
	title := strings.Trim(label.Title, "*_: ")
	if t := b.classify(title); t.role != "" || t.listed || t.stated {
		return true
	}
	kind, pure := kindOf(words(title))
	return pure && kind != "" || title == strings.ToUpper(title) || strings.HasPrefix(label.Title, "**") ||
		b.current().level == outline.LabelLevel
}

// heading opens the section or advisory of nodes[0], and returns how many nodes it took.
func (b *builder) heading(nodes []outline.Node) int {
	b.flush()
	node := nodes[0]
	title := strings.TrimRight(plainTitle(b.resolve(node.Title, node.Line)), ": ")
	if title == "" {
		return 1
	}
	for len(b.open) > 1 && b.current().level >= node.Level {
		b.open = b.open[:len(b.open)-1]
	}
	if b.classify(title).ignored {
		return sectionSize(nodes)
	}
	if b.endsWarning(title, nodes) {
		b.open = b.open[:len(b.open)-1]
	}
	if isAdvisoryTitle(title, b.current().topic) {
		if size := b.advisory(title, nodes); size > 0 {
			return size
		}
	}
	if size := contentsSize(title, nodes); size > 0 {
		return size
	}
	t := b.classify(title).inherit(b.current().topic)
	if t.role == RoleDownloads && !b.listsFiles(nodes) {
		t.role = ""
	}
	// A heading with nothing under it may still say something: "Changelog since v1.2.0".
	if len(nodes) == 1 || nodes[1].Kind == outline.Heading && nodes[1].Level <= node.Level {
		if _, pure := kindOf(words(title)); !pure && t.role != RoleDependencies && b.classify(title).role == "" {
			b.emptyHeading(node, title)
		}
		return 1
	}
	b.openSection(title, node.Level, t)
	if b.signed(b.resolve(node.Title, node.Line)) {
		b.addNotes([]entry{b.entryOf(node.Title, node.Line)})
	}
	return 1
}

// sectionSize returns how many nodes the section at nodes[0] has, with its subsections.
func sectionSize(nodes []outline.Node) int {
	size := 1
	for size < len(nodes) && (nodes[size].Level == 0 || nodes[size].Level > nodes[0].Level) {
		size++
	}
	return size
}

// endsWarning reports whether a heading only seems to be below "Breaking changes". Some
// generators write that one level too high: it has its own text, and then the release's
// ordinary sections follow, with one for fixes, features or documentation among them.
func (b *builder) endsWarning(title string, nodes []outline.Node) bool {
	if s := b.current(); s.topic.role != RoleAction || len(s.Blocks) == 0 || len(b.open) < 2 || b.open[len(b.open)-2].topic.role == RoleAction {
		return false
	}
	if kind, pure := kindOf(words(title)); !pure || kind == Removal || kind == Deprecation || b.classify(title).news {
		return false
	}
	siblings := 0
	for _, node := range nodes[:min(len(nodes), maxListed)] {
		if node.Kind == outline.Heading && node.Level < nodes[0].Level || siblings == maxNesting {
			break
		} else if node.Level != nodes[0].Level {
			continue
		}
		siblings++
		if kind, pure := kindOf(words(plainTitle(node.Title))); pure && (kind == Bug || kind == Feature || kind == Documentation) {
			return true
		}
	}
	return false
}

func (b *builder) entryOf(text string, line int) entry {
	e := entry{line: line}
	e.text, e.trailer = b.repo.CutTrailer(b.resolve(text, line))
	return e
}

func (b *builder) openSection(title string, level int, t topic) {
	s := &Section{Title: title, Depth: len(b.open), Role: t.role}
	if s.Role == "" {
		s.Role = RoleNotes
	}
	b.release.Sections = append(b.release.Sections, s)
	b.open = append(b.open, openSection{s, level, t})
}

// emptyHeading keeps a heading's words as prose of the section that holds it.
func (b *builder) emptyHeading(node outline.Node, title string) {
	if len(words(title)) > 2 {
		b.add(Block{Prose: b.resolve(node.Title, node.Line), Pos: b.pos(node.Line)})
	}
}

// listsFiles reports whether the section at nodes[0] starts with files to download.
// One that holds a warning or changes instead must not be folded away.
func (b *builder) listsFiles(nodes []outline.Node) bool {
	for _, node := range nodes[1:min(len(nodes), 12)] {
		if node.Kind == outline.Heading {
			if node.Level <= nodes[0].Level {
				break
			}
			continue
		}
		if node.Kind == outline.Item && b.signed(node.Lines[len(node.Lines)-1]) {
			break
		}
		if node.Code || strings.Contains(node.Lines[len(node.Lines)-1], "|") || node.Kind == outline.Item && strings.Contains(node.Lines[0], "://") {
			return true
		}
	}
	return false
}

// contentsSize returns the number of nodes in a table of contents at nodes[0], or 0.
func contentsSize(title string, nodes []outline.Node) int {
	if !strings.EqualFold(title, "table of contents") && !strings.EqualFold(title, "contents") {
		return 0
	}
	size := 1
	for size < len(nodes) && nodes[size].Kind == outline.Item && strings.Contains(nodes[size].Lines[0], "](#") {
		size++
	}
	return size
}

func (b *builder) paragraph(node outline.Node) {
	last := node.Lines[len(node.Lines)-1]
	switch t := b.current().topic; {
	case t.role == RoleDependencies && len(node.Lines) == 1 && phrase(last) == "nothing has changed":
	case (isWarningBox(node.Lines[0]) || !node.Code && isBreakingParagraph(node.Lines[0])) && t.role != RoleKnownIssues:
		n := b.note(entry{line: node.Line, text: b.resolve(strings.Join(node.Lines, "\n"), node.Line)}, b.current().Title, topic{role: RoleAction})
		b.add(Block{Note: n, Pos: n.Pos})
	case !node.Code && t.role != RoleDownloads && !t.listed && b.signed(last),
		!node.Code && b.habits.paragraphs && t.kind != "" && t.role == "" && node.Lines[0][0] != ' ':
		// An entry without a bullet.
		e := b.entryOf(strings.Join(node.Lines, "\n"), node.Line)
		if s := b.current(); e.text == "" && s.Title != "" && len(s.Blocks) == 0 && len(b.prose) > 0 {
			// A trailer by itself signs the section above it.
			e.text, e.line = s.Title+"\n\n"+b.resolve(joinNodes(b.prose, 0), e.line), b.prose[0].Line
			b.prose = b.prose[:0]
		}
		b.addNotes([]entry{e})
	default:
		b.prose = append(b.prose, node)
	}
}

func (b *builder) item(node outline.Node) {
	t := b.current().topic
	if t.role == RoleDependencies && b.dependency(node) {
		return
	}
	entries := b.entries(node.Lines, entry{line: node.Line}, 0)
	signed := slices.ContainsFunc(entries, func(e entry) bool { return e.trailer.Strength() == cite.Signed })
	cites := func(e entry) bool { return e.trailer.Strength() > cite.Unsigned || b.repo.Inline(e.text) != nil }
	isProse := false
	switch {
	case len(entries) == 1 && entries[0].text == "" && entries[0].trailer.Empty():
		return
	case t.listed:
		isProse = !signed || strings.Contains(entries[0].text, "first contribution")
	case signed:
	case t.role == RoleDownloads, len(entries) == 1 && isNavigation(entries[0].text), len(entries) == 1 && t.kind == "" && t.role == "" && (isComponent(entries[0]) || isRevision(entries[0].text)):
		isProse = true
	case t.role == RoleDependencies, node.Ordered && len(b.prose) > 0, t.role == "" && (t.themes || b.habits.cites && t.kind == "" && b.inSentence()):
		isProse = !slices.ContainsFunc(entries, cites)
	}
	if isProse {
		if t.listed {
			node.Lines = strings.Split(personalAddress.ReplaceAllString(strings.Join(node.Lines, "\n"), "$1"), "\n")
		}
		b.prose = append(b.prose, node)
		return
	}
	b.addNotes(entries)
}

// inSentence reports whether a bullet here would go on with the prose above it.
func (b *builder) inSentence() bool {
	if len(b.prose) == 0 {
		return false
	}
	last := b.prose[len(b.prose)-1]
	end := strings.TrimSpace(last.Lines[len(last.Lines)-1])
	return last.Kind == outline.Item || strings.HasSuffix(end, ":") && len(end) > maxTag
}

func (b *builder) addNotes(entries []entry) {
	for _, e := range b.unjoin(entries) {
		n := b.note(e, b.current().Title, b.current().topic)
		if n == nil {
			continue
		}
		b.add(Block{Note: n, Pos: n.Pos})
		if d, ok := bumpIn(n.Text); ok {
			b.release.Dependencies = append(b.release.Dependencies, d)
		}
	}
}
