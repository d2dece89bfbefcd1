// Package search builds the index that the browser searches, with the modules
// static/js/search-*.js.
//
// Every possible hit is a record, and records are numbered class by class. The
// manifest, search/index.json, is the one file with a fixed name. The others are
// search/index/<name>.<hash>.json, with one hash for the whole index:
//
//	t0, t1, ...  a range of the sorted terms, each with its records and weights
//	r0, r1, ...  a run of records, as hits show them
//	p0, p1, ...  the positions of the terms of eight t files, for phrases
//	s3, s4, ...  the words of one length, for typos
//	facets       the records of each kind, SIG and release line
//	releases     the records of each release
//	paths        which field leads to which API type
//
// A query loads the manifest, a t file for each word and an r file for each hit shown.
package search

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/zeebo/xxh3"

	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/par"
	"almanac/internal/site/route"
	"almanac/internal/site/written"
)

// prefix starts the path of the manifest and of the folder beside it.
const prefix = "search/index"

// format changes when an older script could not read the index.
const format = 1

type manifest struct {
	Format   int         `json:"format"`
	Hash     string      `json:"hash"`
	Classes  []classInfo `json:"classes"`
	Terms    []string    `json:"terms"`    // where each t file starts
	Records  []int       `json:"records"`  // how many records each r file has
	Spelling []int       `json:"spelling"` // the lengths that have an s file
	PRPages  bool        `json:"prPages"`
}

type classInfo struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Count int    `json:"count"`
}

// Index returns the files of the search index.
func Index(g *graph.Graph, pages []*written.Page, site route.Site) output.Group {
	return output.Group{Prefix: prefix, Files: func() ([]output.File, error) { return build(g, pages, site, standardLayout) }}
}

// A shard is a file of the index, before it has its hash.
type shard struct {
	name string
	data []byte
}

func build(g *graph.Graph, pages []*written.Page, site route.Site, l layout) ([]output.File, error) {
	ref := newReference(g)
	classes := slices.Concat([]class{noteClass(g), proseClass(g), releaseClass(g)}, ref.classes(), thingClasses(g, site), []class{pageClass(pages)})
	m := manifest{Format: format, PRPages: site.PRPages}
	for _, c := range classes {
		if c.count > 0 {
			m.Classes = append(m.Classes, classInfo{c.id, c.label, c.count})
		}
	}
	rows, tags, segments := indexRecords(classes)

	var ofRecords, ofTerms, ofGraph []shard
	var err error
	par.Do(
		func() { ofTerms = termShards(merge(segments), l, &m) },
		func() {
			var files [][]byte
			files, m.Records = recordFiles(rows, l)
			ofRecords = numbered("r", files)
			ofGraph, err = graphShards(g, tags, ref)
		},
	)
	if err != nil {
		return nil, err
	}
	return nameFiles(slices.Concat(ofTerms, ofRecords, ofGraph), m)
}

// indexRecords makes each record, and keeps only its row, its tags and its postings.
// How the records are shared out among segments changes no byte of the index.
func indexRecords(classes []class) ([][]byte, []tags, []*segment) {
	total := 0
	for _, c := range classes {
		total += c.count
	}
	rows, allTags := make([][]byte, total), make([]tags, total)
	segments := make([]*segment, min(2*runtime.GOMAXPROCS(0), 8))
	par.Each(len(segments), func(n int) {
		s := &segment{byTerm: make(map[string]*postings, 4*total/len(segments))}
		var row []byte
		c, first := 0, 0
		for id := total * n / len(segments); id < total*(n+1)/len(segments); id++ {
			for id >= first+classes[c].count {
				c, first = c+1, first+classes[c].count
			}
			r := classes[c].record(id - first)
			r.text = clip(r.text, maxText)
			s.add(id, &r)
			row = r.appendRow(row[:0])
			rows[id], allTags[id] = slices.Clone(row), r.tags
		}
		s.finish()
		segments[n] = s
	})
	return rows, allTags, segments
}

func termShards(terms []term, l layout, m *manifest) []shard {
	ranges, starts := splitTerms(terms, l)
	m.Terms = starts
	shards := slices.Concat(
		numbered("t", par.Map(ranges, termFile)),
		numbered("p", par.Map(slices.Collect(slices.Chunk(ranges, termFilesPerPositionFile)), positionFile)),
	)
	spellings := spellingFiles(terms)
	for length := minSpelled; length <= maxSpelled; length++ {
		if data := spellings[length]; data != nil {
			m.Spelling = append(m.Spelling, length)
			shards = append(shards, shard{"s" + strconv.Itoa(length), data})
		}
	}
	return shards
}

func graphShards(g *graph.Graph, records []tags, ref *reference) ([]shard, error) {
	facets, releases := buildFacets(g, records)
	shards := []shard{{name: "facets"}, {name: "releases"}, {name: "paths"}}
	for i, value := range []any{facets, releases, pathNodes(ref.families)} {
		var err error
		if shards[i].data, err = marshal(value); err != nil {
			return nil, err
		}
	}
	return shards, nil
}

func numbered(letter string, files [][]byte) []shard {
	shards := make([]shard, len(files))
	for i, data := range files {
		shards[i] = shard{letter + strconv.Itoa(i), data}
	}
	return shards
}

func marshal(value any) ([]byte, error) {
	return json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// nameFiles names the shards after the content of them all. Records are known by
// number, so a shard is of no use beside those of another build anyway, and a
// hash for each would treble the manifest.
func nameFiles(shards []shard, m manifest) ([]output.File, error) {
	const origin = "the search index"
	unhashed, err := marshal(m)
	if err != nil {
		return nil, err
	}
	hash := xxh3.New()
	for _, s := range append(shards, shard{data: unhashed}) {
		_, _ = hash.WriteString(s.name)
		_, _ = hash.Write(s.data)
	}
	m.Hash = fmt.Sprintf("%016x", hash.Sum64())[:12]
	var files []output.File
	for _, s := range shards {
		files = append(files, output.Bytes(prefix+"/"+s.name+"."+m.Hash+".json", origin, s.data))
	}
	data, err := marshal(m)
	return append(files, output.Bytes(prefix+".json", origin, data)), err
}
