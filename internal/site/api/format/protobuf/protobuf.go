// Package protobuf reads .proto files. It only parses them: an import that is
// not given is no problem, and its types are shown by name.
package protobuf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

const (
	maxNesting = 32       // messages within messages
	maxLine    = 64 << 10 // bytes; the parser's time for a position grows with its line
)

var (
	syntaxLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*(syntax\s*=\s*["']proto[23]["']|edition\s*=\s*["'](\d+)["'])\s*;`)
	})
	groupLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^//\s*\+groupName=(\S*)|\bGroupName\s*=\s*"([^"]*)"`)
	})
)

// Detect reports whether a file is protobuf source, by its name or its syntax line.
func Detect(f *source.File, data []byte) bool {
	switch strings.ToLower(path.Ext(f.Path)) {
	case ".proto":
		return true
	case ".md", ".yaml", ".yml", ".go", ".html", ".rst": // they may quote some
		return false
	}
	return syntaxLine().Match(data[:min(len(data), 8<<10)])
}

// Read reads all .proto files of one version.
func Read(files []*source.File, problems *diag.List) *api.API {
	parsed := par.Map(files, func(f *source.File) *file { return parse(f, problems) })
	r := resolver{types: map[string]*api.Type{}, scopes: map[string]bool{}}
	var types []*api.Type
	for _, f := range parsed {
		for _, t := range f.types {
			if first := r.types[t.ID]; first != nil {
				if len(first.Fields) != len(t.Fields) { // an equal one is a vendored copy
					problems.Warn(t.Pos, t.ID+" is also defined at "+first.Pos.String()+", which is used", "narrow the pattern to one of the files")
				}
				continue
			}
			r.declare(t)
			types = append(types, t)
		}
	}
	var options []api.Fact
	for _, f := range parsed {
		r.link(f)
		options = append(options, f.options...)
	}
	markKinds(types)
	return &api.API{Types: kubernetes.Complete(types), Other: options}
}

// file is one source file with its types, whose references are yet to be resolved.
type file struct {
	source     *source.File
	tree       *ast.FileNode
	name       string // the protobuf package
	pkg        kubernetes.Package
	types      []*api.Type
	options    []api.Fact // all that the model has no place for
	delimited  bool       // messages are written like groups, unless a field says otherwise
	uses       []use
	extensions []extension
	problems   *diag.List
}

// use is a schema whose Type is a name as it is written in a scope.
type use struct {
	scope    string
	schema   *api.Schema
	delimits *api.Detail // of the field, if it is written like a group provided that the type is a message
}

// extension is a field that is added to a message from outside.
type extension struct {
	scope, message string
	field          *api.Field
}

func parse(src *source.File, problems *diag.List) *file {
	f := &file{source: src, problems: problems}
	data, ok := src.Text(problems, diag.Error)
	if !ok || !f.parseTree(bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))) {
		return f
	}
	for _, decl := range f.tree.Decls {
		if p, ok := decl.(*ast.PackageNode); ok {
			f.name = string(p.Name.AsIdentifier())
		}
	}
	f.pkg = f.locate()
	for _, decl := range f.tree.Decls {
		if o, ok := decl.(*ast.OptionNode); ok && o.Val != nil {
			f.keep(o, f.pkg.Path)
			f.delimited = f.delimited || f.written(o.Name) == messageEncoding && f.written(o.Val) == "DELIMITED"
		}
	}
	for _, decl := range f.tree.Decls {
		f.declaration(decl, "")
	}
	syntax := "proto2"
	if f.tree.Syntax != nil {
		syntax = f.tree.Syntax.Syntax.AsString()
	} else if f.tree.Edition != nil {
		syntax = "edition " + f.tree.Edition.Edition.AsString()
	}
	f.options = append(f.options, api.Fact{Name: api.Syntax + f.pkg.Path, Value: syntax})
	f.tree = nil
	return f
}

func (f *file) parseTree(data []byte) (ok bool) {
	const fix = "correct it, or check that the file is whole"
	n := 0
	for line := range bytes.Lines(data) {
		if n++; len(line) > maxLine {
			f.problems.Error(f.source.Pos(n), fmt.Sprintf("the line is longer than %d KB", maxLine>>10), "break it up")
			return false
		}
	}
	visibility, line := prepare(data)
	for _, text := range visibility {
		f.options = append(f.options, api.Fact{Name: "visibility", Value: text})
	}
	if line > 0 {
		f.problems.Error(f.source.Pos(line), tooDeep, "declare the inner ones further out")
		return false
	}
	defer func() {
		if recover() != nil { // the parser does panic on some broken files
			f.problems.Error(f.source.Pos(1), "this is not valid protobuf", fix)
			ok = false
		}
	}()
	tree, err := parser.Parse(f.source.Path, bytes.NewReader(data), reporter.NewHandler(nil))
	if err != nil {
		line := 1
		if fault, ok := errors.AsType[reporter.ErrorWithPos](err); ok {
			line, err = min(fault.GetPosition().Line, n), fault.Unwrap()
		}
		what := strings.NewReplacer("syntax error: ", "", "$end", "end of file").Replace(err.Error())
		if m := syntaxLine().FindSubmatch(data); m != nil && string(m[2]) > newestEdition {
			f.problems.Error(f.source.Pos(line), "edition "+string(m[2])+" is not supported: "+what, "use edition "+newestEdition+" or an earlier one")
		} else {
			f.problems.Error(f.source.Pos(line), "this is not valid protobuf: "+what, fix)
		}
	}
	f.tree = tree
	return err == nil
}

// locate finds the package in the reference. Kubernetes-style files that were
// generated from Go belong to the API group that the Go files beside them name.
func (f *file) locate() kubernetes.Package {
	if pkg, ok := kubernetes.FromDotted(f.name); ok {
		return pkg
	}
	version := f.name[strings.LastIndexByte(f.name, '.')+1:]
	if path.Base(f.source.Path) == "generated.proto" && api.IsGroupVersion(version) {
		for _, name := range []string{"doc.go", "register.go", "groupversion_info.go"} {
			if sibling, err := f.source.Sibling(name); err == nil {
				data, _ := sibling.Text(new(diag.List), diag.Info)
				if m := groupLine().FindSubmatch(data); m != nil {
					return kubernetes.InGroup(string(m[1])+string(m[2]), version)
				}
			}
		}
	}
	return kubernetes.Package{Path: cmp.Or(f.name, "schemas")}
}

func join(scope, name string) string { return strings.Trim(scope+"."+name, ".") }

func parent(scope string) string { return scope[:max(strings.LastIndexByte(scope, '.'), 0)] }

// resolver finds types by the rules of protobuf.
type resolver struct {
	types  map[string]*api.Type // by full name
	scopes map[string]bool      // full names, and all their prefixes
}

func (r *resolver) declare(t *api.Type) {
	r.types[t.ID] = t
	for name := t.ID; name != "" && !r.scopes[name]; name = parent(name) {
		r.scopes[name] = true
	}
}

// find looks for a name's first part from the innermost scope outwards, and for the rest in that.
func (r *resolver) find(scope, name string) *api.Type {
	if full, ok := strings.CutPrefix(name, "."); ok {
		return r.types[full]
	}
	first, _, _ := strings.Cut(name, ".")
	for scope != "" && !r.scopes[join(scope, first)] {
		scope = parent(scope)
	}
	return r.types[join(scope, name)]
}

func (r *resolver) link(f *file) {
	for _, u := range f.uses {
		s := u.schema
		if t := r.find(u.scope, s.Type); t != nil {
			if s.Type, s.Ref = t.Name, t.Key(); t.Form == api.Object && u.delimits != nil {
				u.delimits.Label = "group"
			}
			continue
		}
		s.Type = strings.TrimPrefix(s.Type, ".")
		if pkg, ok := kubernetes.FromDotted(parent(s.Type)); ok {
			s.Type = s.Type[len(parent(s.Type))+1:]
			shared, _ := kubernetes.Common(pkg.Path + "/" + s.Type)
			s.Ref = shared.Ref
		}
	}
	for _, e := range f.extensions {
		if t := r.find(e.scope, e.message); t != nil && t.Form == api.Object {
			t.Fields = append(t.Fields, e.field)
		} else {
			f.options = append(f.options, api.Fact{Name: "extension " + e.field.Name + " of " + e.message, Value: fmt.Sprint(e.field.Schema.String(), " = ", e.field.Detail.Number)})
		}
	}
}

// markKinds finds the resources of Kubernetes-style APIs. Of the messages with
// object metadata, those that only serve as a part of another are templates.
func markKinds(types []*api.Type) {
	parts, lists := map[string]bool{}, map[string]bool{}
	for _, t := range types {
		for _, f := range t.Fields {
			if f.Name == "items" && f.Schema.Leaf().Ref+"List" == t.Key() {
				lists[f.Schema.Leaf().Ref] = true
			}
			parts[f.Schema.Leaf().Ref] = true
		}
	}
	for _, t := range types {
		for _, f := range t.Fields {
			if kubernetes.MayHaveKinds(t.Group) && f.Schema.Ref == "meta/v1/ObjectMeta" && (lists[t.Key()] || !parts[t.Key()]) {
				t.Kind = &api.Kind{Served: true}
			}
		}
	}
}
