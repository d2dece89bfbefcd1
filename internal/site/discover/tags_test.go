package discover

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site/diag"
	"almanac/internal/testenv"
)

func repository(t *testing.T, files map[string]string, tags ...string) *testenv.Repo {
	testenv.IsolateGit(t)
	repo := testenv.NewRepo(t)
	repo.Commit(files, tags...)
	return repo
}

func TestWhichTagsAreReleases(t *testing.T) {
	const all = "## 2.0\n\n- C\n\n## 1.1\n\n- B\n\n## 1.0\n\n- A\n"
	for _, c := range []struct{ changelog, tags, want string }{
		{all, "0.9rc2 pump-1.0 pump-1.1 pump-2.0", "pump-{version}"},
		{"", "0.9rc2 pump-1.0 pump-1.1 pump-2.0", "pump-{version}"},
		{all, "v1.1 v2.0 chart-1.0 chart-1.1 chart-2.0", "v{version}"},
		{"", "v1.1 v2.0 chart-1.0 chart-1.1 chart-2.0", "v{version}"},
		{all, "release-1.0 release-1.1 v2.0", "{,release-}{version}"},
		{"", "a-1.0 b-1.0", ""},
	} {
		r, _ := find(t, repository(t, map[string]string{"NEWS.md": c.changelog}, strings.Fields(c.tags)...).Dir)
		got := ""
		for _, s := range r.Config.Changelogs {
			if s.Commits {
				got = s.Tags
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.tags, got, c.want)
		}
	}
}

func TestAChangelogThatNoTagBearsOutIsAnotherProjects(t *testing.T) {
	repo := repository(t, map[string]string{"docs/notes/changelog.md": notes, "docs/look/CHANGELOG.md": "## 5.1.0\n\n- Dark mode\n"}, "v1.0.0")
	if _, got := find(t, repo.Dir); got != "docs/notes/changelog.md" {
		t.Error(got)
	}
}

func TestCRDsThatAreGoneOrRenamedAreFound(t *testing.T) {
	files := map[string]string{"install/40-pump.yaml": crdOf("example.com", "Pump"), "install/41-hose.yaml": crdOf("example.com", "Hose")}
	for i := range 5 {
		files[fmt.Sprintf("install/0%d-account.yaml", i)] = "kind: ServiceAccount\n"
	}
	repo := repository(t, files, "v1.0.0")
	repo.Git("rm", "--quiet", "install/41-hose.yaml")
	repo.Commit(nil, "v1.1.0")
	if r, got := find(t, repo.Dir); !strings.Contains(got, "install/41-hose.yaml=v1.0.0") {
		t.Error(r.YAML)
	}
}

func TestTheEarlierPlacesOfAnAPIAreFound(t *testing.T) {
	const rest = "openapi: 3.0.3\ninfo: {title: Shop}\npaths: {/orders: {}}\n"
	pump := crdOf("example.com", "Pump")
	repo := repository(t, map[string]string{
		"deploy/pump.yaml": pump, "chart/crds/pump.yaml": pump, "addon/hose.yaml": crdOf("addons.example.com", "Hose"),
		"monitoring/probe.yaml": crdOf("example.org", "Probe"), "swagger.yaml": rest,
	}, "v1.0.0")
	repo.Git("rm", "--quiet", "-r", ".")
	repo.Commit(map[string]string{"crds/pump.yaml": pump, "api/shop.yaml": rest}, "v1.1.0")
	var problems diag.List
	r := Find(t.Context(), repo.Dir, &problems)
	var got []string
	for _, s := range r.Config.API {
		got = append(got, strings.TrimSpace(s.Git+" "+s.Path))
	}
	if want := "crds/*.yaml, api/shop.yaml, . crds/*.yaml, . api/shop.yaml, . addon/*.yaml, . deploy/*.yaml, . swagger.yaml"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestTheRootOfAMonorepoNamesItsPackages(t *testing.T) {
	repo := repository(t, map[string]string{"pump/CHANGELOG.md": notes, "macros/CHANGELOG.md": notes, "crates/hose/Cargo.toml": "", "pump/Cargo.toml": ""},
		"pump-v1.0.0", "pump-v1.1.0", "pump-v1.2.0", "hose-v1.0.0")
	if r, _ := find(t, repo.Dir); !r.Empty() || !slices.Equal(r.Packages, []string{"crates/hose", "macros", "pump"}) {
		t.Errorf("%v\n%s", r.Packages, r.YAML)
	}
}

func TestACheckoutThatGitRefusesGetsAWarning(t *testing.T) {
	repo := repository(t, map[string]string{"CHANGELOG.md": notes}, "v1.0.0")
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	var problems diag.List
	if Find(t.Context(), repo.Dir, &problems); problems.Count(diag.Warning) != 1 || !strings.Contains(problems.String(), "safe.directory") {
		t.Errorf("got %q", &problems)
	}
}

func TestThePackageWithTheRepositorysNameIsItsProject(t *testing.T) {
	repo := repository(t, map[string]string{"pump/CHANGELOG.md": notes, "macros/CHANGELOG.md": notes}, "0.1.0")
	for i := range 10 {
		repo.Git("tag", fmt.Sprintf("pump-1.%d.0", i))
	}
	if r, _ := find(t, repo.Dir); !r.Empty() {
		t.Errorf("a tag from before the packages makes a site:\n%s", r.YAML)
	}
	repo.Git("remote", "add", "origin", "https://github.com/example/pump")
	if r, got := find(t, repo.Dir); got != "pump/CHANGELOG.md" || !strings.Contains(r.YAML, "tags: pump-{version}") || len(r.Packages) != 2 {
		t.Errorf("%s\n%s", got, r.YAML)
	}
}

func TestAShallowCloneWithNoReleaseGetsAWarning(t *testing.T) {
	repo, dir := repository(t, map[string]string{"a": "1"}, "v1.0.0"), t.TempDir()
	repo.Commit(map[string]string{"a": "2"})
	repo.Git("clone", "--quiet", "--depth=1", repo.URL(), dir)
	var problems diag.List
	if Find(t.Context(), dir, &problems); problems.Count(diag.Warning) != 1 || !strings.Contains(problems.String(), "--unshallow") {
		t.Errorf("got %q", &problems)
	}
}

func TestAChartsChangelogIsNotItsProjects(t *testing.T) {
	repo := repository(t, map[string]string{"charts/pump/CHANGELOG.md": notes}, "v0.1.0", "v0.2.0", "pump-chart-1.0.0")
	repo.Git("remote", "add", "origin", "https://github.com/example/pump")
	if r, got := find(t, repo.Dir); got != "" || !strings.Contains(r.YAML, "tags: v{version}") || !slices.Equal(r.Packages, []string{"charts/pump"}) {
		t.Errorf("%s\n%s", got, r.YAML)
	}
}

func TestAMoveKeepsTheHistoryOfAnyFormat(t *testing.T) {
	const proto = "syntax = \"proto3\";\npackage pump.v1;\n"
	pump := crdOf("example.com", "Pump")
	repo := repository(t, map[string]string{"crds/pump.yaml": pump, "apis/v1/pump.proto": proto, "helm/Chart.yaml": "name: pump", "helm/values.yaml": "a: 1"}, "v1.0.0")
	repo.Git("rm", "--quiet", "-r", ".")
	repo.Commit(map[string]string{"crds/core/pump.yaml": pump, "proto/v1/pump.proto": proto, "chart/Chart.yaml": "name: pump", "chart/values.yaml": "a: 1"}, "v1.1.0")
	r, got := find(t, repo.Dir)
	for _, old := range []string{"crds/pump.yaml", "apis/v1/pump.proto", "helm/values.yaml"} {
		if !strings.Contains(got, old+"=v1.0.0") {
			t.Errorf("%s is missing:\n%s", old, r.YAML)
		}
	}
}

func TestWhatABuildCouldNotReadIsLeftOut(t *testing.T) {
	repo := repository(t, map[string]string{"chart/Chart.yaml": "name: pump", "chart/values.yaml": "tag: %%VERSION%%"}, "v1.0.0")
	repo.Commit(map[string]string{"chart/values.yaml": "tag: latest", "crds/pump.yaml": crdOf("example.com", "Pump"), "vendor/hose.yaml": crdOf("example.org", "Hose")}, "v1.1.0")
	if err := os.Symlink("../vendor/hose.yaml", filepath.Join(repo.Dir, "crds", "hose.yaml")); err != nil {
		t.Skip(err)
	}
	if r, got := find(t, repo.Dir); strings.Contains(got, "v1.0.0") || !strings.Contains(got, "values.yaml=v1.1.0") {
		t.Errorf("%s\n%s", got, r.YAML)
	}
}
