// Package written reads a site's written pages: Markdown files and HTML fragments.
package written

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/site/diag"
	"almanac/internal/site/markdown"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

// Page is one written page.
type Page struct {
	URL         string // from the site's root: "/a/b/"; "/" for the top index page
	Title       string // for the layout's h1; the content has none
	Description string // as its front matter states it; may be empty
	Summary     string // the description or else the first paragraph, for previews
	Pos         diag.Pos
	SourceURL   string
	Parts       []markdown.Section // its text, cut at its headings
	Assets      []Asset            // the files that it links to or shows
	DeadLinks   []diag.Problem     // the warnings of links that lead nowhere

	Parent   *Page   // the nearest page above it other than "/", or nil
	Children []*Page // in navigation order

	file   *source.File
	header header
	doc    *markdown.Document
	linked map[*Page]int // the pages that it links to, numbered from 1
}

// Asset is a file among the page sources that must be copied to the site.
type Asset struct {
	URL  string // from the site's root
	File *source.File
}

// Options say where a page is published and what its text links to.
type Options = markdown.PageOptions

// HTML returns the page's content, without its title. It is safe for concurrent use.
func (p *Page) HTML(opts Options) string { return p.doc.HTML(opts) }

// Contents returns the headings for a contents list: those of levels 2 and 3, without their text.
func (p *Page) Contents(opts Options) []markdown.Section {
	var contents []markdown.Section
	for _, part := range p.Parts {
		if (part.Level == 2 || part.Level == 3) && part.Title != "" {
			contents = append(contents, markdown.Section{Level: part.Level, Anchor: opts.ID(part.Anchor), Title: part.Title})
		}
	}
	return contents
}

// Assets returns the files that any of the pages needs, each once, by URL.
func Assets(pages []*Page) []Asset {
	var all []Asset
	for _, p := range pages {
		all = append(all, p.Assets...)
	}
	slices.SortFunc(all, func(a, b Asset) int {
		return cmp.Or(cmp.Compare(a.URL, b.URL), cmp.Compare(a.File.Name, b.File.Name))
	})
	// Two files with one URL both stay, for the writer to report.
	return slices.CompactFunc(all, func(a, b Asset) bool { return a.URL == b.URL && a.File.Name == b.File.Name })
}

// Namer turns a slash-separated name into a path that is safe in a URL and on disk.
type Namer func(name string) string

// Load reads the pages among files, in navigation order: each page is followed by those below it.
// Generated has the first path elements of what the rest of the site provides.
func Load(files []*source.File, safe Namer, generated []string, problems *diag.List) []*Page {
	pages := par.Map(files, func(f *source.File) *Page { return read(f, safe, problems) })
	pages = distinct(slices.DeleteFunc(pages, func(p *Page) bool { return p == nil }), problems)
	links := newLinker(pages, files, safe, problems)
	links.generated = generated
	par.Each(len(pages), func(i int) { links.relink(pages[i]) })
	return arrange(pages)
}

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdown"}, strings.ToLower(path.Ext(name)))
}

func isPage(name string) bool {
	return isMarkdown(name) || slices.Contains([]string{".html", ".htm"}, strings.ToLower(path.Ext(name)))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func isIndex(name string) bool {
	return slices.Contains([]string{"index", "_index", "readme"}, strings.ToLower(stem(path.Base(name))))
}

// pageURL returns the URL for a file's path.
func (safe Namer) pageURL(name string) string {
	if isIndex(name) {
		name = path.Dir(name)
	} else {
		name = stem(name)
	}
	if name == "." {
		return "/"
	}
	return "/" + safe(name) + "/"
}

func read(f *source.File, safe Namer, problems *diag.List) *Page {
	if !isPage(f.Path) {
		return nil
	}
	data, ok := f.Text(problems, diag.Error)
	if !ok {
		return nil
	}
	head, body := readHeader(f, string(data), problems)
	if head.draft {
		return nil
	}
	p := &Page{URL: safe.pageURL(f.Path), Description: head.description, Pos: f.Pos(1), SourceURL: f.URL, file: f, header: head}
	if isMarkdown(f.Path) {
		p.doc = markdown.ParseMarkdown(body, head.title)
	} else {
		p.doc = markdown.ParseHTML(body, head.title, head.language)
	}
	if p.doc.Limit != "" {
		problems.Warn(f.Pos(head.lines+p.doc.Line), p.doc.Limit+", so the page is shown as plain text", "split or simplify it")
	}
	for _, name := range p.doc.Removed {
		if at := f.Pos(lineOf(data, "<"+name)); name == "style" { // no content is lost
			problems.Info(at, "the page's <style> is left out", "move the rules that it needs to a file under `css`")
		} else {
			problems.Warn(at, "a page cannot have <"+name+">, so it is left out", "remove it, or publish the file as it is through `static`")
		}
	}
	p.Title = cmp.Or(head.title, p.doc.Title, titleFromPath(f.Path))
	p.Summary = cmp.Or(p.Description, p.doc.Summary())
	p.Parts = p.doc.Sections
	return p
}

func titleFromPath(name string) string {
	if isIndex(name) {
		if name = path.Dir(name); name == "." {
			return "Overview"
		}
	} else {
		name = stem(name)
	}
	words := strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(name))
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

// distinct keeps one page for each URL. A README gives way to an index page; any other pair is an error.
func distinct(pages []*Page, problems *diag.List) []*Page {
	isReadme := func(p *Page) bool { return strings.EqualFold(stem(path.Base(p.file.Path)), "readme") }
	byURL := map[string]*Page{}
	for _, p := range pages {
		other := byURL[p.URL]
		switch {
		case other == nil:
			byURL[p.URL] = p
		case other.file.Name == p.file.Name:
		case isReadme(other) != isReadme(p):
			if isReadme(other) {
				byURL[p.URL], p, other = p, other, p
			}
			problems.Info(p.file.Pos(0), "left out, since "+other.file.Name+" is the page "+p.URL, "rename it to publish both")
		default:
			problems.Error(p.file.Pos(0), "this file and "+other.file.Name+" are both the page "+p.URL, "rename one of them")
		}
	}
	return slices.DeleteFunc(pages, func(p *Page) bool { return byURL[p.URL] != p })
}

// arrange builds the tree of pages and lists it depth first. Among siblings, those
// with a weight come first; then those that the index page links to, in its order; then by path.
func arrange(pages []*Page) []*Page {
	byURL := map[string]*Page{}
	for _, p := range pages {
		byURL[p.URL] = p
	}
	var top, ordered []*Page
	for _, p := range pages {
		for dir := path.Dir(path.Clean(p.URL)); dir != "/" && p.Parent == nil; dir = path.Dir(dir) {
			p.Parent = byURL[dir+"/"]
		}
		if p.Parent != nil {
			p.Parent.Children = append(p.Parent.Children, p)
		} else {
			top = append(top, p)
		}
	}
	var visit func(siblings []*Page, index *Page)
	visit = func(siblings []*Page, index *Page) {
		slices.SortFunc(siblings, func(a, b *Page) int {
			return cmp.Or(cmp.Compare(min(len(a.URL), 2), min(len(b.URL), 2)), cmp.Compare(a.header.weight, b.header.weight),
				cmp.Compare(index.rank(a), index.rank(b)), cmp.Compare(a.URL, b.URL))
		})
		for _, p := range siblings {
			ordered = append(ordered, p)
			visit(p.Children, p)
		}
	}
	visit(top, byURL["/"])
	return ordered
}

// rank orders the pages that p links to by their first link, before all others. p may be nil.
func (p *Page) rank(other *Page) int {
	if p == nil || p.linked[other] == 0 {
		return math.MaxInt
	}
	return p.linked[other]
}
