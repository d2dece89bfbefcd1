// Package apidocs writes one version of an API as Markdown pages, for a site that
// Hugo, MkDocs or Docusaurus builds: a folder for each package, a page for each type.
//
// The pages keep to what all three read alike. They have no HTML, which Hugo drops
// and MDX takes for JSX, and no link to an anchor, since each makes its own.
package apidocs

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/version"
	"almanac/internal/site/xslices"
	"almanac/internal/site/xstrings"
)

// Generators names the programs that the pages can be for. Only Hugo needs pages of its own.
var Generators = []string{Hugo, "mkdocs", "docusaurus"}

// Hugo calls a folder's index _index.md, and finds the page of a file only through a shortcode.
const Hugo = "hugo"

// InHugoSite reports whether a folder is below the content folder of a Hugo site.
func InHugoSite(dir string) bool {
	dir, _ = filepath.Abs(dir)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) != "content" {
			continue
		}
		return slices.ContainsFunc([]string{"hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config.yaml", "config/_default"}, func(name string) bool {
			_, err := os.Stat(filepath.Join(filepath.Dir(dir), name))
			return err == nil
		})
	}
	return false
}

// book is the pages of one version.
type book struct {
	graph *graph.Graph
	api   *api.API
	hugo  bool
	files map[*api.Type]string
	users map[*api.Type][]*api.Type
	taken map[string]bool
	pages map[string]string
}

// Pages returns the text of each page, by its slash-separated path.
func Pages(g *graph.Graph, a *api.API, generator string) map[string]string {
	b := &book{graph: g, api: a, hugo: generator == Hugo, users: usersOf(a),
		files: map[*api.Type]string{}, taken: map[string]bool{}, pages: map[string]string{}}
	folders, members := map[string]string{}, map[string][]*api.Type{}
	var packages []string
	for _, t := range a.Types {
		if t.Form == api.GoPackage {
			b.files[t] = b.claim("", t.Package) + ".md"
			continue
		}
		if folders[t.Package] == "" {
			folders[t.Package], packages = b.claim("", t.Package), append(packages, t.Package)
		}
		b.files[t], members[t.Package] = b.claim(folders[t.Package], t.Name)+".md", append(members[t.Package], t)
	}

	index := b.page(b.indexOf(""), b.title())
	index.block(portable(a.Description))
	index.block(b.reach())
	index.list("", b.entries(index, slices.DeleteFunc(slices.Clone(a.Types), func(t *api.Type) bool { return t.Form != api.GoPackage })))
	var items []string
	for _, name := range packages {
		b.packagePage(b.indexOf(folders[name]), name, members[name])
		item := index.link(name, b.indexOf(folders[name]))
		if kinds := slices.DeleteFunc(slices.Clone(members[name]), isPart); len(kinds) > 0 {
			item += ": " + strings.Join(xslices.Map(kinds, index.typeLink), ", ")
		}
		items = append(items, item)
	}
	index.list("Packages", items)
	index.list("Operations", b.tagPages(index))
	index.done()
	for _, t := range a.Types {
		b.typePage(t)
	}
	return b.pages
}

func (b *book) title() string {
	if b.api.Version == version.Latest {
		return "API reference"
	}
	return "API reference " + b.api.Version.String()
}

// reach says what a missing "since" means.
func (b *book) reach() string {
	versions := b.graph.API.Versions
	if oldest := versions[len(versions)-1]; oldest != b.api {
		return "What has no “since” was there in " + escape(oldest.Version.String()) + ", the oldest version compared."
	}
	return ""
}

var unsafeName = regexp.MustCompile(`[^a-z0-9]+`)

// claim returns a free name in a folder. It has no dot, which Hugo reads as a
// language, and is none that a generator takes for the folder's index or for a position.
func (b *book) claim(folder, name string) string {
	stem := strings.Trim(unsafeName.ReplaceAllString(route.Segment(strings.ReplaceAll(name, "/", "-")), "-"), "-")
	if stem == "" || stem[0] <= '9' || stem == "index" || stem == "readme" || stem == folder {
		stem = strings.TrimSuffix("api-"+stem, "-")
	}
	file := path.Join(folder, stem)
	for n := 2; b.taken[file]; n++ {
		file = path.Join(folder, stem+"-"+strconv.Itoa(n))
	}
	b.taken[file] = true
	return file
}

// indexOf names a folder's index. With "index.md", Hugo would hide the pages beside it.
func (b *book) indexOf(folder string) string {
	if b.hugo {
		return path.Join(folder, "_index.md")
	}
	return path.Join(folder, "README.md")
}

func isPart(t *api.Type) bool { return t.Kind == nil && t.Form != api.Service }

func (b *book) packagePage(file, name string, types []*api.Type) {
	p := b.page(file, name)
	p.list("Kinds", b.entries(p, slices.DeleteFunc(slices.Clone(types), func(t *api.Type) bool { return t.Kind == nil })))
	p.list("Types", b.entries(p, slices.DeleteFunc(slices.Clone(types), func(t *api.Type) bool { return t.Kind != nil })))
	p.done()
}

func (b *book) entries(p *page, types []*api.Type) []string {
	return xslices.Map(types, func(t *api.Type) string {
		return line(p.typeLink(t), since(t.Since()), xstrings.When(t.Deprecated, "**deprecated**"))
	})
}

// tagPages writes the operations that belong to no kind, and returns a link to each page.
func (b *book) tagPages(index *page) (links []string) {
	byTag := map[string][]*api.Operation{}
	var tags []string
	for _, op := range b.api.Operations {
		tag := op.Headings()[0]
		if byTag[tag] == nil {
			tags = append(tags, tag)
		}
		byTag[tag] = append(byTag[tag], op)
	}
	if len(tags) == 0 {
		return nil
	}
	slices.SortFunc(tags, cmp.Compare)
	folder := b.claim("", "operations")
	contents := b.page(b.indexOf(folder), "Operations")
	var items []string
	for _, tag := range tags {
		p := b.page(b.claim(folder, tag)+".md", tag)
		for _, op := range byTag[tag] {
			p.operation(op)
		}
		p.done()
		links, items = append(links, index.link(tag, p.file)), append(items, contents.link(tag, p.file))
	}
	contents.list("", items)
	contents.done()
	return links
}
