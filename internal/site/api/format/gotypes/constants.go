package gotypes

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"iter"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/kubernetes"
)

const (
	maxExpression = 200      // levels of a constant expression
	maxConstant   = 64 << 10 // bytes of a string that is joined from others
)

// constDecl is a named constant.
type constDecl struct {
	file        *file
	name, doc   string
	typ, source ast.Expr
	index       int            // the value of iota
	value       constant.Value // nil until evaluated
}

var unknown = constant.MakeUnknown()

func (p *pkg) addConstants(f *file, group *ast.GenDecl) {
	var last *ast.ValueSpec // a line with no value repeats the one before
	for index, spec := range group.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			continue
		}
		if len(spec.Values) > 0 {
			last = spec
		}
		doc := cmp.Or(spec.Doc, spec.Comment)
		if len(group.Specs) == 1 {
			doc = cmp.Or(doc, group.Doc)
		}
		for i, name := range spec.Names {
			if last != nil && i < len(last.Values) {
				c := &constDecl{file: f, name: name.Name, doc: doc.Text(), typ: last.Type, source: last.Values[i], index: index}
				p.consts, p.byName[c.name] = append(p.consts, c), c
			}
		}
	}
}

// evaluateConstants gives each type the values of its exported constants.
func (p *pkg) evaluateConstants() {
	type typed struct {
		*decl
		value string
	}
	seen := map[typed]bool{}
	for _, c := range p.consts {
		typ := c.typ
		if conversion, ok := c.source.(*ast.CallExpr); ok && typ == nil {
			typ = conversion.Fun
		}
		name, ok := typ.(*ast.Ident)
		if !ok || p.types[name.Name] == nil || !ast.IsExported(c.name) || c.evaluate(0).Kind() == constant.Unknown {
			continue
		}
		value, isText := text(c.value)
		if !isText {
			value = c.value.String()
		}
		if d := p.types[name.Name]; !seen[typed{d, value}] && (isText || !p.marshals[name.Name]) {
			seen[typed{d, value}] = true
			d.values = append(d.values, api.EnumValue{Value: value, Description: kubernetes.ParseComment(c.doc).Text})
		}
	}
}

func (c *constDecl) evaluate(depth int) constant.Value {
	if c.value == nil {
		c.value = unknown // ends a circle
		c.value = c.file.evaluate(c.source, c.index, depth+1)
	}
	return c.value
}

// evaluate knows strings, small integers and the operators that enums use.
func (f *file) evaluate(e ast.Expr, index, depth int) constant.Value {
	if depth > maxExpression {
		return unknown
	}
	switch x := e.(type) {
	case *ast.BasicLit:
		return constant.MakeFromLiteral(x.Value, x.Kind, 0)
	case *ast.ParenExpr:
		return f.evaluate(x.X, index, depth+1)
	case *ast.CallExpr: // a conversion
		if len(x.Args) == 1 && baseName(x.Fun) != "len" {
			return f.evaluate(x.Args[0], index, depth+1)
		}
	case *ast.UnaryExpr:
		if x.Op == token.SUB {
			return operate(constant.MakeInt64(0), token.SUB, f.evaluate(x.X, index, depth+1))
		}
	case *ast.BinaryExpr:
		return operate(f.evaluate(x.X, index, depth+1), x.Op, f.evaluate(x.Y, index, depth+1))
	case *ast.SelectorExpr:
		if p := f.pkg.reader.imported(f.imports[baseName(x.X)]); p != nil && p.byName[x.Sel.Name] != nil {
			return p.byName[x.Sel.Name].evaluate(depth)
		}
	case *ast.Ident:
		switch c := f.pkg.byName[x.Name]; {
		case c != nil:
			return c.evaluate(depth)
		case x.Name == "iota":
			return constant.MakeInt64(int64(index))
		case x.Name == "true" || x.Name == "false":
			return constant.MakeBool(x.Name == "true")
		}
	}
	return unknown
}

func operate(a constant.Value, op token.Token, b constant.Value) constant.Value {
	x, xIsText := text(a)
	y, yIsText := text(b)
	switch {
	case xIsText && yIsText && op == token.ADD && len(x)+len(y) <= maxConstant:
		return constant.MakeString(x + y)
	case a.Kind() != constant.Int || b.Kind() != constant.Int || constant.BitLen(a) > 64 || constant.BitLen(b) > 64:
	case op == token.ADD || op == token.SUB || op == token.MUL || op == token.OR:
		return constant.BinaryOp(a, op, b)
	case op == token.SHL:
		if n, ok := constant.Uint64Val(b); ok && n <= 64 {
			return constant.Shift(a, op, uint(n))
		}
	}
	return unknown
}

func text(v constant.Value) (string, bool) {
	if v.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(v), true
}

func toJSON(v constant.Value) string {
	if s, ok := text(v); ok {
		return kubernetes.Quote(s)
	}
	if v.Kind() == constant.Unknown {
		return ""
	}
	return v.String()
}

// constantJSON answers +default=ref(Name) and ref(import/path.Name).
func (f *file) constantJSON(name string) string {
	p := f.pkg
	if i := strings.LastIndexByte(name, '.'); i >= 0 {
		p, name = p.reader.imported(cmp.Or(f.imports[name[:i]], name[:i])), name[i+1:]
	}
	if p == nil || p.byName[name] == nil {
		return ""
	}
	return toJSON(p.byName[name].evaluate(0))
}

// variables yields the file's variables that have a value.
func variables(f *file) iter.Seq2[string, ast.Expr] {
	return func(yield func(string, ast.Expr) bool) {
		for _, d := range f.Decls {
			if group, ok := d.(*ast.GenDecl); ok && group.Tok == token.VAR {
				for _, spec := range group.Specs {
					if v, ok := spec.(*ast.ValueSpec); ok && len(v.Names) == 1 && len(v.Values) == 1 && !yield(v.Names[0].Name, v.Values[0]) {
						return
					}
				}
			}
		}
	}
}

// elements returns those of a composite literal, also behind "&", and nothing for anything else.
func elements(e ast.Expr) []ast.Expr {
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	if literal, ok := e.(*ast.CompositeLit); ok {
		return literal.Elts
	}
	return nil
}

// pairs yields the keys and values of a composite literal.
func pairs(e ast.Expr) iter.Seq2[ast.Expr, ast.Expr] {
	return func(yield func(key, value ast.Expr) bool) {
		for _, element := range elements(e) {
			if pair, ok := element.(*ast.KeyValueExpr); ok && !yield(pair.Key, pair.Value) {
				return
			}
		}
	}
}

// member follows field names through nested struct literals. It returns nil where one is missing.
func member(e ast.Expr, names ...string) ast.Expr {
	for _, name := range names {
		var found ast.Expr
		for key, value := range pairs(e) {
			if baseName(key) == name {
				found = value
			}
		}
		e = found
	}
	return e
}
