package check

import (
	"bytes"
	"context"
	"net/url"
	"path"
	"strings"
	"sync"

	"almanac/internal/site"
	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/site/source"
)

// Site checks a site's plan, knowing the site's API and sources. Progress may be nil.
func Site(ctx context.Context, s *site.Site, plan output.Plan, progress func(done, total int), problems *diag.List) Result {
	// A build shows these as text, so the plan no longer has them.
	var dead []diag.Problem
	for _, p := range s.Pages {
		dead = append(dead, p.DeadLinks...)
	}
	problems.Escalate(dead...)
	types := sync.OnceValue(func() map[string]*api.Type { return typesByFile(s.Graph.API) })
	sources := sourcesByFile(s)
	return Run(ctx, plan, Options{
		Routes:   s.Routes,
		Progress: progress,
		Scripted: func(path, anchor string) bool {
			t := types()[path]
			return t != nil && hasField(t.API, t.Fields, anchor)
		},
		Copied: func(path string) bool { return sources[path] != nil },
		Locate: func(path, text string) diag.Pos { return locate(sources[path], text) },
	}, problems)
}

func typesByFile(history *api.History) map[string]*api.Type {
	types := map[string]*api.Type{}
	if history != nil {
		for _, version := range history.Versions {
			for _, t := range version.Types {
				types[route.File(route.Type(t))] = t
			}
		}
	}
	return types
}

// hasField reports whether a dotted anchor leads to a field, through the types
// that fields refer to. A name may itself hold dots.
func hasField(a *api.API, fields []*api.Field, anchor string) bool {
	for _, f := range fields {
		rest, ok := strings.CutPrefix(anchor, route.Anchor(f.Name))
		if ok && rest == "" {
			return true
		}
		if ok && rest[0] == '.' && hasField(a, fieldsOf(a, f), rest[1:]) {
			return true
		}
	}
	return false
}

// fieldsOf returns the fields of the object that a field holds, also in a list or a map.
func fieldsOf(a *api.API, f *api.Field) []*api.Field {
	if len(f.Fields) > 0 {
		return f.Fields
	}
	seen := map[*api.Type]bool{} // a named list may be a list of itself
	for schema := &f.Schema; schema != nil; {
		t := a.Type(schema.Ref)
		switch {
		case t == nil:
			schema = schema.Elem
		case len(t.Fields) > 0 || seen[t]:
			return t.Fields
		default:
			seen[t], schema = true, t.Schema
		}
	}
	return nil
}

// sourcesByFile returns the source of each file that is made from just one:
// written pages and static files.
func sourcesByFile(s *site.Site) map[string]*source.File {
	sources, byName := map[string]*source.File{}, map[string]*source.File{}
	for _, f := range s.Sources.Pages {
		byName[f.Name], sources[f.Path] = f, f
	}
	for _, p := range s.Pages {
		sources[route.File(p.URL)] = byName[p.Pos.File]
	}
	for _, f := range s.Sources.Static {
		sources[f.Path] = f
	}
	return sources
}

// locate finds the first line of a source with a text. A link may be spelt
// there relative to the source, so its parts are tried too.
func locate(f *source.File, text string) diag.Pos {
	if f == nil {
		return diag.Pos{}
	}
	data, _ := f.Text(new(diag.List), diag.Info)
	address, anchor, anchored := strings.Cut(text, "#")
	candidates := []string{text}
	if name := path.Base(address); anchored {
		candidates = append(candidates, name+".md#"+anchor, name+"/#"+anchor, "#"+anchor)
	} else {
		candidates = append(candidates, name+".md", "/"+name, "("+name, `"`+name, name)
	}
	for _, candidate := range candidates {
		at := bytes.Index(data, []byte(candidate))
		if decoded, err := url.PathUnescape(candidate); at < 0 && err == nil {
			at = bytes.Index(data, []byte(decoded))
		}
		if at >= 0 {
			return f.Pos(1 + bytes.Count(data[:at], []byte("\n")))
		}
	}
	return f.Pos(0)
}
