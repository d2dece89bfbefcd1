package golist

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

func read(files map[string]string) (*api.History, string) {
	root := fstest.MapFS{}
	var lists, sources []*source.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		root[name] = &fstest.MapFile{Data: []byte(files[name])}
		if f := source.New(root, name); strings.HasSuffix(name, ".go") {
			sources = append(sources, f)
		} else if Detect(f, root[name].Data) {
			lists = append(lists, f)
		}
	}
	var problems diag.List
	return api.NewHistory(Read(lists, sources, &problems)), problems.String()
}

func equal(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("\n got %v\nwant %s", got, want)
	}
}

var toys = map[string]string{
	"api/go1.txt": `pkg toy/box, func Open(string) (*Box, error)
pkg toy/box, type Box struct
pkg toy/box, type Box struct, embedded *io.Pipe
pkg toy/box, const Max = 8
pkg toy/box, const Max ideal-int
pkg toy/box (linux-386), const Flag = 1
pkg toy/box (linux-amd64-cgo), const Flag = 2
pkg toy/box (windows-386), const Flag = 2
pkg toy/box (windows-amd64), func Only()
`,
	"api/go1.9.txt":  "# a comment\npkg toy/box, type Lid interface { Shut }\npkg toy/box, type Lid interface, Shut() error\n",
	"api/go1.16.txt": "pkg toy/box, func Open //deprecated\n",
	"api/go1.20.txt": `pkg toy/box, method (*Set[$0]) Has($0) bool #501
pkg toy/box, type Set[$0 interface{ ~[]$1 }, $1 any] struct #501
pkg toy/box, type Set[$0 interface{ ~[]$1 }, $1 any] struct, Len int #501
pkg toy/box, const Max //deprecated #502
`,
	"api/except.txt": "pkg gone, func Gone()\n",
	"src/toy/box/box.go": `// Package box holds things.
package box

// Open opens a [Box] for *name,
// not a [Crate]:
//
//	b, _ := Open("a")
func Open(name string) (*Box, error) { return nil, nil }

type Set[S ~[]E, E any] struct {
	Len int // how many
}

const Flag = 2

func NotListed() {}`,
	"src/toy/box/a_test.go":       "package box\n// Wrong.\nfunc Open() {}",
	"src/toy/box/a.go":            "//go:build ignore\n\npackage box\n// Wrong.\nfunc Open() {}",
	"src/cmd/toy/box/a.go":        "not even Go",
	"src/toy/box/only_windows.go": "package box\n// Only is for Windows.\nfunc Only() {}",
}

func TestListsAddUp(t *testing.T) {
	h, problems := read(toys)
	equal(t, problems, "")
	var names []string
	for _, a := range h.Versions {
		names = append(names, fmt.Sprint(a.Version, ":", len(a.Types), ":", len(a.Types[0].Fields)))
	}
	equal(t, names, "[v1.20:1:11 v1.16:1:8 v1.9:1:8 v1.0:1:6]")
	var symbols []string
	for _, f := range h.Versions[1].Type("toy/box").Fields {
		symbols = append(symbols, fmt.Sprint(f.Path, ": ", f.Detail.Signature, f.Detail.Platforms))
	}
	equal(t, strings.Join(symbols, "\n"), `Flag: const Flag[linux windows/386]
Max: const Max = 8[]
Only: func Only()[windows/amd64]
Open: func Open(string) (*Box, error)[]
Box: type Box struct[]
Box.Pipe: *io.Pipe[]
Lid: type Lid interface { Shut }[]
Lid.Shut: Shut() error[]`)

	box := h.Versions[0].Type("toy/box")
	has, limit, open := box.Field("Set.Has"), box.Field("Max"), box.Field("Open")
	equal(t, []any{has.Detail.Signature, has.Detail.Proposal, has.History.Changes[0].In.Version}, "[func (*Set[T0]) Has(T0) bool 501 v1.20]")
	equal(t, []any{limit.Deprecated, limit.Detail.Proposal, limit.Detail.DeprecatedBy, limit.Detail.DeprecatedEarlier}, "[true 0 502 false]")
	equal(t, []any{open.Deprecated, open.Detail.DeprecatedEarlier, h.Versions[2].Type("toy/box").Field("Open").Deprecated}, "[true true false]")
}

func TestSourcesDescribeTheNewest(t *testing.T) {
	h, _ := read(toys)
	box := h.Versions[0].Type("toy/box")
	open := box.Field("Open")
	equal(t, box.Description, "Package box holds things.")
	equal(t, open.Detail.Signature, "func Open(name string) (*Box, error)")
	equal(t, open.Description, "Open opens a Box for \\*name, not a \\[Crate\\]:\n\n```\nb, _ := Open(\"a\")\n```")
	equal(t, open.Detail.Links, "[{13 16 toy/box Box}]")
	equal(t, []string{box.Field("Set").Detail.Signature, box.Field("Set.Len").Description, box.Field("Only").Description, box.Field("Flag").Detail.Signature},
		"[type Set[S ~[]E, E any] struct how many Only is for Windows. const Flag]")
	equal(t, box.Field("NotListed") == nil, "true")
	equal(t, h.Versions[1].Type("toy/box").Field("Open").Description, "")
}

func TestAnOddLineIsAWarning(t *testing.T) {
	h, problems := read(map[string]string{"go1.txt": "pkg a, func A()\npkg a, fun\npkg a, func B()"})
	if !strings.HasPrefix(problems, "go1.txt:2: warning: this line") || len(h.Versions[0].Types[0].Fields) != 2 {
		t.Errorf("got %q", problems)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(toys["api/go1.txt"]+toys["api/go1.20.txt"], toys["src/toy/box/box.go"])
	f.Fuzz(func(t *testing.T, list, code string) {
		h, _ := read(map[string]string{"go1.txt": list, "toy/box/a.go": code})
		for _, th := range h.Types {
			for _, field := range th.Newest().Fields {
				for _, link := range field.Detail.Links {
					if link.End > len(field.Description) || h.Type(link.Key) == nil {
						t.Errorf("%s has the link %v", field.Name, link)
					}
				}
			}
		}
	})
}
