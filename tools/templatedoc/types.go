package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"strings"
)

// declared holds the types of the site's packages, by "package.Name".
type declared struct {
	types map[string]ast.Expr
	rows  map[string]string // the fields of each struct that a template can reach
}

func readTypes(root fs.FS) (*declared, error) {
	d := &declared{types: map[string]ast.Expr{}, rows: map[string]string{}}
	return d, fs.WalkDir(root, "internal/site", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata") {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.TypeSpec); ok && spec.Name.IsExported() {
				d.types[file.Name.Name+"."+spec.Name.Name] = spec.Type
			}
		}
		return nil
	})
}

// named describes the data that a template's comment names, which may also be in words.
func (d *declared) named(data string) string {
	if expr, err := parser.ParseExpr(data); err == nil {
		return d.describe("", expr)
	}
	return cell(data)
}

// describe words a type as package pkg writes it, and gives a row to each struct in it.
func (d *declared) describe(pkg string, expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.StarExpr:
		return d.describe(pkg, e.X)
	case *ast.ArrayType:
		return "list of " + d.describe(pkg, e.Elt)
	case *ast.SelectorExpr:
		return d.describe(types.ExprString(e.X), e.Sel)
	case *ast.StructType:
		return "with " + d.fields(pkg, e)
	}
	name := types.ExprString(expr)
	full := pkg + "." + name
	switch declaration := d.types[full].(type) {
	case nil:
		return name
	case *ast.StructType:
		if _, begun := d.rows[full]; !begun {
			d.rows[full] = ""
			d.rows[full] = d.fields(pkg, declaration)
		}
		return full
	default:
		return d.describe(pkg, declaration)
	}
}

func (d *declared) fields(pkg string, of *ast.StructType) string {
	var entries []string
	for _, field := range of.Fields.List {
		var names []string
		for _, name := range field.Names {
			if name.IsExported() {
				names = append(names, "`"+name.Name+"`")
			}
		}
		if names == nil && field.Names != nil {
			continue
		}
		entry := strings.Join(names, ", ")
		if sort := d.describe(pkg, field.Type); names == nil {
			entry = "those of " + sort
		} else if sort != "string" {
			entry += " (" + sort + ")"
		}
		if comment := cell(field.Doc.Text() + field.Comment.Text()); comment != "" {
			entry += ": " + comment
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, "<br>")
}
