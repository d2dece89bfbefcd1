package serve

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the script and the style sheet
	"fmt"
	"html"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"almanac/internal/site/diag"
	"almanac/internal/site/output"
)

// own is where Live serves its own files, under any sub-path, since an open page
// may be from before the sub-path changed. No site may have a path that starts so.
const own = "/.almanac-serve/"

// maxShown is how many problems the browser shows.
const maxShown = 50

var (
	//go:embed reload.js
	reloadScript []byte
	//go:embed failure.css
	failureStyle []byte
)

// Live serves the newest good build of a site. Its pages reload when there is
// another build, and show the problems of one that failed.
type Live struct {
	mu      sync.Mutex
	site    *handler      // the last good build
	build   string        // names the newest build, good or not
	failure string        // its problems as HTML, or empty
	next    chan struct{} // closed by the next build
}

// NewLive returns a server that has no site yet.
func NewLive() *Live {
	l := &Live{next: make(chan struct{}), build: "0"}
	waiting := output.Bytes("404.html", "", []byte(messagePage("No site yet", "It appears here when a build succeeds.")))
	l.site = newHandler(output.Plan{Files: []output.File{waiting}}, Options{})
	return l
}

// Publish replaces the site.
func (l *Live) Publish(plan output.Plan, opts Options) { l.update(newHandler(plan, opts), "") }

// Fail shows the problems of a failed build over the last good site.
func (l *Live) Fail(problems []diag.Problem) {
	var list strings.Builder
	for _, p := range problems[:min(len(problems), maxShown)] {
		list.WriteString("<li>" + html.EscapeString(p.String()) + "</li>")
	}
	if more := len(problems) - maxShown; more > 0 {
		fmt.Fprintf(&list, "<li>and %d more, in the terminal</li>", more)
	}
	l.update(nil, `<details id="almanac--failure" open>`+
		`<summary>The build failed. This is the last site that was built.</summary><ul role=alert>`+list.String()+`</ul></details>`)
}

func (l *Live) update(site *handler, failure string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if site != nil {
		l.site, site.level = site, gzip.BestSpeed // someone is waiting for the page
	}
	// A time, so that pages of an earlier run of the server reload too.
	previous, _ := strconv.ParseInt(l.build, 10, 64)
	l.build, l.failure = strconv.FormatInt(max(time.Now().UnixMilli(), previous+1), 10), failure
	close(l.next)
	l.next = make(chan struct{})
}

func (l *Live) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	site, build, failure, next := *l.site, l.build, l.failure, l.next
	l.mu.Unlock()

	switch _, name, _ := strings.Cut(r.URL.Path, own); name {
	case "reload.js":
		site.send(w, r, http.StatusOK, name, bytes.NewBuffer(reloadScript))
	case "failure.css":
		site.send(w, r, http.StatusOK, name, bytes.NewBuffer(failureStyle))
	case "wait":
		if r.URL.Query().Get("build") == build {
			select {
			case <-next:
			case <-r.Context().Done():
				http.Error(w, "The server is stopping.", http.StatusServiceUnavailable)
				return
			}
		}
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(http.StatusNoContent)
	default:
		site.page = func(body *bytes.Buffer) {
			folder := html.EscapeString(site.Base) + own
			if failure != "" {
				body.WriteString(`<link rel=stylesheet href="` + folder + `failure.css">` + failure)
			}
			body.WriteString(`<script type=module src="` + folder + `reload.js?build=` + build + `"></script>`)
		}
		site.ServeHTTP(w, r)
	}
}

// LocalOnly refuses requests for a host name other than localhost. Without it, a
// web page could read a loopback server by pointing a name of its own at it.
func LocalOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			name = strings.Trim(r.Host, "[]")
		}
		if net.ParseIP(name) == nil && !strings.HasSuffix("."+strings.ToLower(name), ".localhost") {
			http.Error(w, "This server answers only to localhost; start it with --addr for another name.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
