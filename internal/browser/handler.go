package browser

import (
	"bytes"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"

	"almanac/internal/site/output"
	"almanac/internal/site/route"
)

const policy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; object-src 'none'"

// newHandler serves a plan as a static host would.
func newHandler(plan output.Plan, base string) http.Handler {
	byPath := func(files []output.File) map[string]output.File {
		m := make(map[string]output.File, len(files))
		for _, f := range files {
			m[f.Path] = f
		}
		return m
	}
	files := byPath(plan.Files)
	groups := map[string]func() map[string]output.File{}
	for _, g := range plan.Groups {
		groups[g.Prefix] = sync.OnceValue(func() map[string]output.File { list, _ := g.Files(); return byPath(list) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rest, inside := strings.CutPrefix(r.URL.EscapedPath(), base+"/")
		name, status := route.File("/"+rest), http.StatusOK
		file, ok := files[name]
		for prefix, group := range groups {
			if !ok && strings.HasPrefix(name, prefix) {
				file, ok = group()[name]
			}
		}
		if !ok || !inside {
			if file, ok = files["404.html"]; !ok {
				http.NotFound(w, r)
				return
			}
			status = http.StatusNotFound
		}
		var buf bytes.Buffer
		if err := file.Render(&buf); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(file.Path)))
		w.Header().Set("Content-Security-Policy", policy)
		w.WriteHeader(status)
		_, _ = w.Write(buf.Bytes())
	})
}
