package golist

import (
	"cmp"
	"go/token"
	"strconv"
	"strings"
)

// kinds are the sorts of symbol, in the order of a package's page.
var kinds = []string{"const", "var", "func", "type", "field", "method"}

// feature is one line: `pkg PATH[ (os-arch)], FEATURE[ //deprecated][ #proposal]`.
type feature struct {
	pkg, platform string
	kind          string
	name          string // "Cut", "Request.Pattern"; empty for a line that adds no symbol
	declaration   string // as close to Go as the line allows
	typ, value    string // of a constant, variable or field
	deprecated    bool
	proposal      int
}

func parseLine(line string) (f feature, ok bool) {
	if strings.Contains(line, "\t") {
		line = strings.ReplaceAll(line, "\t", " ")
	}
	line, isPackage := strings.CutPrefix(line, "pkg ")
	where, rest, found := strings.Cut(line, ", ")
	f.pkg, f.platform, _ = strings.Cut(where, " ")
	f.platform = strings.Trim(f.platform, "()")
	if i := strings.LastIndex(rest, " #"); i >= 0 {
		if number, err := strconv.Atoi(rest[i+2:]); err == nil {
			f.proposal, rest = number, rest[:i]
		}
	}
	rest, f.deprecated = strings.CutSuffix(rest, " //deprecated")
	f.declaration = rest
	keyword, rest, _ := strings.Cut(rest, " ")
	return f, isPackage && found && f.pkg != "" && f.read(keyword, rest)
}

func (f *feature) read(keyword, rest string) bool {
	switch keyword {
	case "const":
		f.kind = "const"
		f.name, rest = cutName(rest)
		if value, ok := strings.CutPrefix(rest, " = "); ok {
			f.value, f.declaration = value, ""
		} else if strings.HasPrefix(rest, " ideal-") { // untyped
			f.declaration = ""
		} else {
			f.typ = strings.TrimSpace(rest)
		}
	case "var":
		f.kind = "var"
		f.name, rest = cutName(rest)
		f.typ = strings.TrimSpace(rest)
	case "func":
		f.kind = "func"
		f.name, _ = cutName(rest)
	case "method":
		receiver, method, _ := strings.Cut(rest, ") ")
		owner, _ := cutName(strings.TrimLeft(receiver, "(*"))
		name, _ := cutName(method)
		f.kind, f.name, f.declaration = "method", owner+"."+name, "func "+rest
		return owner != "" && name != ""
	case "type":
		return f.readType(rest)
	}
	return f.name != ""
}

// readType reads "T struct", "T struct, Field int", "T struct, embedded U" and "T interface, M()".
func (f *feature) readType(text string) bool {
	owner, rest := cutName(text)
	rest = skipBrackets(rest)
	member, isField := strings.CutPrefix(rest, " struct, ")
	member, isMethod := strings.CutPrefix(member, " interface, ")
	if !isField && !isMethod {
		f.kind, f.name = "type", owner
		return owner != ""
	}
	name, typ := cutName(member)
	switch {
	case member == "unexported methods":
		f.kind, f.name, f.declaration = "type", owner, "type "+strings.TrimSuffix(text, ", "+member)
		return owner != ""
	case isMethod:
		f.kind = "method"
	case name == "embedded":
		member = strings.TrimSpace(typ)
		base, _, _ := strings.Cut(member, "[")
		f.kind, f.typ, name = "field", member, base[strings.LastIndexAny(base, "*.")+1:]
	default:
		f.kind, f.typ = "field", strings.TrimSpace(typ)
	}
	f.name, f.declaration = owner+"."+name, member
	return owner != "" && token.IsIdentifier(name)
}

func cutName(s string) (name, rest string) {
	i := strings.IndexAny(s, " ([,")
	if i < 0 {
		i = len(s)
	}
	if !token.IsIdentifier(s[:i]) {
		return "", s
	}
	return s[:i], s[i:]
}

// skipBrackets skips the type parameters that s starts with, if any.
func skipBrackets(s string) string {
	depth := 0
	for i := range len(s) {
		switch {
		case s[i] == '[':
			depth++
		case depth == 0:
			return s[i:]
		case s[i] == ']':
			depth--
		}
	}
	return ""
}

// signature spells a symbol from the lists alone. They number type parameters: $0 becomes T0.
func (s *symbol) signature() string {
	text := cmp.Or(s.declaration, s.kind+" "+s.name)
	if s.kind == "const" {
		if s.value != "" && !s.varies {
			text += " = " + s.value
		}
		return text
	}
	return strings.ReplaceAll(text, "$", "T")
}
