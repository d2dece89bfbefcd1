package catalog

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/frontmatter"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/yamlnode"
)

// readGatePage reads a Markdown page whose front matter has "stages". A gate that was
// removed, but at no stated version, has version.Latest for that.
func readGatePage(f *source.File, text []byte, problems *diag.List) []*Gate {
	header, body := frontmatter.Cut(string(text))
	if header.Fault != nil {
		problems.Warn(f.Pos(header.Fault.Line), header.Fault.What, "mend it; the site is built without this page")
		return nil
	}
	stages := yamlnode.Items(header.Get("stages"))
	if len(stages) == 0 {
		noEntries(f, `the page has no "stages" in its front matter`, `give it a list of them, each with "stage", "defaultValue" and "fromVersion"`, problems)
		return nil
	}
	gate := &Gate{Name: strings.TrimSpace(header.String("title")), Description: clip(withoutShortcodes(body))}
	if !isName(gate.Name, "_-.") {
		gate.Name = strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	}
	if !isName(gate.Name, "_-.") {
		problems.Warn(f.Pos(1), fmt.Sprintf("%q is no name of a feature gate", gate.Name), `give the page a "title:" of letters and digits`)
		return nil
	}
	var last Stage
	var until, known version.Version // the end of the last stage, and of any
	for _, n := range stages {
		from, ok := versionAt(f, n, "fromVersion", problems)
		if !ok || field(n, "stage") == "" {
			problems.Warn(f.Pos(n.Line), "this stage is left out", `give it a "stage" and a "fromVersion"`)
			continue
		}
		// A stage that states no default, as a last "deprecated" does, changes none.
		on := isTrue(cmp.Or(field(n, "defaultValue"), fmt.Sprint(last.Default)))
		stage := Stage{from, stageName(field(n, "stage")), on, isTrue(field(n, "locked"))}
		if gate.Stages = append(gate.Stages, stage); version.Compare(from, last.Version) >= 0 {
			last = stage
			until, _ = versionAt(f, n, "toVersion", problems)
			known = newest(known, until)
		}
	}
	switch removed := isTrue(header.String("removed")); {
	case gate.Stages == nil:
		return nil
	case removed && until.IsZero():
		gate.Removed, gate.RemovedAfter = version.Latest, last.Version
		if last.Name == "Deprecated" { // some pages mark the removal itself so
			gate.RemovedAfter = cmp.Or(known, last.Version)
		}
	case removed:
		gate.Removed = nextLine(newest(until, last.Version))
	}
	gate.AsOf = until
	return []*Gate{gate}
}

// nextLine returns the oldest line that can follow a version's.
func nextLine(v version.Version) version.Version {
	next, _ := version.Parse(fmt.Sprintf("%d.%d", v.Major(), v.Minor()+1))
	return next
}

// shortcode matches a call of Hugo's, such as {{< glossary_tooltip text="pod" >}}.
var (
	shortcode     = regexp.MustCompile(`\{\{[<%][^{}]*[>%]\}\}`)
	shortcodeText = regexp.MustCompile(`\btext="([^"]*)"`)
	shortcodeTerm = regexp.MustCompile(`\bterm_id="([^"]*)"`)
)

// withoutShortcodes leaves of each shortcode the words that it would show.
func withoutShortcodes(body string) string {
	return strings.TrimSpace(shortcode.ReplaceAllStringFunc(body, func(call string) string {
		for _, words := range []*regexp.Regexp{shortcodeText, shortcodeTerm} {
			if m := words.FindStringSubmatch(call); m != nil {
				return m[1]
			}
		}
		return ""
	}))
}
