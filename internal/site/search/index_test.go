package search

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/written"
)

// indexOf returns the files of the index of some written pages.
func indexOf(t *testing.T, pages []*written.Page, l layout) map[string]string {
	t.Helper()
	files, err := build(&graph.Graph{}, pages, route.Site{}, l)
	if err != nil {
		t.Fatal(err)
	}
	contents := map[string]string{}
	for _, f := range files {
		var buf bytes.Buffer
		if err := f.Render(&buf); err != nil {
			t.Fatal(err)
		}
		contents[f.Path] = buf.String()
	}
	return contents
}

func manyPages(n int) (pages []*written.Page) {
	for i := range n {
		text := fmt.Sprintf("common word%d someName%d %x", i%97, i, i*2654435761)
		pages = append(pages, &written.Page{URL: "/" + strconv.Itoa(i) + "/", Title: "Page " + strconv.Itoa(i), Parts: []markdown.Section{{Text: text}}})
	}
	return pages
}

func TestFileCountIsBounded(t *testing.T) {
	l := standardLayout
	if most := l.recordFiles + l.termFiles + l.positionFiles + maxSpelled - minSpelled + 1 + 5; most >= 1000 {
		t.Errorf("an index may have %d files", most)
	}
	l.minBytes = 1
	files := indexOf(t, manyPages(5000), l)
	if len(files) < 900 || len(files) >= 1000 {
		t.Errorf("%d files, want nearly 1,000", len(files))
	}
	hashed := regexp.MustCompile(`^search/index/\w+\.[0-9a-v]{8}\.json$`)
	for path := range files {
		if path != "search/index.json" && !hashed.MatchString(path) {
			t.Errorf("%s has no hash", path)
		}
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	l := standardLayout
	l.minBytes = 100 // many cuts, each of which could move
	one := indexOf(t, manyPages(500), l)
	runtime.GOMAXPROCS(7)
	if !maps.Equal(one, indexOf(t, manyPages(500), l)) {
		t.Error("the index depends on the number of cores")
	}
}

func TestChangedFilesGetNewNames(t *testing.T) {
	pages := manyPages(50)
	before := indexOf(t, pages, standardLayout)
	pages[7].URL = "/moved/"
	for path, data := range indexOf(t, pages, standardLayout) {
		if old, ok := before[path]; ok && old != data && path != "search/index.json" {
			t.Errorf("%s changed under its name", path)
		}
	}
}

func decodeNumbers(text string) (numbers []int) {
	value, shift := 0, 0
	for _, c := range []byte(text) {
		if c >= ']' {
			value, shift = value|int(c-']')<<shift, shift+5
		} else {
			numbers, value, shift = append(numbers, value|int(c-'0')<<shift), 0, 0
		}
	}
	return numbers
}

// lookUp finds a term's records as the browser does, in the one file that the manifest names.
func lookUp(t *testing.T, files map[string]string, m manifest, term string) (ids []int) {
	n, found := slices.BinarySearch(m.Terms, term)
	if !found {
		n--
	}
	var columns [2]string
	if err := json.Unmarshal([]byte(files[fmt.Sprintf("search/index/t.%s.json", m.Hashes["t"][8*n:][:8])]), &columns); err != nil {
		t.Fatal(err)
	}
	var word []rune
	for slot, entry := range strings.Split(columns[0], " ") {
		if word = append(word[:entry[0]-'0'], []rune(entry[1:])...); string(word) == term {
			id := -1
			for _, n := range decodeNumbers(strings.Split(columns[1], " ")[slot]) {
				id += n>>3 + 1
				ids = append(ids, id)
			}
		}
	}
	return ids
}

func FuzzIndex(f *testing.F) {
	f.Add("Retry limit", "Set `spec.retryLimit` to 3 in v1.2.0.", "other")
	f.Add("\"\\\t\x00", "修复 \xff\xfe 𠮷 ﷺ", "é è ê")
	f.Add("", strings.Repeat("aB", 200), strings.Repeat("ж", 70)+" "+strings.Repeat("ж", 40))
	f.Fuzz(func(t *testing.T, title, first, second string) {
		texts := []string{clip(first, 300), clip(second, 300), clip(first, 300)}
		var pages []*written.Page
		for _, text := range texts {
			pages = append(pages, &written.Page{URL: "/a/", Title: title, Parts: []markdown.Section{{Text: text}}})
		}
		files := indexOf(t, pages, layout{recordFiles: 2, termFiles: 12, positionFiles: 2, minBytes: 1})
		for path, data := range files {
			if !json.Valid([]byte(data)) {
				t.Fatalf("%s is no JSON: %q", path, data)
			}
		}
		var m manifest
		if err := json.Unmarshal([]byte(files["search/index.json"]), &m); err != nil || m.Classes[len(m.Classes)-1].Count != runStep {
			t.Fatalf("the manifest has classes %v: %v", m.Classes, err)
		}
		for id, text := range texts {
			for token := range strings.FieldsSeq(Tokens(text)) {
				if term := clip(strings.TrimPrefix(token, "+"), maxTerm); !slices.Contains(lookUp(t, files, m, term), id) {
					t.Fatalf("%q does not find record %d", term, id)
				}
			}
		}
	})
}
