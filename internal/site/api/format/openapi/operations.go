package openapi

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/api"
	"almanac/internal/site/api/schema"
	"almanac/internal/site/api/tree"
)

var methods = [...]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"}

// placed is an operation with the kind that its source gives it, if any.
type placed struct {
	op   *api.Operation
	kind *api.Type
}

func (r *reader) readOperations(documents []tree.Value) {
	var all []placed
	for _, root := range documents {
		for tag := range root.Get("tags").Items() {
			r.out.Tags = append(r.out.Tags, api.Tag{Name: tag.Get("name").Text(), Description: r.deref(tag.Get("description")).Text(), Pos: tag.Pos()})
		}
		for path, item := range root.Get("paths").Pairs() {
			if strings.HasPrefix(path.Text(), "/") {
				all = r.readPath(all, path.Text(), r.deref(item), nil)
			}
		}
		for name, item := range root.Get("webhooks").Pairs() {
			all = r.readPath(all, name.Text(), r.deref(item), []string{"webhooks"})
		}
	}
	r.place(all)
}

func (r *reader) readPath(all []placed, path string, item tree.Value, tags []string) []placed {
	common := r.readParameters(item.Get("parameters"), nil)
	start := len(all)
	for key, value := range item.Pairs() {
		method := slices.IndexFunc(methods[:], func(m string) bool { return strings.EqualFold(m, string(key.Bytes())) })
		if method < 0 {
			continue
		}
		op := api.Operation{Method: methods[method], Path: path, Tags: tags, Parameters: common}
		kind := r.readOperation(&op, r.deref(value))
		shared := r.shareOperation(&op)
		all, r.out.OperationPos[shared] = append(all, placed{shared, kind}), key.Pos()
	}
	slices.SortStableFunc(all[start:], func(a, b placed) int {
		return cmp.Compare(slices.Index(methods[:], a.op.Method), slices.Index(methods[:], b.op.Method))
	})
	return all
}

func (r *reader) readOperation(op *api.Operation, v tree.Value) (kind *api.Type) {
	var body *api.Parameter
	for key, value := range v.Pairs() {
		switch string(key.Bytes()) {
		case "operationId":
			op.ID = value.Text()
		case "summary":
			op.Summary = strings.TrimSpace(value.Text())
		case "description":
			op.Description = strings.TrimSpace(r.deref(value).Text())
		case "tags":
			op.Tags = value.Texts()
		case "deprecated":
			op.Deprecated = value.True()
		case "parameters":
			op.Parameters = r.readParameters(value, op.Parameters)
		case "requestBody":
			body = r.readParameter(value, "body")
		case "responses":
			op.Responses = r.readResponses(value)
		case kindExtension:
			kind = r.byKey[cmp.Or(value.Get("group").Text(), "core")+"/"+value.Get("version").Text()+"/"+value.Get("kind").Text()].t
		}
	}
	if body != nil {
		op.Parameters = append(slices.Clip(op.Parameters), body)
	}
	op.Deprecated = op.Deprecated || strings.Contains(op.Description, ". deprecated: ") || api.SaysDeprecated(op.ID, op.Description)
	return kind
}

// readParameters returns the inherited parameters and those of a list, which replace any of their name.
func (r *reader) readParameters(list tree.Value, inherited []*api.Parameter) []*api.Parameter {
	parameters := append(make([]*api.Parameter, 0, len(inherited)+list.Len()), inherited...)
	for item := range list.Items() {
		p := r.readParameter(item, "")
		if p == nil {
			continue
		}
		if i := slices.IndexFunc(inherited, func(q *api.Parameter) bool { return q.Name == p.Name && q.In == p.In }); i >= 0 {
			parameters[i] = p
		} else {
			parameters = append(parameters, p)
		}
	}
	return parameters
}

// readParameter reads a parameter or, with a name, a request body.
func (r *reader) readParameter(v tree.Value, name string) *api.Parameter {
	if v = r.deref(v); v.Kind() != tree.Map {
		return nil
	}
	if p := r.parameters[v]; p != nil {
		return p
	}
	// Kubernetes repeats a few long parameters in full, thousands of times.
	if source := v.Source(); source != nil && name == "" && !bytes.Contains(source, []byte("$ref")) {
		return r.shared.spelled.Get(xxh3.Hash128(source), func() *api.Parameter { return r.newParameter(v, name) })
	}
	r.parameters[v] = r.newParameter(v, name)
	return r.parameters[v]
}

func (r *reader) newParameter(v tree.Value, name string) *api.Parameter {
	// OpenAPI 2 has the keywords of a simple schema in the parameter itself.
	own := cmp.Or(contentSchema(v), v)
	s := r.schemas.Read(own)
	s.Example = cmp.Or(schema.Example(v.Get("example")), s.Example)
	if s.Type != "array" { // Kubernetes marks every parameter as unique
		s.Facts = slices.DeleteFunc(s.Facts, func(f api.Fact) bool { return f.Name == "uniqueItems" })
	}
	return r.shareParameter(api.Parameter{
		Name: cmp.Or(name, v.Get("name").Text()), In: cmp.Or(name, v.Get("in").Text()), Required: v.Get("required").True(),
		Description: cmp.Or(strings.TrimSpace(v.Get("description").Text()), s.Description), Schema: s.Schema, Fields: s.Fields,
	})
}

// contentSchema returns the schema of a parameter, body or response: JSON's, if there are several.
func contentSchema(v tree.Value) (found tree.Value) {
	for mediaType, content := range v.Get("content").Pairs() {
		if s := content.Get("schema"); s.Exists() && (!found.Exists() || mediaType.Is("application/json")) {
			found = s
		}
	}
	return cmp.Or(found, v.Get("schema"))
}

func (r *reader) readResponses(v tree.Value) []api.Response {
	responses := make([]api.Response, 0, v.Len())
	for status, value := range v.Pairs() {
		if strings.HasPrefix(status.Text(), "x-") {
			continue
		}
		value = r.deref(value)
		response := api.Response{Status: status.Text(), Description: strings.TrimSpace(value.Get("description").Text())}
		if content := contentSchema(value); content.Exists() {
			s := r.schemas.Read(content)
			response.Schema, response.Fields = new(s.Schema), s.Fields
		}
		responses = append(responses, response)
	}
	return responses
}

// place gives each operation to its kind. A subresource that has no type, such as
// a pod's exec, goes to the kind at its parent path.
func (r *reader) place(all []placed) {
	kindAt := map[string]*api.Type{}
	for _, p := range all {
		if p.kind != nil {
			kindAt[p.op.Path] = p.kind
		}
	}
	seen := make(map[*api.Operation]bool, len(all))
	for _, p := range all {
		if seen[p.op] {
			continue
		}
		seen[p.op] = true
		resource, subresource, _ := strings.Cut(p.op.Path, "/{name}")
		kind := p.kind
		if kind == nil && subresource != "" {
			kind = kindAt[resource+"/{name}"]
		}
		if kind == nil {
			r.out.Operations = append(r.out.Operations, p.op)
			continue
		}
		kind.Operations = append(kind.Operations, p.op)
		if k := kind.Kind; k != nil && subresource == "" {
			k.Plural = resource[strings.LastIndexByte(resource, '/')+1:]
			k.Scope = cmp.Or(k.Scope, "Cluster")
			if strings.Contains(resource, "/{namespace}/") {
				k.Scope = "Namespaced"
			}
		}
	}
}
