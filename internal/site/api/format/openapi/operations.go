package openapi

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/schema"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/kubernetes"
)

var methods = [...]string{"GET", "QUERY", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"}

// maxCallbacks is how deep callbacks may lie within callbacks, which a $ref can make a circle.
const maxCallbacks = 2

// placed is an operation with the kind that its source gives it, if any.
type placed struct {
	op   *api.Operation
	kind *api.Type
}

// inherited is what an operation takes from its document and its path, unless it says otherwise.
type inherited struct {
	api.Operation
	root     tree.Value
	produces []string // of OpenAPI 2
}

func (r *reader) readOperations(documents []tree.Value) {
	var all []placed
	for _, root := range documents {
		for tag := range root.Get("tags").Items() {
			r.out.Tags = append(r.out.Tags, api.Tag{Name: tag.Get("name").Text(), Description: r.deref(tag.Get("description")).Text(), Pos: tag.Pos()})
		}
		from := inherited{root: root, produces: root.Get("produces").Texts()}
		from.Consumes, from.Servers, from.Security = root.Get("consumes").Texts(), documentServers(root), r.readSecurity(root.Get("security"), root)
		schema.WarnOfRepeats(root.Get("paths"), "the path", "the operations of both are read", r.problems)
		for path, item := range root.Get("paths").Pairs() {
			if from.Path = path.Text(); strings.HasPrefix(from.Path, "/") {
				all = append(all, r.readPath(r.deref(item), from)...)
			}
		}
		from.Tags, from.Webhook, from.Servers, from.Security = []string{"webhooks"}, true, nil, nil
		for name, item := range cmp.Or(root.Get("webhooks"), root.Get("x-webhooks")).Pairs() {
			from.Path = name.Text()
			all = append(all, r.readPath(r.deref(item), from)...)
		}
	}
	r.place(all)
	r.readOther(documents)
}

func (r *reader) readPath(item tree.Value, from inherited) (found []placed) {
	from.Parameters = r.readParameters(item.Get("parameters"), nil)
	var own [][2]tree.Value
	for key, value := range item.Pairs() {
		switch {
		case methodRank(string(key.Bytes())) < len(methods):
			own = append(own, [2]tree.Value{key, value})
		case key.Is("additionalOperations"):
			for method, operation := range value.Pairs() {
				own = append(own, [2]tree.Value{method, operation})
			}
		case key.Is("servers"):
			from.Servers, from.Other = readServers(value), append(from.Other, aboutServers(value)...)
		case !key.Is("parameters"):
			other := schema.Other(key, value)
			from.Other = append(from.Other, api.Fact{Name: "the path's " + other.Name, Value: other.Value})
		}
	}
	for _, pair := range own {
		op := from
		op.Method = strings.ToUpper(pair[0].Text())
		kind := r.readOperation(&op, r.deref(pair[1]))
		shared := r.shareOperation(&op.Operation)
		found, r.out.OperationPos[shared] = append(found, placed{shared, kind}), pair[0].Pos()
	}
	slices.SortStableFunc(found, func(a, b placed) int { return cmp.Compare(methodRank(a.op.Method), methodRank(b.op.Method)) })
	return found
}

// methodRank puts the methods that OpenAPI has no key for last.
func methodRank(method string) int {
	for i, m := range methods {
		if strings.EqualFold(m, method) {
			return i
		}
	}
	return len(methods)
}

func (r *reader) readOperation(op *inherited, v tree.Value) (kind *api.Type) {
	var body *api.Parameter
	var responses tree.Value
	for key, value := range v.Pairs() {
		switch string(key.Bytes()) {
		case "operationId":
			if op.ID == "" {
				op.ID = value.Text()
			} else { // a callback goes by its own name
				op.Other = append(slices.Clip(op.Other), schema.Other(key, value))
			}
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
			responses, op.Other = value, append(slices.Clip(op.Other), extensions("responses.", value)...)
		case "consumes":
			op.Consumes = value.Texts()
		case "produces":
			op.produces = value.Texts()
		case "servers":
			op.Servers, op.Other = readServers(value), append(slices.Clip(op.Other), aboutServers(value)...)
		case "schemes":
			op.Servers = withSchemes(op.Servers, value)
		case "security":
			op.Security = r.readSecurity(value, op.root)
		case "callbacks":
			op.Callbacks = r.readCallbacks(value, op.root)
		case kubernetes.KindExtension:
			kind = r.byKey[kubernetes.KindKey(value)].t
		case kubernetes.ActionExtension: // the method and the path say it
		default:
			op.Other = append(slices.Clip(op.Other), schema.Other(key, value))
		}
	}
	if body != nil {
		op.Parameters = append(slices.Clip(op.Parameters), body)
	}
	op.Responses = r.readResponses(responses, op.produces)
	op.Deprecated = op.Deprecated || strings.Contains(op.Description, ". deprecated: ") || api.SaysDeprecated(op.ID, op.Description)
	return kind
}

func (r *reader) readCallbacks(callbacks, root tree.Value) (ops []*api.Operation) {
	if r.callbacks == maxCallbacks {
		return nil
	}
	r.callbacks++
	for name, callback := range callbacks.Pairs() {
		for url, item := range r.deref(callback).Pairs() {
			for _, p := range r.readPath(r.deref(item), inherited{Operation: api.Operation{ID: name.Text(), Path: url.Text(), Webhook: true}, root: root}) {
				ops = append(ops, p.op)
			}
		}
	}
	r.callbacks--
	return ops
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
