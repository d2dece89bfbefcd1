// Package check renders a site in memory and finds what a crawl of it would:
// dead links, assets and anchors (errors), and duplicate ids and text that is
// escaped twice (warnings). It never touches the network or the output folder.
package check

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
)

// Options say what the files alone do not. Each function may be nil.
type Options struct {
	Routes   route.Site
	Progress func(done, total int)
	// Scripted reports whether a page's script opens an anchor that is no id of the page.
	Scripted func(path, anchor string) bool
	// Copied reports whether a file is the user's own, copied as it is. Of those,
	// only pages and style sheets are read.
	Copied func(path string) bool
	// Locate returns where the source of a file has a text, or the zero Pos.
	Locate func(path, text string) diag.Pos
}

// Result is what was checked.
type Result struct {
	Files []output.Entry // in no order
	Links int            // within the site
}

// Run checks every file of a plan.
func Run(ctx context.Context, plan output.Plan, opts Options, problems *diag.List) Result {
	base, err := url.PathUnescape(opts.Routes.Base)
	if err != nil {
		base = opts.Routes.Base
	}
	c := &checker{Options: opts, base: base, problems: problems, files: map[string]*file{}, findings: findings{}}
	var mu sync.Mutex
	var scanners []*scanner
	complete := output.Render(ctx, plan, func() output.Visitor {
		mu.Lock()
		defer mu.Unlock()
		s := newScanner(c)
		scanners = append(scanners, s)
		return s.scan
	}, opts.Progress, problems)
	if !complete {
		return Result{} // links to what was not rendered would look dead
	}

	var result Result
	for _, s := range scanners {
		for _, f := range s.files {
			c.files[f.Path] = f
			result.Files = append(result.Files, output.Entry{Path: f.Path, Size: f.size})
		}
		result.Links += s.links
		for what, in := range s.findings {
			c.findings.merge(what, in)
		}
	}
	c.report()
	return result
}

type checker struct {
	Options
	base     string // the sub-path, unescaped
	problems *diag.List
	files    map[string]*file // by path
	findings findings
}

// file is what is kept of a rendered file.
type file struct {
	*output.File
	size    int64
	page    bool
	ids     []uint64 // hashed and sorted
	forward string   // the link that the page sends its reader on to, or empty
}

func (f *file) has(id string) bool {
	_, ok := slices.BinarySearch(f.ids, xxh3.HashString(id))
	return ok
}

// finding is something in a file that may be wrong.
type finding struct {
	kind kind
	text string
}

type kind uint8

const (
	link      kind = iota // text is a path from the host's root, with any anchor
	badLink               // text is no URL
	duplicate             // text is an id
	escaped               // text has an entity that a reader sees
)

// maxNamed is how many files get a message each for one finding. More than that
// have it from a template or the footer, and share a message.
const maxNamed = 8

// holders is the files that have a finding.
type holders struct {
	first []*file // the first few, by path
	count int
	last  *file // so that a file counts once
}

func (h *holders) keep(f *file) {
	if len(h.first) == maxNamed && f.Path > h.first[maxNamed-1].Path {
		return
	}
	h.first = h.first[:min(len(h.first), maxNamed-1)]
	at, _ := slices.BinarySearchFunc(h.first, f, func(a, b *file) int { return cmp.Compare(a.Path, b.Path) })
	h.first = slices.Insert(h.first, at, f)
}

type findings map[finding]*holders

func (all findings) add(what finding, f *file) {
	h := all[what]
	if h == nil {
		h = &holders{}
		all[what] = h
	}
	if h.last != f {
		h.last = f
		h.count++
		h.keep(f)
	}
}

func (all findings) merge(what finding, more *holders) {
	h := all[what]
	if h == nil {
		all[what] = more
		return
	}
	h.count += more.count
	for _, f := range more.first {
		h.keep(f)
	}
}

func (c *checker) report() {
	for what := range c.findings {
		switch what.kind {
		case link:
			if why, fix := c.follow(what.text); why != "" {
				c.add(what, diag.Error, "links to "+what.text+", "+why, fix)
			}
		case badLink:
			c.add(what, diag.Error, fmt.Sprintf("links to %q, which is not a URL", what.text), "correct the link, and write a % in it as %25")
		case duplicate:
			c.add(what, diag.Warning, fmt.Sprintf("has the id %q more than once", what.text), "give each element its own")
		case escaped:
			c.add(what, diag.Warning, fmt.Sprintf("shows %q, which is escaped twice", what.text), "write the character itself, or put the text in backticks")
		}
	}
}

func (c *checker) add(what finding, severity diag.Severity, says, fix string) {
	h := c.findings[what]
	named, more := h.first, ""
	if h.count > maxNamed {
		named, more = named[:1], fmt.Sprintf(" (like %d other files)", h.count-1)
	}
	for _, f := range named {
		var pos diag.Pos
		if c.Locate != nil {
			pos = c.Locate(f.Path, what.text)
		}
		if pos.File == "" {
			pos.File = cmp.Or(f.Origin, f.Path)
		}
		c.problems.Add(diag.Problem{Pos: pos, Severity: severity, What: pageURL(f.Path) + more + " " + says, Fix: fix})
	}
}

// pageURL returns the URL of a file, from the site's root.
func pageURL(path string) string {
	if path = "/" + path; strings.HasSuffix(path, "/index.html") {
		return strings.TrimSuffix(path, "index.html")
	}
	return path
}

// maxForwards bounds a chain of pages that send the reader on.
const maxForwards = 5

// follow says why a link is dead and what to do, or returns "".
func (c *checker) follow(target string) (why, fix string) {
	address, anchor, _ := strings.Cut(target, "#")
	for range maxForwards {
		path, err := url.PathUnescape(address)
		rest, inside := strings.CutPrefix(path, c.base)
		if err != nil || !inside || rest != "" && rest[0] != '/' {
			return "which is outside the site's sub-path " + c.Routes.Base + "/", "make the link relative, or a full URL if it leaves the site"
		}
		f := c.find(strings.TrimPrefix(rest, "/"))
		switch {
		case f == nil:
			return "which does not exist", "correct the link, or add the page or file"
		case f.forward != "":
			address, _, _ = strings.Cut(f.forward, "#")
		case !f.page || c.opens(f, anchor):
			return "", ""
		default:
			return "but that page has no such anchor", "correct the anchor; case matters"
		}
	}
	return "which redirects in a circle", "let the redirect end on a page"
}

// find returns the file that a host serves for a path, adding a final slash as hosts do.
func (c *checker) find(path string) *file {
	if path == "" || strings.HasSuffix(path, "/") {
		return c.files[path+"index.html"]
	}
	return cmp.Or(c.files[path], c.files[path+"/index.html"])
}

// opens reports whether a browser finds an anchor on a page.
func (c *checker) opens(f *file, anchor string) bool {
	anchor, _, _ = strings.Cut(anchor, ":~:") // what follows is a text to scroll to
	if anchor == "" || strings.EqualFold(anchor, "top") || f.has(anchor) {
		return true
	}
	if decoded, err := url.PathUnescape(anchor); err == nil {
		anchor = decoded
	}
	return f.has(anchor) || c.Scripted != nil && c.Scripted(f.Path, anchor)
}
