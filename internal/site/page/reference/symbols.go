package reference

import (
	"go/scanner"
	"go/token"
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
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
		return b.rpcSignature(f)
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

// rpcSignature links the messages in "rpc Get(Request) returns (stream Reply)".
func (b *builder) rpcSignature(f *api.Field) template.HTML {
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
			message.URL = b.types[t].url
		}
		out.WriteString(escape(rest[:start]) + string(b.HTML("link.html", &message)) + ")")
		rest = rest[end+1:]
	}
	return template.HTML(out.String() + escape(rest))
}

// describe renders a description. A Go comment says itself what it links to.
func (b *builder) describe(text string, links []api.DocLink, a *api.API) template.HTML {
	if len(links) == 0 {
		return b.Description(text)
	}
	var mentions []graph.Mention
	for _, link := range links {
		if t := a.Type(link.Key); t != nil {
			mentions = append(mentions, graph.Mention{Start: link.Start, End: link.End, API: a, Type: t, Field: t.Field(link.Path)})
		}
	}
	return b.Markdown(text, mentions, "")
}
