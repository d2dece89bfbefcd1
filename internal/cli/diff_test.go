package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"almanac/internal/testenv"
)

func pumpCRD(kind, spec string) string {
	return "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: " + kind +
		"}\n  versions:\n  - {name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {spec: " + spec + "}}}}\n"
}

// inRepository makes the working folder a repository whose branch main, tagged v1.0.0, has some files.
func inRepository(t *testing.T, files map[string]string) *testenv.Repo {
	t.Helper()
	testenv.IsolateGit(t)
	repo := testenv.NewRepo(t)
	repo.Commit(files, "v1.0.0")
	repo.Git("checkout", "--quiet", "-b", "work")
	t.Chdir(repo.Dir)
	return repo
}

func TestDiffGatesTheWorkingTree(t *testing.T) {
	// The changelog is missing, which a build would refuse.
	repo := inRepository(t, map[string]string{"almanac.yaml": "api: crds/*.yaml\nlinks: links.yaml\nchangelogs: gone.md\n", "links.yaml": "format: 1\n",
		"crds/pump.yaml": pumpCRD("Pump", "{properties: {rate: {type: integer}}}")})
	mentions(t, expect(t, 0, "diff", "--from", "main").stdout, "Nothing differs.")

	save(t, "crds/pump.yaml", pumpCRD("Pump", "{properties: {rate: {type: integer}}, required: [rate]}"))
	mentions(t, expect(t, 3, "diff", "--from", "main").stdout, "**1 breaking change**", "`Pump.spec.rate`", "a manifest without it is refused")
	var got struct {
		Changes []map[string]any `json:"changes"`
	}
	if err := json.Unmarshal([]byte(expect(t, 3, "diff", "--from", "v1.0.0", "--format", "json").stdout), &got); err != nil || len(got.Changes) != 1 {
		t.Fatal(got, err)
	}
	for key, want := range map[string]any{"type": "Pump", "path": "spec.rate", "change": "required", "breaking": true, "accepted": false, "effect": "narrows"} {
		if got.Changes[0][key] != want {
			t.Errorf("%s is %v", key, got.Changes[0][key])
		}
	}

	repo.Commit(nil)
	expect(t, 3, "diff", "--from", "main", "--to", "HEAD")
	expect(t, 0, "diff", "--from", "HEAD", "--to", "main")
	mentions(t, expect(t, 2, "diff", "--from", "mian").stderr, `"mian" is neither`)
	expect(t, 2, "diff")

	const entry = "accepted:\n  - {type: Pump, path: spec.rate, reason: It was never optional for @ops"
	save(t, "links.yaml", entry+"}\n  - {type: Pump, path: spec.flow, reason: Stale}\n")
	out := expect(t, 0, "diff", "--from", "main")
	mentions(t, out.stdout, "### Accepted", "It was never optional for @\u200bops")
	mentions(t, out.stderr, "links.yaml:3: warning: no breaking change matches the accepted Pump spec.flow")
	expect(t, 1, "diff", "--from", "main", "--strict")
	save(t, "links.yaml", entry+", in: v1.1}\n")
	expect(t, 0, "diff", "--from", "main", "--strict")
	save(t, "links.yaml", entry+", in: v1.0}\n") // that release is out, so it excuses nothing new
	expect(t, 3, "diff", "--from", "main", "--strict")
}

func TestDiffSeesFilesThatMovedCameOrWent(t *testing.T) {
	repo := inRepository(t, map[string]string{"docs/almanac.yaml": "api: [../old/pump.yaml, ../old/valve.yaml]\n",
		"old/pump.yaml": pumpCRD("Pump", "{}"), "old/valve.yaml": pumpCRD("Valve", "{}")})
	repo.Git("mv", "old", "new")
	save(t, "new/tap.yaml", pumpCRD("Tap", "{}"))
	save(t, "docs/almanac.yaml", "api: [../new/pump.yaml, ../new/tap.yaml]\n")
	mentions(t, expect(t, 3, "diff", "--from", "main", "--config", "docs/almanac.yaml").stdout, "**1 breaking change**, 1 harmless change.", "`Valve`", "`Tap`")
}

func TestDiffNeedsNoConfig(t *testing.T) {
	inRepository(t, map[string]string{"crds/pump.yaml": pumpCRD("Pump", "{}"), "crds/valve.yaml": pumpCRD("Valve", "{}")})
	if err := os.Remove("crds/valve.yaml"); err != nil {
		t.Fatal(err)
	}
	mentions(t, expect(t, 3, "diff", "--from", "main").stdout, "`Valve`")
}

func TestTheSiteShowsWhyABreakIsAccepted(t *testing.T) {
	const markup = "<b>`x`</b> [a](b)"
	inProject(t, map[string]string{"almanac.yaml": "api: '{version}/*.yaml'\nlinks: links.yaml\n",
		"links.yaml":  "accepted: [{type: Pump, path: '*', in: '1.2', reason: '" + markup + "'}]\n",
		"v1.0/a.yaml": pumpCRD("Pump", "{properties: {a: {}, '"+markup+"': {}}}"),
		"v1.1/a.yaml": pumpCRD("Pump", "{properties: {'"+markup+"': {}}}"),
		"v1.2/a.yaml": pumpCRD("Pump", "{type: object}")})
	expect(t, 0, "build", "--strict")
	files := filesIn(t, "public")
	if page := files["api/v1.2/changes/index.html"]; !strings.Contains(page, "Accepted</span> &lt;b>") || strings.Contains(files["api/v1.1/changes/index.html"], "Accepted") {
		t.Errorf("the reason is not on the page of v1.2 alone:\n%s", page)
	}
	mentions(t, expect(t, 0, "diff", "--from", "1.1", "--to", "1.2").stdout, "`` Pump.spec."+markup+" ``", "**Accepted:** &lt;b>")
	expect(t, 3, "diff", "--from", "1.0", "--to", "1.1")
}

func TestDiffSaysWhatItDidNotCompare(t *testing.T) {
	inRepository(t, map[string]string{"almanac.yaml": "api: '{version}/*.yaml'\n", "none.yaml": "title: No API\n",
		"v1/a.yaml": pumpCRD("Pump", "{}"), "v2/a.yaml": pumpCRD("Pump", "{}")})
	save(t, "v2/a.yaml", "# A comment.\n"+pumpCRD("Pump", "{}"))
	save(t, "v2/b.yaml", pumpCRD("'{{ .Kind }}'", "{}"))
	mentions(t, expect(t, 0, "diff", "--from", "main").stdout, "The text of `v2/a.yaml`, `v2/b.yaml` has changed", "only the newest is compared: v2.", "gave warnings (1)")
	if out := expect(t, 0, "diff", "--from", "v1", "--to", "v1").stdout; !strings.HasSuffix(out, "Nothing differs.\n") {
		t.Error(out)
	}
	mentions(t, expect(t, 2, "diff", "--from", "main...HEAD").stderr, "is a range")
	mentions(t, expect(t, 1, "diff", "--from", "main", "--config", "none.yaml").stderr, "there is no API to compare")
}

func TestDiffJoinsWhatOperationsShare(t *testing.T) {
	spec := func(schema string) string {
		op := "{get: {parameters: [{name: q, in: query, schema: " + schema + "}]}}"
		return "openapi: 3.1.0\npaths: {/a: " + op + ", /b: " + op + "}\n"
	}
	inProject(t, map[string]string{"almanac.yaml": "api: '{version}.yaml'\n",
		"v1.yaml": spec("{$ref: 'https://example.com/1/q.json'}"), "v2.yaml": spec("{$ref: 'https://example.com/2/q.json'}")})
	out := expect(t, 3, "diff", "--from", "v1", "--to", "v2").stdout
	if mentions(t, out, "**2 changes that may break**", "`q` of `GET /a`", "Also in `GET /b`"); strings.Count(out, "\n- ") != 1 {
		t.Error(out)
	}
}
