package reference

import (
	"go/scanner"
	"go/token"
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/page"
)

// Symbols is the data of api-symbols.html: a Go package's constants, variables, functions or types.
type Symbols struct {
	ID, Title string
	Fields    template.HTML // of api-field.html
}

var symbolGroups = [...]struct{ symbol, title string }{{"func", "Functions"}, {"type", "Types"}, {"const", "Constants"}, {"var", "Variables"}}

// symbols lists a package's symbols by their sort, with each type's fields and methods below it.
func (b *builder) symbols(t *api.Type) template.HTML {
	members, groups := map[string][]*api.Field{}, map[string][]*api.Field{}
	for f := range t.AllFields() {
		owner, _, isMember := strings.Cut(f.Path, ".")
		switch symbol := symbolOf(f); {
		case isMember && t.Field(owner) != nil:
			members[owner] = append(members[owner], f)
		case symbol == "func" || symbol == "const" || symbol == "var":
			groups[symbol] = append(groups[symbol], f)
		default:
			groups["type"] = append(groups["type"], f)
		}
	}
	row := func(f *api.Field) Field {
		data := b.field(f, t.API)
		dot := strings.IndexByte(f.Path, '.') + 1
		data.Parent, data.Name, data.Type = f.Path[:dot], f.Path[dot:], template.HTML(escape(symbolOf(f)))
		return data
	}
	var html template.HTML
	for _, group := range symbolGroups {
		rows := page.Each(b.Renderer, "api-field.html", groups[group.symbol], func(f *api.Field) Field {
			data := row(f)
			if own := members[f.Path]; len(own) > 0 {
				data.More += b.HTML("api-nested.html", &Nested{Label: page.Count(len(own), "member", "members"), Open: true, Fields: page.Each(b.Renderer, "api-field.html", own, row)})
			}
			return data
		})
		if rows != "" {
			html += b.HTML("api-symbols.html", &Symbols{ID: "api--" + group.symbol, Title: group.title, Fields: rows})
		}
	}
	return html
}

func symbolOf(f *api.Field) string {
	if f.Detail == nil {
		return ""
	}
	return f.Detail.Symbol
}

// signature highlights a Go declaration, or links the messages of an RPC method.
func (b *builder) signature(f *api.Field) template.HTML {
	text := f.Detail.Signature
	switch {
	case text == "":
		return ""
	case f.Owner.Form == api.Service:
		return b.rpcSignature(text, f.Owner)
	}
	return b.signatures.Get(text, func() template.HTML { return highlightGo(text) })
}

// highlightGo gives a declaration chroma's classes. Chroma itself would take
// seconds over a standard library.
func highlightGo(code string) template.HTML {
	var out strings.Builder
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	done := 0
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		var class string
		switch {
		case tok.IsKeyword():
			class = "k"
		case tok == token.COMMENT:
			class = "c"
		case tok == token.STRING || tok == token.CHAR:
			class = "s"
		case tok == token.INT || tok == token.FLOAT:
			class = "m"
		}
		if at := file.Offset(pos); class != "" && at >= done && strings.HasPrefix(code[at:], text) {
			out.WriteString(escape(code[done:at]))
			writeSpan(&out, class, text)
			done = at + len(text)
		}
	}
	return template.HTML(out.String() + escape(code[done:]))
}

func (b *builder) rpcSignature(text string, service *api.Type) template.HTML {
	var out strings.Builder
	inside := false
	for text != "" {
		end := strings.IndexAny(text, " ()")
		if end < 0 {
			end = len(text)
		}
		word := text[:max(end, 1)]
		inside = word == "(" || inside && word != ")"
		switch t := message(word, service); {
		case word == "rpc" || word == "returns" || word == "stream":
			writeSpan(&out, "k", word)
		case inside && t != nil:
			out.WriteString(string(b.HTML("link.html", &page.Link{Text: word, URL: b.types[t].url})))
		default:
			out.WriteString(escape(word))
		}
		text = text[len(word):]
	}
	return template.HTML(out.String())
}

// message returns the type that a name in a service's signature stands for, or nil.
func message(name string, service *api.Type) *api.Type {
	name = strings.TrimPrefix(name, ".")
	t := service.API.Type(service.Package + "/" + name)
	for i := 0; t == nil && i < len(name); i++ {
		if name[i] == '.' {
			t = service.API.Type(name[:i] + "/" + name[i+1:])
		}
	}
	return t
}
