// Package linksfile reads a maintainer's corrections to inferred links. It checks
// their form; whether the names exist is for the graph to say.
package linksfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/api/compat"
	"almanac/internal/site/diag"
	"almanac/internal/site/graph"
	"almanac/internal/site/source"
	"almanac/internal/site/yamlnode"
)

// Format is the version of the file's format that this package reads.
const Format = 1

// File is the corrections of all links files, in order.
type File struct {
	Fields   []Field
	Notes    []Note
	Never    []Name              // never linked from a text
	Accepted []compat.Acceptance // breaks of the API
	Groups   []Group
	Removed  []Removal
}

// Name is something to link or unlink. Sort is the key it stands under: "gates", "api" and so on.
type Name struct {
	Sort, Value string
	Pos         diag.Pos
}

// Field corrects an API field.
type Field struct {
	Name        Name // "ServiceSpec.trafficDistribution", with or without "core/v1/"
	Origin      int  // the PR that added it, None, or 0 to leave that as inferred
	Add, Remove []Name
}

// None is the origin of a field that should show no PR.
const None = -1

// Note corrects the notes of a PR, or the one at an anchor.
type Note struct {
	PR          int
	Anchor      string
	Release     string // empty for every release
	Add, Remove []Name
	Pos         diag.Pos
}

// Group states that PRs are one change or, if Apart, that they are not.
type Group struct {
	PRs   []int
	Apart bool
	Pos   diag.Pos
}

var (
	fieldSorts = []string{"gates", "keps"}
	neverSorts = append(topicSorts(), "authors", "api")
	noteSorts  = slices.Concat(neverSorts, []string{"releases", "prs", "reverts", "follows_up"})
)

// topicSorts returns a key for each kind of thing that a change can be about.
func topicSorts() (sorts []string) {
	for _, kind := range graph.Kinds {
		if kind.Topic {
			sorts = append(sorts, kind.Folder)
		}
	}
	return sorts
}

type parser struct {
	file     *source.File
	problems *diag.List
	out      *File
}

// Load reads the files. One that cannot be read is an error, since the site
// would show the very links that it takes away. A faulty entry is a warning.
func Load(files []*source.File, problems *diag.List) *File {
	out := &File{}
	for _, f := range files {
		text, ok := f.Text(problems, diag.Error)
		if !ok {
			continue
		}
		roots, fault := yamlnode.Parse(text)
		if fault != nil {
			problems.Error(f.Pos(fault.Line), fault.What, "mend the links file")
			continue
		}
		for _, root := range roots {
			(&parser{f, problems, out}).document(root)
		}
	}
	return out
}

func (p *parser) warn(n *yamlnode.Node, what, fix string) {
	p.problems.Warn(p.file.Pos(n.Line), what, fix)
}

// mapping reports whether a node is a mapping, and warns of the keys that it should not have.
func (p *parser) mapping(n *yamlnode.Node, keys ...string) bool {
	known := "the keys here are " + strings.Join(keys, ", ")
	if n.Kind != yaml.MappingNode {
		if n.Tag != "!!null" {
			p.warn(n, `this entry is not of the form "key: value"`, known)
		}
		return false
	}
	for key := range yamlnode.Pairs(n) {
		if !slices.Contains(keys, key.Value) {
			p.warn(key, fmt.Sprintf("unknown key %q", key.Value), known)
		}
	}
	return true
}

func (p *parser) document(root *yamlnode.Node) {
	if format := yamlnode.Get(root, "format"); format != nil && format.Value != strconv.Itoa(Format) {
		p.problems.Error(p.file.Pos(format.Line), fmt.Sprintf("the links file has format %q, but this Almanac reads format %d", format.Value, Format),
			"upgrade Almanac, or correct the number")
		return
	}
	if !p.mapping(root, "format", "fields", "notes", "never", "same_change", "different_change", "removed", "accepted") {
		return
	}
	for _, n := range yamlnode.Items(root, "fields") {
		p.field(n)
	}
	for _, n := range yamlnode.Items(root, "notes") {
		p.note(n)
	}
	for _, n := range yamlnode.Items(root, "removed") {
		p.removal(n)
	}
	for _, n := range yamlnode.Items(root, "accepted") {
		p.acceptance(n)
	}
	p.out.Never = append(p.out.Never, p.names(yamlnode.Get(root, "never"), neverSorts)...)
	p.groups(yamlnode.Items(root, "same_change"), false)
	p.groups(yamlnode.Items(root, "different_change"), true)
}

func (p *parser) field(n *yamlnode.Node) {
	if !p.mapping(n, "field", "origin", "add", "remove") {
		return
	}
	f := Field{
		Name: Name{"api", yamlnode.String(n, "field"), p.file.Pos(n.Line)},
		Add:  p.names(yamlnode.Get(n, "add"), fieldSorts), Remove: p.names(yamlnode.Get(n, "remove"), fieldSorts),
	}
	if f.Name.Value == "" {
		p.warn(n, "this entry names no field", `add "field: Type.field"`)
		return
	}
	if origin := yamlnode.Get(n, "origin"); origin != nil {
		if f.Origin = None; !strings.EqualFold(origin.Value, "none") {
			f.Origin = p.number(origin)
		}
	}
	p.out.Fields = append(p.out.Fields, f)
}

func (p *parser) note(n *yamlnode.Node) {
	if !p.mapping(n, "pr", "anchor", "release", "add", "remove") {
		return
	}
	note := Note{
		Anchor: strings.TrimPrefix(yamlnode.String(n, "anchor"), "#"), Release: yamlnode.String(n, "release"), Pos: p.file.Pos(n.Line),
		Add: p.names(yamlnode.Get(n, "add"), noteSorts), Remove: p.names(yamlnode.Get(n, "remove"), noteSorts),
	}
	if pr := yamlnode.Get(n, "pr"); pr != nil {
		if note.PR = p.number(pr); note.PR == 0 {
			return
		}
	} else if note.Anchor == "" {
		p.warn(n, "this entry names no note", `add "pr: 123" or, for a note with no PR, its "anchor:"`)
		return
	}
	p.out.Notes = append(p.out.Notes, note)
}

func (p *parser) names(n *yamlnode.Node, sorts []string) (names []Name) {
	if n == nil || !p.mapping(n, sorts...) {
		return nil
	}
	for _, sort := range sorts {
		for _, item := range yamlnode.Items(n, sort) {
			if value := yamlnode.String(item); value != "" {
				names = append(names, Name{sort, value, p.file.Pos(item.Line)})
			} else {
				p.warn(item, "this is no name", "list plain names under "+strconv.Quote(sort))
			}
		}
	}
	return names
}

func (p *parser) groups(lists []*yamlnode.Node, apart bool) {
	if len(lists) > 0 && lists[0].Kind == yaml.ScalarNode { // one group, with no outer list
		lists = []*yamlnode.Node{{Kind: yaml.SequenceNode, Content: lists, Line: lists[0].Line}}
	}
	for _, list := range lists {
		group := Group{Apart: apart, Pos: p.file.Pos(list.Line)}
		items := yamlnode.Items(list)
		for _, item := range items {
			if number := p.number(item); number > 0 {
				group.PRs = append(group.PRs, number)
			}
		}
		if len(items) < 2 {
			p.warn(list, "a group needs two PRs or more", "write it as [123, 456]")
		} else if len(group.PRs) > 1 {
			p.out.Groups = append(p.out.Groups, group)
		}
	}
}

// number returns the number of a PR, or warns and returns 0.
func (p *parser) number(n *yamlnode.Node) int {
	number, err := strconv.ParseInt(strings.TrimPrefix(yamlnode.String(n), "#"), 10, 32)
	if err != nil || number <= 0 {
		p.warn(n, fmt.Sprintf("%q is no number of a PR", n.Value), `write digits only, since "#" starts a comment in YAML`)
		return 0
	}
	return int(number)
}
