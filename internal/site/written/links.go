package written

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"almanac/internal/site/diag"
	"almanac/internal/site/markdown"
	"almanac/internal/site/source"
)

// maxReported is how many dead links of one page get a message.
const maxReported = 50

// linker finds what the relative addresses in pages mean.
type linker struct {
	byURL     map[string]*Page // by URL
	byName    map[string]*Page // by the file's full name, which is unique across sources
	files     map[string]*source.File
	allowed   sync.Map // by a file's name, whether it may be published
	safe      Namer
	generated []string
	problems  *diag.List
}

func newLinker(pages []*Page, files []*source.File, safe Namer, problems *diag.List) *linker {
	l := &linker{byURL: map[string]*Page{}, byName: map[string]*Page{}, files: map[string]*source.File{}, safe: safe, problems: problems}
	for _, f := range files {
		l.files[f.Path] = f
	}
	for _, p := range pages {
		l.byURL[p.URL], l.byName[path.Clean(p.file.Name)] = p, p
		if p.header.goPath != "" {
			l.byURL[strings.TrimSuffix(p.header.goPath, "/")+"/"] = p
		}
	}
	return l
}

func (l *linker) relink(p *Page) {
	p.linked = map[*Page]int{}
	known := map[string]string{}
	var dead []string
	p.doc.Relink(func(address string) string {
		target, ok := known[address]
		if !ok {
			if target, ok = l.target(p, address); !ok {
				dead = append(dead, address)
			}
			known[address] = target
		}
		return target
	})
	if len(dead) == 0 {
		return
	}
	data, _ := p.file.Text(l.problems, diag.Error)
	for _, address := range dead[:min(len(dead), maxReported)] {
		p.DeadLinks = append(p.DeadLinks, diag.Problem{Pos: p.file.Pos(max(lineOf(data, address), lineOf(data, unescape(address)))), Severity: diag.Warning,
			What: "no page or file is at " + unescape(address) + ", so the link is shown as text", Fix: "correct the path, or use a full URL"})
	}
	l.problems.Add(p.DeadLinks...)
}

// target returns where an address leads, "" for nowhere, and false if that is a mistake.
func (l *linker) target(from *Page, address string) (string, bool) {
	name, suffix := address, ""
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		name, suffix = address[:i], address[i:]
	}
	if name == "" {
		return address, true
	}
	name = unescape(name)
	joined := path.Join(path.Dir(from.file.Path), name)
	if path.IsAbs(name) {
		joined = path.Clean(name)[1:]
	}
	if p := l.page(from, name, joined); p != nil {
		if from.linked[p] == 0 {
			from.linked[p] = len(from.linked) + 1
		}
		return p.URL + suffix, true
	}
	if f := l.files[joined]; f != nil && !isPage(joined) {
		return l.addAsset(from, f, suffix), true
	}
	switch {
	case path.IsAbs(name) && from.header.goPath != "":
		return goDev + address, true
	case path.IsAbs(name): // a generated page or a static file, which `check` knows of
		return address, true
	}
	return l.elsewhere(from, address, name, suffix)
}

// page finds a page by its file's name, as a code host would, or by its URL, as a browser would.
func (l *linker) page(from *Page, name, joined string) *Page {
	if p := l.byName[path.Join(path.Dir(from.file.Name), name)]; p != nil && !path.IsAbs(name) {
		return p
	}
	if !isPage(joined) {
		joined = path.Join(joined, "index.md")
	}
	if p := l.byURL[l.safe.pageURL(joined)]; p != nil && !strings.HasPrefix(joined, "../") {
		return p
	}
	if !strings.HasSuffix(name, "/") || path.IsAbs(name) {
		return nil
	}
	return l.byURL[strings.TrimSuffix(path.Join(from.URL, name), "/")+"/"]
}

// elsewhere handles a relative address that is not among the page sources.
func (l *linker) elsewhere(from *Page, address, name, suffix string) (string, bool) {
	f, err := from.file.Sibling(name)
	if err == nil && isImage(name) { // a pattern such as docs/*.md does not list them
		return l.addAsset(from, f, suffix), true
	}
	if err != nil && (strings.HasSuffix(name, "/") || path.Ext(name) == ".xml" || path.Ext(name) == ".json") {
		onSite := path.Join(from.URL, name)
		if first, _, _ := strings.Cut(onSite[1:], "/"); slices.Contains(l.generated, first) {
			if strings.HasSuffix(name, "/") {
				onSite += "/"
			}
			return (&url.URL{Path: onSite}).EscapedPath() + suffix, true
		}
	}
	if err == nil || errors.Is(err, source.ErrOutside) { // a file of the repository that is not published
		target := markdown.Resolve(from.SourceURL, address)
		if target == "" {
			l.problems.Info(from.file.Pos(0), name+" is not among the pages, so the link to it is shown as text", "use a path of the site or a full URL")
		}
		return target, true
	}
	return "", false
}

func isImage(name string) bool {
	return slices.Contains([]string{".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}, strings.ToLower(path.Ext(name)))
}

// addAsset notes that a page needs a file, and returns its URL, or "" if it is not safe
// to publish. The URL keeps the extension, by which hosts choose the media type.
func (l *linker) addAsset(p *Page, f *source.File, suffix string) string {
	address := "/" + l.safe(f.Path)
	if extension := strings.ToLower(path.Ext(f.Path)); !strings.HasSuffix(address, extension) && l.safe("a"+extension) == "a"+extension {
		address += extension
	}
	if !l.allows(address, f) {
		return ""
	}
	p.Assets = append(p.Assets, Asset{address, f})
	return address + suffix
}

func (l *linker) allows(address string, f *source.File) bool {
	if known, ok := l.allowed.Load(f.Name); ok {
		return known == true
	}
	why := hazard(address, f)
	if why != "" {
		l.problems.Warn(f.Pos(0), "this file is not published, because "+why, "save it without that, or publish it as it is through `static`")
	}
	l.allowed.Store(f.Name, why == "")
	return why == ""
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}
