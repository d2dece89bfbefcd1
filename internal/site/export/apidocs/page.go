package apidocs

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/xstrings"
)

// markOf returns how a page starts. A file that starts so may be replaced or removed. The mark
// has the page's path, so a run leaves alone a copy, and a reference in a folder below its own.
func markOf(file string) string {
	return "---\n# \"almanac reference\" writes " + file + " anew on each run.\n"
}

// page is one file being written, block by block.
type page struct {
	*book
	file string
	text strings.Builder
}

func (b *book) page(file, title string) *page {
	p := &page{book: b, file: file}
	// MkDocs puts a title into HTML as it is.
	title = strings.NewReplacer("<", "‹", ">", "›").Replace(xstrings.OneLine(title))
	p.text.WriteString(markOf(file) + "title: " + strconv.Quote(title) + "\n---\n")
	return p
}

func (p *page) done() { p.pages[p.file] = p.text.String() }

func (p *page) block(text string) {
	if text != "" {
		p.text.WriteString("\n" + text + "\n")
	}
}

// list writes the items that are not empty, under a heading if there is one.
func (p *page) list(heading string, items []string) {
	if items = slices.DeleteFunc(items, func(item string) bool { return item == "" }); len(items) > 0 {
		p.block(xstrings.When(heading != "", "## "+heading))
		p.block("- " + strings.Join(items, "\n- "))
	}
}

func (p *page) link(text, file string) string {
	switch from := path.Dir(p.file); {
	case from == path.Dir(file):
		file = "./" + path.Base(file)
	case from == ".":
		file = "./" + file
	default:
		file = "../" + file
	}
	if p.hugo {
		file = `{{< relref "` + file + `" >}}`
	}
	return "[" + escape(text) + "](" + file + ")"
}

func (p *page) typeLink(t *api.Type) string { return p.link(t.Title(), p.files[t]) }

// schema spells a type, with links to the named types in it.
func (p *page) schema(s *api.Schema) string {
	// The brackets of lists and maps need escaping, and those of links do not.
	var leaves []string
	outline := s.Spell(func(leaf *api.Schema) string {
		if t := p.api.Type(leaf.Ref); t != nil {
			leaves = append(leaves, p.typeLink(t))
		} else {
			leaves = append(leaves, escape(leaf.Type+xstrings.When(leaf.Format != "", " ("+leaf.Format+")")))
		}
		return "@"
	})
	parts := strings.Split(escape(outline), "@")
	for i, leaf := range leaves {
		parts[i] += leaf
	}
	return strings.Join(parts, "")
}

func since(a *api.API) string {
	switch {
	case a == nil:
		return ""
	case a.Gap:
		return "added " + escape(a.When())
	}
	return "since " + escape(a.Version.String())
}

// line joins the parts that are not empty.
func line(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func labelled(label, value string) string { return xstrings.When(value != "", label+": "+value) }
