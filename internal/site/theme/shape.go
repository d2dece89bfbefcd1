package theme

import (
	"encoding/binary"
	"html/template"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A class is how escaping and minifying treat a string.
type class uint8

const (
	empty  class = iota
	word         // the same in text, in a URL and in an attribute without quotes
	query        // a path with a query: the same in a URL, but it needs quotes
	phrase       // any other text
	inline       // HTML
	block        // HTML that starts with a block, so space around it goes
)

type value struct {
	text  string
	class class
}

var wordBytes = func() (set [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/.-_#@~+$,") {
		set[c] = true
	}
	return set
}()

func classifyText(s string) class {
	if s == "" {
		return empty
	}
	start := 0
	for start < len(s) && wordBytes[s[start]] {
		start++
	}
	found := word
	for i := start; i < len(s); i++ {
		switch c := s[i]; {
		case wordBytes[c]:
		case c == ':' && (strings.HasPrefix(s, "https://") || strings.Contains(s[:i], "/")):
			// A colon after a slash cannot end a scheme, so such a word is a safe URL.
		case c == '=' && s[0] == '/' && found == query:
		case (c == '?' || c == '&') && s[0] == '/' && strings.Contains(s, "="):
			found = query
		default:
			return phrase
		}
	}
	return found
}

func classifyHTML(s string) class {
	if s == "" {
		return empty
	}
	end := 0
	for end < min(len(s), 12) && s[end] != ' ' && s[end] != '>' {
		end++
	}
	if s[0] == '<' && end < len(s) {
		switch s[1:end] {
		case "p", "div", "li", "ul", "ol", "dl", "dt", "pre", "table", "tr", "section", "article", "aside", "header",
			"nav", "details", "figure", "blockquote", "form", "h1", "h2", "h3", "h4", "h5", "h6":
			return block
		}
	}
	return inline
}

// A layout is what the walk over a value needs to know of its type.
type layout struct {
	id      uint64
	of      reflect.Type
	kind    reflect.Kind
	isHTML  bool
	size    uintptr
	parts   []*layout // a struct's fields, or the element of a slice or pointer
	offsets []uintptr // of a struct's fields
}

var (
	layouts    sync.Map // reflect.Type to *layout
	lastLayout atomic.Uint64
)

// layoutOf returns nil for a type that is not plain data: one with methods,
// unexported fields, maps or interfaces, through which a template could see more than its shape.
func layoutOf(t reflect.Type) *layout {
	known, ok := layouts.Load(t)
	if !ok {
		known, _ = layouts.LoadOrStore(t, newLayout(t, map[reflect.Type]*layout{}))
	}
	l, _ := known.(*layout)
	return l
}

func newLayout(t reflect.Type, open map[reflect.Type]*layout) *layout {
	if l := open[t]; l != nil {
		return l
	}
	if t.NumMethod() > 0 || reflect.PointerTo(t).NumMethod() > 0 {
		return nil
	}
	l := &layout{id: lastLayout.Add(1), of: t, kind: t.Kind(), size: t.Size(), isHTML: t == reflect.TypeFor[template.HTML]()}
	open[t] = l
	var parts []reflect.Type
	switch l.kind {
	case reflect.Bool, reflect.Int:
	case reflect.String:
		if !l.isHTML && t.PkgPath() == "html/template" {
			return nil
		}
	case reflect.Slice, reflect.Pointer:
		parts = append(parts, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() {
				return nil
			}
			parts, l.offsets = append(parts, field.Type), append(l.offsets, field.Offset)
		}
	default:
		return nil
	}
	for _, part := range parts {
		p := newLayout(part, open)
		if p == nil {
			return nil
		}
		l.parts = append(l.parts, p)
	}
	return l
}

// A shape is a value taken apart: its strings that are not empty, and a key for all the rest.
type shape struct {
	key    []byte
	values []value
}

var shapes = sync.Pool{New: func() any { return new(shape) }}

func newShape(root *layout) *shape {
	s, _ := shapes.Get().(*shape)
	s.key, s.values = binary.AppendUvarint(s.key[:0], root.id), s.values[:0]
	return s
}

func (s *shape) release() {
	clear(s.values)
	shapes.Put(s)
}

// walk takes apart the value at p. It reads memory by the layout's offsets, since
// package reflect would take longer over a page than filling it in does.
func (s *shape) walk(l *layout, p unsafe.Pointer) {
	switch l.kind {
	case reflect.String:
		found := value{text: *(*string)(p)}
		if l.isHTML {
			found.class = classifyHTML(found.text)
		} else {
			found.class = classifyText(found.text)
		}
		if s.key = append(s.key, byte(found.class)); found.class != empty {
			s.values = append(s.values, found)
		}
	case reflect.Bool:
		s.flag(*(*bool)(p))
	case reflect.Int:
		s.key = binary.AppendVarint(s.key, int64(*(*int)(p)))
	case reflect.Pointer:
		target := *(*unsafe.Pointer)(p)
		if s.flag(target == nil); target != nil {
			s.walk(l.parts[0], target)
		}
	case reflect.Slice:
		list, element := *(*[]byte)(p), l.parts[0] // only its start and its length are read
		s.key = binary.AppendUvarint(s.key, uint64(len(list)))
		for i := range uintptr(len(list)) {
			s.walk(element, unsafe.Add(unsafe.Pointer(unsafe.SliceData(list)), i*element.size))
		}
	default:
		for i, field := range l.parts {
			s.walk(field, unsafe.Add(p, l.offsets[i]))
		}
	}
}

// start walks data, which is best given as a pointer.
func (s *shape) start(l *layout, data reflect.Value) {
	if l.kind == reflect.Pointer {
		target := data.UnsafePointer()
		s.walk(l, unsafe.Pointer(&target))
		return
	}
	addressable := reflect.New(data.Type())
	addressable.Elem().Set(data)
	s.walk(l, addressable.UnsafePointer())
}

func (s *shape) flag(set bool) {
	if set {
		s.key = append(s.key, 1)
	} else {
		s.key = append(s.key, 0)
	}
}

// mark copies src to dst, with next() for each string that is not empty, in the order of walk.
func mark(l *layout, dst, src reflect.Value, next func() string) {
	switch l.kind {
	case reflect.String:
		if src.Len() > 0 {
			dst.SetString(next())
		}
	case reflect.Pointer:
		if !src.IsNil() {
			dst.Set(reflect.New(src.Type().Elem()))
			mark(l.parts[0], dst.Elem(), src.Elem(), next)
		}
	case reflect.Slice:
		dst.Set(reflect.MakeSlice(src.Type(), src.Len(), src.Len()))
		for i := range src.Len() {
			mark(l.parts[0], dst.Index(i), src.Index(i), next)
		}
	case reflect.Struct:
		for i, field := range l.parts {
			mark(field, dst.Field(i), src.Field(i), next)
		}
	default:
		dst.Set(src)
	}
}
