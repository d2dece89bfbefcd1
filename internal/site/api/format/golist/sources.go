package golist

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
)

const (
	maxValue    = 200 // bytes of a declaration with a value; a longer one is shown as the lists have it
	maxGroupDoc = 300 // bytes of a group's comment that each of its members repeats
)

// describe adds the signatures and doc comments of the sources to the newest version.
func describe(newest *api.API, sources []*source.File, problems *diag.List) {
	packages := map[string]*api.Type{}
	for _, t := range newest.Types {
		packages[t.Package] = t
	}
	files := map[*api.Type][]*source.File{}
	for _, f := range sources {
		if t := packageOf(f, packages); t != nil {
			files[t] = append(files[t], f)
		}
	}
	describePackages(newest, files, problems)
}

func describePackages(newest *api.API, files map[*api.Type][]*source.File, problems *diag.List) {
	docs := newDocWriter(newest.Types)
	par.Each(len(newest.Types), func(i int) {
		t := newest.Types[i]
		d := describer{t: t, docs: docs, problems: problems, waiting: make(map[string]*api.Field, len(t.Fields)),
			embeds: map[string][]string{}, hidden: map[string]member{}}
		for _, f := range t.Fields {
			d.waiting[f.Name] = f
		}
		d.readAll(files[t])
	})
}

// packageOf returns the listed package that a file belongs to, or nil.
func packageOf(f *source.File, packages map[string]*api.Type) *api.Type {
	name := path.Base(f.Path)
	if strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "_") || slices.ContainsFunc(strings.Split(f.Path, "/"),
		func(folder string) bool {
			return folder == "internal" || folder == "vendor" || folder == "testdata" || folder == "cmd"
		}) {
		return nil
	}
	dir := "/" + path.Dir(filepath.ToSlash(f.Name))
	if i := max(strings.LastIndex(dir, "/src/"), strings.LastIndex(dir, ":src/")); i >= 0 && packages[dir[i+5:]] != nil {
		return packages[dir[i+5:]]
	}
	if t := packages[path.Dir(f.Path)]; t != nil || path.Dir(f.Path) != "." {
		return t
	}
	// The pattern starts in the package's own folder, so only the file's full name tells.
	for ok := true; ok; {
		if _, dir, ok = strings.Cut(dir, "/"); packages[dir] != nil {
			return packages[dir]
		}
	}
	return nil
}

// describer fills in one package.
type describer struct {
	t        *api.Type
	docs     *docWriter
	problems *diag.List
	waiting  map[string]*api.Field // the symbols that no file has declared yet
	embeds   map[string][]string   // the types that each type embeds
	hidden   map[string]member     // the exported members of unexported types
	file     *ast.File
	data     []byte
}

// systems are tried in turn, so that a symbol that all have is described as on the first.
var systems = []string{"linux", "darwin", "windows", "freebsd", "netbsd", "openbsd"}

// compiledFor reports whether a file is compiled for a system, with no build tag set. One that does not say is.
func compiledFor(system string, f *source.File, text func() []byte) bool {
	context := build.Context{GOOS: system, GOARCH: "amd64", Compiler: "gc", CgoEnabled: true, ReleaseTags: build.Default.ReleaseTags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text())), nil }}
	matches, err := context.MatchFile("", path.Base(f.Path))
	return matches || err != nil
}

func (d *describer) readAll(files []*source.File) {
	texts := map[*source.File][]byte{}
	for _, system := range systems {
		files = slices.DeleteFunc(files, func(f *source.File) bool {
			load := func() []byte {
				if texts[f] == nil {
					texts[f], _ = f.Text(d.problems, diag.Warning)
				}
				return texts[f]
			}
			matches := compiledFor(system, f, load)
			if matches && load() != nil {
				d.read(f, texts[f])
				delete(texts, f)
			}
			return matches
		})
		d.promote()
		if !slices.ContainsFunc(d.t.Fields, func(f *api.Field) bool { return d.waiting[f.Name] != nil && f.Detail.Platforms != nil }) {
			return
		}
	}
}

func (d *describer) read(f *source.File, data []byte) {
	var err error
	d.data = data
	d.file, err = parser.ParseFile(token.NewFileSet(), "", data, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && len(list) > 0 {
		d.problems.Warn(f.Pos(list[0].Pos.Line), "this is not valid Go, so its comments are left out: "+list[0].Msg, "correct it, or check that the file is whole")
	}
	if err != nil || d.file.Name.Name == "main" {
		return
	}
	if text := d.file.Doc.Text(); text != "" && !strings.HasPrefix(d.t.Description, "Package ") && (strings.HasPrefix(text, "Package ") || path.Base(f.Path) == "doc.go") {
		d.t.Description, d.t.Links = d.docs.markdown(text, d.t, d.file)
		d.t.Deprecated = strings.Contains(text, "\n\nDeprecated: ")
		d.t.Pos, d.t.SourceURL = f.Pos(1), f.URL
	}
	for _, decl := range d.file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name := decl.Name.Name
			if decl.Recv != nil && len(decl.Recv.List) == 1 {
				name = typeName(decl.Recv.List[0].Type) + "." + name
			}
			d.set(name, d.source(decl.Pos(), decl.Type.End()), decl.Doc)
		case *ast.GenDecl:
			for i := range decl.Specs {
				d.spec(decl, i)
			}
		}
	}
}

func (d *describer) source(from, to token.Pos) []byte {
	return d.data[from-d.file.FileStart : to-d.file.FileStart]
}

func (d *describer) spec(group *ast.GenDecl, i int) {
	// The comment of a group describes all its members; a long one stays with the first.
	shared := group.Doc
	if shared != nil && shared.End()-shared.Pos() > maxGroupDoc && i > 0 {
		shared = nil
	}
	switch spec := group.Specs[i].(type) {
	case *ast.ValueSpec:
		doc := cmp.Or(ownComment(group, i, spec), shared)
		if doc != shared && strings.Contains(shared.Text(), "Deprecated: ") {
			doc = &ast.CommentGroup{List: slices.Concat(doc.List, []*ast.Comment{{Text: "//"}}, shared.List)}
		}
		var signature []byte
		if text := d.source(spec.Pos(), spec.End()); len(spec.Names) == 1 && len(spec.Values) == 1 && len(text) <= maxValue && !bytes.Contains(text, []byte("iota")) && isSelfContained(spec.Values[0]) {
			signature = slices.Concat([]byte(group.Tok.String()+" "), bytes.Join(bytes.Fields(d.source(spec.Pos(), spec.Values[0].Pos())), []byte(" ")), []byte(" "), d.source(spec.Values[0].Pos(), spec.End()))
		}
		for _, name := range spec.Names {
			if f := d.waiting[name.Name]; f != nil && (f.Detail.Platforms != nil || group.Tok == token.CONST && !strings.Contains(f.Detail.Signature, " = ")) { // the value is one platform's
				signature = nil
			}
			d.set(name.Name, signature, doc)
		}
	case *ast.TypeSpec:
		end := spec.End()
		switch body := spec.Type.(type) {
		case *ast.StructType:
			end = body.Pos() + token.Pos(len("struct"))
			d.members(spec.Name.Name, body.Fields)
		case *ast.InterfaceType:
			d.members(spec.Name.Name, body.Methods)
			if slices.ContainsFunc(body.Methods.List, func(f *ast.Field) bool { return len(f.Names) > 0 }) {
				end = body.Pos() + token.Pos(len("interface"))
			}
		}
		d.set(spec.Name.Name, slices.Concat([]byte("type "), d.source(spec.Pos(), end)), cmp.Or(spec.Doc, spec.Comment, shared))
	}
}

// isSelfContained reports whether a value is on view in full, naming nothing that a reader cannot look up.
func isSelfContained(e ast.Expr) bool {
	ok := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			ok = ok && n.Sel.IsExported() && typeName(n.X) == "errors"
			return false
		case *ast.Ident:
			ok = ok && n.IsExported()
		case *ast.CompositeLit, *ast.FuncLit:
			ok = false
		}
		return ok
	})
	return ok
}

func (d *describer) members(owner string, list *ast.FieldList) {
	for _, member := range list.List {
		doc, typ := cmp.Or(member.Doc, member.Comment), d.source(member.Type.Pos(), member.Type.End())
		if len(member.Names) == 0 {
			if isLocal(string(typ)) {
				d.embeds[owner] = append(d.embeds[owner], typeName(member.Type))
			}
			d.set(owner+"."+typeName(member.Type), typ, doc)
		}
		for _, name := range member.Names {
			space := " "
			if f, ok := member.Type.(*ast.FuncType); ok && !f.Func.IsValid() { // an interface's method
				space = ""
			}
			d.set(owner+"."+name.Name, slices.Concat([]byte(name.Name+space), typ), doc)
		}
	}
}

func typeName(e ast.Expr) string {
	for {
		switch x := e.(type) {
		case *ast.StarExpr:
			e = x.X
		case *ast.IndexExpr:
			e = x.X
		case *ast.IndexListExpr:
			e = x.X
		case *ast.SelectorExpr:
			return x.Sel.Name
		case *ast.Ident:
			return x.Name
		default:
			return ""
		}
	}
}

// set describes a listed symbol, once, and keeps a member for promote.
func (d *describer) set(name string, signature []byte, doc *ast.CommentGroup) {
	if f := d.waiting[name]; f != nil {
		delete(d.waiting, name)
		d.describe(f, member{string(signature), doc, d.file})
	}
	if _, own, _ := strings.Cut(name, "."); ast.IsExported(own) && d.hidden[name].file == nil {
		d.hidden[name] = member{string(signature), doc, d.file}
	}
}

// ownComment returns the comment of a constant or variable. One above a run of lines that
// each end in a comment is the heading of them all.
func ownComment(group *ast.GenDecl, i int, spec *ast.ValueSpec) *ast.CommentGroup {
	if spec.Comment != nil && i+1 < len(group.Specs) && !strings.HasPrefix(spec.Doc.Text(), spec.Names[0].Name+" ") {
		if next, ok := group.Specs[i+1].(*ast.ValueSpec); ok && next.Doc == nil && next.Comment != nil {
			return spec.Comment
		}
	}
	return cmp.Or(spec.Doc, spec.Comment)
}
