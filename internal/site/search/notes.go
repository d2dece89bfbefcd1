package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// noteClass has a record for each change.
func noteClass(g *graph.Graph) class {
	return sparseClass(classInfo{ID: "note", Label: "Note"}, changeSlots(g), changeRecord)
}

func changeRecord(r *record, c *graph.Change) {
	numberMark := markOf(graph.PR.Kind())
	r.text, r.places = markdown.Plain(c.Final.Text), append(r.places, place{c.Final.Release, c.Final.Anchor})
	wordings, action := append(make([]string, 0, 8), c.Final.Text), false
	for _, n := range c.Notes {
		action = action || n.ActionRequired
		r.sigs, r.releases = groupsOf(r.sigs, n.Things), append(r.releases, n.Release)
		r.kinds = append(append(r.kinds, n.Kind), n.AlsoKind...)
		if n != c.Final {
			r.places = append(r.places, place{n.Release, n.Anchor})
		}
		if !slices.Contains(wordings, n.Text) {
			wordings = append(wordings, n.Text)
			if text := markdown.Plain(n.Text); text != r.text {
				r.extra = append(r.extra, text)
			}
		}
		r.extra = xslices.AppendNew(r.extra, n.Authors...)
		for _, number := range n.KEPs {
			r.extra = xslices.AppendNew(r.extra, "KEP-"+strconv.Itoa(number))
		}
		// A number that the text only cites is found too, after the PR's own note.
		for _, number := range n.PRs {
			r.callMarked(numberMark, 0, strconv.Itoa(number))
		}
		for _, t := range n.Things {
			if t.Type == graph.PR && slices.Contains(t.Notes, n) {
				rank := maxWeight - 1
				if t.Notes[0] == n {
					rank++
				}
				r.callMarked(numberMark, rank, t.Key)
			}
		}
	}
	r.detail = details(kindLabels[c.Final.Kind], xstrings.When(action, "Action required"))
	if c.Final.NoText {
		r.weight = minor
	}
}

var kindLabels = map[changelog.Kind]string{
	changelog.Security: "Security", changelog.Removal: "Removal", changelog.Deprecation: "Deprecation", changelog.APIChange: "API change",
	changelog.Feature: "Feature", changelog.Bug: "Fix", changelog.Documentation: "Docs",
}

// releaseClass has a record for each release, line and API version.
func releaseClass(g *graph.Graph) class {
	var records []record
	for _, release := range g.Releases {
		v := release.Version
		r := record{title: v.String(), head: v.String(), url: route.Release(release), releases: []*graph.Release{release},
			detail: details(release.Date, counted(len(release.Notes), "note"), xstrings.When(release.Yanked, "yanked"), xstrings.When(release.Pending, "not yet released"))}
		r.call(maxWeight, v.String())
		if v.IsNumbered() && v.Key() == v.Line().Key() { // 1.35 and 1.35.0 are one release
			r.call(maxWeight-2, v.Line().String(), fmt.Sprintf("%d.%d.0", v.Major(), v.Minor()))
		}
		records = append(records, r)
	}
	for _, line := range g.Lines {
		title := line.Version.String() + ".x"
		r := record{title: title, head: title, url: route.Line(line), detail: details("Release line", counted(len(line.Releases), "release"))}
		r.call(maxWeight-1, title, line.Version.String())
		records = append(records, r)
	}
	for _, a := range apiVersions(g) {
		title := "API " + a.Version.String()
		r := record{title: title, head: title, url: route.API(a), detail: details("API reference", counted(len(a.Types), "type"))}
		r.call(maxWeight, title, a.Version.String()+" API")
		r.call(maxWeight-3, xstrings.When(a.Version.IsNumbered(), a.Version.String()))
		records = append(records, r)
	}
	return classOf(classInfo{ID: "release", Label: "Release", Tone: "blue", Interest: 80}, records, copyRecord)
}

// A passage is the prose of one section, in each release that has it word for word.
type passage struct {
	title, text string
	places      []place
}

// proseClass has a record for the prose of each section. An advisory that names
// a CVE is found under that CVE instead.
func proseClass(g *graph.Graph) class {
	var passages []*passage
	seen := map[[2]string]*passage{}
	for _, release := range g.Releases {
		anchors := route.SectionAnchors(release)
		for i, section := range release.Sections {
			text := sectionText(section)
			if text == "" {
				continue
			}
			p := seen[[2]string{section.Title, text}]
			if p == nil {
				p = &passage{title: section.Title, text: text}
				seen[[2]string{section.Title, text}] = p
				passages = append(passages, p)
			}
			p.places = append(p.places, place{release, anchors[i]})
		}
	}
	return classOf(classInfo{ID: "prose", Label: "Release text", Interest: 80}, passages, func(r *record, p *passage) {
		// Pre-releases repeat what the final release says.
		slices.SortStableFunc(p.places, func(a, b place) int { return preRelease(a.release.Version) - preRelease(b.release.Version) })
		r.title, r.text = cmp.Or(p.title, p.places[0].release.Version.String()), markdown.Plain(p.text)
		r.extra, r.places = append(r.extra, p.title), append(r.places, p.places...)
		for _, at := range p.places {
			r.releases = append(r.releases, at.release)
		}
	})
}

func preRelease(v version.Version) int {
	if v.IsPre() {
		return 1
	}
	return 0
}

func sectionText(section *changelog.Section) string {
	if section.Role == changelog.RoleDownloads {
		return ""
	}
	var blocks []string
	for _, block := range section.Blocks {
		if block.Prose != "" {
			blocks = append(blocks, block.Prose)
		} else if a := block.Advisory; a != nil && len(a.CVEs) == 0 {
			blocks = append(blocks, a.Title, a.Text)
		}
	}
	return strings.Join(blocks, "\n\n")
}
