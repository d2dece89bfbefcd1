package changelog

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"almanac/internal/site/markdown"
	"almanac/internal/site/source"
	"almanac/internal/site/xslices"
	"almanac/internal/testenv"
)

func corpusFiles(tb testing.TB, patterns ...string) (all []*source.File) {
	for entry, pattern := range patterns {
		names, _ := filepath.Glob(testenv.Corpus(tb, pattern))
		for _, name := range names {
			f := source.New(os.DirFS(filepath.Dir(name)), filepath.Base(name))
			f.Entry = entry
			all = append(all, f)
		}
	}
	return all
}

func kubernetesInput(tb testing.TB) Input {
	return Input{
		Files: corpusFiles(tb, "kubernetes/changelog/*.md", "kubernetes/notes/*.md", "kubernetes/notes/*.json"),
		Dates: corpusFiles(tb, "kubernetes/dates.yaml"),
		Repo:  "https://github.com/kubernetes/kubernetes",
	}
}

var loaded struct {
	sync.Once
	releases []*Release
	problems string
}

func kubernetes(t *testing.T) []*Release {
	if testing.Short() {
		t.Skip("reads the whole corpus")
	}
	in := kubernetesInput(t)
	loaded.Do(func() { loaded.releases, loaded.problems = load(in) })
	return loaded.releases
}

func find(t *testing.T, releases []*Release, name string) *Release {
	t.Helper()
	i := slices.IndexFunc(releases, func(r *Release) bool { return r.Version.String() == name })
	if i < 0 {
		t.Fatalf("no release %s", name)
	}
	return releases[i]
}

func BenchmarkKubernetes(b *testing.B) {
	in := kubernetesInput(b)
	b.ReportAllocs()
	for b.Loop() {
		load(in)
	}
}

func TestKubernetesHasEveryPR(t *testing.T) {
	releases := kubernetes(t)
	key, err := os.ReadFile(testenv.Corpus(t, "keys", "release-prs.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	pairs := 0
	var onlyCited []string
	for _, row := range strings.Split(strings.TrimSpace(string(key)), "\n")[1:] {
		fields := strings.Fields(row)
		cited, own := map[string]bool{}, map[string]bool{}
		for _, n := range find(t, releases, fields[0]).Notes {
			for i, pr := range n.PRs {
				cited[strconv.Itoa(pr)] = true
				own[strconv.Itoa(pr)] = own[strconv.Itoa(pr)] || i < n.Trailer
			}
		}
		for _, pr := range fields[1:] {
			if pairs++; !cited[pr] {
				t.Errorf("%s has no note of #%s", fields[0], pr)
			} else if !own[pr] {
				onlyCited = append(onlyCited, fields[0]+" #"+pr)
			}
		}
	}
	// That one stands in the middle of a bullet that ends with another PR's trailer.
	equal(t, strings.Join(onlyCited, ", "), "v1.10.0 #57415")
	equal(t, fmt.Sprint(len(releases), " releases, ", pairs, " pairs", loaded.problems), "683 releases, 22896 pairs")
}

func TestKubernetesIsWellFormed(t *testing.T) {
	releases := kubernetes(t)
	checkModel(t, releases)
	data := regexp.MustCompile(`^(\S+[./]\S+: \[?(v\d|[0-9a-f]{7})\S*( → \S+)?$|kube\S+ (<= |>= )?v1\.[\d.]+( - v1[\d.]+)?$|\[kubernetes\S*\.tar\.gz)`)
	advisories, dependencies := 0, 0
	for _, r := range releases {
		advisories, dependencies = advisories+len(r.Advisories), dependencies+len(r.Dependencies)
		for _, n := range r.Notes {
			if n.Trailer == 0 && data.MatchString(n.Text) || openFence(n.Text) {
				t.Errorf("%s: bad note: %.200s", n.Pos, n.Text)
			}
		}
		for _, a := range r.Advisories {
			if len(a.CVEs) != 1 || len(a.Affected) == 0 || len(a.Fixed) == 0 || a.Rating == "" {
				t.Errorf("%s: incomplete advisory", a.Pos)
			}
		}
		for _, s := range r.Sections {
			for _, b := range s.Blocks {
				isTable := strings.Contains(b.Prose, " hash\n") || strings.Contains(b.Prose, "name | architectures")
				if isTable && (s.Role != RoleDownloads || !strings.Contains(markdown.Render(b.Prose, markdown.Options{}), "<table")) {
					t.Errorf("%s: not a folded table", b.Pos)
				}
			}
		}
	}
	equal(t, fmt.Sprint(advisories, dependencies), "59 5975")
}

func TestKubernetesFlaggedNotes(t *testing.T) {
	releases, flagged := kubernetes(t), 0
	for _, name := range []string{"1.33.0", "1.34.0", "1.35.0"} {
		data, _ := os.ReadFile(testenv.Corpus(t, "kubernetes", "notes", "release-notes-"+name+".json"))
		var notes map[int]map[string]any
		if err := json.Unmarshal(data, &notes); err != nil {
			t.Fatal(err)
		}
		for _, n := range find(t, releases, "v"+name).Notes {
			if n.ActionRequired && n.Trailer > 0 && notes[n.PRs[0]]["action_required"] == true {
				flagged++
				delete(notes, n.PRs[0])
			}
		}
	}
	equal(t, strconv.Itoa(flagged), "17")
}

func TestKubernetesIrregularities(t *testing.T) {
	byPos := map[string]string{}
	for _, r := range kubernetes(t) {
		for _, n := range r.Notes {
			byPos[strings.Replace(strings.TrimPrefix(n.Pos.String(), "CHANGELOG-"), ".md", "", 1)] = describe(n)
		}
	}
	for pos, want := range map[string]string{
		"1.31:1770": "#126108 @gnufied sig:apps",
		"1.34:1837": "#131845 @serathius",
		"1.34:1842": "#130161 @carlory sig:cloud-provider sig:node sig:scalability kep:2395 action",
		"1.18:1309": "\n``` | bug #94226",
		"1.22:3084": "\n``` | api-change",
		"1.34:1857": "#131996 @ritazh sig:node sig:testing kep:5018 notext",
		"1.20:1243": "bug #97012 @towca",
		"1.33:2145": "```yaml\n---\n",
		"1.2:152":   ". | other #25123 @jlewi",
		"1.34:1276": "#132800 @ritazh",
		"1.6:1705":  "Printing and output: ",
		"1.33:1136": "#128810 @googs1025",
		"1.19:498":  "| bug #104912 @gnufied sig:cloud-provider sig:storage",
		"1.33:2228": "#129670 cites#114984 @cslink sig:auth",
		"1.7:1476":  "#44593",
		"1.8:1888":  "ref:kubernetes/enhancements#375 @sjenning @ConnorDoyle",
		"1.9:1933":  "#53400 cites#52173",
		"1.7:1451":  "other ref:kubernetes/release#356 @luxas",
		"1.11:1475": "other #63977 @runcom",
		"1.32:1646": "sig:api-machinery sig:auth sig:testing",
		"1.18:2584": "#88381 @BenTheElder sig:cli sig:instrumentation sig:api-machinery sig:cluster-lifecycle sig:cloud-provider",
		"1.32:1684": "#129083 @liggitt sig:api-machinery sig:architecture",
		"1.12:1126": "1.13. | other #68080 @caesarxuchao sig:api-machinery action",
		"1.14:1278": "#72729 @bclau sig:windows",
		"1.33:811":  "deprecation +feature",
		"1.15:1507": "other #78528",
		"1.2:507":   "<list>",
	} {
		if !strings.Contains(byPos[pos], want) {
			t.Errorf("%s: want %q in: %s", pos, want, byPos[pos])
		}
	}
}

// TestNoWordIsLost compares each release's words with those of its part of the source.
func TestNoWordIsLost(t *testing.T) {
	releases := kubernetes(t)
	// What carries no content of its own: addresses, comments, link definitions,
	// SIG suffixes, kind tags, two mistyped numbers, and the fixed words of dependency lists.
	noise := regexp.MustCompile(`(?m)https?://[^\s)]+|^<!--.*-->$|^ *\[[^]]+\]: .*|\]\[[^]]+\]|\[SIG [^]]+\]|Courtesy of SIG.*|_Nothing has changed._|` +
		`\[(?i:bugfix)\]|\[#(6371|8838)\]|` +
		`^#+ (Dependencies|Added|Changed|Removed|Detailed go Dependency Changes) *$`)
	for _, f := range corpusFiles(t, "kubernetes/changelog/*.md") {
		data, _ := f.Bytes()
		for _, part := range strings.Split(string(data), "\n# v1.")[1:] {
			name, text, _ := strings.Cut(part, "\n")
			r := find(t, releases, "v1."+strings.TrimSpace(name))
			kept := dump([]*Release{r})
			for _, a := range r.Advisories {
				kept += a.Text + "\n"
			}
			have := map[string]bool{}
			for _, w := range words(kept) {
				have[w] = true
			}
			lost := xslices.Distinct(slices.DeleteFunc(words(noise.ReplaceAllString(text, " ")), func(w string) bool { return have[w] }))
			if len(lost) > 0 {
				t.Errorf("%s lost %q", r.Version, lost)
			}
		}
	}
}

func TestDialects(t *testing.T) {
	for _, c := range []struct {
		pattern, repo   string
		releases, notes int
		release         string
		wants           []string
	}{
		{"dialects/changesets/*.md", "changesets/changesets", 53, 110, "v4.0.0", []string{"| other #1994 ref:062530b @bluwy action"}},
		{"dialects/cluster-api/CHANGELOG/*.md", "kubernetes-sigs/cluster-api", 10, 964, "v1.13.2", []string{"| bug #13678 area:devtools", "dependency: github.com/coredns/corefile-migration v1.0.31>v1.0.32"}},
		{"dialects/etcd/CHANGELOG/*.md", "etcd-io/etcd", 61, 609, "v3.5.33", []string{"= v3.5.33 2026-07-23", "#22161 area:etcd-server", "#22159 area:clientv3"}},
		{"dialects/git-cliff/*.md", "orhun/git-cliff", 55, 841, "v2.13.0", []string{"= v2.13.0 2026-04-26", "| feature #1448 ref:7d90eee area:config", "prose: - @truffle-dev"}},
		{"dialects/github-generated/*.md", "coffeebeats/gdenv", 57, 287, "v0.1.0", []string{"| feature #1 @coffeebeats area:ci"}},
		{"dialects/hashicorp/*.md", "", 18, 37, "v1.5.1", []string{"`errors.As` | other #282", "cases. | other #266"}},
		{"dialects/k8ssandra-operator/CHANGELOG/*.md", "k8ssandra/k8ssandra-operator", 71, 408, "v1.32.0", []string{"= v1.32.0 2026-04-29", "| bug #1717", "| other #1706"}},
		{"dialects/keep-a-changelog/*.md", "olivierlacan/keep-a-changelog", 16, 121, "v2.0.0", []string{"= v2.0.0 2026-06-07", "themes. | feature", "original. | other action"}},
		{"dialects/prometheus-operator/*.md", "prometheus-operator/prometheus-operator", 163, 1137, "v0.93.0", []string{"= v0.93.0 2026-07-28", "| other #8662 #8666", "| bug #8700", "| feature #8506"}},
		{"dialects/release-please/*.md", "netlify/build", 151, 178, "v11.0.0", []string{"v20 | feature #7054 ref:4358aa0 action"}},
		{"dialects/setext/*.md", "", 14, 18, "v1.11.0", []string{"= v1.11.0 2023-03-28", "multiple-error\ninterface. | other"}},
		{"dialects/towncrier/*.md", "python-attrs/attrs", 35, 261, "v26.1.0", []string{"= v26.1.0 2026-03-19", "| other #1509 action", "nested. | other #1513"}},
		{"gateway-api/CHANGELOG/*.md", "kubernetes-sigs/gateway-api", 22, 599, "v1.4.1", []string{"release. | other #4316 #4298", "(https://github.com/ciarams87)"}},
	} {
		t.Run(c.pattern, func(t *testing.T) {
			in := Input{Files: corpusFiles(t, c.pattern)}
			releases, _ := load(in)
			checkModel(t, releases)
			notes := 0
			for _, r := range releases {
				notes += len(r.Notes)
			}
			repo := strings.TrimPrefix(InferRepo(in.Files, nil), "https://github.com/")
			equal(t, fmt.Sprint(len(releases), notes, repo), fmt.Sprint(c.releases, c.notes, c.repo))
			contains(t, dump([]*Release{find(t, releases, c.release)}), c.wants...)
		})
	}
}
