package apiname

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/link/scan"
)

// Match is a span of a text that names a group version (Package), a type, or a field of one.
type Match struct {
	Start, End int
	API        *api.API
	Package    string
	Type       *api.Type
	Field      *api.Field
}

// A search is the work on one text.
type search struct {
	*Index
	*scan.Text
	view    *View
	matches []Match
	hints   []hint // the group versions that the text spells, loaded or not
}

// A hint is a version in the text, with its group if it has one.
type hint struct {
	token          int
	group, version string
}

// Find returns the matches in a text, in order. It skips the tokens that are taken.
func (x *Index) Find(text *scan.Text, view *View, taken []bool) []Match {
	if len(view.rank) == 0 {
		return nil
	}
	s := search{Index: x, Text: text, view: view}
	s.readHints()
	for i, token := range text.Tokens {
		switch {
		case taken[i] || token.Class != scan.Word || token.Has(scan.InBlock|scan.Partial) || !token.Has(scan.Lower):
		case token.Start > 0 && text.Source[token.Start-1] == '<' && strings.HasPrefix(text.After(i), ">"): // a placeholder
		case token.Has(scan.Slash|scan.Dot) && s.goSymbol(i):
		case token.Has(scan.Slash):
			s.slashed(i)
		case token.Has(scan.Dash):
		case token.Has(scan.Dot):
			s.dotted(i, token.Start, qualifier{})
		case !s.typeName(i, token.Start, token.End):
			s.bareField(i)
		}
	}
	return s.matches
}

func (s *search) add(start, end int, m Match) {
	m.Start, m.End = start, end
	s.matches = append(s.matches, m)
}

func (s *search) readHints() {
	for i, token := range s.Tokens {
		if token.Class != scan.Word || !token.Has(scan.Digit) {
			continue
		}
		group := ""
		for element := range strings.SplitSeq(s.Word(i), "/") {
			if version, _, dotted := strings.Cut(element, "."); isGroupVer(version) && (!dotted || group != "") {
				s.hints = append(s.hints, hint{i, strings.ToLower(group), version})
				break
			}
			group = element
		}
	}
}

// fits reports whether a type is in the group version of a hint.
func (h hint) fits(t *api.Type) bool {
	label, _, _ := strings.Cut(t.Group, ".")
	return h.version == t.GroupVer && (h.group == "" || h.group == t.Group || h.group == label || h.group == "api" && label == "core")
}

// A qualifier is the group version that is written as part of a name, or right beside it.
type qualifier = hint

// qualifierOf returns the version in "batch/v1 Job", "the v1beta1 Ingress" or "Job (batch/v1)".
func (s *search) qualifierOf(i int) (q qualifier) {
	at, _ := slices.BinarySearchFunc(s.hints, i-1, func(h hint, token int) int { return cmp.Compare(h.token, token) })
	for _, h := range s.hints[at:min(at+3, len(s.hints))] {
		if h.token == i-1 && s.Joined(i) && strings.HasSuffix(s.Word(i-1), h.version) {
			return h
		}
		if h.token == i+1 && (s.Joined(i+1) || s.Gap(i+1) == "(") && strings.HasSuffix(s.Word(i+1), h.version) {
			q = h
		}
	}
	return q
}

// hintDistance returns how far from token i the text spells the group version of a type.
// A bare version counts only in the same sentence.
func (s *search) hintDistance(i int, t *api.Type) int {
	least := scan.Reach
	at, _ := slices.BinarySearchFunc(s.hints, i-scan.Reach, func(h hint, token int) int { return cmp.Compare(h.token, token) })
	for _, h := range s.hints[at:] {
		if h.token > i+scan.Reach {
			break
		}
		if h.fits(t) && (h.group != "" || s.At(h.token).Sentence == s.At(i).Sentence) {
			least = min(least, max(h.token-i, i-h.token))
		}
	}
	return least
}

// choose picks the group and version of one name: the one that the text spells, else
// the nearest to the release, a kind, and the most mature. Two groups that tie are ambiguous.
func (s *search) choose(i int, q qualifier, candidates []Match) (Match, bool) {
	if q.version != "" {
		candidates = slices.DeleteFunc(candidates, func(m Match) bool { return m.Type.GroupVer != "" && !q.fits(m.Type) })
	}
	switch len(candidates) {
	case 0:
		return Match{}, false
	case 1:
		return candidates[0], true
	}
	type ranked struct {
		Match
		fit [5]int // the lower the better, the first counting most
	}
	all := make([]ranked, len(candidates))
	for n, m := range candidates {
		stage := int(cmp.Or(m.Type.Maturity(), api.Stable))
		all[n] = ranked{m, [5]int{s.hintDistance(i, m.Type), unless(isKind(m.Type)), s.view.rank[m.API], -stage, unless(m.Type.Group == "core")}}
	}
	best := slices.MinFunc(all, func(a, b ranked) int {
		return cmp.Or(slices.Compare(a.fit[:], b.fit[:]), api.CompareGroupVersions(a.Type.GroupVer, b.Type.GroupVer))
	})
	tied := slices.ContainsFunc(all, func(m ranked) bool {
		return m.fit == best.fit && (m.Type.Group != best.Type.Group || m.Type.Group == "" && m.Type.Package != best.Type.Package)
	})
	return best.Match, !tied
}

func unless(fact bool) int {
	if fact {
		return 0
	}
	return 1
}

// slashed reads "apps/v1", "apps/v1.Deployment", "apps/v1/Deployment" and "Role/ClusterRole".
func (s *search) slashed(i int) {
	token, word := s.At(i), s.Word(i)
	group, rest, _ := strings.Cut(word, "/")
	version := rest[:strings.IndexAny(rest+"/", "./")]
	if !isGroupVer(version) {
		s.alternatives(i)
		return
	}
	end := token.Start + len(group) + 1 + len(version)
	if gv := scan.Lookup(s.packages, s.Source[token.Start:end]); gv != nil {
		var nearest *api.API
		for _, a := range gv.apis {
			if rank, ok := s.view.rank[a]; ok && (nearest == nil || rank < s.view.rank[nearest]) {
				nearest = a
			}
		}
		if nearest != nil {
			s.add(token.Start, end, Match{API: nearest, Package: gv.name})
		}
	}
	if end < token.End {
		s.dotted(i, end+1, qualifier{i, strings.ToLower(group), version})
	}
}

func (s *search) alternatives(i int) {
	token := s.At(i)
	if !token.Has(scan.Capital) || token.Has(scan.Dot|scan.Dash) {
		return
	}
	for name := range strings.SplitSeq(s.Word(i), "/") {
		if scan.Humps(name) > 1 {
			s.typeName(i, token.Start, token.Start+len(name))
		}
		token.Start += len(name) + 1
	}
}

// goName returns the name that a Go package goes by in code.
func goName(path string) string {
	elements := strings.Split(path, "/")
	if len(elements) > 1 && isGroupVer(elements[len(elements)-1]) {
		return elements[len(elements)-2]
	}
	return elements[len(elements)-1]
}

// goSymbol reads "net/http", "strings.Cut" and "net/http.Request.Pattern".
func (s *search) goSymbol(i int) bool {
	if len(s.modules) == 0 {
		return false
	}
	word := s.Word(i)
	pkg, symbol := word, ""
	last := strings.LastIndexByte(word, '/') + 1
	if dot := strings.IndexByte(word[last:], '.'); dot >= 0 {
		pkg, symbol = word[:last+dot], word[last+dot+1:]
	}
	var found []Match
	for _, h := range s.modules[pkg] {
		m, ok := s.view.nearest(h, func(t *api.Type) (Match, bool) {
			if symbol == "" {
				return Match{API: t.API, Type: t}, true
			}
			f := t.Field(symbol)
			return Match{API: t.API, Type: t, Field: f}, f != nil
		})
		if ok {
			found = append(found, m)
		}
	}
	if len(found) == 1 {
		s.add(s.At(i).Start, s.At(i).End, found[0])
	}
	return len(found) > 0
}
