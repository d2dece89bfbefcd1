package golist

import (
	"go/ast"
	"strings"

	"almanac/internal/site/api"
)

// member is a field or method as its file declares it.
type member struct {
	signature string
	doc       *ast.CommentGroup
	file      *ast.File
}

// promote describes the members that a type has from the types that it embeds,
// which the lists give as its own. Of several, the least deeply embedded one counts.
func (d *describer) promote() {
	for path, f := range d.waiting {
		owner, name, _ := strings.Cut(path, ".")
		seen := map[string]bool{}
		for queue := d.embeds[owner]; len(queue) > 0; queue = queue[1:] {
			inner := queue[0]
			if m, ok := d.hidden[inner+"."+name]; ok {
				m.signature = withReceiver(m.signature, inner, owner)
				d.describe(f, m)
				delete(d.waiting, path)
				break
			}
			if !seen[inner] {
				seen[inner], queue = true, append(queue[:len(queue):len(queue)], d.embeds[inner]...)
			}
		}
	}
}

// withReceiver spells a method of one type as that of another. Where it cannot, the list's signature stays.
func withReceiver(signature, inner, owner string) string {
	if !strings.HasPrefix(signature, "func (") {
		return ""
	}
	receiver, rest, _ := strings.Cut(signature, ")")
	if start, ok := strings.CutSuffix(receiver, inner); ok {
		return start + owner + ")" + rest
	}
	return ""
}

// describe fills in a symbol. Older versions share its Detail, so that is copied.
func (d *describer) describe(f *api.Field, m member) {
	detail := *f.Detail
	if m.signature != "" {
		detail.Signature = m.signature
	}
	f.Description, detail.Links = d.docs.markdown(m.doc.Text(), d.t, m.file)
	f.Detail = &detail
}
