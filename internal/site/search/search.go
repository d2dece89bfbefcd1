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
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/zeebo/xxh3"

	"almanac/internal/site/graph"
	"almanac/internal/site/output"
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
	Repo     string      `json:"repo"` // the last part of its URL, to tell a pasted link of another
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

func build(g *graph.Graph, pages []*written.Page, site route.Site, l layout) ([]output.File, error) {
	ref := newReference(g)
	classes := slices.Concat([]class{noteClass(g), proseClass(g), releaseClass(g)}, ref.classes(), thingClasses(g, site), []class{pageClass(pages)})
	m := manifest{Format: format, PRPages: site.PRPages, Repo: strings.ToLower(g.Repo[strings.LastIndexByte(g.Repo, '/')+1:])}
	total := 0
	for _, c := range classes {
		if c.count > 0 {
			m.Classes, total = append(m.Classes, classInfo{c.id, c.label, c.count}), total+c.count
		}
	}

	// One record is in hand at a time. Only its row, its terms and its tags are kept.
	rows, terms, filters := make([][]byte, 0, total), inverter{dictionary: dictionary{}, records: make([]scanned, 0, total)}, newFilters()
	var r record
	var row []byte
	for _, c := range classes {
		for i := range c.count {
			r.reset()
			c.fill(&r, i)
			r.text = clip(r.text, maxText)
			terms.add(&r)
			filters.add(len(rows), &r)
			row = r.appendRow(row[:0])
			rows = append(rows, slices.Clone(row))
		}
	}

	v := terms.invert()
	shards := slices.Concat(termShards(v, l, &m), spellingShards(v, &m), recordShards(rows, l, &m))
	facets, releases := filters.facets(g)
	for _, file := range []struct {
		name  string
		value any
	}{{"facets", facets}, {"releases", releases}, {"paths", pathNodes(ref.families)}} {
		data, err := marshal(file.value)
		if err != nil {
			return nil, err
		}
		shards = append(shards, shard{file.name, [][]byte{data}})
	}
	return nameFiles(shards, m)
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
	_, _ = hash.Write(unhashed)
	for _, s := range shards {
		for _, piece := range s.pieces {
			_, _ = hash.Write(piece)
		}
	}
	m.Hash = fmt.Sprintf("%016x", hash.Sum64())[:12]
	var files []output.File
	for _, s := range shards {
		files = append(files, output.File{Path: prefix + "/" + s.name + "." + m.Hash + ".json", Origin: origin, Render: func(buf *bytes.Buffer) error {
			for _, piece := range s.pieces {
				buf.Write(piece)
			}
			return nil
		}})
	}
	data, err := marshal(m)
	return append(files, output.Bytes(prefix+".json", origin, data)), err
}
