package browser

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"

	"almanac/internal/serve"
	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/route"
	"almanac/internal/testenv"
)

// Server is a site on loopback.
type Server struct {
	Origin  string     // "http://127.0.0.1:port"
	Base    string     // the sub-path: "/docs", or empty
	Site    *site.Site // nil for a server of a plain handler
	Handler http.Handler
	Close   func()
}

// URL returns the address of a path from the site's root.
func (s *Server) URL(path string) string { return s.Origin + s.Base + path }

// Listen serves a handler, which sees paths with the sub-path in them. To stage
// a fault, wrap the Handler of another server.
func Listen(handler http.Handler, base string) *Server {
	server := httptest.NewServer(handler)
	return &Server{Origin: server.URL, Base: base, Handler: handler, Close: server.Close}
}

// Load serves the site of a config file under a sub-path, such as "/docs" or "".
// Files are rendered when they are asked for, and carry the production headers.
func Load(configFile, base string) (*Server, error) {
	var problems diag.List
	cfg := config.Load(configFile, &problems)
	if cfg == nil {
		return nil, errors.New(problems.String())
	}
	cfg.BaseURL = "https://example.com" + base + "/"
	s := site.Load(context.Background(), cfg, site.Options{}, &problems)
	if s == nil {
		return nil, errors.New(problems.String())
	}
	return serveSite(s, base), nil
}

func serveSite(s *site.Site, base string) *Server {
	server := Listen(serve.Handler(s.Plan(), serve.Options{Base: base}), base)
	server.Site = s
	return server
}

// Serve is Load for the length of a test.
func Serve(tb testing.TB, configFile, base string) *Server {
	tb.Helper()
	Need(tb)
	server, err := Load(configFile, base)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(server.Close)
	return server
}

// Fixture serves a site made of files, one of which is almanac.yaml.
func Fixture(tb testing.TB, files map[string]string, base string) *Server {
	tb.Helper()
	return Serve(tb, filepath.Join(testenv.Write(tb, files), "almanac.yaml"), base)
}

// Sample serves the sample site in content/.
func Sample(tb testing.TB, base string) *Server {
	tb.Helper()
	return Serve(tb, filepath.Join(testenv.Root(tb), "content", "almanac.yaml"), base)
}

var corpus = struct {
	sync.Mutex
	sites   map[string]*site.Site
	servers map[[2]string]*Server
}{sites: map[string]*site.Site{}, servers: map[[2]string]*Server{}}

// Corpus serves a site of the corpus, such as "kubernetes". It is read once for
// each test binary, whatever the sub-path.
func Corpus(tb testing.TB, name, base string) *Server {
	tb.Helper()
	Need(tb)
	file := testenv.Corpus(tb, name, "almanac.yaml")
	corpus.Lock()
	defer corpus.Unlock()
	if server := corpus.servers[[2]string{name, base}]; server != nil {
		return server
	}
	var server *Server
	var err error
	if loaded := corpus.sites[name]; loaded != nil {
		server = serveSite(moved(*loaded, base), base)
	} else {
		server, err = Load(file, base)
	}
	if err != nil {
		tb.Fatal(err)
	}
	corpus.sites[name], corpus.servers[[2]string{name, base}] = server.Site, server
	return server
}

// moved returns a copy of a site that is published under another sub-path.
func moved(s site.Site, base string) *site.Site {
	cfg := *s.Config
	cfg.BaseURL = "https://example.com" + base + "/"
	s.Config, s.Routes = &cfg, route.For(&cfg)
	return &s
}
