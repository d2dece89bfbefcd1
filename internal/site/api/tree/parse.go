package tree

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"almanac/internal/site/source"
	"almanac/internal/site/yamlnode"
)

// MaxNesting is how deep JSON may nest.
const MaxNesting = 500

// Error is a fault in a file's syntax.
type Error = yamlnode.Error

// Parse returns the root of each document of a JSON or YAML file. On a fault it
// returns the documents before it too. The values keep data, but their strings do not.
func Parse(f *source.File, data []byte) ([]Value, *Error) {
	if !IsJSON(data) {
		roots, fault := parseYAML(&doc{file: f}, data)
		if fault != nil && path.Ext(f.Path) == ".json" { // what stands before the brace is the fault
			_, other := parseJSON(&doc{file: f, text: data})
			fault = cmp.Or(other, fault)
		}
		return roots, fault
	}
	roots, fault := parseJSON(&doc{file: f, text: data})
	if fault != nil && fault.What != cutShort {
		// YAML's flow style starts like JSON, and forgives comments and trailing commas.
		if roots, other := parseYAML(&doc{file: f}, data); other == nil {
			return roots, nil
		}
	}
	return roots, fault
}

// IsJSON reports whether a text starts as a JSON object does.
func IsJSON(data []byte) bool {
	data = bytes.TrimLeft(data, " \t\r\n")
	return len(data) > 0 && data[0] == '{' && !bytes.HasPrefix(data, []byte("{{"))
}

const cutShort = "the JSON ends too early, so the file seems to be cut short"

func parseJSON(d *doc) (roots []Value, _ *Error) {
	const bytesPerNode = 32 // a little under what indented schemas have
	d.nodes = make([]node, 0, len(d.text)/bytesPerNode+8)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(d.text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var open []int32
	for {
		at := int32(len(d.nodes))
		var err error
		switch kind := decoder.PeekKind(); kind {
		case '{', '[':
			_, err = decoder.ReadToken()
			n := node{kind: Map, start: int32(decoder.InputOffset()) - 1}
			if kind == '[' {
				n.kind = List
			}
			d.nodes, open = append(d.nodes, n), append(open, at)
			if len(open) > MaxNesting {
				return roots, d.faultAt(int(n.start), "the JSON nests more than "+strconv.Itoa(MaxNesting)+" levels deep")
			}
		case '}', ']':
			if _, err = decoder.ReadToken(); err == nil {
				last := open[len(open)-1]
				d.nodes[last].next, d.nodes[last].end = at, int32(decoder.InputOffset())
				if open = open[:len(open)-1]; len(open) == 0 {
					roots = append(roots, Value{d, last})
				}
			}
		default:
			var raw jsontext.Value
			if raw, err = decoder.ReadValue(); err == nil {
				d.nodes = append(d.nodes, jsonScalar(raw, int32(decoder.InputOffset()), at+1))
			}
		}
		if err != nil {
			return roots, d.jsonFault(err, len(open) > 0)
		}
	}
}

func jsonScalar(raw []byte, end, next int32) node {
	n := node{kind: Literal, start: end - int32(len(raw)), end: end, next: next}
	switch raw[0] {
	case 'n':
		n.kind = Null
	case '"':
		n.kind = String
		if n.escaped = bytes.IndexByte(raw, '\\') >= 0; !n.escaped {
			n.start, n.end = n.start+1, n.end-1
		}
	}
	return n
}

func (d *doc) jsonFault(err error, inside bool) *Error {
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, io.EOF) && !inside:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF) || !errors.As(err, &syntax):
		return d.faultAt(len(bytes.TrimRight(d.text, " \t\r\n")), cutShort)
	}
	return d.faultAt(int(syntax.ByteOffset), "this is not valid JSON: "+syntax.Err.Error())
}

func (d *doc) faultAt(offset int, what string) *Error {
	return &Error{Line: 1 + bytes.Count(d.text[:min(offset, len(d.text))], []byte("\n")), What: what, Fix: "mend the file, or get it again"}
}

func parseYAML(d *doc, data []byte) ([]Value, *Error) {
	documents, fault := yamlnode.Parse(data)
	d.text = make([]byte, 0, len(data)/2)
	roots := make([]Value, len(documents))
	for i, n := range documents {
		roots[i] = Value{d, int32(len(d.nodes))}
		d.addYAML(n, n.Line)
	}
	return roots, fault
}

func (d *doc) addYAML(y *yaml.Node, line int) {
	at := len(d.nodes)
	d.nodes, d.lines = append(d.nodes, node{}), append(d.lines, int32(line))
	n := node{kind: String, start: int32(len(d.text))}
	switch y.Kind {
	case yaml.MappingNode:
		n.kind = Map
		for key, value := range yamlnode.Pairs(y) {
			if key.Kind == yaml.ScalarNode {
				d.addYAML(key, key.Line)
				d.nodes[len(d.nodes)-1].kind = String // even null or 200
				d.addYAML(value, key.Line)
			} else {
				d.complexKey = true
			}
		}
	case yaml.SequenceNode:
		n.kind = List
		for _, item := range y.Content {
			d.addYAML(item, item.Line)
		}
	default:
		d.text = append(d.text, y.Value...)
		switch y.Tag {
		case "!!null":
			n.kind = Null
		case "!!bool", "!!int", "!!float":
			n.kind = Literal
		}
	}
	n.end, n.next = int32(len(d.text)), int32(len(d.nodes))
	d.nodes[at] = n
}
