package prepare

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/changelog"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
)

// groupVersion matches an apiVersion that no schema need have, as those of configs.
var groupVersion = regexp.MustCompile(`\b[a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+/v\d+(?:alpha|beta)\d+\b`)

// alarm matches the words with which a note says that it needs action.
var alarm = regexp.MustCompile(`(?i)^\W*action.required\W*`)

const gistLength = 160

// The words by which a note tells of each change. Any other change is one of what is valid.
var tells = map[string]*regexp.Regexp{
	string(graph.Removed):    regexp.MustCompile(`(?i)\bremov(?:e|al)|no longer (?:be )?(?:serv|support|avail)|\b(?:renamed|replaced|dropped)\b|breaking change`),
	string(graph.Deprecated): deprecates,
	"":                       regexp.MustCompile(`(?i)requir|valid|\bmust\b|reject|breaking change`),
}

// noteOf returns the note of a release that tells of a change, among some that name what
// changed. To name it is not enough: a kind is often mended in the release in which it goes.
func noteOf(change string, release *graph.Release, notes []*graph.Note) *graph.Note {
	for _, n := range notes {
		if n.Release == release && n.Kind != changelog.Bug && cmp.Or(tells[change], tells[""]).MatchString(n.Text) {
			return n
		}
	}
	return nil
}

// linkTo returns a link to a note, by the number of its PR.
func (p *preparer) linkTo(n *graph.Note) usage.Span {
	prs := n.OwnPRs()
	if len(prs) == 0 {
		return usage.Span{Text: "the note", URL: route.Note(n)}
	}
	number := strconv.Itoa(prs[0])
	return usage.Span{Text: "#" + number, URL: route.Note(n), Forge: p.repo.Number(number, slices.Contains(n.Issues, prs[0]))}
}

// addNote adds a note that needs action, if it names anything that files can use.
func (p *preparer) addNote(e *upgrade.Entry, render Render) {
	names := map[string]string{}
	for _, n := range append([]*graph.Note{e.Note}, e.Also...) {
		for _, t := range n.Things {
			for _, key := range p.keysOf(t, programsIn(t, n)) {
				names[key] = t.Name
			}
		}
		for _, ref := range n.API {
			p.nameAPI(names, n, ref)
		}
		for _, apiVersion := range groupVersion.FindAllString(n.Text, -1) {
			names[usage.GroupKey+apiVersion] = apiVersion
		}
	}
	if len(names) == 0 {
		return
	}
	note := usage.Note{Names: names, Release: e.In.Version.String(), URL: route.Note(e.Note)}
	note.Markdown, note.HTML = render(e)
	start := markdown.Shorten(alarm.ReplaceAllString(markdown.Plain(e.Note.Text), ""), gistLength)
	note.Gist = append(sentence{}.text(start+" ("), p.linkTo(e.Note)).text(", " + note.Release + ")")
	for _, w := range e.When {
		note.When = append(note.When, [4]int{w.FromMin, w.FromMax, w.ToMin, w.ToMax})
	}
	for key := range names {
		p.ByKey[key] = append(p.ByKey[key], nil...)
	}
	p.Notes = append(p.Notes, note)
}

// programsIn returns the programs whose flag a note speaks of.
func programsIn(flag *graph.Thing, n *graph.Note) (programs []string) {
	for _, c := range flag.Components {
		if slices.Contains(c.Notes, n) {
			programs = append(programs, c.Name)
		}
	}
	return programs
}

// nameAPI adds a field or type in each version of its group or, if the note
// spells some of them, in those. Where it names a field, the types beside that are not its subject.
func (p *preparer) nameAPI(names map[string]string, n *graph.Note, ref graph.APIRef) {
	if ref.Field == nil && slices.ContainsFunc(n.API, func(o graph.APIRef) bool { return o.Field != nil }) {
		return
	}
	types := p.g.API.Siblings(ref.Type)
	unspelled := func(t *api.Type) bool { return t.Maturity() == api.Stable || !strings.Contains(n.Text, t.GroupVer) }
	if spelled := slices.DeleteFunc(slices.Clone(types), unspelled); len(spelled) > 0 {
		types = spelled
	}
	for _, t := range types {
		if ref.Field == nil {
			names[usage.ShapeKey+t.Key()] = t.Name
		} else if fh := t.History.Field(ref.Field.Path); fh != nil {
			if id := p.watch(fh.Newest, fh.Path); id != "" {
				names[usage.FieldKey+id] = t.Name + "." + fh.Path
			}
		}
	}
}
