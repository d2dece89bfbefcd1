package theme

import (
	"bytes"
	"fmt"
	"html/template"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"text/template/parse"
)

// Thousands of pages differ only in their strings. A template that merely prints
// strings, and tests them for emptiness, is therefore run and minified once for
// each shape of its data, with a marker in place of each string. What comes out
// is a stencil, and a page is that stencil with its own strings filled in.
//
// A shape is all else that a template can see: booleans, numbers, the lengths of
// lists, and each string's class.

// A stencil is minified HTML, cut at its markers.
type stencil struct {
	holes []hole
	tail  string
}

type hole struct {
	before string
	value  int // which of the data's strings goes here
	inTag  bool
	inURL  bool // after the ? or # of a URL
}

type stencils struct {
	last atomic.Pointer[layout] // that of the last data, and nearly always of the next
	mu   sync.RWMutex
	// byShape has nil for a shape that cannot have a stencil.
	byShape map[string]*stencil
}

// Shapes that are longer than maxShape, or come after maxShapes others, rarely come twice.
const (
	maxShape  = 400
	maxShapes = 2000
)

func (s *stencils) find(shape []byte) (found *stencil, known bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	found, known = s.byShape[string(shape)]
	return found, known
}

func (s *stencils) keep(shape []byte, found *stencil) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byShape == nil {
		s.byShape = map[string]*stencil{}
	}
	if len(shape) <= maxShape && len(s.byShape) < maxShapes {
		s.byShape[string(shape)] = found
	}
}

// render fills in the stencil for data. It reports false, having written
// nothing, where the template has to be run on the data itself.
func (s *stencils) render(buf *bytes.Buffer, c *compiled, data any) bool {
	value := reflect.ValueOf(data)
	if !value.IsValid() {
		return false
	}
	layout := s.last.Load()
	if layout == nil || layout.of != value.Type() {
		if layout = layoutOf(value.Type()); layout == nil {
			return false
		}
		s.last.Store(layout)
	}
	shape := newShape(layout)
	defer shape.release()
	shape.start(layout, value)

	found, known := s.find(shape.key)
	if !known {
		found = cut(c, layout, value, shape.values)
		s.keep(shape.key, found)
	}
	if found == nil {
		return false
	}
	for _, h := range found.holes {
		buf.WriteString(h.before)
		switch v := shape.values[h.value]; {
		case h.inURL:
			percentEncode(buf, v.text)
		case v.class == phrase || v.class == query:
			escape(buf, v.text, h.inTag)
		default:
			buf.WriteString(v.text)
		}
	}
	buf.WriteString(found.tail)
	return true
}

// Each marker is a number between a prefix and a suffix, and behaves in the
// minifier as the strings of its class do. Its punctuation comes out changed wherever
// a string needs more than the escaping of text or of a double-quoted attribute, as
// in a script, a style or a URL's query. That is what makes anyone's template safe here.
const markerStart = "zq0marker"

var markers = [...]struct{ prefix, suffix string }{
	word:   {"", "/z"},
	query:  {"", "/?z=&/z"},
	phrase: {"", " '& z"},
	inline: {"<b>", "</b>"},
	block:  {"<div>", "</div>"},
}

// These are signs that a marker stood where it was refused as unsafe, or was quoted for a script.
var refused, quoted = []byte("ZgotmplZ"), []byte(`\u00`)

// encodedSuffix is what becomes of a word's marker after the ? or # of a URL.
const encodedSuffix = "%2fz"

func marker(index int, c class) string {
	return markers[c].prefix + markerStart + strconv.Itoa(index) + markers[c].suffix
}

// cut makes the stencil for the shape of data, or returns nil if a marker came out changed.
func cut(c *compiled, layout *layout, data reflect.Value, values []value) *stencil {
	marked := reflect.New(data.Type()).Elem()
	next := 0
	mark(layout, marked, data, func() string {
		next++
		return marker(next-1, values[next-1].class)
	})
	raw, buf := Buffer(), Buffer()
	defer Release(raw)
	defer Release(buf)
	err := c.Execute(raw, marked.Interface())
	if err != nil || bytes.Contains(raw.Bytes(), refused) || bytes.Contains(raw.Bytes(), quoted) || minifyTo(buf, mediaHTML, raw) != nil {
		return nil
	}
	s := &stencil{holes: make([]hole, 0, len(values)), tail: buf.String()}
	inTag := false
	for {
		before, after, ok := strings.Cut(s.tail, markerStart)
		if !ok {
			return s
		}
		rest := strings.TrimLeft(after, "0123456789")
		index, err := strconv.Atoi(after[:len(after)-len(rest)])
		if err != nil || index >= len(values) {
			return nil
		}
		class := values[index].class
		before, hasPrefix := strings.CutSuffix(before, markers[class].prefix)
		rest, hasSuffix := strings.CutPrefix(rest, markers[class].suffix)
		if i := strings.LastIndexAny(before, "<>"); i >= 0 {
			inTag = before[i] == '<'
		}
		inURL := false
		if !hasSuffix && class == word {
			rest, inURL = strings.CutPrefix(rest, encodedSuffix)
		}
		if !hasPrefix || !hasSuffix && !inURL {
			return nil
		}
		s.holes, s.tail = append(s.holes, hole{before, index, inTag, inURL}), rest
	}
}

// escape writes text for an element's content or a quoted attribute, as briefly as is safe.
func escape(buf *bytes.Buffer, text string, inTag bool) {
	start := 0
	for i := range len(text) {
		var entity string
		switch c := text[i]; {
		case c == '&' && (i+1 == len(text) || text[i+1] != ' '):
			entity = "&amp;"
		case c == '<':
			entity = "&lt;"
		case c == '"' && inTag:
			entity = "&#34;"
		case c == 0:
			entity = "\uFFFD"
		default:
			continue
		}
		buf.WriteString(text[start:i])
		buf.WriteString(entity)
		start = i + 1
	}
	buf.WriteString(text[start:])
}

// percentEncode writes a word as html/template does in a URL's query or fragment.
func percentEncode(buf *bytes.Buffer, text string) {
	for {
		i := strings.IndexAny(text, "/#@+$,:")
		if i < 0 {
			buf.WriteString(text)
			return
		}
		fmt.Fprintf(buf, "%s%%%02x", text[:i], text[i])
		text = text[i+1:]
	}
}

// onlyPrints reports whether a template, with all that it includes,
// calls no function that could look into a string.
func onlyPrints(root *template.Template, name string, seen map[string]bool) bool {
	if seen[name] {
		return true
	}
	seen[name] = true
	tmpl := root.Lookup(name)
	if tmpl == nil || tmpl.Tree == nil {
		return false
	}
	for pending := []parse.Node{tmpl.Tree.Root}; len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], children(node)...)
		switch n := node.(type) {
		case *parse.IdentifierNode:
			if n.Ident != "and" && n.Ident != "or" && n.Ident != "not" {
				return false
			}
		case *parse.TemplateNode:
			if !onlyPrints(root, n.Name, seen) {
				return false
			}
		}
	}
	return true
}

func children(node parse.Node) []parse.Node {
	switch n := node.(type) {
	case *parse.ListNode:
		if n != nil {
			return n.Nodes
		}
	case *parse.PipeNode:
		var args []parse.Node
		if n != nil {
			for _, command := range n.Cmds {
				args = append(args, command.Args...)
			}
		}
		return args
	case *parse.ActionNode:
		return []parse.Node{n.Pipe}
	case *parse.TemplateNode:
		return []parse.Node{n.Pipe}
	case *parse.ChainNode:
		return []parse.Node{n.Node}
	case *parse.IfNode:
		return []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.RangeNode:
		return []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.WithNode:
		return []parse.Node{n.Pipe, n.List, n.ElseList}
	}
	return nil
}
