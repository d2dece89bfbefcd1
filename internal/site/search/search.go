// Package search builds the index that the browser searches, with the modules
// static/js/search-*.js. Both cut text into terms by the same rules, which
// testdata/tokens.json pins.
//
// Every possible hit is a record, and records are numbered class by class. The
// manifest, search/index.json, is the one file with a fixed name. The others are
// search/index/<sort>.<hash of its content>.json, and may be cached for ever:
//
//	t         a range of the sorted terms, each with its records and weights
//	r         a run of records, as hits show them
//	p         the positions of the terms of some t files, for phrases
//	s         the words of one length, for typos
//	facets    the records of each kind, SIG and release line
//	releases  the records of each release
//	used      the numbers that have a record
//	paths     which field leads to which API type
//
// A query loads the manifest, a t file for each word and an r file for each hit
// shown. There are fewer than 1,000 files: a larger project gets larger ones.
//
// # Terms
//
// A word is indexed as it is spelled. The browser finds its other forms beside it,
// since they start alike, so only the browser has a stemmer. A mark keeps other
// terms apart from words, yet in their file:
//
//	podspec!  121719#  liggitt@  a name that leads straight to a record
//	apiserver+                   a compound, in texts that write it as "API server"
//	pvc=persistentvolumeclaim    another name for a term; it has no records
//
// # Ranking
//
// Names come first, then texts that have every word, then those that have most of
// the query's weight, of which a related word earns a part. Within each, the order is BM25's, with more weight for titles.
// Each ten hits are put in order again, by how closely their text follows the query.
//
// # Small changes stay small
//
// Files are cut where their content says (see split), so an edit changes the few
// that hold it, and records keep their numbers (see slots.go). Only a note that is added
// to an older release, a new line or a new API version rewrites most t and p files.
package search

import (
	"bytes"
	"encoding/base32"
	"encoding/binary"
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

const (
	// prefix starts the path of the manifest and of the folder beside it.
	prefix = "search/index"
	// format changes when an older script could not read the index.
	format = 2
)

type manifest struct {
	Format    int         `json:"format"`
	Classes   []classInfo `json:"classes"`
	Terms     []string    `json:"terms"`     // where each t file starts
	Records   []int       `json:"records"`   // how many records each r file has
	Positions []int       `json:"positions"` // how many t files each p file covers
	Spelling  []int       `json:"spelling"`  // the length of the words of each s file
	// Hashes has, for each sort of file, those of its files run together.
	Hashes  map[string]string `json:"hashes"`
	PRPages bool              `json:"prPages"`
	Repo    string            `json:"repo"` // the last part of its URL, to tell a pasted link of another
}

// Index returns the files of the search index.
func Index(g *graph.Graph, pages []*written.Page, site route.Site) output.Group {
	return output.Group{Prefix: prefix, Files: func() ([]output.File, error) { return build(g, pages, site, standardLayout) }}
}

func build(g *graph.Graph, pages []*written.Page, site route.Site, l layout) ([]output.File, error) {
	ref := newReference(g)
	m := manifest{Format: format, Hashes: map[string]string{}, PRPages: site.PRPages, Repo: strings.ToLower(g.Repo[strings.LastIndexByte(g.Repo, '/')+1:])}

	// One record is in hand at a time. Only its row, its terms and its tags are kept.
	var rows []row
	var r record
	terms, filters := newInverter(), newFilters()
	for _, c := range slices.Concat([]class{noteClass(g), proseClass(g), releaseClass(g)}, ref.classes(), thingClasses(g, site), []class{pageClass(pages)}) {
		count := c.Count
		c.Count += padding(count)
		for i := range c.Count {
			if i >= count || c.unused != nil && c.unused(i) {
				rows, terms.records = append(rows, row{}), append(terms.records, scanned{})
				continue
			}
			r.reset()
			c.fill(&r, i)
			r.text = clip(r.text, maxText)
			terms.add(&r)
			filters.add(len(rows), &r)
			rows = append(rows, r.row())
		}
		// A class with a prefix is listed even if it is empty, so that the browser knows its ids for ids.
		if c.Count > 0 || c.Prefix != "" {
			m.Classes = append(m.Classes, c.classInfo)
		}
	}

	v := terms.invert()
	shards := slices.Concat(termShards(v, l, &m), spellingShards(v, &m), recordShards(rows, l, &m))
	facets, releases := filters.facets(g)
	for _, file := range []struct {
		sort  string
		value any
	}{{"facets", facets}, {"releases", releases}, {"used", filters.used.String()}, {"paths", pathNodes(ref.families)}} {
		data, err := marshal(file.value)
		if err != nil {
			return nil, err
		}
		shards = append(shards, shard{file.sort, data})
	}
	return nameFiles(shards, m)
}

func marshal(value any) ([]byte, error) {
	return json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// nameFiles names each shard after its content, and adds the manifest. A hash has 40
// bits: every search loads them all, and two of a site agree once in millions of builds.
func nameFiles(shards []shard, m manifest) ([]output.File, error) {
	const origin = "the search index"
	var files []output.File
	named := map[string][]byte{}
	for _, s := range shards {
		hash := strings.ToLower(base32.HexEncoding.EncodeToString(binary.BigEndian.AppendUint64(nil, xxh3.Hash(s.data))[:5]))
		m.Hashes[s.sort] += hash
		path := fmt.Sprintf("%s/%s.%s.json", prefix, s.sort, hash)
		if !bytes.Equal(named[path], s.data) {
			named[path], files = s.data, append(files, output.Bytes(path, origin, s.data))
		}
	}
	data, err := marshal(m)
	return append(files, output.Bytes(prefix+".json", origin, data)), err
}
