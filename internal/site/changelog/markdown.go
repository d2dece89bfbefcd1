package changelog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/date"
	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/frontmatter"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
)

// markdown reads a changelog in Markdown, or in plain or underlined text.
func (p *parser) markdown(text string) *parsed {
	doc := p.scan(text, nil)
	fromPath := pathVersion(p.file)
	if fromPath.IsZero() {
		fromPath = frontMatterVersion(doc.FrontMatter)
	}
	preamble, spans := splitReleases(doc.Nodes, fromPath)
	unnamed := fromPath.IsZero() || p.file.Version.IsZero() && strings.Count(fromPath.String(), ".") < 2
	if unnamed && (len(spans) == 0 || !slices.ContainsFunc(doc.Nodes, isHashHeading)) {
		// A rule below a line of plain text can look like an underlined heading.
		if isHeading, recurring := plainHeadings(text); len(spans) == 0 || recurring > 2*len(spans) {
			doc = p.scan(text, isHeading)
			preamble, spans = splitReleases(doc.Nodes, fromPath)
		}
	}
	if fault := doc.FrontMatter.Fault; fault != nil {
		p.problems.Warn(p.pos(fault.Line), "the file's header is ignored: "+fault.What, fault.Fix)
	}
	for _, line := range doc.OpenFences {
		p.problems.Warn(p.pos(line), "this block of code is never closed, so it was ended at the next heading or bullet", "add the closing fence")
	}
	p.warnOfFoldedReleases(doc.Nodes)
	result := &parsed{rank: byHeading}
	switch {
	case len(spans) == 0 && !fromPath.IsZero() && len(preamble) > 0:
		result.rank = byPath
		spans = []span{{releaseHeading{version: fromPath}, 1, preamble}}
	case len(spans) == 0:
		result.noRelease = true
		return result
	default:
		if fromPath.IsZero() {
			spans = splitUnmarked(spans)
		}
		if len(spans) > 1 && spans[0].version.Key() == "v0.0.0" && version.Compare(spans[0].version, spans[1].version) < 0 && version.Compare(spans[1].version, spans[len(spans)-1].version) > 0 {
			spans[0].version = version.Unreleased // as a generator writes it when it is given no version
		}
		if story, ok := storyOfLine(preamble, spans); ok {
			spans = append([]span{story}, spans...)
		} else {
			spans = append(p.orphans(preamble, spans[0], fromPath), spans...)
		}
	}
	if d, ok := date.Find(doc.FrontMatter.String("date")); ok && len(spans) == 1 && spans[0].date.Text == "" && result.rank == byPath {
		spans[0].date = d
	}
	result.releases = p.releases(spans)
	return result
}

var foldTitle = regexp.MustCompile(`<summary>(?:<\w+>)*(.{1,200}?)</`)

// warnOfFoldedReleases names each fold that has a version for its title, since only a heading starts a release.
func (p *parser) warnOfFoldedReleases(nodes []outline.Node) {
	for _, node := range nodes {
		for i, line := range node.Lines {
			if node.Kind != outline.Paragraph || !strings.Contains(line, "<summary>") {
				continue
			}
			if m := foldTitle.FindStringSubmatch(line); m != nil {
				if h, ok := parseHeading(m[1]); ok && h.claim == bare && h.version.IsNumbered() {
					p.problems.Warn(p.pos(node.Line+i), h.version.String()+" is the title of a fold, so its notes count as the release's above it", "make it a heading")
				}
			}
		}
	}
}

func isHashHeading(node outline.Node) bool {
	return node.Kind == outline.Heading && strings.HasPrefix(node.Lines[0], "##")
}

func frontMatterVersion(header frontmatter.Header) version.Version {
	if v, ok := version.Parse(header.String("version")); ok {
		return v
	}
	if h, ok := parseHeading(header.String("title")); ok {
		return h.version
	}
	return version.Version{}
}

// storyOfLine returns the sections between a title such as "Changelog for v1.8" and the
// first release. They tell of 1.8.0, or else of its first pre-release or of what is to come.
func storyOfLine(preamble []outline.Node, spans []span) (story span, ok bool) {
	if len(preamble) == 0 || preamble[0].Kind != outline.Heading || !slices.ContainsFunc(preamble[1:], func(n outline.Node) bool { return n.Kind == outline.Heading }) {
		return story, false
	}
	title, ok := parseHeading(preamble[0].Title)
	if !ok || !title.version.IsNumbered() {
		return story, false
	}
	story, ok = span{releaseHeading{version: version.Unreleased}, preamble[0].Line, preamble[1:]}, true
	for _, s := range spans {
		if s.version.SameNumbers(title.version) {
			if story.version, story.line = s.version, s.line; !s.version.IsPre() {
				break
			}
		}
		ok = ok && (!s.version.IsNumbered() || version.Compare(s.version, title.version) < 0)
	}
	return story, ok || story.version.IsNumbered()
}

// orphans returns a span for the entries above the first release, if there are
// any. The rest of what stands there introduces the file, not a release.
func (p *parser) orphans(preamble []outline.Node, first span, fromPath version.Version) []span {
	start, kind := 0, false
	for i, node := range preamble {
		if node.Kind == outline.Heading {
			t := p.classify(plainTitle(node.Title))
			if start, kind = i+1, t.kind != "" || t.role == RoleAction; kind {
				start = i
			}
		}
		if node.Kind != outline.Item || strings.Contains(node.Lines[0], "](#") {
			continue
		}
		if _, t := p.cutTrailer(outline.Body(node.Lines), node.Line); !kind && t.Strength() == cite.Unsigned {
			continue
		}
		v := version.Unreleased
		if strings.Count(fromPath.String(), ".") >= 2 && version.Compare(fromPath, first.version) >= 0 {
			v = fromPath
		} else {
			p.problems.Warn(p.pos(node.Line), "entries above the first release's heading are shown as unreleased", "put them under a release's heading")
		}
		if !kind {
			start = i
		}
		return []span{{releaseHeading{version: v}, preamble[start].Line, preamble[start:]}}
	}
	return nil
}

// releases builds the releases of one file. Two headings of one version make one release.
func (p *parser) releases(spans []span) (releases []*Release) {
	var order date.Order
	for i := range spans {
		spans[i].readDateLine()
		order |= spans[i].date.Order()
	}
	for _, s := range spans {
		for _, v := range s.also {
			s.version = v
			spans = append(spans, s)
		}
	}
	if p.only != "" {
		spans = slices.DeleteFunc(spans, func(s span) bool { return s.version.Key() != p.only })
	}
	byKey, products := map[string]*Release{}, map[*Release]string{}
	for _, s := range spans {
		r := byKey[s.version.Key()]
		switch {
		case r == nil:
			r = &Release{Version: s.version, Pos: p.pos(s.line), SourceURL: p.file.URL}
			byKey[s.version.Key()], releases = r, append(releases, r)
			products[r] = s.product
		case s.product != "" && products[r] != "" && s.product != products[r]:
			p.problems.Warn(p.pos(s.line), fmt.Sprintf("%s of %q and of %q are shown as one release", s.version, products[r], s.product), onePackage)
		case s.version.IsNumbered() && len(s.nodes) > 0 && p.pos(s.line) != r.Pos:
			p.problems.Info(p.pos(s.line), fmt.Sprintf("%s has a heading at line %d too, so both are shown as one release", s.version, r.Pos.Line), "")
		}
		r.Yanked, r.Pending = r.Yanked || s.yanked, r.Pending || s.pending
		if iso, err := s.date.ISO(order); err != nil {
			p.problems.Warn(p.pos(s.line), err.Error()+", so it is left out", "write it as YYYY-MM-DD")
		} else if r.Date == "" && s.version.IsNumbered() {
			r.Date = iso
		}
		if text := s.unreadDate(); text != "" {
			p.problems.Warn(p.pos(s.line), fmt.Sprintf("the date %.80q is not understood, so it is left out", text), "write it as YYYY-MM-DD")
		}
		if s.name != "" {
			s.nodes = append([]outline.Node{{Line: s.line, Lines: []string{s.name}}}, s.nodes...)
		}
		p.fill(r, s.nodes)
	}
	for _, r := range releases {
		r.tidy()
	}
	return slices.DeleteFunc(releases, func(r *Release) bool { return !r.Version.IsNumbered() && r.empty() })
}

func (r *Release) empty() bool { return len(r.Sections) == 0 && len(r.Dependencies) == 0 }

// readDateLine reads a line such as "Released on 4 March 2024" or "Unreleased" below the heading.
func (s *span) readDateLine() {
	if s.date.Text != "" || len(s.nodes) == 0 || s.nodes[0].Kind == outline.Item || len(s.nodes[0].Lines[0]) > 80 {
		return
	}
	first := s.nodes[0]
	line := plainTitle(first.Lines[0])
	onlyDates := func(text string) bool {
		return !slices.ContainsFunc(words(text), func(w string) bool { return !xstrings.Among(w, "release released date on published") })
	}
	d, ok := date.Find(line)
	switch {
	case !ok && first.Kind != outline.Heading && s.version.IsNumbered() && unreleasedClaim(phrase(line)) == bare:
		s.pending = true
	case ok && onlyDates(line[:d.Start]+" "+line[d.End:]):
		s.date = d
	case ok && xstrings.HasPrefixFold(line, "release") && onlyDates(line[:d.Start]):
		s.date = d
		return // the line says more, so it stays
	default:
		return
	}
	if len(first.Lines) == 1 || first.Kind == outline.Heading {
		s.nodes = s.nodes[1:]
	}
}

// likeDate matches a day with its year: "14. März 2024", "24-03-04".
var likeDate = regexp.MustCompile(`(?:^|[^\w.-])(\d\d?\pL{0,2}\.? (?:de )?\pL{3,}\.?,? (?:de )?(?:19|20)\d\d|\pL{3,}\.? \d\d?,? (?:19|20)\d\d|` +
	`\d{1,4}[-/]\d{1,3}[-/]\d{1,4}|\d\d\.\d\d\.\d\d)(?:$|[^\w.-]|\.$)`)

// unreadDate returns what looks like the date of a release that has none.
func (s *span) unreadDate() string {
	text := s.name
	if len(s.nodes) > 0 && xstrings.HasPrefixFold(plainTitle(s.nodes[0].Lines[0]), "release") && len(s.nodes[0].Lines[0]) < maxTag {
		text += "\n" + s.nodes[0].Lines[0]
	}
	if s.date.Text != "" || s.pending || text == "" {
		return ""
	}
	if m := likeDate.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return ""
}
