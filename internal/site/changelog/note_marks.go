package changelog

import (
	"slices"
	"strings"

	"almanac/internal/site/xstrings"
)

// marks is what the start of an entry says of it.
type marks struct {
	meanings map[string]string // of the project's own tags

	ignored  bool
	kinds    []Kind
	tagged   bool // the kinds come from a tag such as [BUGFIX], which outranks the section
	breaking bool
	areas    []string
	prefix   string // "kubelet" in "kubelet: text", which may be a scope or just a word
}

// maxTag is the longest tag or scope.
const maxTag = 60

// cutTags takes tags such as [BUGFIX] and [CHANGE/FEATURE] off the start of an entry.
func (m *marks) cutTags(text string) string {
	if xstrings.HasPrefixFold(text, "[x] ") { // a ticked box
		text = text[len("[x] "):]
	}
	for {
		inner := strings.TrimPrefix(text, "**")
		bold := len(inner) < len(text)
		inner = strings.TrimPrefix(inner, `\`)
		end := strings.IndexByte(inner[:min(len(inner), maxTag)], ']')
		if !strings.HasPrefix(inner, "[") || end < 0 {
			return text
		}
		tag, rest := inner[1:end], inner[end+1:]
		if bold {
			var closed bool
			if rest, closed = strings.CutPrefix(rest, "**"); !closed {
				return text
			}
		}
		kinds := tagKinds(tag)
		if strings.HasPrefix(rest, "(") || strings.Trim(rest, " :\n") == "" {
			return text
		}
		if !m.own(tag) {
			if kinds == nil {
				return text
			}
			// Where entries are tagged so, CHANGE is kept for those that are not compatible.
			m.kinds, m.tagged, m.breaking = append(m.kinds, kinds...), true, m.breaking || slices.Contains(strings.Split(tag, "/"), "CHANGE")
		}
		text = strings.TrimLeft(rest, " :")
	}
}

// own reads a tag or type to which the project gives a meaning, and reports whether it does.
func (m *marks) own(tag string) bool {
	if len(m.meanings) == 0 {
		return false
	}
	t := topic{}.meaning(m.meanings[phrase(tag)])
	if t.kind != "" {
		m.kinds, m.tagged = append(m.kinds, t.kind), true
	}
	m.ignored, m.breaking = m.ignored || t.ignored, m.breaking || t.role == RoleAction
	return t.stated
}

// tagKinds returns the kinds of a tag that names nothing else, or nil.
func tagKinds(tag string) (kinds []Kind) {
	for part := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == '/' || r == ',' }) {
		all := words(part)
		kind, pure := kindOf(all)
		switch {
		case len(all) == 1 && xstrings.Among(all[0], "change changed"):
			kind = Other
		case len(all) == 1 && all[0] == "new":
			kind = Feature
		case kind == "" || !pure || len(all) > 2 || strings.Contains(strings.ToLower(part), "breaking"):
			return nil
		}
		kinds = append(kinds, kind)
	}
	return kinds
}

// readScope reads "feat(scope)!: ", "**scope:** ", "*(scope)* ", "[scope] " or "scope: " at the
// start of an entry. They stay in its text, which they help to explain.
func (m *marks) readScope(text string) {
	head := text[:min(len(text), maxTag)]
	if inner, ok := strings.CutPrefix(head, "*("); ok {
		if scope, _, ok := strings.Cut(inner, ")*"); ok {
			m.addScopes(scope)
		}
		return
	}
	if inner, ok := strings.CutPrefix(head, "["); ok {
		if scope, _, ok := strings.Cut(inner, "] "); ok && strings.Count(scope, " ") < 2 && len(scope) > 1 && !strings.ContainsAny(scope, "0123456789") && !asksForAction(head) {
			m.prefix = areaLabel(scope)
			return
		}
	}
	name, after, ok := strings.Cut(head, ":")
	if !ok || after == "" || after[0] != ' ' && after[0] != '*' {
		return
	}
	bold := strings.HasPrefix(name, "**") && (strings.HasSuffix(name, "**") || strings.HasPrefix(after, "**"))
	name, bang := strings.CutSuffix(strings.Trim(name, "*"), "!")
	name, scope, scoped := strings.Cut(name, "(")
	if strings.Count(name, " ") > 2 || scoped && (!strings.HasSuffix(scope, ")") || strings.Contains(name, " ")) {
		return
	}
	all := words(name)
	kind, pure := kindOf(all)
	switch {
	case m.own(name):
		m.breaking = m.breaking || bang
		m.addScopes(strings.TrimSuffix(scope, ")"))
	case strings.EqualFold(name, "new"):
		m.kinds = append(m.kinds, Feature)
	case bold && !scoped && kind == Other:
		m.addScopes(name) // "**deps:**" and "**ci:**" are scopes of conventional commits
	case pure && kind != "":
		m.kinds, m.breaking = append(m.kinds, kind), m.breaking || bang
		m.addScopes(strings.TrimSuffix(scope, ")"))
	case bang && !strings.Contains(name, " "):
		m.breaking = true
		m.addScopes(strings.TrimSuffix(scope, ")"))
	case pure, scoped, len(all) == 0, xstrings.Among(all[0], "action example see todo bc break incompatible"):
	case bold:
		m.addScopes(name)
	default:
		m.prefix = areaLabel(name)
	}
}

func (m *marks) addScopes(scopes string) {
	for scope := range strings.SplitSeq(scopes, ",") {
		if label := areaLabel(scope); label != "" {
			m.areas = addNew(m.areas, label)
		}
	}
}
