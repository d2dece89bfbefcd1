package prepare

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/upgrade/usage"
)

// A shape is an object of the API in all its versions: a named type, by its key, or
// an inline one, by its type's key and its path. A map of them has "*" before that.

// shapeOf returns the shape that has a field.
func shapeOf(f *api.Field) string {
	if parent, nested := strings.CutSuffix(f.Path, "."+f.Name); nested && parent != "" {
		return f.Owner.Key() + "#" + parent
	}
	return f.Owner.Key()
}

// addShapes records every kind, and every field that has fields below it.
func (p *preparer) addShapes() {
	for _, th := range p.g.API.Types {
		if isKind(th) {
			p.Kinds[kindName(th.Newest())] = th.Key
		} else if isValues(th) {
			var keys []string
			for _, t := range th.Versions {
				for _, f := range t.Fields {
					keys = append(keys, f.Name)
				}
			}
			slices.Sort(keys)
			p.Charts[th.Key] = slices.Compact(keys)
		}
	}
	if !p.hasObjects() {
		return
	}
	for _, th := range p.g.API.Types {
		for _, fh := range th.Fields {
			for _, f := range fh.Versions {
				if below := p.shapeBelow(f); below != "" {
					p.setField(shapeOf(f), f.Name, below)
					break
				}
			}
		}
	}
}

// isValues reports whether a type is the values of a Helm chart.
func isValues(th *api.TypeHistory) bool {
	return th.Newest().Kind == nil && th.Newest().Name == "values"
}

func (p *preparer) hasObjects() bool { return len(p.Kinds)+len(p.Charts) > 0 }

func kindName(t *api.Type) string { return t.APIVersion() + " " + t.Name }

func (p *preparer) shapeBelow(f *api.Field) (shape string) {
	if len(f.Fields) > 0 {
		shape = f.Owner.Key() + "#" + f.Path
	} else if t := f.Holder(); t != nil && len(t.Fields) > 0 {
		shape = t.Key()
	}
	for s := &f.Schema; s != nil && shape != ""; s = s.Elem {
		if s.Type == "map" {
			p.setField("*"+shape, "*", shape)
			shape = "*" + shape
		}
	}
	return shape
}

func (p *preparer) setField(shape, name, below string) {
	if p.Shapes[shape] == nil {
		p.Shapes[shape] = map[string]string{}
	}
	p.Shapes[shape][name] = below
}

// watch makes the readers look at a field, and returns what its keys end in. The
// path may go on below the field. It returns "" if that leads nowhere.
func (p *preparer) watch(f *api.Field, path string) string {
	shape, name := shapeOf(f), f.Name
	if rest, ok := strings.CutPrefix(path, f.Path+"."); ok {
		for next := range strings.SplitSeq(rest, ".") {
			shape, name = strings.TrimLeft(p.Shapes[shape][name], "*"), next
		}
	}
	if shape == "" || !p.hasObjects() {
		return ""
	}
	p.setField(shape, name, p.Shapes[shape][name])
	p.watched[[2]string{shape, name}] = true
	return shape + " " + name
}

// pruneShapes drops the fields that lead to no rule and no note.
func (p *preparer) pruneShapes() {
	above, needed := map[string][]string{}, map[string]bool{}
	var need func(shape string)
	need = func(shape string) {
		if !needed[shape] {
			needed[shape] = true
			for _, parent := range above[shape] {
				need(parent)
			}
		}
	}
	for _, shape := range p.Kinds {
		delete(p.Shapes[shape], "status") // a server writes it, and ignores it in a file
	}
	for shape, fields := range p.Shapes {
		for _, name := range kubernetes.ServerFields {
			delete(fields, name)
		}
		for _, below := range fields {
			above[below] = append(above[below], shape)
		}
	}
	for field := range p.watched {
		need(field[0])
	}
	for key := range p.ByKey {
		if shape, ok := strings.CutPrefix(key, usage.ShapeKey); ok {
			need(shape)
		}
	}
	for shape, fields := range p.Shapes {
		for name, below := range fields {
			switch {
			case needed[below]:
			case p.watched[[2]string{shape, name}]:
				fields[name] = ""
			default:
				delete(fields, name)
			}
		}
		if len(fields) == 0 {
			delete(p.Shapes, shape)
		}
	}
}
