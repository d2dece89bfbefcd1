package changelog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"almanac/internal/site/changelog/outline"
)

// generated is a random changelog, with the release and PR of each bullet by its unique word.
type generated struct {
	text    string
	bullets map[string]string
}

func generate(rng *rand.Rand, major int) generated {
	pick := func(options ...string) string { return options[rng.IntN(len(options))] }
	g := generated{bullets: map[string]string{}}
	heading := pick("# v%s\n", "## [%s] - 2024-03-04\n", "Widget %s\n=========\n", "### %s (4 March 2024)\n")
	var b strings.Builder
	for minor := range 1 + rng.IntN(4) {
		release := fmt.Sprintf("%d.%d.0", major, minor)
		fmt.Fprintf(&b, "\n"+heading, release)
		for range 1 + rng.IntN(3) {
			b.WriteString(pick("\n", "\n#### Added\n", "\n#### Urgent Upgrade Notes\n\n", "\nBUG FIXES:\n\n", "\n#### Server\n\nSome prose.\n\n"))
			mark := pick("- ", "* ", " - ", "+   ", "• ", "-\t")
			for range 1 + rng.IntN(5) {
				pr := 1000*major + len(g.bullets)
				word := fmt.Sprintf("word%dx", pr)
				g.bullets[word] = fmt.Sprintf("v%s #%d", release, pr)
				body := pick("", "", "\nwith no indent", "\n    \n    and a paragraph", ":\n    - a child\n    - another", " <b> `# x` [y",
					"\n    ```\n    # 9.9.9\n    - no bullet\n    ```", "\n    ## A heading\n    text")
				trailer := fmt.Sprintf(pick(" (#%d, @ada)", " ([#%[1]d](REPO/pull/%[1]d), <@ada>) [SIG Node]", " by @ada in REPO/pull/%d"), pr)
				if strings.HasSuffix(body, "```") {
					body, trailer = trailer, strings.TrimSuffix(body, pick("", "\n    ```"))
				}
				b.WriteString(mark + "Changes " + word + body + trailer + pick("\n", "\n", "\n\n"))
			}
		}
	}
	g.text = strings.NewReplacer("REPO", testRepo, "<@ada>", "[@ada](https://github.com/ada)").Replace(b.String())
	return g
}

func TestEveryBulletComesOutOnce(t *testing.T) {
	for seed := range uint64(500) {
		g := generate(rand.New(rand.NewPCG(seed, 1)), 1)
		releases := read(t, g.text)
		all, count := dump(releases), 0
		for _, r := range releases {
			for _, n := range r.Notes {
				count++
				word := strings.TrimSuffix(strings.Fields(n.Text + " ?")[1], ":")
				if n.Trailer != 1 || g.bullets[word] != fmt.Sprintf("%s #%d", r.Version, n.PRs[0]) || strings.Count(all, word) != 1 {
					t.Fatalf("seed %d: wrong note in %s: %s\nfrom:\n%s", seed, r.Version, describe(n), g.text)
				}
			}
		}
		if count != len(g.bullets) {
			t.Fatalf("seed %d: %d notes from %d bullets:\n%s", seed, count, len(g.bullets), g.text)
		}
	}
}

func TestOrderOfSourcesChangesNothing(t *testing.T) {
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 2))
		sources := [][]string{
			{"a.md", generate(rng, 1).text}, {"b.md", generate(rng, 2).text}, {"releases.json", sampleAPI}, {"only-3.0.json", sampleDraft},
			{"x-1.0.json", `{"1000": {"pr_number": 1000, "sigs": ["apps"], "kinds": ["bug"]}}`},
			{"y-1.0.json", `{"1000": {"pr_number": 1000, "sigs": ["cli"], "kinds": ["feature"], "action_required": true}}`},
		}
		first, _ := load(Input{Files: files(slices.Concat(sources...)...)})
		rng.Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		second, _ := load(Input{Files: files(slices.Concat(sources...)...)})
		equal(t, dump(second), dump(first))
	}
}

// checkModel asserts what the rest of the program relies on.
func checkModel(t *testing.T, releases []*Release) {
	t.Helper()
	for _, r := range releases {
		var inBlocks []*Note
		for i, s := range r.Sections {
			if s.Depth < 1 || s.Role == "" || len(s.Blocks) == 0 && (i+1 == len(r.Sections) || r.Sections[i+1].Depth <= s.Depth) {
				t.Errorf("%s: bad section %+v", r.Version, s)
			}
			for _, b := range s.Blocks {
				if b.Note != nil {
					inBlocks = append(inBlocks, b.Note)
				} else if b.Prose == "" && b.Advisory == nil {
					t.Errorf("%s: empty block", b.Pos)
				}
			}
		}
		if r.Version.IsZero() || !slices.Equal(inBlocks, r.Notes) {
			t.Errorf("%q: the notes differ from those of the sections", r.Version)
		}
		for _, n := range r.Notes {
			if n.Trailer > len(n.PRs) || !slices.Contains(Kinds, n.Kind) || slices.ContainsFunc(n.PRs, func(pr int) bool { return pr <= 0 }) {
				t.Errorf("%s: bad note %s", n.Pos, describe(n))
			}
		}
	}
}

// TestMarkupInAnyOrder reaches odd corners sooner than a fuzzer's bytes do.
func TestMarkupInAnyOrder(t *testing.T) {
	pieces := strings.Split("\n|\n|\n\n|\n- |\n  - |\n    * |\n1. |\n  |\n# |\n## |\n### |\n===|\n---|\n~~~~|```|`|`_|:pr:|(|)|[|]|](|]: /a|**|_|\\|<|>|<!--|-->|"+
		" | |.|,|:|!|-|–|\t|#1|!2|@a|by|in|Thanks|and|fixes|SIG |[SIG A]|(#3, @b)|abc1234|1.0|v2.0.0|2024-03-04|RC|é|a|Text|Fixed|Dependencies|Downloads|"+
		"Security|CVE-2024-1234|Patch Changes|Unreleased|action required|breaking|Bump| from | to |→|apiVersion:|"+testRepo+"/pull/4", "|")
	for seed := range uint64(3000) {
		rng := rand.New(rand.NewPCG(seed, 3))
		var text strings.Builder
		for range rng.IntN(40) {
			text.WriteString(pieces[rng.IntN(len(pieces))])
		}
		releases, _ := load(Input{Repo: testRepo, Files: files("v1.0.0.md", text.String())})
		if checkModel(t, releases); t.Failed() {
			t.Fatalf("seed %d: %q", seed, text.String())
		}
	}
}

func openFence(text string) bool {
	var code outline.Code
	for line := range strings.SplitSeq(text, "\n") {
		code.Step(line)
	}
	return code.Open.Mark != ""
}

func fuzzLoad(f *testing.F, input func(text string) Input, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		releases, _ := load(input(text))
		checkModel(t, releases)
	})
}

func FuzzMarkdown(f *testing.F) {
	fuzzLoad(f, func(text string) Input { return Input{Files: files("v1.0.0.md", text)} },
		generate(rand.New(rand.NewPCG(1, 1)), 1).text,
		"---\ndate: 1/2/2024\n---\n1.0\n===\n* [FIX] [a] :pr:`1` `x <http://y>`_ !2 (A @b)\n  * c #3\n  * d #4\n\n[a]: /b\n<!-- c -->",
		"# 1.0\n## Security\n### CVE-2024-1234: x\nAffected:\n- a\n## Dependencies\n### Added\n- a: 1\n## Downloads\na | b\n- | -\n",
		"## 1.0\n### Patch Changes\n- [#1](https://a/b/c/pull/1) Thanks @a! - x (#1, @a)* y (#2, @b) Courtesy of SIG A\n\n  apiVersion: a\n  kind: b\n  c: d")
}

func FuzzDraftJSON(f *testing.F) {
	fuzzLoad(f, func(text string) Input {
		return Input{Files: files("1.0.json", text, "2.0.json", text, "2.0.md", "- a (#1)")}
	}, sampleDraft)
}

func FuzzReleasesJSON(f *testing.F) {
	fuzzLoad(f, func(text string) Input { return Input{Files: files("releases.json", text)} }, sampleAPI)
}

func FuzzDates(f *testing.F) {
	fuzzLoad(f, func(text string) Input { return Input{Files: files("1.0.md", "- a"), Dates: files("dates.yaml", text)} },
		"1.0: 2024-03-04\nv2: 4th of March, 2024\n3.0: 03/04/24\n", `{"1.0": "2024-03-04T10:00:00Z"}`)
}

// BenchmarkHostile shows that time grows in line with the input, whatever it repeats.
func BenchmarkHostile(b *testing.B) {
	for name, unit := range map[string]string{
		"brackets": "[", "parens": "(", "links": "[a](", "numbers": "#1 ", "groups": "(#1, @a) ", "backticks": "`a ``b ", "closers": ")",
		"bullets": "\n- a", "children": "\n  - a (#1, @a)", "nested": "\n  - a\n    - b\n      - c #1", "fences": "\n```go", "comments": "\n<!--",
		"headings": "\n## 1.0.0", "sections": "\n### CVE-2024-1234", "labels": "\n\nFIXES:", "gaps": "\n\na\n", "tags": "[FIX] ", "lines": "\na @b)",
		"loose comments": "\n\n<!-- a -->b", "manifests": "\n  apiVersion: a\n  kind: b", "words": "action breaking ", "urls": "http://a/", "digits": "\n# 2020-1-1-1-1-1-1-1-1",
		"versions": "\n\n  0.1\n\n---\n- a", "names": "(#1) (a) ", "signatures": "\n### a\nb\n\n(#1, @a)",
		"open links": "\n- #1 " + strings.Repeat("[", 4000),
	} {
		for _, size := range []int{1 << 18, 1 << 20} {
			text := "## 1.0.0\n- " + strings.Repeat(unit, size/len(unit)) + "\n\n[a]: /b"
			b.Run(fmt.Sprintf("%s/%dKB", name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					load(Input{Files: files("CHANGELOG.md", text)})
				}
			})
		}
	}
}
