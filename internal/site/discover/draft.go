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
	title, repo     string
	changelogs, api []entry
	packages        []string // folders of a monorepo, each with a changelog
	history         history
	docs            bool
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

func (w *writer) exclude(e entry) {
	if len(e.exclude) > 0 {
		w.line("    exclude:")
	}
	for _, glob := range e.exclude {
		w.line("      - %s", quote(glob))
	}
}

func (w *writer) sources(entries []entry) {
	for _, e := range entries {
		if len(e.exclude) == 0 {
			w.line("  - %s", quote(e.path))
		} else {
			w.line("  - path: %s", quote(e.path))
			w.exclude(e)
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
	if len(d.changelogs) > 0 {
		w.line("changelogs:")
		w.sources(d.changelogs)
	} else {
		if len(d.packages) > 0 {
			w.line("# One site is one project: run `almanac init` in a package, such as %s.", d.packages[0])
		}
		w.line("# changelogs: CHANGELOG.md")
		if name, ok := strings.CutPrefix(d.repo, "https://github.com/"); ok && len(d.packages) == 0 {
			w.line("# For notes that are only on GitHub, name a file made with:\n#   gh api --paginate repos/%s/releases > releases.json", name)
		}
	}
	if h := d.history; h.all != "" && len(d.changelogs) > 0 {
		w.line("\n# Tags date the releases that the changelog does not.\ndates:\n  git: .\n  tags: %s", quote(h.all))
	}
	d.writeAPI(&w)
	if d.docs {
		w.line("\n# pages: docs   # Markdown, published as pages of the site")
	}
	return w.String()
}

func (d *draft) writeAPI(w *writer) {
	if len(d.api) == 0 {
		w.line("\n# api: openapi.yaml   # OpenAPI, CRDs, .proto files or Go types")
		return
	}
	w.line("\napi:")
	w.sources(d.api)
	h := d.history
	for i, e := range filter(d.api, func(e entry) bool { return e.since != "" }) {
		if i == 0 {
			w.line(`  # The files above are the version "latest". Their tags give each field's history.`)
		}
		w.line("  - git: .\n    tags: %s\n    path: %s", quote(h.api), quote(e.path))
		w.exclude(e)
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
	if len(d.changelogs)+len(d.packages) == 0 && len(d.api) > 0 {
		lines = append(lines, "changelog: none found")
	}
	if n := len(d.packages); n > 0 {
		lines = append(lines, fmt.Sprintf("%d packages have changelogs of their own; run init in one of them, such as %s", n, d.packages[0]))
	}
	for _, e := range d.api {
		line := e.what + ": " + e.path
		if e.since != "" {
			line += ", with history from " + e.since
		}
		lines = append(lines, line)
	}
	if d.history.count > 0 {
		lines = append(lines, "tags: "+strconv.Itoa(d.history.count)+" like "+d.history.all)
	}
	return lines
}
