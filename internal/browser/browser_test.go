package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

// recorder keeps the errors that a tab reports, in place of failing the test.
type recorder struct {
	testing.TB
	errors []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, args...))
}

func servePages(t *testing.T, pages map[string]string) *Server {
	server := Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript")
		}
		_, _ = fmt.Fprint(w, pages[r.URL.Path])
	}), "/site")
	t.Cleanup(server.Close)
	return server
}

func TestInput(t *testing.T) {
	tab := Open(t, servePages(t, map[string]string{
		"/site/":      `<!doctype html><form action=/site/next/><input name=q value=old><button>Go</button></form><script src=a.js></script>`,
		"/site/a.js":  `document.title = 'ran'`,
		"/site/next/": `<!doctype html><h1>Next  page</h1>`,
	}))
	tab.Go("/")
	tab.Wait("document.title == 'ran'")
	tab.Type("input", "new")
	tab.Click("button")
	tab.WaitPath("/next/?q=new")
	if got := tab.Text("h1"); got != "Next page" {
		t.Errorf("heading %q", got)
	}
	tab.Dark(true)
	tab.Wait("matchMedia('(prefers-color-scheme: dark)').matches")
	tab.JavaScript(false)
	tab.Go("/")
	if title := Eval[string](tab, "document.title"); title != "" {
		t.Errorf("with JavaScript off, a script set the title %q", title)
	}
}

func TestFaultsAreReported(t *testing.T) {
	r := &recorder{TB: t}
	tab := Open(r, servePages(t, map[string]string{
		"/site/":     `<!doctype html><script>1</script><script src=/outside.js></script><script src=a.js></script><input>`,
		"/site/a.js": `console.error('logged'); throw new Error('thrown')`,
	}))
	expect := func(texts ...string) {
		for _, want := range texts {
			if all := strings.Join(r.errors, "\n"); !strings.Contains(all, want) {
				t.Errorf("no report of %q in:\n%s", want, all)
			}
		}
	}
	tab.Go("/")
	tab.report()
	expect("Content Security Policy", "left the site", "logged", "thrown")
	tab.Axe()
	expect("label: ")
}
