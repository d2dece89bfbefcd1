package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	cvss30 "github.com/pandatix/go-cvss/30"
	cvss31 "github.com/pandatix/go-cvss/31"
	cvss40 "github.com/pandatix/go-cvss/40"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/xstrings"
)

// Advisory is a vulnerability of the project, from all the records that describe it.
type Advisory struct {
	ID        string   // its CVE id or, without one, its record's
	Aliases   []string // its other ids
	Summary   string   // plain text
	Details   string   // Markdown
	Rating    string   // "High (8.8)", or empty
	Published time.Time
	Packages  []string // those of the project that it affects
	Ranges    Ranges   // nil where it names no version
	Links     []string // its references
}

// loadAdvisories returns the project's advisories, and the day on which the newest record of any was modified.
func loadAdvisories(files []*source.File, cache *source.Cache, problems *diag.List) (advisories []*Advisory, asOf time.Time) {
	type found struct {
		*osvRecord
		file *source.File
	}
	records := map[string]found{} // of two with one id, the later holds
	for i, list := range parseEach("advisories", files, cache, problems, parseOSV) {
		for _, r := range list {
			if old, ok := records[r.ID]; !ok || r.Modified > old.Modified {
				records[r.ID] = found{r, files[i]}
			}
			if modified := day(cmp.Or(r.Modified, r.Published)); modified.After(asOf) {
				asOf = modified
			}
		}
	}
	byID := map[string]*Advisory{}
	var unsound []*Advisory // with one range missing, the others would call affected releases safe
	for _, id := range slices.Sorted(maps.Keys(records)) {
		r := records[id]
		own := slices.DeleteFunc(slices.Clone(r.Affected), func(a osvAffected) bool {
			return r.file.Packages != nil && !slices.ContainsFunc(r.file.Packages, func(name string) bool { return strings.EqualFold(name, a.Package.Name) })
		})
		if r.Withdrawn != "" || len(own) == 0 && r.file.Packages != nil {
			continue
		}
		ids := slices.DeleteFunc(append([]string{r.ID}, r.Aliases...), func(id string) bool { return !isName(id, "-_.:") })
		if i := slices.IndexFunc(ids, func(id string) bool { return strings.HasPrefix(strings.ToUpper(id), "CVE-") }); i >= 0 {
			id = strings.ToUpper(ids[i])
		}
		if byID[id] == nil {
			byID[id] = &Advisory{ID: id}
			advisories = append(advisories, byID[id])
		}
		a := byID[id]
		if a.add(r.osvRecord, ids, own); len(a.Ranges) > maxRanges {
			a.Ranges = nil
			problems.Warn(r.file.Pos(1), fmt.Sprintf("%s has more than %d ranges, so no release is placed in them", id, maxRanges), `state them as "ranges", not as single "versions"`)
		} else if i := slices.IndexFunc(own, func(p osvAffected) bool { return p.unread != "" && p.Versions == nil }); i >= 0 {
			unsound = append(unsound, a)
			problems.Warn(r.file.Pos(1), fmt.Sprintf("%q is no version, so no release is placed in the ranges of %s", own[i].unread, id), "spell it as the changelog does")
		} else if a.Ranges == nil {
			problems.Warn(r.file.Pos(1), id+" names no affected version, so no release is known to have it", `give it a range of type "SEMVER" or "ECOSYSTEM"`)
		}
	}
	for _, a := range unsound {
		a.Ranges = nil
	}
	if len(records) > 0 && advisories == nil && files[0].Packages != nil {
		problems.Warn(files[0].Pos(0), "no advisory is for any of the packages "+strings.Join(files[0].Packages, ", "), `spell "packages" in the config as the advisories do`)
	}
	slices.SortFunc(advisories, func(a, b *Advisory) int { return cmp.Compare(a.ID, b.ID) })
	return advisories, asOf
}

// add takes from a record what the advisory still lacks, and the ranges of the project's own packages.
func (a *Advisory) add(r *osvRecord, ids []string, own []osvAffected) {
	include := func(list []string, item string) []string {
		if item == "" || len(list) == maxNames || slices.Contains(list, item) {
			return list
		}
		return append(list, item)
	}
	for _, id := range ids {
		if !strings.EqualFold(id, a.ID) {
			a.Aliases = include(a.Aliases, id)
		}
	}
	scores := slices.Clip(r.Severity)
	for _, affected := range own {
		a.Packages, a.Ranges = include(a.Packages, affected.Package.Name), append(a.Ranges, affected.ranges...)
		scores = append(scores, affected.Severity...)
	}
	for _, reference := range r.References {
		a.Links = include(a.Links, reference.URL)
	}
	a.Summary, a.Details = cmp.Or(a.Summary, clip(xstrings.OneLine(r.Summary))), cmp.Or(a.Details, clip(r.Details))
	if a.Ranges = a.Ranges.sorted(); a.Published.IsZero() {
		a.Published = day(r.Published)
	}
	for _, s := range scores {
		a.Rating = cmp.Or(a.Rating, rating(s.Score))
	}
	if word, _ := r.Database.Severity.(string); a.Rating == "" && isName(word, "") {
		a.Rating = strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
	}
}

// rating words the base score of a CVSS vector of version 3 or 4, or returns "".
func rating(vector string) string {
	var score float64
	if v, err := cvss31.ParseVector(vector); err == nil {
		score = v.BaseScore()
	} else if v, err := cvss30.ParseVector(vector); err == nil {
		score = v.BaseScore()
	} else if v, err := cvss40.ParseVector(vector); err == nil {
		score = v.Score()
	} else {
		return ""
	}
	word, err := cvss31.Rating(score)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%s%s (%.1f)", word[:1], strings.ToLower(word[1:]), score)
}

// day reads the date that starts a text, or returns the zero time.
func day(text string) time.Time {
	t, _ := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	return t
}
