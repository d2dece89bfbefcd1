package compat

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/xslices"
)

// endpoint is an operation with the kind that it belongs to, if any.
type endpoint struct {
	*api.Operation
	kind *api.Type
	twin *endpoint
}

func endpoints(a *api.API) (list []*endpoint) {
	for _, op := range a.Operations {
		list = append(list, &endpoint{Operation: op})
	}
	for _, t := range a.Types {
		for _, op := range t.Operations {
			list = append(list, &endpoint{Operation: op, kind: t})
		}
	}
	return list
}

// template is a path without the names of its parameters, which it also returns.
func template(path string) (plain string, names []string) {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(path, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !found || !closed {
			return b.String() + path, names
		}
		b.WriteString(before + "{}")
		path, names = after, append(names, name)
	}
}

func basePath(server string) string {
	if u, err := url.Parse(server); err == nil {
		return u.Path
	}
	return server
}

// pairEndpoints finds each operation's twin: the one at the same URL or, failing that, at the same path.
func pairEndpoints(old, list []*endpoint) {
	shared := make(map[*api.Operation]*endpoint, len(list))
	for _, e := range list {
		shared[e.Operation] = e
	}
	join := func(a, b *endpoint) {
		if b != nil && a.twin == nil && b.twin == nil {
			a.twin, b.twin = b, a
		}
	}
	for _, e := range old {
		join(e, shared[e.Operation])
	}
	fullPath := func(e *endpoint) string {
		if len(e.Servers) == 0 {
			return e.Path
		}
		return basePath(e.Servers[0]) + e.Path
	}
	plain := func(path string) string { p, _ := template(path); return p }
	for _, key := range []func(*endpoint) string{fullPath, func(e *endpoint) string { return plain(fullPath(e)) }, func(e *endpoint) string { return plain(e.Path) }} {
		type identity struct {
			method, path string
			webhook      bool
		}
		free := map[identity]*endpoint{}
		for _, e := range slices.Backward(list) {
			if e.twin == nil {
				free[identity{e.Method, key(e), e.Webhook}] = e
			}
		}
		for _, e := range old {
			if e.twin == nil {
				join(e, free[identity{e.Method, key(e), e.Webhook}])
			}
		}
	}
}

// compareOperations fills the new version's OperationChanges, and returns the edges to the types that they use.
func (j *judge) compareOperations() (roots []edge) {
	old, list := endpoints(j.old), endpoints(j.new)
	if !slices.Equal(j.old.Formats, j.new.Formats) && (len(old) == 0 || len(list) == 0) {
		j.isREST = false
		return nil
	}
	pairEndpoints(old, list)
	var changes []api.OperationChange
	first := map[finding]int{}
	report := func(e *endpoint, f finding) {
		// Kinds all have the same operations, and a document gives all of its own their servers and security.
		if j.hasKinds && (f.path != "" || f.what != api.Added && f.what != api.Removed) || f.what == api.ChangedServers || f.what == api.ChangedSecurity {
			if i, ok := first[f]; ok {
				changes[i].Also = append(changes[i].Also, e.Operation)
				return
			}
			first[f] = len(changes)
		}
		c := api.OperationChange{Change: j.verdict(f, api.Sent, nil), Operation: e.Operation}
		c.Type = e.kind
		changes = append(changes, c)
	}
	for _, e := range old {
		if e.twin == nil && j.standsAlone(e, j.new) {
			report(e, withdrawn(e.Operation))
		}
	}
	for _, e := range list {
		if e.twin == nil {
			if j.standsAlone(e, j.old) {
				report(e, finding{what: api.Added, effect: api.Widens, spares: both})
			}
			continue
		}
		w := j.walker()
		w.operation(e.twin.Operation, e.Operation)
		roots = append(roots, w.edges...)
		for _, f := range xslices.Distinct(w.found) {
			report(e, f)
		}
	}
	slices.SortStableFunc(changes, func(a, b api.OperationChange) int { return cmp.Compare(gravity(&a.Change), gravity(&b.Change)) })
	j.new.OperationChanges = changes
	return roots
}

// standsAlone reports whether an operation that another version lacks is news of its
// own. One that comes or goes with its kind, or with the group that it lists, is not.
func (j *judge) standsAlone(e *endpoint, other *api.API) bool {
	if e.kind != nil {
		return e.kind.History.In(other) != nil
	}
	return !j.hasKinds || !kubernetes.IsGroupPath(e.Path)
}

func withdrawn(op *api.Operation) finding {
	if op.Webhook {
		return finding{what: api.Removed, effect: api.Narrows, also: api.Received, why: "what waits for this call gets none", lens: always(api.Received)}
	}
	return finding{what: api.Removed, effect: api.Narrows, why: "a request to it fails", lens: always(api.Sent)}
}

// operation compares two that are the same endpoint. With a webhook or a callback, the client is the one that answers.
func (w *walker) operation(old, op *api.Operation) {
	asks, answers := always(api.Sent), always(api.Received)
	if op.Webhook {
		asks, answers = answers, asks
	}
	if old == op && w.linkOperation(op, asks, answers) {
		return
	}
	w.lens = asks
	w.deprecations(old.Deprecated, op.Deprecated)
	w.descriptions(strings.TrimSpace(old.Summary+"\n\n"+old.Description), strings.TrimSpace(op.Summary+"\n\n"+op.Description))
	w.other("operationId", old.ID, op.ID)
	w.other("tags", strings.Join(old.Tags, ", "), strings.Join(op.Tags, ", "))
	w.others(old.Other, op.Other)
	w.servers(old, op)
	w.security(old.Security, op.Security)
	w.parameters(inputsOf(old), inputsOf(op))
	w.lens = answers
	w.responses(old.Responses, op.Responses)
	w.callbacks(old.Callbacks, op.Callbacks)
}

// callbacks pairs them by method and name or, where that changed, by the URL that they call.
func (w *walker) callbacks(old, list []*api.Operation) {
	list = slices.Clone(list)
	for _, before := range old {
		i := slices.IndexFunc(list, func(op *api.Operation) bool { return op.Method == before.Method && op.Path == before.Path })
		if i < 0 {
			i = slices.IndexFunc(list, func(op *api.Operation) bool { return op.Method == before.Method && op.ID == before.ID })
		}
		outer := w.enter(before.ID + " (callback)")
		if w.lens = always(api.Received); i < 0 {
			w.add(withdrawn(before))
		} else {
			if list[i].Path != before.Path {
				w.add(breach(api.ChangedServers, before.Path, list[i].Path, "the call goes to another URL"))
			}
			w.operation(before, list[i])
			list = slices.Delete(list, i, i+1)
		}
		w.place = outer
	}
	for _, op := range list {
		w.addAt(op.ID+" (callback)", finding{what: api.Added, effect: api.Widens, spares: both})
	}
}
