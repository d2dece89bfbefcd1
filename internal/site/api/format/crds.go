package format

import (
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format/crd"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/par"
)

func isCRD(root tree.Value) bool { return len(crd.Find(root)) > 0 }

func (l *loader) readCRDs(files []*File) *api.API {
	return &api.API{Types: l.distinct(slices.Concat(par.Map(files, (*File).kinds)...))}
}

// kinds returns the kinds that the file's CustomResourceDefinitions define.
func (f *File) kinds() (types []*api.Type) {
	for _, root := range f.Documents() {
		for _, definition := range crd.Find(root) {
			types = append(types, crd.Read(definition, f.problems)...)
		}
	}
	return types
}

// distinct keeps one of each kind that several files define. Projects ship a CRD
// both alone and in a bundle, which is fine as long as the copies agree.
func (l *loader) distinct(types []*api.Type) []*api.Type {
	first := map[string]*api.Type{}
	return slices.DeleteFunc(types, func(t *api.Type) bool {
		kept := first[t.Key()]
		if kept == nil {
			first[t.Key()] = t
		} else if !sameFields(kept.Fields, t.Fields) {
			l.problems.Warn(t.Pos, t.ID+" is also defined, with other fields, at "+kept.Pos.String()+", which is used",
				"narrow the pattern to one set of "+crd.Kind+"s")
		}
		return kept != nil
	})
}

func sameFields(a, b []*api.Field) bool {
	return slices.EqualFunc(a, b, func(f, g *api.Field) bool { return f.Name == g.Name && sameFields(f.Fields, g.Fields) })
}
