package serve

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"almanac/internal/site/diag"
	"almanac/internal/site/host"
	"almanac/internal/site/output"
)

func plan(home string) output.Plan {
	file := func(path, text string) output.File { return output.Bytes(path, "", []byte(text)) }
	return output.Plan{
		Files: []output.File{
			file("index.html", home), file("a b/index.html", "spaced"), file("404.html", "lost"), file("assets/a.js", "script"), file("logo.png", "image"),
			{Path: "fails/index.html", Render: func(*bytes.Buffer) error { return errors.New("a <fault>") }},
			{Path: "panics/index.html", Render: func(*bytes.Buffer) error { panic("bug") }},
		},
		Groups: []output.Group{{Prefix: "search/", Files: func() ([]output.File, error) { return []output.File{file("search/0.json", "[]")}, nil }}},
	}
}

func get(h http.Handler, target string, header ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	if len(header) > 0 {
		r.Header.Set(header[0], header[1])
	}
	h.ServeHTTP(w, r)
	return w
}

func TestServesAsAStaticHost(t *testing.T) {
	for _, base := range []string{"", "/my%20docs"} {
		h := Handler(plan("home"), Options{Base: base})
		for _, c := range []struct {
			path         string
			status       int
			body, header string
		}{
			{"/", 200, "home", "Content-Security-Policy: " + host.CSP},
			{"/index.html", 200, "home", "Cache-Control: no-cache"},
			{"/a%20b/", 200, "spaced", "Content-Type: text/html; charset=utf-8"},
			{"/a%20b?q=1", 302, "", "Location: " + base + "/a%20b/?q=1"},
			{"/A%20B/", 404, "lost", "Content-Security-Policy: " + host.CSP},
			{"//example.org/../a%20b", 404, "lost", "Location: "},
			{"/../index.html", 404, "lost", "Location: "},
			{"/assets/a.js", 200, "script", "Cache-Control: public, max-age=31536000, immutable"},
			{"/assets/b.js", 404, "lost", "Cache-Control: no-cache"},
			{"/logo.png", 200, "image", "Content-Type: image/png"},
			{"/search/0.json", 200, "[]", "Content-Type: application/json"},
			{"/fails/", 500, "a &lt;fault&gt;", "Cache-Control: no-cache"},
			{"/panics/", 500, "internal error: bug", "Cache-Control: no-cache"},
		} {
			w := get(h, "http://localhost"+base+c.path)
			name, value, _ := strings.Cut(c.header, ": ")
			if w.Code != c.status || !strings.Contains(w.Body.String(), c.body) || w.Header().Get(name) != value {
				t.Errorf("%s%s: got %d %q %v", base, c.path, w.Code, w.Body, w.Header())
			}
		}
	}
}

func TestOutsideTheSubPath(t *testing.T) {
	h := Handler(plan("home"), Options{Base: "/k8s"})
	for path, want := range map[string]int{"/": 302, "/k8s": 302, "/logo.png": 404, "/k8s-old/": 404} {
		if w := get(h, path); w.Code != want || want == 302 && w.Header().Get("Location") != "/k8s/" {
			t.Errorf("%s: got %d %v", path, w.Code, w.Header())
		}
	}
}

func TestCompression(t *testing.T) {
	h := Handler(plan("home"), Options{})
	z, err := gzip.NewReader(get(h, "/", "Accept-Encoding", "br, gzip;q=0.5").Body)
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := io.ReadAll(z); string(text) != "home" {
		t.Errorf("got %q", text)
	}
	for path, accept := range map[string]string{"/": "gzip;q=0", "/logo.png": "gzip"} {
		if coding := get(h, path, "Accept-Encoding", accept).Header().Get("Content-Encoding"); coding != "" {
			t.Errorf("%s with %s: got %s", path, accept, coding)
		}
	}
}

func TestLiveKeepsTheLastGoodSite(t *testing.T) {
	l := NewLive()
	shows := func(present, absent string) {
		t.Helper()
		if body := get(l, "/").Body.String(); !regexp.MustCompile(present).MatchString(body) || strings.Contains(body, absent) {
			t.Errorf("got %s\nwant %s and no %s", body, present, absent)
		}
	}
	broken := []diag.Problem{{Pos: diag.Pos{File: "a.md", Line: 3}, Severity: diag.Error, What: "a <b> fault"}}
	l.Fail(broken)
	shows("No site yet.*a.md:3: a &lt;b&gt; fault.*reload.js", "<b>")
	l.Publish(plan("first"), Options{})
	shows("^first.*reload.js", "fault")
	l.Fail(broken)
	shows("^first.*fault", "No site")
	l.Publish(plan("second"), Options{})
	shows("^second", "fault")
	if body := get(l, "/assets/a.js").Body.String(); body != "script" {
		t.Errorf("a script became %q", body)
	}
}

func TestLiveAnswersAWaitOnlyWithANewerBuild(t *testing.T) {
	l := NewLive()
	l.Publish(plan("first"), Options{})
	wait := own + "wait?" + regexp.MustCompile(`build=\d+`).FindString(get(l, "/").Body.String())

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	w := httptest.NewRecorder()
	if l.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, wait, nil)); w.Code == http.StatusNoContent {
		t.Error("the wait ended with no newer build")
	}
	go l.Publish(plan("second"), Options{})
	for range 2 { // one that may have to wait, and one that is late
		if w := get(l, wait); w.Code != http.StatusNoContent {
			t.Errorf("got %d", w.Code)
		}
	}
}

func TestLocalOnly(t *testing.T) {
	h := LocalOnly(Handler(plan("home"), Options{}))
	for name, want := range map[string]int{"localhost:1313": 200, "docs.localhost": 200, "127.0.0.1:80": 200, "[::1]": 200, "example.com:1313": 403, "notlocalhost": 403} {
		if w := get(h, "http://"+name+"/"); w.Code != want {
			t.Errorf("%s: got %d", name, w.Code)
		}
	}
}
