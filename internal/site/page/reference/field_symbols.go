package reference

import (
	"html/template"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/english"
)

// Symbols is the data of api-symbols.html: a Go package's constants, variables, functions or types.
type Symbols struct {
	ID     string        // the anchor of its heading
	Title  string        // "Functions"
	Fields template.HTML // of api-field.html
}

var symbolGroups = [...]struct{ symbol, title string }{{"func", "Functions"}, {"type", "Types"}, {"const", "Constants"}, {"var", "Variables"}}

// symbols lists a package's symbols by their sort, with each type's fields and methods below it.
func (r *fieldRows) symbols(t *api.Type) template.HTML {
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
		data := r.field(f, t.API)
		dot := strings.IndexByte(f.Path, '.') + 1
		data.Parent, data.Name, data.Type = f.Path[:dot], f.Path[dot:], template.HTML(escape(symbolOf(f)))
		// A struct's field needs no more than its type.
		if typ, ok := strings.CutPrefix(string(data.Signature), data.Name+" "); ok && symbolOf(f) == "field" && !strings.Contains(typ, "\n") {
			data.Type, data.Signature = template.HTML(typ), ""
		}
		return data
	}
	var html template.HTML
	for _, group := range symbolGroups {
		rows := r.rows(groups[group.symbol], func(f *api.Field) Field {
			data := row(f)
			if own := members[f.Path]; len(own) > 0 {
				data.Nested = r.HTML("api-nested.html", &Nested{Label: english.Count(len(own), "member", "members"), Open: true, Fields: r.rows(own, row)})
			}
			return data
		})
		if rows != "" {
			html += r.HTML("api-symbols.html", &Symbols{ID: "api--" + group.symbol, Title: group.title, Fields: rows})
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

func (r *fieldRows) rows(fields []*api.Field, data func(*api.Field) Field) template.HTML {
	return join(fields, func(f *api.Field) template.HTML { return r.row(new(data(f))) })
}
