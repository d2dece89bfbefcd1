// Package gotypes reads an API from its Go types: structs with JSON tags, their
// comments and markers, typed constants, and the descriptions in generated code.
// The files are parsed, never compiled or run, so imports need not be at hand.
package gotypes

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

// Detect reports whether a file is Go source. For a name that ends in .go it needs no data.
func Detect(f *source.File, data []byte) bool {
	if strings.EqualFold(path.Ext(f.Path), ".go") {
		return true
	}
	if !bytes.Contains(data, []byte("`json:\"")) {
		return false
	}
	_, err := parser.ParseFile(token.NewFileSet(), "", data, parser.PackageClauseOnly)
	return err == nil
}

// Read reads all Go files of one version.
func Read(files []*source.File, problems *diag.List) *api.API {
	r := &reader{problems: problems, byKey: map[string]*pkg{}, byImport: map[string]*pkg{}, byBase: map[string][]*pkg{}}
	r.group(par.Map(files, func(f *source.File) *file { return parse(f, problems) }))
	for _, p := range r.packages {
		p.evaluateConstants()
	}
	for _, p := range r.packages {
		for _, d := range p.decls {
			if d.isRoot() {
				r.need(d)
			}
		}
	}
	var built []*api.Type
	for i := 0; i < len(r.queue); i++ {
		built = append(built, r.build(r.queue[i]))
	}
	for i, t := range built {
		// In an API group, a struct that is only ever embedded is no part of what a server shows.
		if d := r.queue[i]; t.Group == "" || t.Kind != nil || d.named || !d.inlined {
			r.types = append(r.types, t)
		}
	}
	r.addGenerated()
	return &api.API{Types: kubernetes.Complete(r.types)}
}

// reader holds the packages of one version.
type reader struct {
	problems *diag.List
	packages []*pkg
	byKey    map[string]*pkg   // by path in the reference
	byBase   map[string][]*pkg // by folder name
	byImport map[string]*pkg
	queue    []*decl // the types that get a page
	types    []*api.Type
}

// file is a parsed source file.
type file struct {
	*ast.File
	source  *source.File
	lines   *token.File
	data    []byte
	pkg     *pkg
	imports map[string]string // by the name that the file uses
}

func (f *file) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

// parse returns nil for a file that says nothing of the API.
func parse(src *source.File, problems *diag.List) *file {
	name := strings.ToLower(path.Base(src.Path))
	if strings.HasSuffix(name, "_test.go") || name == "generated.pb.go" || slices.Contains(strings.Split(src.Path, "/"), "testdata") ||
		strings.HasPrefix(name, "zz_generated") && !strings.Contains(name, "openapi") && !strings.Contains(name, "swagger") && !strings.Contains(name, "register") && !strings.Contains(name, "types") {
		return nil
	}
	data, ok := src.Text(problems, diag.Error)
	if !ok {
		return nil
	}
	set := token.NewFileSet()
	data = bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))
	tree, err := parser.ParseFile(set, "", data, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && len(list) > 0 {
		line := 1 + bytes.Count(data[:min(list[0].Pos.Offset, max(len(data)-1, 0))], []byte("\n"))
		problems.Error(src.Pos(line), "this is not valid Go: "+strings.Replace(list[0].Msg, "'EOF'", "the end of the file", 1), "correct it, or check that the file is whole")
	}
	if err != nil || tree.Name.Name == "main" {
		return nil
	}
	f := &file{File: tree, source: src, data: data, lines: set.File(tree.Package), imports: map[string]string{}}
	for _, spec := range tree.Imports {
		importPath := kubernetes.Unquote(spec.Path.Value)
		if spec.Name != nil {
			f.imports[spec.Name.Name] = importPath
		} else {
			f.imports[path.Base(importPath)] = importPath
		}
	}
	return f
}

// comment returns what stands above a declaration. Markers often stand apart
// from the doc comment, in the block that ends one empty line before it.
func (f *file) comment(doc *ast.CommentGroup, start token.Pos) kubernetes.Comment {
	c := kubernetes.ParseComment(doc.Text())
	if doc != nil {
		start = doc.Pos()
	}
	i, _ := slices.BinarySearchFunc(f.Comments, start, func(g *ast.CommentGroup, pos token.Pos) int { return int(g.Pos() - pos) })
	if i > 0 && f.line(f.Comments[i-1].End()) == f.line(start)-2 && f.Comments[i-1].Pos() > f.Package && f.standsAlone(f.Comments[i-1]) {
		c.Markers = append(kubernetes.ParseComment(f.Comments[i-1].Text()).Markers, c.Markers...)
	}
	return c
}

// standsAlone reports whether a comment has no code before it on its line, and an empty line after it.
func (f *file) standsAlone(g *ast.CommentGroup) bool {
	blank := func(from, to token.Pos) bool {
		return len(bytes.TrimSpace(f.data[f.lines.Offset(from):f.lines.Offset(to)])) == 0
	}
	return blank(f.lines.LineStart(f.line(g.Pos())), g.Pos()) && blank(g.End(), f.lines.LineStart(f.line(g.End())+2))
}
