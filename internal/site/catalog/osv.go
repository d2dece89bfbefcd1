package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// osvRecord is what is read of a record in the Open Source Vulnerability format.
type osvRecord struct {
	ID, Summary, Details           string
	Published, Modified, Withdrawn string
	Aliases                        []string
	Severity                       []osvSeverity
	Affected                       []osvAffected
	References                     []struct{ Type, URL string }
	Database                       struct{ Severity any } `json:"database_specific" yaml:"database_specific"`

	Vulns []*osvRecord // in place of all that, in an answer of osv.dev
	Next  string       `json:"next_page_token"` // of such an answer, if it is not the last
}

type osvSeverity struct{ Type, Score string }

type osvAffected struct {
	Package  struct{ Name string }
	Severity []osvSeverity
	Versions []string
	Ranges   []struct {
		Type   string
		Events []map[string]string
	}

	ranges Ranges
	unread string // a version of a range that cannot be read, or empty
}

// parseOSV reads a file of one record or a list of them, in JSON or YAML.
func parseOSV(f *source.File, text []byte, problems *diag.List) (records []*osvRecord) {
	const fix = "the file should hold an advisory in the OSV format; the site is built without it"
	all, line, err := decodeOSV(text)
	if err != nil {
		problems.Warn(f.Pos(line), err.Error(), fix)
		return nil
	}
	if len(all) == 1 && all[0] != nil && (all[0].Vulns != nil || all[0].Next != "") {
		if all[0].Next != "" {
			problems.Warn(f.Pos(1), "this is one page of a longer answer, so advisories may be missing", `save the further pages too, and then delete "next_page_token"`)
		}
		all = all[0].Vulns
	}
	for _, r := range bounded(f, all, "advisories", problems) {
		if r == nil || !isName(r.ID, "-_.:") {
			problems.Warn(f.Pos(1), `an advisory has no "id"`, fix)
			continue
		}
		for i := range r.Affected {
			r.Affected[i].readRanges()
		}
		records = append(records, r)
	}
	return records
}

func decodeOSV(text []byte) (records []*osvRecord, line int, err error) {
	switch start := bytes.TrimSpace(text); {
	case bytes.Count(text, []byte("{")) > maxObjects:
		return nil, 1, errors.New("the file has more than 1,000,000 objects")
	case bytes.HasPrefix(start, []byte("[")):
		err = json.Unmarshal(text, &records)
	case bytes.HasPrefix(start, []byte("{")):
		records = []*osvRecord{{}}
		err = json.Unmarshal(text, records[0])
	default:
		roots, fault := yamlnode.Parse(text)
		if fault != nil {
			return nil, fault.Line, fault
		}
		if len(roots) == 0 {
			return nil, 1, errors.New("no advisory is here")
		}
		for _, root := range roots {
			items := []*yamlnode.Node{root}
			if root.Kind == yaml.SequenceNode {
				items = root.Content
			}
			for _, item := range items {
				var r *osvRecord
				if item.Decode(&r) != nil {
					return nil, item.Line, errors.New("no advisory is here")
				} else if r != nil {
					records = append(records, r)
				}
			}
		}
	}
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, lineAt(syntax.Offset), fmt.Errorf("this is not valid JSON: %w", err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, lineAt(mismatch.Offset), fmt.Errorf("a JSON %s is out of place at %q", mismatch.Value, mismatch.Field)
	}
	return records, 1, err
}

// readRanges evaluates the events as the format says: in the order of their versions, whatever
// the order in the file. A range of commits, or one with a version that cannot be read, places no release.
func (a *osvAffected) readRanges() {
	type event struct {
		kind string
		at   version.Version
	}
	// At one version, an old range ends before a new one starts, and that one may end there too.
	order := []string{"fixed", "limit", "introduced", "last_affected"}
	for _, r := range a.Ranges {
		var events []event
		sound := !strings.EqualFold(r.Type, "GIT")
		for _, e := range r.Events {
			for _, kind := range order {
				switch v, ok := version.Parse(strings.TrimSpace(e[kind])); e[kind] {
				case "", "*":
				case "0":
					events = append(events, event{kind: kind})
				default:
					if sound && !ok {
						a.unread = e[kind]
					}
					events, sound = append(events, event{kind, v}), sound && ok
				}
			}
		}
		slices.SortFunc(events, func(a, b event) int {
			return cmp.Or(version.Compare(a.at, b.at), slices.Index(order, a.kind)-slices.Index(order, b.kind))
		})
		open := false
		for _, e := range events {
			switch last := len(a.ranges) - 1; {
			case !sound || open == (e.kind == "introduced"):
				continue
			case e.kind == "introduced":
				a.ranges = append(a.ranges, Range{Introduced: e.at})
			case e.kind == "fixed":
				a.ranges[last].Fixed = e.at
			case e.kind == "limit":
				a.ranges[last].Limit = e.at
			default:
				a.ranges[last].LastAffected = e.at
			}
			open = !open
		}
	}
	stated := a.ranges[:min(len(a.ranges), maxRanges)]
	for _, spelled := range a.Versions {
		if v, ok := version.Parse(spelled); ok && len(a.ranges) <= maxRanges && !stated.Hold(v) {
			a.ranges = append(a.ranges, Range{Introduced: v, LastAffected: v})
		}
	}
}
