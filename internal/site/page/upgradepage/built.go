package upgradepage

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"almanac/internal/site/changelog"
	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/graph"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/version"
)

// Built makes reports from the data of a built site, as its page does.
type Built struct {
	Planner *upgrade.Planner
	URL     string // at which it was read, if on the web

	read    func(path string) ([]byte, error)
	index   index
	modules []*graph.Thing
	items   map[*upgrade.Entry]builtItem
}

// builtItem is where an entry stands in the file of its line.
type builtItem struct {
	line, place int
	text        string
}

var errDamaged = errors.New("the site's upgrade data is damaged; build it again")

// Open reads what an upgrade needs of a site. It gets files by their paths from the
// site's root, and takes fs.ErrNotExist to mean that there is no such file.
func Open(read func(path string) ([]byte, error), from, to string) (*Built, error) {
	b := &Built{read: read, items: map[*upgrade.Entry]builtItem{}}
	if err := b.checkFormat(route.SiteJSON, export.Format); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; name the root of a site that Almanac built", route.SiteJSON[1:])
	} else if err != nil {
		return nil, err
	}
	if err := b.checkFormat(indexFile, dataFormat); errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("the site has no upgrade data, which takes two versions or more")
	} else if err != nil {
		return nil, err
	}
	if err := b.decode(indexFile, &b.index); err != nil {
		return nil, err
	}
	var ends []*upgrade.End
	for _, stored := range b.index.Ends {
		v, ok := version.Parse(stored.Name)
		if !ok {
			return nil, errDamaged
		}
		end := &upgrade.End{Version: v}
		if !stored.OnlyAPI {
			end.Release = &graph.Release{Release: &changelog.Release{Version: v, Pending: stored.Pending, Yanked: stored.Yanked}}
		}
		ends = append(ends, end)
	}
	if b.index.Modules {
		var file moduleFile
		if err := b.load("modules", &file, &file.Stamp); err != nil {
			return nil, err
		}
		for _, m := range file.Modules {
			b.modules = append(b.modules, &graph.Thing{Type: graph.Dependency, Name: m.Name, Key: strings.ToLower(m.Name)})
		}
	}
	b.Planner = upgrade.Restore(ends, b.modules)
	return b, b.loadLines(from, to)
}

// checkFormat says which side is older, if a file has another format than this program reads.
func (b *Built) checkFormat(path string, want int) error {
	var file struct {
		Format int `json:"format"`
	}
	switch err := b.decode(path, &file); {
	case err != nil:
		return err
	case file.Format < want:
		return fmt.Errorf("the site is older than this command: its data has format %d, and the command reads %d; build the site with this version of Almanac", file.Format, want)
	case file.Format > want:
		return fmt.Errorf("this command is older than the site: the site's data has format %d, and the command reads %d; install a newer version of Almanac", file.Format, want)
	}
	return nil
}

func (b *Built) decode(path string, into any) error {
	data, err := b.read(path)
	if err == nil && json.Unmarshal(data, into) != nil {
		return fmt.Errorf("%s is not the JSON that Almanac writes; name the root of a built site, or build it again", path[1:])
	}
	return err
}

// load decodes a file of the data folder, whose stamp must be the index's.
func (b *Built) load(name string, into any, stamp *string) error {
	err := b.decode(route.UpgradeData+name+".json", into)
	if err == nil && *stamp != b.index.Stamp {
		return errors.New("the site's files are of two builds, as while it is being updated; try again")
	}
	return err
}

// loadLines gives the planner the lines of an upgrade. That a version is unknown is for the planner to say.
func (b *Built) loadLines(first, last string) error {
	from, _, _ := b.Planner.Resolve(first)
	to, _, _ := b.Planner.Resolve(last)
	if from == nil || to == nil || from.Index > to.Index {
		return nil
	}
	lines := b.Planner.Lines[from.Line.Index : to.Line.Index+1]
	files := make([]lineFile, len(lines))
	errs := make([]error, len(lines))
	par.Each(len(lines), func(i int) { errs[i] = b.load(route.Version(lines[i].Version), &files[i], &files[i].Stamp) })
	for i, l := range lines {
		if errs[i] != nil {
			return errs[i]
		}
		if !b.restore(l, &files[i]) {
			return errDamaged
		}
	}
	return nil
}

// restore gives the planner the entries and pins of a line, and reports whether the file is sound.
func (b *Built) restore(l *upgrade.Line, f *lineFile) bool {
	sound := len(f.Text) == len(f.When) && len(f.PR) == len(f.When) && len(f.Later) == len(f.When)
	within := func(i, length int) bool {
		sound = sound && 0 <= i && i < length
		return sound
	}
	var entries []*upgrade.Entry
	for i := 0; i < len(f.When) && sound; i++ {
		var text strings.Builder
		for _, piece := range f.Text[i] {
			if within(piece, len(f.Pieces)) {
				text.WriteString(strings.ReplaceAll(f.Pieces[piece], string(rune(numberMark)), strconv.Itoa(f.PR[i])))
			}
		}
		for w := range slices.Chunk(f.When[i], 5) {
			if within(4, len(w)) && within(w[0], len(upgrade.Parts)) && within(f.Later[i], len(b.Planner.Ends)) {
				e := &upgrade.Entry{Part: upgrade.Part(w[0]), When: []upgrade.Window{{FromMin: w[1], FromMax: w[2], ToMin: w[3], ToMax: w[4]}}}
				if f.Later[i] > 0 {
					e.Later = b.Planner.Ends[f.Later[i]]
				}
				entries, b.items[e] = append(entries, e), builtItem{l.Index, i, text.String()}
			}
		}
	}
	slices.SortStableFunc(entries, func(x, y *upgrade.Entry) int { return int(x.Part - y.Part) })
	b.Planner.Entries[l.Index], b.Planner.Pins[l.Index] = entries, nil
	for _, pin := range f.Pins {
		if within(pin[0], len(b.modules)) && within(pin[1], len(f.Pieces)) {
			b.Planner.Pins[l.Index] = append(b.Planner.Pins[l.Index], upgrade.Pin{Module: b.modules[pin[0]], Version: f.Pieces[pin[1]], Start: pin[3], End: pin[4]})
		}
	}
	return sound
}

// Checklist returns the writer of the site's reports. It links to the site if its host is known.
func (b *Built) Checklist() export.Checklist {
	site := route.NewSite(b.index.URL, false)
	if site.Origin == "" {
		site = route.NewSite(b.URL, false)
	}
	return export.Checklist{Title: b.index.Title, Site: site, Line: func(e *upgrade.Entry) string { return diag.Printable(b.items[e].text) }}
}

// JSON returns a report of the site's planner as JSON.
func (b *Built) JSON(r *upgrade.Report) (*export.Report, error) {
	var err error // the first
	lines, notes := map[int]*jsonFile{}, map[string]export.Note{}
	note := func(url string) export.Note {
		if _, ok := notes[url]; !ok && err == nil {
			var release struct {
				Notes []export.Note `json:"notes"`
			}
			err = b.decode(route.JSONOfRelease(url), &release)
			for _, n := range release.Notes {
				notes[n.URL] = n
			}
			if _, ok := notes[url]; !ok && err == nil {
				err = errDamaged
			}
		}
		return notes[url]
	}
	report := export.NewReportOf(r, func(e *upgrade.Entry) (string, any) {
		item := b.items[e]
		if err == nil && lines[item.line] == nil {
			file := &jsonFile{}
			lines[item.line], err = file, b.load(route.Version(b.Planner.Lines[item.line].Version)+jsonSuffix, file, &file.Stamp)
		}
		if err == nil && item.place >= len(lines[item.line].Items) {
			err = errDamaged
		}
		if err != nil {
			return "", nil
		}
		list, value, fault := lines[item.line].Items[item.place].Restore(e.Part, note)
		if fault != nil {
			err = errDamaged
		}
		return list, value
	})
	return report, err
}

// Rules returns what the site checks files by.
func (b *Built) Rules() (*usage.Rules, error) {
	var rules usage.Rules
	err := b.load("rules", &rules, &rules.Stamp)
	for i, n := range rules.Notes {
		rules.Notes[i].Markdown = diag.Printable(n.Markdown)
	}
	return &rules, err
}
