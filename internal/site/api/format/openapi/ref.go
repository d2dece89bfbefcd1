package openapi

import (
	"errors"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"almanac/internal/site/api/schema"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

// reference is the text of a $ref, with the file that it is relative to.
type reference struct {
	file *source.File
	text string
}

func fileID(f *source.File) string { return filepath.ToSlash(filepath.Clean(f.Name)) }

// resolveSchema follows a $ref in a schema. A whole file, or an entry of another
// file's list of schemas, becomes a named type when it is first met.
func (r *reader) resolveSchema(ref tree.Value) schema.Target {
	value := r.follow(ref)
	t := r.named[value]
	if t == nil && value.Kind() == tree.Map && !r.isOneTree(value) {
		if id := typeName(ref.Text(), value.File()); id != "" {
			t = r.define(id, value)
		}
	}
	return schema.Target{Value: value, Type: t}
}

// typeName returns the name of the type that a reference points at, or "" if it points into one.
func typeName(ref string, file *source.File) string {
	_, pointer, _ := strings.Cut(ref, "#")
	steps := pointerSteps(pointer)
	switch n := len(steps); {
	case n == 0:
		return schema.Name(file.Path)
	case n == 1, steps[n-2] == "definitions", steps[n-2] == "$defs", steps[n-2] == "schemas":
		return steps[n-1]
	}
	return ""
}

func pointerSteps(pointer string) []string {
	if pointer = strings.TrimPrefix(unescape(pointer), "/"); pointer == "" {
		return nil
	}
	steps := strings.Split(pointer, "/")
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

// deref returns what a parameter, response or path stands for: itself, or the end of its references.
func (r *reader) deref(v tree.Value) tree.Value {
	start := v
	for range schema.MaxRefDepth {
		ref := v.Get("$ref")
		if !ref.Exists() {
			return v
		}
		if v = r.follow(ref); !r.schemas.MayCopy(ref, v) {
			return tree.Value{}
		}
	}
	r.problems.Warn(start.Pos(), "this $ref leads through more than "+strconv.Itoa(schema.MaxRefDepth)+" others, or in a circle", "point it at the definition itself")
	return tree.Value{}
}

// follow returns the value that a $ref points at. One that leads nowhere gets a
// warning at its first use in each file.
func (r *reader) follow(ref tree.Value) tree.Value {
	if value := r.identified(ref); value.Exists() {
		return value
	}
	key := reference{ref.File(), ref.Text()}
	value, known := r.targets[key]
	if known {
		return value
	}
	file, pointer, _ := strings.Cut(key.text, "#")
	if key.text == "" {
		r.problems.Warn(ref.Pos(), "this $ref is empty", `in YAML, put a reference that starts with "#" in quotes`)
	} else if value = r.open(ref, file); value.Exists() {
		for _, step := range pointerSteps(pointer) {
			value = value.Lookup(step)
		}
		if !value.Exists() {
			r.problems.Warn(ref.Pos(), "$ref "+strconv.Quote(key.text)+" points at nothing, so it is shown by name only", "define it, or correct the reference")
		}
	}
	r.targets[key] = value
	return value
}

// open returns the root of the file that a reference names.
func (r *reader) open(ref tree.Value, name string) tree.Value {
	if name == "" {
		return r.roots[fileID(ref.File())]
	}
	quoted := "$ref " + strconv.Quote(ref.Text())
	if strings.Contains(name, ":") || strings.HasPrefix(name, "//") {
		r.problems.Warn(ref.Pos(), quoted+" is a URL, which is never fetched", "save that file beside this one and refer to it by a relative path")
		return tree.Value{}
	}
	f, err := ref.File().Sibling(strings.ReplaceAll(unescape(name), `\`, "/"))
	switch {
	case errors.Is(err, source.ErrOutside):
		r.problems.Warn(ref.Pos(), quoted+" leaves the source's folder, so it is not followed", "move that file into the folder")
		return tree.Value{}
	case err != nil:
		r.problems.Warn(ref.Pos(), quoted+" names a file that is not there", "add the file, or correct the reference")
		return tree.Value{}
	}
	root, known := r.roots[fileID(f)]
	if !known {
		root = r.parse(f)
		r.roots[fileID(f)] = root
	}
	return root
}

func (r *reader) parse(f *source.File) tree.Value {
	data, ok := f.Text(r.problems, diag.Error)
	if !ok {
		return tree.Value{}
	}
	roots, fault := tree.Parse(f, data)
	switch {
	case fault != nil:
		r.problems.Error(f.Pos(fault.Line), fault.What, fault.Fix)
	case len(roots) == 0:
		r.problems.Warn(f.Pos(0), "a $ref names this file, but it is empty", "put the schema in it")
	default:
		return roots[0]
	}
	return tree.Value{}
}
