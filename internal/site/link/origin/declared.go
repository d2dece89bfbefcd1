package origin

import (
	"bytes"
	"iter"
	"path"
	"regexp"
	"strings"

	"almanac/internal/site/api"
)

// Parsing every older copy of an API would take minutes, so its declarations are told
// from the lines alone: by indentation in YAML and JSON, and by keywords in Go and protobuf.

// digest is the hash of a type's name and a dotted path below it.
type digest uint64

const noName digest = 14695981039346656037 // FNV-1a

func (n digest) and(part []byte) digest {
	for _, c := range part {
		n = (n ^ digest(c)) * 1099511628211
	}
	return (n ^ '.') * 1099511628211
}

// wanted numbers the names of the fields that are new in some version, from 1.
type wanted map[digest]int32

func newFields(a *api.API) iter.Seq[*api.Field] {
	return func(yield func(*api.Field) bool) {
		var walk func(fields []*api.Field) bool
		walk = func(fields []*api.Field) bool {
			for _, f := range fields {
				if f.Since() == a && !yield(f) || !walk(f.Fields) {
					return false
				}
			}
			return true
		}
		for _, t := range a.Types {
			if !walk(t.Fields) {
				return
			}
		}
	}
}

// namesOf returns what a file may call a field: by its type's name or id or, in a file of one schema, by neither.
func namesOf(f *api.Field) []digest {
	t, dotted := f.Owner, []byte(f.Path)
	if t.Format == api.CRD {
		return []digest{noName.and([]byte(t.Name)).and([]byte(t.GroupVer)).and(dotted)}
	}
	names := []digest{noName.and([]byte(t.Name[strings.LastIndexByte(t.Name, '.')+1:])).and(dotted), noName.and([]byte(t.ID)).and(dotted)}
	if t.Format == api.JSONSchema || t.Format == api.HelmValues {
		names = append(names, noName.and(dotted))
	}
	return names
}

func wantedIn(apis *api.History) wanted {
	w := wanted{}
	for _, a := range apis.Versions {
		for f := range newFields(a) {
			number := w.of(f)
			if number == 0 {
				number = int32(len(w) + 1)
			}
			for _, n := range namesOf(f) {
				w[n] = number
			}
		}
	}
	return w
}

func (w wanted) of(f *api.Field) int32 { return w[namesOf(f)[0]] }

// in returns the wanted fields that a file declares, each as often as it does.
func (w wanted) in(file string, data []byte) (found []int32) {
	declare := func(n digest) {
		if number := w[n]; number > 0 {
			found = append(found, number)
		}
	}
	switch path.Ext(file) {
	case ".go":
		goDeclarations(data, declare)
	case ".proto":
		protoDeclarations(data, declare)
	default:
		schemaDeclarations(data, path.Base(file) == "values.yaml", declare)
	}
	return found
}

// schemaDeclarations finds the keys of "properties" or, in a file of values, every key.
func schemaDeclarations(data []byte, values bool, declare func(digest)) {
	type level struct {
		indent int
		key    []byte
		name   digest
		field  bool
	}
	open, kind := []level{{indent: -1, name: noName}}, noName
	var version []byte // of a CRD
	for line := range bytes.Lines(data) {
		indent := 0
		for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t' || line[indent] == '-') {
			indent++
		}
		if top := open[len(open)-1]; indent > top.indent && !top.field && string(top.key) == "description" {
			continue
		}
		key, value, ok := bytes.Cut(line[indent:], []byte(":"))
		if !ok || len(key) == 0 || key[0] == '#' {
			continue
		}
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		next := level{indent: indent, key: bytes.Trim(key, `"' `), name: parent.name}
		switch above := string(parent.key); {
		case values || above == "properties" && !parent.field:
			next.name, next.field = parent.name.and(next.key), true
			declare(next.name)
		case !parent.field && (above == "definitions" || above == "$defs" || above == "schemas"):
			next.name = noName.and(next.key)
		case !parent.field && above == "names" && string(next.key) == "kind":
			kind = noName.and(scalar(value))
		case !parent.field && above == "versions" && string(next.key) == "name":
			version = scalar(value)
		case string(next.key) == "openAPIV3Schema":
			next.name, version = kind.and(version), nil
		}
		open = append(open, next)
	}
}

func scalar(value []byte) []byte { return bytes.Trim(value, "\"', \r\n") }

var (
	goTop      = regexp.MustCompile(`^(package|type|func|var|const) (?:\((?:\w+ )?\*?(\w+)[^)]*\) )?(\w*)`)
	goMember   = regexp.MustCompile(`^\t(\w+)(?:.*json:"([^",]+))?`)
	protoBlock = regexp.MustCompile(`^\s*(?:message|service|enum) +(\w+)`)
	protoField = regexp.MustCompile(`^\s*(?:rpc +(\w+)|[^/=]*?(\w+) *= *\d)`)
)

// goDeclarations finds a package's symbols, and the fields of its structs by their names in JSON too.
func goDeclarations(data []byte, declare func(digest)) {
	var pkg digest
	var owner []byte // the open type; empty in a group of constants, and nil in a function
	for line := range bytes.Lines(data) {
		if line[0] == '\t' && owner != nil {
			if m := goMember.FindSubmatch(line); m != nil && len(owner) == 0 {
				declare(pkg.and(m[1]))
			} else if m != nil {
				declare(pkg.and(owner).and(m[1]))
				declare(noName.and(owner).and(m[2]))
			}
		}
		if line[0] < 'a' || line[0] > 'z' {
			continue
		}
		m := goTop.FindSubmatch(line)
		switch owner = nil; {
		case m == nil:
		case string(m[1]) == "package":
			pkg = noName.and(m[3])
		case m[2] != nil:
			declare(pkg.and(m[2]).and(m[3]))
		default:
			if declare(pkg.and(m[3])); string(m[1]) == "type" || len(m[3]) == 0 {
				owner = m[3]
			}
		}
	}
}

func protoDeclarations(data []byte, declare func(digest)) {
	open := []digest{noName} // for each brace, the message that it is in
	for line := range bytes.Lines(data) {
		line, _, _ = bytes.Cut(line, []byte("//"))
		in := open[len(open)-1]
		if m := protoBlock.FindSubmatch(line); m != nil {
			in = noName.and(m[1])
		} else if m := protoField.FindSubmatch(line); m != nil {
			declare(in.and(append(bytes.Clone(m[1]), m[2]...)))
		}
		for range bytes.Count(line, []byte("{")) {
			open = append(open, in)
		}
		open = open[:max(1, len(open)-bytes.Count(line, []byte("}")))]
	}
}
