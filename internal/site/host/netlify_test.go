package host

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"almanac/internal/site/config"
	"almanac/internal/testenv"
)

type netlifyView struct {
	Builds map[string]struct {
		Command, Publish string
		Environment      map[string]string
	}
	Headers []struct {
		For    string
		Values map[string]string
	}
	Redirects []struct {
		From, To string
		Status   int
		Force    bool
	}
	Errors []string
}

// readAsNetlify runs Netlify's own parsers on netlify.toml and a site's files.
func readAsNetlify(t *testing.T, files map[string]string) (view netlifyView) {
	t.Helper()
	root := testenv.Root(t)
	if _, err := os.Stat(filepath.Join(root, "node_modules", "@netlify", "config")); err != nil {
		testenv.Missing(t, "Netlify's parsers (npm ci)")
	}
	toml, err := os.ReadFile(filepath.Join(root, "netlify.toml"))
	if err != nil {
		t.Fatal(err)
	}
	files["netlify.toml"] = string(toml)
	cmd := exec.Command("node", filepath.Join("testdata", "netlify.mjs"), testenv.Write(t, files))
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &view)
	}
	if err != nil || len(view.Errors) > 0 {
		t.Fatal(err, view.Errors)
	}
	return view
}

func TestNetlifyReadsWhatWeMean(t *testing.T) {
	view := readAsNetlify(t, build(t, config.Config{Host: config.Netlify, BaseURL: "https://example.com/my%20docs/"}, nil))
	for context, variable := range map[string]string{"production": "$URL", "deploy-preview": "$DEPLOY_PRIME_URL", "branch-deploy": "$DEPLOY_PRIME_URL"} {
		b := view.Builds[context]
		if b.Command != `go run ./cmd/build --config content/kubernetes/almanac.yaml --base-url "`+variable+`"` || filepath.Base(b.Publish) != "public" {
			t.Errorf("%s: %+v", context, b)
		}
	}
	goMod, _ := os.ReadFile(filepath.Join(testenv.Root(t), "go.mod"))
	line := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindStringSubmatch(string(goMod))
	if pinned := view.Builds["production"].Environment["GO_VERSION"]; !strings.HasPrefix(pinned, line[1]+".") {
		t.Errorf("GO_VERSION is %q, but go.mod wants %s", pinned, line[1])
	}

	for _, base := range []string{"", "/my%20docs"} {
		for _, path := range []string{"/", "/pr/1/", "/assets/a.css", "/search/index.json", "/search/index/a.json", "/data/site.json"} {
			got := http.Header{}
			for _, rule := range view.Headers {
				for name, value := range rule.Values {
					if strings.HasPrefix(base+path, strings.TrimSuffix(rule.For, "*")) {
						got.Add(name, value)
					}
				}
			}
			if !reflect.DeepEqual(got, Headers(path)) {
				t.Errorf("%s%s:\n got %v\nwant %v", base, path, got, Headers(path))
			}
		}
	}
	if r := view.Redirects; len(r) != 2 || r[0].Force || r[1].Force || r[0].To != "/my%20docs/pr/:number/" || r[1].From != "/my%20docs/*" || r[1].Status != 200 {
		t.Errorf("redirects: %+v", r)
	}
}
