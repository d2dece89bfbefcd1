package apiname

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/link/scan"
)

// maxPath is the most elements that a path in a text may have.
const maxPath = 16

// dotted reads the path that starts at an offset of token i: "Service.spec.type",
// "v1.PodSpec.hostAliases", ".spec.suspend" or "securityContext.runAsUser".
func (s *search) dotted(i, start int, q qualifier) {
	end := s.At(i).End
	written := s.Source[start:end]
	if first := written[0]; '0' <= first && first <= '9' || strings.Count(written, ".") > maxPath {
		return
	}
	path := splitPath(written)
	from := start // of the path, less its package
	if at := strings.LastIndexByte(path[0], 'v'); at >= 0 && isGroupVer(path[0][at:]) && len(path) > 1 && written[0] != '.' {
		q = qualifier{i, path[0][:at], path[0][at:]} // "corev1.Pod"
		if q.group == "meta" {
			q.group = ""
		}
		from, path = from+len(path[0])+1, path[1:]
	}
	if q.version == "" {
		q = s.qualifierOf(i)
	}
	histories := s.typesNamed(path[0])
	switch {
	case strings.HasPrefix(s.After(i), "(") && !strings.HasPrefix(s.After(i), "(s)"):
	case len(path) == 1 && written[0] != '.':
		if m, ok := s.chooseType(i, q, histories); ok {
			s.add(start, end, m)
		}
	case written[0] != '.' && s.fromType(i, start, q, histories, path):
	case s.fromField(i, start, q, path):
	case histories != nil && path[0][0] < 'a' && written[0] != '.' && slices.ContainsFunc(histories, hasKind):
		// No loaded version has the field, but the kind is clear.
		if m, ok := s.chooseType(i, q, histories); ok && isSection(path[1]) {
			s.add(start, from+len(path[0]), m)
		}
	}
}

func isSection(name string) bool {
	return strings.EqualFold(name, "spec") || strings.EqualFold(name, "status")
}

// splitPath drops the indexes and a leading dot.
func splitPath(written string) []string {
	path := strings.Split(strings.TrimPrefix(written, "."), ".")
	for i, element := range path {
		path[i], _, _ = strings.Cut(element, "[")
	}
	return path
}

// fromType links a path whose first element is a type. People leave out "spec" and "status".
func (s *search) fromType(i, start int, q qualifier, histories []*api.TypeHistory, path []string) bool {
	if histories == nil || path[0][0] >= 'a' && !s.At(i).Has(scan.InnerUpper) && len(path) == 2 && !isSection(path[1]) {
		return false // "service.name", "node.id"
	}
	var candidates []Match
	for _, h := range histories {
		m, ok := s.view.nearest(h, func(t *api.Type) (Match, bool) {
			f := walk(t.Fields, path[1:])
			for _, section := range []string{"spec", "status"} {
				if f == nil && isKind(t) {
					f = walk(t.Fields, append([]string{section}, path[1:]...))
				}
			}
			return Match{API: t.API, Type: t, Field: f}, f != nil
		})
		if ok {
			candidates = append(candidates, m)
		}
	}
	m, ok := s.choose(i, q, candidates)
	if ok {
		m.Type = m.Field.Owner
		s.add(start, s.At(i).End, m)
	}
	return ok
}

// fromField links a path whose first element is a field, or a type that only the
// API's source has, as with HTTPRouteRule in a CRD.
func (s *search) fromField(i, start int, q qualifier, path []string) bool {
	prefix, sure := "", len(path) > 1 && (isSection(path[0]) || s.At(i).Has(scan.InnerUpper) || s.At(i).Has(scan.InCode))
	if scan.Lookup(s.fields, path[0]) == nil {
		if len(path) == 1 || path[0][0] >= 'a' || s.typesNamed(path[0]) != nil {
			return false
		}
		prefix, path = path[0], path[1:]
	}
	// Two plain words are as often a variable and its member: "service.Name".
	if prefix == "" && len(path) <= 2 && !isSection(path[0]) && path[0] != "metadata" {
		sure = scan.Humps(strings.Join(path, ".")) > len(path)
	}
	if isSection(path[0]) && len(path) == 1 {
		return false
	}
	candidates := s.fieldsAt(path)
	if prefix != "" {
		candidates = slices.DeleteFunc(candidates, func(m Match) bool {
			return !strings.HasPrefix(prefix, m.Type.Name) || !isKind(m.Type) || !strings.Contains(m.Field.Path, ".")
		})
		sure = true
	}
	return s.addField(i, start, q, candidates, sure && (isSection(path[0]) || !s.aboutOtherSchema(i)))
}

// bareField links a word that is the name of a field. It must be a compound, or be called a field.
func (s *search) bareField(i int) {
	token, word := s.At(i), s.Word(i)
	compound := token.Has(scan.InnerUpper | scan.Underscore)
	if !compound && !token.Has(scan.InCode) || !s.HasField(word) || s.Is(i, "apiversion", "kind", "metadata") {
		return // the last are in every kind, and so say nothing of any
	}
	_, last := s.List(i, s.Alone)
	called := s.Next(last, "field", "fields", "property") || s.Previous(i, "field", "fields", "property")
	if !called && (!compound || s.namesSomethingElse(i) || s.Next(i, "param", "annotation", "argument", "services") || s.isParameter(i)) {
		return
	}
	candidates := s.fieldsAt([]string{word})
	if !compound && isSection(word) || len(candidates) == 0 {
		return
	}
	// In Go's spelling, a short name is as likely a function, a constant or a plugin.
	spelled := candidates[0].Field.Name == word
	if !spelled && !called && (scan.Humps(word) < 3 || token.Has(scan.Underscore) || s.SentenceHas(i, "gate", "gates", "feature-gate", "featuregate")) {
		return
	}
	if !called && scan.Lookup(s.parameters, word) {
		return // "dryRun requests"
	}
	s.addField(i, token.Start, s.qualifierOf(i), candidates, compound && !s.aboutOtherSchema(i))
}

// isParameter sees "the x storage class parameter", and "x: y" among a text's parameters.
func (s *search) isParameter(i int) bool {
	for j := i + 1; j < i+nearby && s.Joined(j) && !s.Is(j, "and", "or", "is", "in", "as", "with"); j++ {
		if s.Is(j, "parameter", "parameters") {
			return true
		}
	}
	return strings.HasPrefix(s.After(i), ":") && s.RangeHas(i-scan.Reach/2, i, "parameters")
}

// fieldsAt returns every field that a path leads to, with the type it starts in.
func (s *search) fieldsAt(path []string) (candidates []Match) {
	if scan.Lookup(s.fields, path[len(path)-1]) == nil {
		return nil
	}
	firsts := scan.Lookup(s.fields, path[0])
	if len(path) > 1 {
		firsts = s.holders(firsts, path[0], path[1])
	}
	candidates = make([]Match, 0, len(firsts))
	for _, h := range firsts {
		m, ok := s.view.nearest(h.Type, func(t *api.Type) (Match, bool) {
			f := h.In(t.API)
			if f != nil {
				f = walk([]*api.Field{f}, path)
			}
			return Match{API: t.API, Type: t, Field: f}, f != nil
		})
		if ok {
			candidates = append(candidates, m)
		}
	}
	return candidates
}

// holders returns those of the fields with one name that may hold a field with another.
func (x *Index) holders(parents []*api.FieldHistory, parent, child string) []*api.FieldHistory {
	return x.held.Get([2]string{parent, child}, func() []*api.FieldHistory {
		children := scan.Lookup(x.fields, child)
		return slices.DeleteFunc(slices.Clone(parents), func(h *api.FieldHistory) bool { return !mayHold(h, children) })
	})
}

// mayHold is a quick test of whether one of some fields is right below a field.
// Of the hundreds that are called "spec", it leaves a few to follow through every version.
func mayHold(parent *api.FieldHistory, children []*api.FieldHistory) bool {
	newest, oldest := parent.Newest.Schema.Leaf().Ref, parent.Versions[len(parent.Versions)-1].Schema.Leaf().Ref
	return slices.ContainsFunc(children, func(child *api.FieldHistory) bool {
		return child.Type == parent.Type || child.Type.Key == newest || child.Type.Key == oldest
	})
}

// addField links the one field that is meant: the only one there is, if its name
// is sure to be the API's, or else the only one in a type that the text names.
func (s *search) addField(i, start int, q qualifier, candidates []Match, sure bool) bool {
	if len(candidates) == 0 {
		return false
	}
	if !sure || !oneField(candidates) {
		named := s.inNamedTypes(i, candidates)
		if len(named) == 0 && sure {
			named = candidates
		}
		if candidates = named; !oneField(candidates) {
			candidates = slices.DeleteFunc(candidates, func(m Match) bool { return !s.isNew(m.Field) })
		}
	}
	if !oneField(candidates) {
		return false
	}
	m, ok := s.choose(i, q, candidates)
	if ok {
		m.Type = m.Field.Owner
		s.add(start, s.At(i).End, m)
	}
	return ok
}

// oneField reports whether the matches differ only in group and version.
func oneField(matches []Match) bool {
	return len(matches) > 0 && !slices.ContainsFunc(matches, func(m Match) bool {
		return m.Field.Path != matches[0].Field.Path || m.Field.Owner.Name != matches[0].Field.Owner.Name
	})
}

// isNew reports whether a field came with the release of the text, in a type that was there before.
func (s *search) isNew(f *api.Field) bool {
	own := s.view.own
	if own == nil || f.Owner.API != own || own.Previous == nil || own.Gap {
		return false
	}
	before := own.Previous.Type(f.Owner.Key())
	return before != nil && before.Field(f.Path) == nil
}

// nearby is how many tokens from a field an ordinary word such as "pod" may stand, and still say whose it is.
const nearby = 4

// inNamedTypes keeps the matches whose type the text names, looking nearest first.
// A kind also stands for its spec and status. A field of one word needs its type close by.
func (s *search) inNamedTypes(i int, candidates []Match) (named []Match) {
	from, to := s.Sentence(i)
	ranges := [][2]int{{max(from, i-nearby), min(to, i+nearby+2)}, {from, to}, {max(i-scan.Reach, 0), min(i+scan.Reach, len(s.Tokens))}}
	isPath := s.At(i).Has(scan.Dot)
	if !isPath && !s.At(i).Has(scan.InnerUpper|scan.Underscore) {
		ranges = [][2]int{{max(from, i-2), min(to, i+nearby+2)}}
	}
	for n, within := range ranges {
		names := s.typeNamesIn(i, within[0], within[1], n == 0 || isPath)
		for _, m := range candidates {
			name := m.Type.Name
			if slices.Contains(names, name) || slices.Contains(names, strings.TrimSuffix(strings.TrimSuffix(name, "Spec"), "Status")) {
				named = append(named, m)
			}
		}
		if named != nil {
			break
		}
	}
	return named
}

// typeNamesIn returns the types that some tokens stand for, in any case or by their initials.
func (s *search) typeNamesIn(skip, from, to int, ordinary bool) (names []string) {
	for j := from; j < to; j++ {
		token := s.Tokens[j]
		if j == skip || token.Class != scan.Word {
			continue
		}
		word := s.Word(j)
		word, _, _ = strings.Cut(word[strings.LastIndexByte(word, '/')+1:], ".")
		if j+1 != skip && (len(word) < 5 || s.typeStarts[startOf(word)]) && s.Joined(j+1) { // "persistent volume", "Pod spec"
			if pair := s.typesNamed(word + s.Word(j+1)); pair != nil {
				names = append(names, pair[0].Newest().Name)
				j++
				continue
			}
		}
		if initials := strings.TrimSuffix(word, "s"); len(initials) > 2 || token.Has(scan.InnerUpper) {
			names = append(names, scan.Lookup(s.initials, initials)...)
		}
		histories := s.typesNamed(word)
		if histories == nil {
			continue
		}
		name := histories[0].Newest().Name
		if token.Has(scan.Capital|scan.InnerUpper) || scan.Humps(name) > 1 || ordinary && (slices.ContainsFunc(histories, hasKind) || len(name) > 8) {
			names = append(names, name)
		}
	}
	return names
}
