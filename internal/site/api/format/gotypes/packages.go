package gotypes

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"path/filepath"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/kubernetes"
)

// pkg is the files of one Go package.
type pkg struct {
	kubernetes.Package
	reader    *reader
	name, dir string
	files     []*file
	markers   kubernetes.Comment // those of the package itself
	decls     []*decl
	types     map[string]*decl
	consts    []*constDecl
	byName    map[string]*constDecl
	marshals  map[string]bool // the types that write their own JSON
	usesEnum  bool            // some type has the +enum marker
}

// decl is a type declaration.
type decl struct {
	*ast.TypeSpec
	file    *file
	comment kubernetes.Comment
	values  []api.EnumValue // of its constants
	queued  bool
	named   bool // a field has it as its type
	inlined bool // a struct embeds it
}

// group sorts files into packages, and finds where each stands in the reference.
func (r *reader) group(files []*file) {
	byDir := map[[2]string]*pkg{}
	for _, f := range files {
		if f == nil {
			continue
		}
		key := [2]string{path.Dir(filepath.ToSlash(f.source.Name)), f.Name.Name}
		if byDir[key] == nil {
			byDir[key] = &pkg{reader: r, dir: key[0], name: key[1], types: map[string]*decl{}, byName: map[string]*constDecl{}, marshals: map[string]bool{}}
			r.packages = append(r.packages, byDir[key])
		}
		byDir[key].add(f)
	}
	for _, p := range r.packages {
		p.Package = p.locate()
		if other := r.byKey[p.Path]; other != nil && p.Group == "" { // two packages of one name
			p.Path = path.Join(path.Dir(path.Dir(p.files[0].source.Path)), p.name)
		}
		if other := r.byKey[p.Path]; other == nil || len(other.decls) == 0 {
			r.byKey[p.Path] = p
		}
		r.byBase[path.Base(p.dir)] = append(r.byBase[path.Base(p.dir)], p)
	}
	clear(r.byImport) // what was asked so far was answered from only some packages
}

func (p *pkg) add(f *file) {
	f.pkg, p.files = p, append(p.files, f)
	p.addMarkers(f)
	for _, d := range f.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			if d.Name.Name == "MarshalJSON" || d.Name.Name == "MarshalText" {
				p.marshals[receiver(d)] = true
			}
		case *ast.GenDecl:
			switch d.Tok {
			case token.CONST:
				p.addConstants(f, d)
			case token.TYPE:
				p.addTypes(f, d)
			}
		}
	}
}

func (p *pkg) addMarkers(f *file) {
	for _, g := range f.Comments {
		if g.Pos() < f.Package {
			p.markers.Markers = append(p.markers.Markers, kubernetes.ParseComment(g.Text()).Markers...)
		}
	}
}

func (p *pkg) addTypes(f *file, group *ast.GenDecl) {
	for _, spec := range group.Specs {
		spec, ok := spec.(*ast.TypeSpec)
		if !ok || p.types[spec.Name.Name] != nil {
			continue
		}
		d := &decl{TypeSpec: spec, file: f}
		if group.Lparen.IsValid() {
			d.comment = f.comment(spec.Doc, spec.Pos())
		} else {
			d.comment = f.comment(group.Doc, group.Pos())
		}
		p.usesEnum = p.usesEnum || d.comment.MarksEnum()
		p.types[spec.Name.Name], p.decls = d, append(p.decls, d)
	}
}

func receiver(d *ast.FuncDecl) string {
	if d.Recv == nil || len(d.Recv.List) == 0 {
		return ""
	}
	return baseName(d.Recv.List[0].Type)
}

// bare strips an expression of pointers, parentheses and type arguments.
func bare(e ast.Expr) ast.Expr {
	for {
		switch x := e.(type) {
		case *ast.StarExpr:
			e = x.X
		case *ast.ParenExpr:
			e = x.X
		case *ast.IndexExpr:
			e = x.X
		case *ast.IndexListExpr:
			e = x.X
		default:
			return e
		}
	}
}

// baseName returns "T" for T, *T and pkg.T, and "" for a type with no name.
func baseName(e ast.Expr) string {
	switch x := bare(e).(type) {
	case *ast.Ident:
		return x.Name
	case *ast.SelectorExpr:
		return x.Sel.Name
	}
	return ""
}

func (p *pkg) locate() kubernetes.Package {
	group, version, ok := p.statedGroup()
	// A pattern such as */types.go leaves out the files that name the group.
	for _, name := range []string{"doc.go", "groupversion_info.go", "register.go"} {
		if ok {
			break
		}
		if src, err := p.files[0].source.Sibling(name); err == nil {
			if f := parse(src, new(diag.List)); f != nil && f.Name.Name == p.name {
				beside := &pkg{reader: p.reader, types: map[string]*decl{}, byName: map[string]*constDecl{}, marshals: map[string]bool{}}
				beside.add(f)
				group, version, ok = beside.statedGroup()
			}
		}
	}
	if version == "" && api.IsGroupVersion(p.name) {
		version = p.name
	}
	switch folder := path.Base(path.Dir(p.dir)); {
	case ok && version != "":
		return kubernetes.InGroup(group, version)
	case api.IsGroupVersion(p.name) && path.Base(p.dir) == p.name && folder != "." && folder != "/" && folder != "..":
		return kubernetes.Package{Path: folder + "/" + p.name}
	}
	return kubernetes.Package{Path: p.name}
}

// statedGroup reads +groupName, the constant GroupName, or a GroupVersion variable.
func (p *pkg) statedGroup() (group, version string, ok bool) {
	version, _ = p.markers.Get("versionName")
	group, ok = p.markers.Get("groupName")
	if c := p.byName["GroupName"]; c != nil && !ok {
		group, ok = text(c.evaluate(0))
	}
	for _, f := range p.files {
		for name, value := range variables(f) {
			if literal, is := value.(*ast.CompositeLit); is && baseName(literal.Type) == "GroupVersion" && (name == "GroupVersion" || name == "SchemeGroupVersion") {
				if !ok {
					group, ok = text(f.evaluate(member(literal, "Group"), 0, 0))
				}
				stated, _ := text(f.evaluate(member(literal, "Version"), 0, 0))
				version = cmp.Or(version, stated)
			}
		}
	}
	return kubernetes.Unquote(group), kubernetes.Unquote(version), ok
}

// imported returns the given package that an import path means, or nil. Folders
// are all there is to go by, so the path must end in the package's folder.
func (r *reader) imported(importPath string) *pkg {
	p, ok := r.byImport[importPath]
	if !ok {
		p = r.search(importPath)
		r.byImport[importPath] = p
	}
	return p
}

func (r *reader) search(importPath string) *pkg {
	if builtIn, ok := kubernetes.BuiltIn(importPath); ok && r.byKey[builtIn.Path] != nil {
		return r.byKey[builtIn.Path]
	}
	var best *pkg
	longest := 0
	for _, p := range r.byBase[path.Base(importPath)] {
		n, need := commonSuffix(importPath, p.dir), strings.Count(p.files[0].source.Path, "/")
		if api.IsGroupVersion(p.name) && strings.Contains(p.dir, "/") {
			need = max(need, 2) // every API has a v1
		}
		if n >= need && n > longest && (!kubernetes.IsOwnAPI(importPath) || p.Group == "") {
			best, longest = p, n
		}
	}
	return best
}

// commonSuffix counts the final elements that two paths share.
func commonSuffix(a, b string) int {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	n := 0
	for n < len(x) && n < len(y) && x[len(x)-1-n] == y[len(y)-1-n] {
		n++
	}
	return n
}

// lookup returns the declaration of a named type, or nil and the type's key if Kubernetes defines it.
func (f *file) lookup(e ast.Expr) (*decl, string) {
	switch x := bare(e).(type) {
	case *ast.Ident:
		return f.pkg.types[x.Name], ""
	case *ast.SelectorExpr:
		importPath := f.imports[baseName(x.X)]
		if p := f.pkg.reader.imported(importPath); p != nil && p != f.pkg && p.types[x.Sel.Name] != nil {
			return p.types[x.Sel.Name], ""
		}
		if builtIn, ok := kubernetes.BuiltIn(importPath); ok {
			return nil, builtIn.Path + "/" + x.Sel.Name
		}
	}
	return nil, ""
}
