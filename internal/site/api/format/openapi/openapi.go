// Package openapi reads OpenAPI 2 and 3.0 to 3.2 documents, Kubernetes' and any other.
package openapi

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/schema"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/par"
)

// Detect reports whether a document is an OpenAPI description.
func Detect(root tree.Value) bool {
	return root.Get("swagger").Text() != "" || root.Get("openapi").Text() != ""
}

// Shared holds what the versions of an API have in common, so that each text,
// parameter and operation is kept once. Its zero value is ready, and it is safe for concurrent use.
type Shared struct {
	parameters par.Memo[digest, *api.Parameter]
	spelled    par.Memo[digest, *api.Parameter] // by their JSON text
	operations par.Memo[digest, *api.Operation]
}

// definition is a named schema.
type definition struct {
	value tree.Value
	t     *api.Type
}

// reader reads the documents of one version.
type reader struct {
	shared   *Shared
	problems *diag.List
	schemas  schema.Reader
	out      *api.API

	groups  kubernetes.Groups
	roots   map[string]tree.Value // of each file, by name; Missing if it cannot be read
	targets map[reference]tree.Value
	named   map[tree.Value]*api.Type
	byKey   map[string]definition
	queue   []definition // named, but not yet read

	locate   Locator           // nil for OpenAPI documents
	packages map[string]string // the Schema.Package of each file

	parameters map[tree.Value]*api.Parameter
	digests    map[*api.Parameter]digest
	scratch    []byte
	callbacks  int // how many the operation in hand lies within
}

func newReader(documents []tree.Value, shared *Shared, problems *diag.List) *reader {
	r := &reader{
		shared: shared, problems: problems, out: &api.API{OperationPos: map[*api.Operation]diag.Pos{}}, groups: findGroups(documents),
		roots: map[string]tree.Value{}, targets: map[reference]tree.Value{}, named: map[tree.Value]*api.Type{},
		byKey: map[string]definition{}, parameters: map[tree.Value]*api.Parameter{}, digests: map[*api.Parameter]digest{},
	}
	r.schemas = schema.Reader{Resolve: r.resolveSchema, Follow: r.follow, Problems: problems}
	for _, root := range documents {
		r.roots[fileID(root.File())] = root
	}
	return r
}

// Read reads the documents of one version as one API.
func Read(documents []tree.Value, shared *Shared, problems *diag.List) *api.API {
	r := newReader(documents, shared, problems)
	r.out.Description, r.out.DescriptionPos = r.description(documents)
	r.nameDefinitions(documents)
	r.readQueue()
	r.markKinds()
	r.readOperations(documents)
	r.readQueue()
	return r.out
}

// description returns what the documents say of the API as a whole, unless they differ.
func (r *reader) description(documents []tree.Value) (text string, pos diag.Pos) {
	for _, root := range documents {
		value := r.deref(root.Get("info").Get("description"))
		switch own := strings.TrimSpace(value.Text()); {
		case own == "" || own == text:
		case text == "":
			text, pos = own, value.Pos()
		default:
			return "", diag.Pos{}
		}
	}
	return text, pos
}

// definitions yields the names and schemas of a document's types.
func definitions(root tree.Value) iter.Seq2[tree.Value, tree.Value] {
	return schemasOf(root).Pairs()
}

func schemasOf(root tree.Value) tree.Value {
	return cmp.Or(root.Get("definitions"), root.Get("$defs"), root.Get("components").Get("schemas"))
}

func (r *reader) nameDefinitions(documents []tree.Value) {
	var references [][2]tree.Value
	for _, root := range documents {
		seen, repeats := map[string]bool{}, false
		for name, value := range definitions(root) {
			if seen[name.Text()] {
				repeats = true
				continue
			}
			if seen[name.Text()] = true; value.Get("$ref").Exists() {
				references = append(references, [2]tree.Value{name, value})
			} else if !strings.HasPrefix(name.Text(), "x-") || value.Get("type").Exists() {
				r.define(name.Text(), value)
			}
		}
		if repeats {
			schema.WarnOfRepeats(schemasOf(root), "the schema", "the first is used", r.problems)
		}
	}
	for _, pair := range references {
		r.nameReference(pair[0].Text(), pair[1])
	}
}

// nameReference names a definition that is only a $ref. It may give a name to a
// schema in another file, or be the old name of a type; else it is a type of its own.
func (r *reader) nameReference(id string, value tree.Value) {
	target := r.follow(value.Get("$ref"))
	t := r.named[target]
	switch {
	case t == nil && target.Exists() && target.File() != value.File():
		r.named[value] = r.define(id, target)
	case t != nil && t.ID == id:
		r.named[value] = t
	case t != nil && api.SaysDeprecated(id, value.Get("description").Text()):
		r.named[value], t.Aliases = t, append(t.Aliases, id)
	default:
		r.define(id, value)
	}
}

// define makes a schema a named type. Files may repeat a type, as Kubernetes' do;
// another type of the same name goes into a package named after its file.
func (r *reader) define(id string, value tree.Value) *api.Type {
	t := r.name(id)
	t.Pos, t.SourceURL = value.Pos(), value.File().URL
	if t.Package == packageOf("") {
		t.Package = cmp.Or(r.packages[fileID(value.File())], t.Package)
	}
	file := value.File().Path
	for _, pkg := range []string{t.Package, packageOf(id), strings.TrimSuffix(path.Base(file), path.Ext(file)), strings.TrimSuffix(file, path.Ext(file))} {
		if pkg != t.Package {
			t.Package, t.Group, t.GroupVer = pkg, "", ""
		}
		first, taken := r.byKey[t.Key()]
		if !taken {
			r.byKey[t.Key()], r.named[value] = definition{value, t}, t
			r.queue, r.out.Types = append(r.queue, definition{value, t}), append(r.out.Types, t)
			return t
		}
		if first.t.ID == id && (id != t.Name || first.value.JSON() == value.JSON()) {
			break
		}
	}
	r.named[value] = r.byKey[t.Key()].t
	return r.named[value]
}

// readQueue reads the named types, and those that they name in other files.
func (r *reader) readQueue() {
	for len(r.queue) > 0 {
		d := r.queue[0]
		r.queue = r.queue[1:]
		r.schemas.SkipZeroDefaults = kubernetes.IsOwnType(d.t)
		r.schemas.Type(d.t, d.value)
	}
	r.schemas.SkipZeroDefaults = false
}
