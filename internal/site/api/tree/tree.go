// Package tree reads JSON and YAML into one compact form, so that the readers of
// schemas need not know which of the two a file is. A document is a flat list of
// spans of its text; strings are made only when asked for.
package tree

import (
	"bytes"
	"iter"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// Kind is the sort of a value.
type Kind uint8

// The kinds of value.
const (
	Missing Kind = iota
	Null
	Literal // a number or a boolean
	String
	List
	Map // its keys and values alternate
)

type node struct {
	kind       Kind
	escaped    bool  // the text is a JSON string with its quotes
	start, end int32 // in doc.text: a scalar's text, or all of a JSON list or map
	next       int32 // the node after its last descendant
}

// doc is one file. It is not safe for concurrent use.
type doc struct {
	file       *source.File
	text       []byte
	nodes      []node
	lines      []int32 // of each node, for YAML; JSON's are counted when asked for
	cursor     struct{ offset, line int }
	keys       map[int32]map[string]int32 // of the large maps that Lookup has been in
	scratch    []byte
	complexKey bool
}

// Value is a place in a document. The zero value is Missing, and every method
// gives a zero result for a value of the wrong kind. Values are comparable.
type Value struct {
	doc *doc
	at  int32
}

// Kind returns the sort of the value.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Missing
	}
	return v.doc.nodes[v.at].kind
}

// Exists reports whether there is a value, even null.
func (v Value) Exists() bool { return v.doc != nil }

// File returns the file that holds an existing value.
func (v Value) File() *source.File { return v.doc.file }

// Pos returns where an existing value starts.
func (v Value) Pos() diag.Pos {
	d := v.doc
	if d.lines != nil {
		return d.file.Pos(int(d.lines[v.at]))
	}
	offset := int(d.nodes[v.at].start)
	if offset >= d.cursor.offset {
		d.cursor.line += bytes.Count(d.text[d.cursor.offset:offset], []byte("\n"))
	} else {
		d.cursor.line -= bytes.Count(d.text[offset:d.cursor.offset], []byte("\n"))
	}
	d.cursor.offset = offset
	return d.file.Pos(d.cursor.line + 1)
}

// HasComplexKey reports whether the value's file has a map or a list as a key,
// which is how YAML reads a template's "{{ x }}". Such pairs are left out.
func (v Value) HasComplexKey() bool { return v.doc != nil && v.doc.complexKey }

// Bytes returns the text of a scalar other than null. It is valid until the next
// call on the same document, and is meant for a switch, where it costs no copy.
func (v Value) Bytes() []byte {
	if kind := v.Kind(); kind != String && kind != Literal {
		return nil
	}
	d := v.doc
	n := &d.nodes[v.at]
	if !n.escaped {
		return d.text[n.start:n.end]
	}
	// The only possible fault is bad UTF-8, which is replaced.
	d.scratch, _ = jsontext.AppendUnquote(d.scratch[:0], d.text[n.start:n.end])
	return d.scratch
}

// Source returns a list or map as a JSON file spells it, and nil for YAML. Equal
// sources mean equal values, which lets a reader skip what it has met before.
func (v Value) Source() []byte {
	if v.Kind() < List || v.doc.lines != nil {
		return nil
	}
	n := &v.doc.nodes[v.at]
	return v.doc.text[n.start:n.end]
}

// Text returns the text of a scalar other than null, as it is spelled.
func (v Value) Text() string {
	return string(v.Bytes())
}

// Is reports whether the value is a scalar with a text.
func (v Value) Is(text string) bool { return string(v.Bytes()) == text }

// True reports whether the value is true, in any spelling that Kubernetes' YAML allows.
func (v Value) True() bool {
	text := v.Bytes()
	return bytes.EqualFold(text, []byte("true")) || bytes.EqualFold(text, []byte("yes"))
}

// Items yields the items of a list.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != List {
			return
		}
		nodes := v.doc.nodes
		for i := v.at + 1; i < nodes[v.at].next; i = nodes[i].next {
			if !yield(Value{v.doc, i}) {
				return
			}
		}
	}
}

// Pairs yields the keys and values of a map, in the source's order.
func (v Value) Pairs() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if v.Kind() != Map {
			return
		}
		nodes := v.doc.nodes
		for i := v.at + 1; i < nodes[v.at].next; i = nodes[i+1].next {
			if !yield(Value{v.doc, i}, Value{v.doc, i + 1}) {
				return
			}
		}
	}
}

// Texts returns the texts of a list's items; a scalar is a list of one.
func (v Value) Texts() (texts []string) {
	if text := v.Text(); text != "" {
		return []string{text}
	}
	for item := range v.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Len returns the number of a list's items or of a map's pairs.
func (v Value) Len() (n int) {
	for range v.Items() {
		n++
	}
	for range v.Pairs() {
		n++
	}
	return n
}

// Size returns about how many bytes the value takes in its file.
func (v Value) Size() int {
	if v.doc == nil {
		return 0
	}
	n := &v.doc.nodes[v.at]
	return int(n.end-n.start) + int(n.next-v.at)
}

// Empty reports whether the value is not a list or map with something in it.
func (v Value) Empty() bool { return v.doc == nil || v.doc.nodes[v.at].next == v.at+1 }

// Get returns the value of a key in a map.
func (v Value) Get(key string) Value {
	for k, value := range v.Pairs() {
		if k.Is(key) {
			return value
		}
	}
	return Value{}
}

// Lookup is Get for a map that may be large and is asked often, or for an index of a list.
func (v Value) Lookup(key string) Value {
	if v.Empty() {
		return Value{}
	}
	d := v.doc
	index := d.keys[v.at]
	if index == nil {
		index = map[string]int32{}
		for k, value := range v.Pairs() {
			if _, ok := index[k.Text()]; !ok {
				index[k.Text()] = value.at
			}
		}
		for item := range v.Items() {
			index[strconv.Itoa(len(index))] = item.at
		}
		if d.keys == nil {
			d.keys = map[int32]map[string]int32{}
		}
		d.keys[v.at] = index
	}
	if at, ok := index[key]; ok {
		return Value{d, at}
	}
	return Value{}
}

// JSON returns the value as compact JSON with sorted keys, or "" if it is missing.
func (v Value) JSON() string {
	if !v.Exists() {
		return ""
	}
	value := jsontext.Value(v.appendJSON(nil))
	if !v.Empty() {
		// On a fault the value stays as it is, which is good enough to show.
		_ = value.Format(jsontext.ReorderRawObjects(true), jsontext.AllowDuplicateNames(true))
	}
	return string(value)
}

func (v Value) appendJSON(b []byte) []byte {
	switch v.Kind() {
	case Literal:
		return append(b, strings.ToLower(string(v.Bytes()))...)
	case String:
		b, _ = jsontext.AppendQuote(b, v.Bytes()) // bad UTF-8 is replaced
		return b
	case List:
		b = append(b, '[')
		for item := range v.Items() {
			b = append(item.appendJSON(b), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), ']')
	case Map:
		b = append(b, '{')
		for key, value := range v.Pairs() {
			b, _ = jsontext.AppendQuote(b, key.Bytes())
			b = append(value.appendJSON(append(b, ':')), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), '}')
	}
	return append(b, "null"...)
}
