package golist

import (
	"go/ast"
	"go/doc/comment"
	"path"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/ascii"
)

// docWriter turns Go's doc comments into Markdown. It is read-only once made.
type docWriter struct {
	symbols map[string]map[string]bool // by package
}

func newDocWriter(packages []*api.Type) *docWriter {
	w := &docWriter{symbols: map[string]map[string]bool{}}
	for _, t := range packages {
		names := make(map[string]bool, len(t.Fields))
		for _, f := range t.Fields {
			names[f.Name] = true
		}
		w.symbols[t.Package] = names
	}
	return w
}

func symbolName(owner, name string) string { return strings.TrimPrefix(owner+"."+name, ".") }

// markdown returns a comment of a file in package t, and where its [doc links] lead.
func (w *docWriter) markdown(text string, t *api.Type, file *ast.File) (string, []api.DocLink) {
	if text == "" {
		return "", nil
	}
	p := comment.Parser{
		LookupSym: func(owner, name string) bool { return w.symbols[t.Package][symbolName(owner, name)] },
		LookupPackage: func(name string) (string, bool) {
			for _, spec := range file.Imports {
				importPath := strings.Trim(spec.Path.Value, "\"`")
				if spec.Name != nil && spec.Name.Name == name || spec.Name == nil && path.Base(importPath) == name {
					return importPath, true
				}
			}
			if name == file.Name.Name {
				return t.Package, true
			}
			return name, w.symbols[name] != nil
		},
	}
	out := &docText{docWriter: w, pkg: t.Package}
	for _, block := range p.Parse(text).Content {
		out.block(block)
		out.WriteString("\n\n")
	}
	return strings.TrimRight(out.String(), "\n"), out.links
}

// docText is one comment being written.
type docText struct {
	*docWriter
	strings.Builder
	pkg   string
	links []api.DocLink
}

func (d *docText) block(block comment.Block) {
	switch b := block.(type) {
	case *comment.Heading:
		d.WriteString("### ")
		d.inline(b.Text)
	case *comment.Paragraph:
		d.inline(b.Text)
	case *comment.Code:
		fence := "```"
		for strings.Contains(b.Text, fence) {
			fence += fence
		}
		d.WriteString(fence + "\n" + b.Text + fence)
	case *comment.List:
		for i, item := range b.Items {
			if i > 0 {
				d.WriteString("\n")
			}
			if item.Number == "" {
				d.WriteString("-")
			} else {
				d.WriteString(item.Number + ".")
			}
			for _, content := range item.Content {
				d.WriteString(" ")
				d.block(content)
			}
		}
	}
}

func (d *docText) inline(texts []comment.Text) {
	for _, text := range texts {
		switch t := text.(type) {
		case comment.Plain:
			d.plain(string(t))
		case comment.Italic:
			d.plain(string(t))
		case *comment.Link:
			if t.Auto {
				d.WriteString("<" + t.URL + ">")
				continue
			}
			d.WriteString("[")
			d.inline(t.Text)
			d.WriteString("](<" + t.URL + ">)")
		case *comment.DocLink:
			link := api.DocLink{Start: d.Len(), Key: t.ImportPath, Path: symbolName(t.Recv, t.Name)}
			d.inline(t.Text)
			if link.End = d.Len(); link.Key == "" {
				link.Key = d.pkg
			}
			if symbols := d.symbols[link.Key]; symbols[link.Path] || symbols != nil && link.Path == "" {
				d.links = append(d.links, link)
			}
		}
	}
}

// plain writes text on one line, and escapes what Markdown would read as markup.
func (d *docText) plain(s string) {
	isWord := func(i int) bool { return i >= 0 && i < len(s) && ascii.IsAlnum(s[i]) }
	startsLine := d.Len() == 0 || strings.HasSuffix(d.String(), "\n")
	digits := len(s) - len(strings.TrimLeft(s, "0123456789"))
	for i := range len(s) {
		c := s[i]
		switch {
		case c == '\n':
			c = ' '
		case c == '\\': // in a description, two backslashes stay two
			d.WriteString("&#92")
			c = ';'
		case strings.IndexByte("`*[]<~", c) >= 0, c == '_' && (!isWord(i-1) || !isWord(i+1)), c == '&' && (isWord(i+1) || strings.HasPrefix(s[i:], "&#")),
			startsLine && i == 0 && strings.IndexByte("#>-+", c) >= 0, startsLine && i == digits && i > 0 && (c == '.' || c == ')'):
			d.WriteByte('\\')
		}
		d.WriteByte(c)
	}
}
