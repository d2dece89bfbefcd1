package changelog

import (
	"cmp"
	"fmt"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/changelog/date"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// setDates dates each release from the first dates file that has it, else from
// its changelog, else from its tag.
func setDates(releases []*Release, in Input, problems *diag.List) {
	files := make([]map[string]string, len(in.Dates))
	for i, f := range in.Dates {
		files[i] = source.Cached(in.Cache, cacheKey("dates", f), []*source.File{f}, problems, func(problems *diag.List) map[string]string {
			return readDates(f, problems)
		})
	}
	for _, r := range releases {
		stated := ""
		for _, dates := range files {
			stated = cmp.Or(stated, dates[r.Version.Key()])
		}
		tagged := in.TagDates[r.Version.Key()]
		if r.drafted && r.Version.IsNumbered() || r.upcoming {
			r.Pending, r.Date = true, "" // Its own date is a plan.
		}
		if r.upcoming {
			tagged = ""
		}
		r.Date = cmp.Or(stated, r.Date, tagged)
		r.Pending = r.Pending && r.Date == ""
	}
	if next := nextRelease(releases, in.History); next != nil {
		next.Pending = true
	}
}

// nextRelease returns the release that is being written: the only one above every
// tag, with no date. Several such mean that the project has stopped tagging.
func nextRelease(releases []*Release, h *History) (next *Release) {
	if h == nil || !h.Releases || h.Shallow || len(h.Tags) == 0 {
		return nil
	}
	for _, r := range releases {
		switch {
		case !r.Released():
		case version.Compare(r.Version, h.Tags[len(h.Tags)-1].Version) <= 0:
			return next
		case next != nil || r.Date != "":
			return nil
		default:
			next = r
		}
	}
	return nil
}

// readDates reads a YAML or JSON map from versions to dates. The result is by version key.
func readDates(f *source.File, problems *diag.List) map[string]string {
	const shape = `write one "version: YYYY-MM-DD" on each line`
	data, ok := f.Text(problems, diag.Error)
	if !ok {
		return nil
	}
	docs, fault := yamlnode.Parse(data)
	if fault != nil {
		problems.Error(f.Pos(fault.Line), fault.What, shape)
		return nil
	}
	type row struct {
		key  string
		date date.Date
		line int
	}
	var rows []row
	var order date.Order
	for _, doc := range docs {
		if doc.Kind != yaml.MappingNode && doc.Tag != "!!null" {
			problems.Error(f.Pos(doc.Line), "this is not a map from versions to dates", shape)
		}
		for key, value := range yamlnode.Pairs(doc) {
			_, v, isVersion := version.SplitTag(key.Value)
			d, isDate := date.Find(yamlnode.String(value))
			switch {
			case !isVersion:
				problems.Warn(f.Pos(key.Line), fmt.Sprintf("%.80q is not a version", key.Value), shape)
			case isDate:
				rows, order = append(rows, row{v.Key(), d, key.Line}), order|d.Order()
			case value.Tag != "!!null":
				problems.Warn(f.Pos(key.Line), fmt.Sprintf("%.80q is not a date, so %s gets none from here", value.Value, v), "write it as YYYY-MM-DD")
			}
		}
	}
	dates := make(map[string]string, len(rows))
	for _, row := range rows {
		switch iso, err := row.date.ISO(order); {
		case err != nil:
			problems.Warn(f.Pos(row.line), err.Error()+", so it is left out", "write it as YYYY-MM-DD")
		case dates[row.key] == "":
			dates[row.key] = iso
		case dates[row.key] != iso:
			problems.Warn(f.Pos(row.line), fmt.Sprintf("%s already has the date %s, which is kept", row.key, dates[row.key]), "remove one of the two")
		}
	}
	return dates
}
