package compat

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/api"
)

// servers compares the URLs at which an operation is reached.
func (w *walker) servers(old, op *api.Operation) {
	urls := func(op *api.Operation, part func(string) string) (list []string) {
		path, _ := template(op.Path)
		for _, server := range op.Servers {
			list = append(list, part(server)+path)
		}
		if len(list) == 0 {
			return []string{path}
		}
		return list
	}
	whole := func(server string) string { return server }
	went, came := difference(urls(old, whole), urls(op, whole))
	if len(went)+len(came) == 0 {
		return
	}
	from, to := difference(old.Servers, op.Servers)
	f := finding{what: api.ChangedServers, from: lines(from), to: lines(to), effect: effectOf(len(went) > 0, len(came) > 0), spares: api.Received}
	hasHost := func(url string) bool { return strings.Contains(url, "://") }
	switch {
	case len(went) == 0 || len(old.Servers) == 0 || len(op.Servers) == 0:
		f.effect = neitherWay // a document that names no server says nothing of where it is
	case !isSubset(urls(old, basePath), urls(op, basePath)):
		f.why = "a request to the old URL fails"
	case slices.ContainsFunc(went, hasHost) && slices.ContainsFunc(op.Servers, hasHost):
		f.unsure, f.why = f.effect, "a request to the old host may fail"
	default:
		f.effect = neitherWay
	}
	w.add(f)
}

// security narrows if what one of the old choices gave a client meets none of the new.
func (w *walker) security(old, choices [][]api.Credential) {
	spell := func(choices [][]api.Credential) (list, grants []string) {
		for _, all := range choices {
			var names []string
			for _, c := range all {
				names, grants = append(names, c.String()), append(grants, c.Grants...)
			}
			list = append(list, cmp.Or(strings.Join(names, " and "), "none"))
		}
		return list, grants
	}
	if len(old) == 0 {
		old = [][]api.Credential{nil}
	}
	if len(choices) == 0 {
		choices = [][]api.Credential{nil}
	}
	before, oldGrants := spell(old)
	after, grants := spell(choices)
	if went, came := difference(before, after); len(went)+len(came) > 0 {
		f := finding{what: api.ChangedSecurity, from: lines(went), to: lines(came), effect: effectOf(locksOut(old, choices), locksOut(choices, old))}
		if f.threatens()&w.lens.apply(api.Sent) != 0 {
			f.why = "a request with the credentials that were enough is refused"
		}
		w.add(f)
	} else if went, came := difference(oldGrants, grants); len(went)+len(came) > 0 {
		f := finding{what: api.ChangedSecurity, from: lines(went), to: lines(came), effect: effectOf(len(went) > 0, len(came) > 0), spares: api.Received}
		if f.unsure = f.effect; len(went) > 0 {
			f.why = "a client may no longer get its token in the same way"
		}
		w.add(f)
	}
}

func locksOut(from, to [][]api.Credential) bool {
	return slices.ContainsFunc(from, func(held []api.Credential) bool {
		return !slices.ContainsFunc(to, func(needed []api.Credential) bool {
			return !slices.ContainsFunc(needed, func(n api.Credential) bool {
				return !slices.ContainsFunc(held, func(h api.Credential) bool { return h.Scheme == n.Scheme && isSubset(n.Scopes, h.Scopes) })
			})
		})
	})
}
