package changelog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"almanac/internal/site/ascii"
	"almanac/internal/site/changelog/date"
	"almanac/internal/site/changelog/markup"
	"almanac/internal/site/changelog/outline"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
)

// apiRelease reads a release of GitHub's or GitLab's API, unless it is a draft.
func (p *parser) apiRelease(rec *record) []*Release {
	if rec.Draft {
		return nil
	}
	_, v, ok := version.SplitTag(rec.Tag)
	if !ok {
		p.problems.Info(p.pos(rec.line), `the release tagged "`+rec.Tag+`" is left out, because the tag has no version`, "")
		return nil
	}
	if rec.Prerelease {
		v = v.AsPre()
	}
	body := strings.ReplaceAll(strings.ReplaceAll(cmp.Or(rec.Body, rec.Description), "\r\n", "\n"), "\r", "\n")
	nodes := p.scan(markup.Boxes(withoutSignedAddresses(body)), nil).Nodes
	if len(nodes) > 0 && nodes[0].Kind == outline.Heading {
		if h, ok := parseHeading(nodes[0].Title); ok && h.version.Key() == v.Key() && h.name == "" {
			nodes = nodes[1:]
		}
	}
	s := span{releaseHeading{version: v}, rec.line, nodes}
	s.date, _ = date.Find(cmp.Or(rec.Published, rec.Released))
	if h, ok := parseHeading(rec.Name); ok {
		s.name, s.yanked = h.name, h.yanked
	} else if rec.Name != rec.Tag {
		s.name = strings.TrimSpace(rec.Name)
	}
	// The whole body is on one line of the file.
	p.fixedLine = rec.line
	defer func() { p.fixedLine = 0 }()
	releases := p.releases([]span{s})
	releases[0].upcoming = rec.Upcoming
	if strings.HasPrefix(rec.URL, "https://") {
		releases[0].SourceURL = rec.URL
	}
	return releases
}

// productOf returns what a tag is a version of, or "" for the repository as a whole.
func (p *parser) productOf(tag, prefix string) string {
	name := strings.Join(slices.DeleteFunc(words(prefix), func(w string) bool { return xstrings.Among(w, "release releases rel version") }), "-")
	// "widget-1.2.0" is how a Helm chart of widget is tagged, so it does not count.
	if phrase(name) == phrase(p.repo.Name()) && (!strings.HasSuffix(prefix, "-") || !ascii.IsDigit(tag[len(prefix)])) {
		return ""
	}
	return name
}

// otherProducts returns the releases of all but a repository's main product, and says
// that they are left out: their versions do not belong among its own.
func (p *parser) otherProducts(records []*record) map[*record]bool {
	products := map[string][]*record{}
	for _, rec := range records {
		if prefix, _, ok := version.SplitTag(rec.Tag); ok && !rec.Draft {
			name := p.productOf(rec.Tag, prefix)
			products[name] = append(products[name], rec)
		}
	}
	// Plain tags win unless they are a few leftovers, and a chart loses to what it installs.
	weight := func(name string) int {
		switch {
		case name == "":
			return 4 * len(products[name])
		case slices.ContainsFunc(words(name), func(w string) bool { return xstrings.Among(w, "helm chart charts") }):
			return 0
		}
		return len(products[name])
	}
	names := slices.SortedFunc(maps.Keys(products), func(a, b string) int { return cmp.Or(weight(b)-weight(a), cmp.Compare(a, b)) })
	others := map[*record]bool{}
	for _, name := range names[min(1, len(names)):] {
		first := products[name][0]
		p.problems.Info(p.pos(first.line), fmt.Sprintf("releases tagged like %q are left out, as they are of another product than %q", first.Tag, products[names[0]][0].Tag),
			"to publish them instead, keep only them in the file")
		for _, rec := range products[name] {
			others[rec] = true
		}
	}
	return others
}
