package changelog

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/markdown"
)

const sampleRST = `.. currentmodule:: pump

Version 1.1.0
-------------

Released 2024-03-04

.. A comment
   of two lines.

.. warning:: Steam stops
   working.

-   Close a leak. :ghsa:'aaaa-bbbb'
-   Prime :py:meth:'~pump.Pump.run' faster with Hose_. :pr:'12,13'
-   Quieter motor. :issue:'30'
-   Add ''prime''. :pr:'14'

    .. code-block:: python
        :linenos:

        # Version 0.1
        prime()

    .. note::

        It is <b>new</b>.
-   Call it so::

        - run()

    .. versionchanged:: 1.1 It waits.

Version 1.0.0
-------------

-   First pump.

.. _Hose: https://example.com/hose
`

func TestAClassIsNoText(t *testing.T) {
	releases, _ := load(Input{Files: files("C.rst", "1.0\n===\n\n.. rst-class:: compact\n\n* a\n")})
	equal(t, dump(releases), "= v1.0\n#  (notes)\nnote: a | other")
}

func TestRestructuredText(t *testing.T) {
	releases, problems := load(Input{Files: files("CHANGES.rst", strings.ReplaceAll(sampleRST, "'", "`")), Repo: testRepo})
	equal(t, problems+headings(releases), "v1.1.0 2024-03-04, v1.0.0")
	equal(t, describeNotes(releases[0]), strings.ReplaceAll(linked(`
> [!WARNING]
> Steam stops
> working. | other action
Close a leak. [GHSA-aaaa-bbbb](REPO/security/advisories/GHSA-aaaa-bbbb) | other
Prime 'pump.Pump.run' faster with [Hose](https://example.com/hose). | other #12 #13
Quieter motor. | other #30
Add ''prime''.

'''python
# Version 0.1
prime()
'''


> [!NOTE]
> It is <b>new</b>. | other #14
Call it so:

'''
- run()
'''

*Changed in 1.1:* It waits. | other`), "'", "`"))
	if issues := releases[0].Notes[3].Issues; len(issues) != 1 {
		t.Errorf("#30 is not known as an issue: %v", issues)
	}
	equal(t, releases[1].Notes[0].Pos.String(), "CHANGES.rst:37")
}

const sampleADoc = `= Pump
:pull: https://github.com/acme/widget/pull/

// A comment
[[v110]]
== 1.1.0 (2024-03-04)

WARNING: Steam stops.

Bug Fixes::

  * Stop a *bad* leak, see https://example.com/leak[the report] {pull}3[#3]
  ** In <<hoses,the hose>>
  * Run it
+
[source,sh]
----
pump *a* --run
----

[TIP]
====
Oil it.
====

|===
| Part | Size
| Hose
| 2
|===

== 1.0.0
. First pump
`

func TestAsciiDoc(t *testing.T) {
	releases, problems := load(Input{Files: files("CHANGELOG.adoc", sampleADoc), Repo: testRepo})
	equal(t, problems+dump(releases), linked(`
= v1.1.0 2024-03-04
#  (notes)
note: > [!WARNING]
> Steam stops. | other action
# Bug Fixes (notes)
note: Stop a **bad** leak, see [the report](https://example.com/leak)
- In the hose | bug #3
note: Run it

'''sh
pump *a* --run
''' | bug
prose: > [!TIP]
> Oil it.

| Part | Size |
|-|-|
| Hose | 2|
= v1.0.0
#  (notes)
note: First pump | other`))
}

const sampleBoxes = "## 1.1.0\n\n:::warning[Steam]\nIt stops.\n\n- at once\n:::\n\n!!! note \"Oil\"\n    Use some.\n\n- Add a valve\n\n  ```\n  :::tip\n  ```\n\n::: tip\nNever closed\n\n## 1.0.0\n- a\n"

func TestBoxes(t *testing.T) {
	equal(t, dump(read(t, sampleBoxes)), linked(`
= v1.1.0
#  (notes)
note: > [!WARNING]
> **Steam**
>
> It stops.
>
> - at once | other action
prose: > [!NOTE]
> **Oil**
>
> Use some.
note: Add a valve

'''
:::tip
''' | other
prose: > [!TIP]
> Never closed
= v1.0.0
#  (notes)
note: a | other`))
}

var sampleFragments = []string{
	"notes/valve-0123456789abcdef.yaml", "prelude: >\n  A quiet one.\nupgrade:\n  - |\n    The valve starts closed::\n\n      open()\nfixes:\n  - Stop a ``drip``.\nissues:\n  - |\n    It `hums <noise_>`_.\n\n    .. _noise: https://example.com/hum\n",
	".chloggen/hose.yaml", "change_type: breaking\ncomponent: hose\nnote: Drop the short hose.\nissues: [4, 5]\nsubtext: |\n  Use the long one.\n",
	".chloggen/TEMPLATE.yaml", "change_type:\nnote:\n",
	"unreleased/Added-1.yaml", "kind: Added\nbody: Add a gauge\ntime: 2024-03-04T10:00:00Z\ncustom:\n  Issue: \"6\"\n  Author: ada\n",
	"news/7.bugfix.rst", "Stop a leak in :func:`run`.\n",
	"news/+tank.removal.md", "- The tank is gone.\n",
	"news/README.rst", "Put a file here.\n",
}

func fragments(namesAndTexts ...string) Input {
	in := Input{Files: files(namesAndTexts...), Repo: testRepo}
	for _, f := range in.Files {
		f.Format = "fragments"
	}
	return in
}

func TestFragments(t *testing.T) {
	releases, problems := load(fragments(sampleFragments...))
	equal(t, problems+dump(releases), linked(`
= unreleased
# Action required (action)
note: The valve starts closed:

'''
open()
''' | other action
note: Drop the short hose.

Use the long one. | other #4 #5 area:hose action
# Known issues (known-issues)
note: It [hums](https://example.com/hum). | other known
# Removals (notes)
note: The tank is gone. | removal
# Features (notes)
note: Add a gauge | feature #6 @ada
# Bug fixes (notes)
note: Stop a `+"``drip``. | bug\nnote: Stop a leak in `run`."+` | bug #7
# Other changes (notes)
note: A quiet one. | other`))

	_, problems = load(fragments("a.yaml", "fixes:\n  - see: here\n", "b.yaml", "fixes: [", "1.bugfix.md", strings.Repeat("a", maxFragment+1)))
	contains(t, problems, "a.yaml:2: warning: this entry is left out", "warning: this fragment is left out", "1.bugfix.md: warning: this fragment is larger")
	for name, want := range map[string]bool{"7.bugfix.rst": true, "1.2.md": false, "CHANGELOG.md": false, "ci.yaml": false} {
		if IsFragment(files(name, "jobs:\n  - test\n")[0]) != want {
			t.Errorf("IsFragment(%s) is not %v", name, want)
		}
	}
}

// allMarkup reads the samples of every kind of markup, each changed in one way.
func allMarkup(change func(string) string) []*Release {
	in := fragments()
	for i := 0; i < len(sampleFragments); i += 2 {
		in.Files = append(in.Files, fragments(sampleFragments[i], change(sampleFragments[i+1])).Files...)
	}
	releases, _ := load(in)
	for _, file := range [][2]string{{"a.rst", strings.ReplaceAll(sampleRST, "'", "`")}, {"a.adoc", sampleADoc}, {"a.md", sampleBoxes}} {
		more, _ := load(Input{Files: files(file[0], change(file[1])), Repo: testRepo})
		releases = append(releases, more...)
	}
	return releases
}

func TestMarkupAsPeopleSaveIt(t *testing.T) {
	want := dump(allMarkup(func(text string) string { return text }))
	equal(t, dump(allMarkup(func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") })), want)
	equal(t, dump(allMarkup(func(text string) string { return strings.TrimSuffix(text, "\n") })), want)
}

func TestMarkupInEveryTextStaysText(t *testing.T) {
	hostile := strings.NewReplacer("Steam", "<script>a</script>", "https://example.com/leak", "link:javascript:a", "valve", "<img src=x onerror=a>", "python", `"><script>`)
	for _, r := range allMarkup(hostile.Replace) {
		for _, n := range r.Notes {
			if html := markdown.Render(n.Text, markdown.Options{}); strings.Contains(html, "<script") || strings.Contains(html, `"javascript`) || strings.Contains(html, "<img src=x on") {
				t.Errorf("%q gives %s", n.Text, html)
			}
		}
	}
}

func FuzzMarkup(f *testing.F) {
	fuzzLoad(f, func(text string) Input { return Input{Files: files("1.0.rst", text, "2.0.adoc", text, "3.0.md", text)} }, sampleRST, sampleADoc, sampleBoxes)
}

func FuzzFragments(f *testing.F) {
	fuzzLoad(f, func(text string) Input { return fragments("a.yaml", text, "1.bugfix.rst", text, "a.md", text) }, sampleFragments...)
}

// BenchmarkHostileMarkup shows that time grows in line with the input, whatever it repeats.
func BenchmarkHostileMarkup(b *testing.B) {
	for name, unit := range map[string]string{
		"boxes.md": ":::tip\n", "bangs.md": "!!! tip\n ", "headings.md": "### Other\n- a\n", "roles.rst": ":pr:`1` a_ ", "directives.rst": ".. note::\n ",
		"literals.rst": "a::\n\n", "cells.adoc": "a\n", "blocks.adoc": "|===\n====\n--\n", "links.adoc": "{a}*a <<http://a[",
	} {
		for _, size := range []int{1 << 17, 1 << 19} {
			text := "# 1.0.0\n## Breaking\n:a: b\n\n|===\n|a\n" + strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%s/%dKB", name, size>>10), func(b *testing.B) {
				for b.Loop() {
					load(Input{Files: files(name, text)})
				}
			})
		}
	}
}
