package discover

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"almanac/internal/site/diag"
)

// draft is a config about to be written.
type draft struct {
	title, repo                string
	changelogs, fragments, api []entry
	packages                   []string // folders of a monorepo, each with releases of its own
	history                    history
	docs                       bool
}

// quote returns a YAML value, in quotes only if it needs them.
func quote(s string) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/.-_*{}:@ ", r)
	}
	if s == "" || strings.ContainsFunc(s, odd) || strings.ContainsAny(s[:1], "-*{:@ ") || strings.Contains(s+" ", ": ") || strings.EqualFold(s, "null") {
		return "'" + strings.ReplaceAll(diag.Printable(s), "'", "''") + "'"
	}
	return s
}

type writer struct{ strings.Builder }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// options writes the keys that follow an entry's path.
func (w *writer) options(e entry) {
	if e.format != "" {
		w.line("    format: %s", e.format)
	}
	globs := make([]string, len(e.exclude))
	for i, glob := range e.exclude {
		globs[i] = quote(glob)
	}
	if list := strings.Join(globs, ", "); len(list) > 100 || strings.ContainsAny(list, "{}") {
		w.line("    exclude:\n      - %s", strings.Join(globs, "\n      - "))
	} else if list != "" {
		w.line("    exclude: [%s]", list)
	}
}

func (w *writer) sources(entries []entry) {
	for _, e := range entries {
		if len(e.exclude) == 0 && e.format == "" {
			w.line("  - %s", quote(e.path))
		} else {
			w.line("  - path: %s", quote(e.path))
			w.options(e)
		}
	}
}

func (d *draft) yaml() string {
	var w writer
	w.line("# Settings for Almanac. Paths are relative to this file, and every key is optional.")
	if d.title != "" {
		w.line("title: %s", quote(d.title))
	} else {
		w.line("# title: My project")
	}
	if d.repo != "" {
		w.line("repo: %s", quote(d.repo))
	} else {
		w.line("# repo: https://github.com/owner/name   # where #123 and @handle point")
	}
	w.line("# base_url: https://example.com/docs/   # where the site is published\n")
	d.writeChangelogs(&w)
	d.writeAPI(&w)
	if d.docs {
		w.line("\n# pages: docs   # Markdown, published as pages of the site")
	}
	return w.String()
}

func (d *draft) writeChangelogs(w *writer) {
	if len(d.packages) > 0 {
		w.line("# One site is one project: run `almanac init` in each package, such as %s.", d.packages[0])
	}
	if len(d.changelogs)+len(d.fragments)+d.history.count == 0 {
		w.line("# changelogs: CHANGELOG.md")
	} else {
		w.line("changelogs:")
		w.sources(d.changelogs)
		w.sources(d.fragments)
	}
	if d.history.count > 0 {
		w.line("  # Each tag is a release, with its date. Where no file has its notes, the commits give them.")
		w.line("  - git: .\n    tags: %s\n    commits: true", quote(d.history.all))
	}
	if name, ok := strings.CutPrefix(d.repo, "https://github.com/"); ok && len(d.changelogs)+len(d.packages) == 0 {
		w.line("# For notes that are only on GitHub, name a file made with:\n#   gh api --paginate repos/%s/releases > releases.json", name)
	}
}

func (d *draft) writeAPI(w *writer) {
	if len(d.api) == 0 {
		w.line("\n# api: openapi.yaml   # OpenAPI, CRDs, JSON Schema, Helm values, .proto files or Go")
		return
	}
	w.line("\napi:")
	w.sources(filter(d.api, func(e entry) bool { return !e.gone }))
	h := d.history
	for i, e := range filter(d.api, func(e entry) bool { return e.since != "" }) {
		if i == 0 {
			w.line(`  # The files above are the version "latest". Their tags give each field's history.`)
		}
		w.line("  - git: .\n    tags: %s\n    path: %s", quote(h.api), quote(e.path))
		w.options(e)
		if e.since != h.oldest {
			w.line("    since: %s", e.since)
		}
		if h.cut {
			w.line("    last: %d", maxVersions)
		}
		if h.stableOnly {
			w.line("    prereleases: false")
		}
	}
}

func (d *draft) summary() (lines []string) {
	if d.repo != "" {
		lines = append(lines, "repository: "+d.repo)
	}
	for _, e := range d.changelogs {
		lines = append(lines, "changelog: "+e.path)
	}
	for _, e := range d.fragments {
		lines = append(lines, "fragments: "+e.path)
	}
	switch {
	case len(d.changelogs)+len(d.fragments) > 0:
	case d.history.count > 0:
		lines = append(lines, "changelog: none found, so the notes come from the commits")
	case len(d.packages) == 0 && len(d.api) > 0:
		lines = append(lines, "changelog: none found")
	}
	for _, e := range d.api {
		line := e.what + ": " + e.path
		if e.gone {
			line += ", in earlier tags from " + e.since
		} else if e.since != "" {
			line += ", with history from " + e.since
		}
		lines = append(lines, line)
	}
	if d.history.count > 0 {
		lines = append(lines, "tags: "+strconv.Itoa(d.history.count)+" like "+d.history.all)
	}
	return lines
}
