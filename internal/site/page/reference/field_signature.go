package reference

import (
	"go/scanner"
	"go/token"
	"html/template"
	"path"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
)

// signature highlights a Go declaration, or links the messages of an RPC method.
// Go's types are linked in the newest version, which is the one that has their comments.
func (r *fieldRows) signature(f *api.Field) template.HTML {
	text := f.Detail.Signature
	switch {
	case text == "":
		return ""
	case f.Owner.Form == api.Service:
		return r.rpcSignature(f)
	case f.Owner.API == r.history.Versions[0]:
		return highlightGo(text, func(start, end int) template.HTML { return r.goLink(f, start, end) })
	}
	return r.signatures.Get(text, func() template.HTML { return highlightGo(text, nil) })
}

// highlightGo gives a declaration chroma's classes. Chroma itself would take
// seconds over a standard library. If link is set, it may replace a name, with its package.
func highlightGo(code string, link func(start, end int) template.HTML) template.HTML {
	var out strings.Builder
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	done, name := 0, 0 // where the last name starts, with what qualifies it
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		at := file.Offset(pos)
		if at < done || !strings.HasPrefix(code[at:], text) {
			continue
		}
		end := at + len(text)
		if class := goClass(tok); class != "" {
			out.WriteString(escape(code[done:at]))
			out.WriteString("<span class=" + class + ">" + escape(text) + "</span>")
			done = end
		}
		if tok != token.IDENT || link == nil {
			continue
		}
		if !strings.HasSuffix(code[:at], ".") || strings.HasSuffix(code[:at], "...") || name < done {
			name = at
		}
		if html := link(name, end); html != "" {
			out.WriteString(escape(code[done:name]) + string(html))
			done = end
		}
	}
	return template.HTML(out.String() + escape(code[done:]))
}

func goClass(tok token.Token) string {
	switch {
	case tok.IsKeyword():
		return "k"
	case tok == token.COMMENT:
		return "c"
	case tok == token.STRING || tok == token.CHAR:
		return "s"
	case tok == token.INT || tok == token.FLOAT:
		return "m"
	}
	return ""
}

// goLink links a span of a symbol's signature if it surely names a type.
func (r *fieldRows) goLink(f *api.Field, start, end int) template.HTML {
	code := f.Detail.Signature
	name, rest := code[start:end], code[end:]
	var target *api.Field
	switch qualifier, own, qualified := strings.Cut(name, "."); {
	case strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "."): // a function, a method or a package
	case qualified:
		for _, t := range r.goPackages()[qualifier] {
			if found := goType(t, own); found != nil && t != f.Owner {
				if target != nil {
					return ""
				}
				target = found
			}
		}
	case name == f.Path, strings.HasPrefix(rest, " ") && (start == 0 || strings.Contains(code, "\n")): // what is being declared
	case strings.Contains(code, "["+name+" ") || strings.Contains(code, "["+name+","): // a type parameter
	default:
		target = goType(f.Owner, name)
	}
	if target == nil {
		return ""
	}
	url := r.fieldURL(target)
	if target.Owner == f.Owner {
		url = url[strings.IndexByte(url, '#'):]
	}
	return r.HTML("link.html", &page.Link{Text: name, URL: url})
}

func goType(t *api.Type, name string) *api.Field {
	if f := t.Field(name); f != nil && symbolOf(f) == "type" {
		return f
	}
	return nil
}

// byImportName lists a version's Go packages under the name that code calls them by.
func byImportName(a *api.API) map[string][]*api.Type {
	packages := map[string][]*api.Type{}
	for _, t := range a.Types {
		name := t.Name
		if api.IsGroupVersion(name) { // math/rand/v2 is rand
			name = path.Base(path.Dir(t.Package))
		}
		if t.Form == api.GoPackage {
			packages[name] = append(packages[name], t)
		}
	}
	return packages
}

// rpcSignature links the messages in "rpc Get(Request) returns (stream Reply)".
func (r *fieldRows) rpcSignature(f *api.Field) template.HTML {
	var out strings.Builder
	rest := f.Detail.Signature
	for _, s := range []*api.Schema{f.Detail.Request, &f.Schema} {
		end := strings.IndexByte(rest, ')')
		if end < 0 || s == nil {
			break
		}
		start := strings.LastIndexAny(rest[:end], " (") + 1
		message := page.Link{Text: rest[start:end]}
		if t := f.Owner.API.Type(s.Leaf().Ref); t != nil {
			message.URL = r.types[t].url
		}
		out.WriteString(escape(rest[:start]) + string(r.HTML("link.html", &message)) + ")")
		rest = rest[end+1:]
	}
	return template.HTML(out.String() + escape(rest))
}
