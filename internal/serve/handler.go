// Package serve shows a site as a static host would, rendering each file when it
// is asked for. Live adds reloading and failed builds to that, and Watcher says when to build.
package serve

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"html"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/host"
	"almanac/internal/site/output"
)

// Options say how a plan is served.
type Options struct {
	// Base is the sub-path, as in route.Site: "/k8s", or empty at the root.
	Base string
}

// Handler serves a plan as a static host would: under its sub-path, with a
// redirect for a missing final slash, with 404.html for what is not there,
// with the headers of package host, and compressed.
func Handler(plan output.Plan, opts Options) http.Handler { return newHandler(plan, opts) }

type handler struct {
	Options
	base  string // Base, unescaped
	files *output.Index
	level int // of compression
	// page, if set, may change an HTML page before it is sent.
	page func(body *bytes.Buffer)
}

func newHandler(plan output.Plan, opts Options) *handler {
	base, err := url.PathUnescape(opts.Base)
	if err != nil {
		base = opts.Base
	}
	return &handler{Options: opts, base: base, files: output.NewIndex(plan), level: gzip.DefaultCompression}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "A static site answers only GET and HEAD.", http.StatusMethodNotAllowed)
		return
	}
	rest, inside := strings.CutPrefix(r.URL.Path, h.base+"/")
	if !inside {
		if r.URL.Path == "/" || r.URL.Path == h.base {
			h.redirect(w, r, "")
		} else {
			http.Error(w, "Not found. The site is under "+h.Base+"/", http.StatusNotFound)
		}
		return
	}
	var body bytes.Buffer
	name, status, err := h.render(rest, &body)
	switch {
	case err != nil:
		name, status = "error.html", http.StatusInternalServerError
		body.Reset()
		body.WriteString(messagePage("This page cannot be made", diag.Printable(err.Error())))
	case status == http.StatusFound:
		h.redirect(w, r, rest+"/")
		return
	}
	if status != http.StatusOK {
		rest = name // an error must not be cached as the file that was asked for would be
	}
	maps.Copy(w.Header(), host.Headers("/"+rest))
	h.send(w, r, status, name, &body)
}

// render appends the file that answers for a path below the sub-path, and returns its name.
func (h *handler) render(path string, body *bytes.Buffer) (name string, status int, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("internal error: %v", value)
		}
	}()
	name, status = path, http.StatusOK
	if path == "" || strings.HasSuffix(path, "/") {
		name += "index.html"
	}
	file, err := h.files.Find(name)
	if file == nil && err == nil {
		if index, _ := h.files.Find(path + "/index.html"); index != nil {
			return "", http.StatusFound, nil
		}
		name, status = "404.html", http.StatusNotFound
		file, err = h.files.Find(name)
	}
	if file == nil {
		body.WriteString(messagePage("Not found", "The site has no /"+path))
		return name, status, err
	}
	return name, status, file.Render(body)
}

func messagePage(title, text string) string {
	return "<!doctype html><html lang=en><meta charset=utf-8><title>" + title + "</title><h1>" + title + "</h1><p>" + html.EscapeString(text) + "</p>"
}

// redirect is temporary, since a browser would remember a permanent one for
// whatever is served at this address next.
func (h *handler) redirect(w http.ResponseWriter, r *http.Request, rest string) {
	to := url.URL{Path: h.base + "/" + rest, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, to.String(), http.StatusFound)
}

func (h *handler) send(w http.ResponseWriter, r *http.Request, status int, name string, body *bytes.Buffer) {
	kind := contentType(name)
	if h.page != nil && strings.HasPrefix(kind, "text/html") {
		h.page(body)
	}
	header := w.Header()
	header.Set("Content-Type", kind)
	header.Set("Vary", "Accept-Encoding")
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", "no-cache")
	}
	if compressible(kind) && acceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		body = compress(body.Bytes(), h.level)
	}
	header.Set("Content-Length", strconv.Itoa(body.Len()))
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // the browser may have gone
}

// types holds what a site is made of, since the system's own table differs between machines.
var types = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".mjs": "text/javascript; charset=utf-8", ".txt": "text/plain; charset=utf-8", ".json": "application/json",
	".map": "application/json", ".xml": "application/xml", ".svg": "image/svg+xml",
}

func contentType(name string) string {
	ext := strings.ToLower(path.Ext(name))
	if kind := types[ext]; kind != "" {
		return kind
	}
	if kind := mime.TypeByExtension(ext); kind != "" {
		return kind
	}
	return "application/octet-stream"
}

func compressible(kind string) bool {
	return strings.HasPrefix(kind, "text/") || strings.HasSuffix(kind, "json") || strings.HasSuffix(kind, "xml")
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, _ := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q=")
		if name == "gzip" {
			return weight == "" || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

func compress(data []byte, level int) *bytes.Buffer {
	var packed bytes.Buffer
	z, _ := gzip.NewWriterLevel(&packed, level) // the level is one of the package's own
	_, _ = z.Write(data)                        // writing to memory cannot fail
	_ = z.Close()
	return &packed
}
