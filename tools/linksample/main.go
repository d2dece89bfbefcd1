// Command linksample prints what a site infers, for someone to judge: a seeded
// sample of its links or of its reports' facts, or the PR that each API field is taken to come from.
//
//	go run ./tools/linksample -config almanac.yaml -seed 7
//	go run ./tools/linksample -config almanac.yaml -seed 7 -facts
//	go run ./tools/linksample -config almanac.yaml -origins
package main

import (
	"context"
	"flag"
	"log"

	"almanac/internal/site"
	"almanac/internal/site/config"
	"almanac/internal/site/diag"
)

func main() {
	file := flag.String("config", "almanac.yaml", "the site's config")
	seed := flag.Uint64("seed", 1, "the seed of the sample")
	origins := flag.Bool("origins", false, "print what each PR is taken to have added")
	facts := flag.Bool("facts", false, "sample the facts of the upgrade reports")
	flag.Parse()

	var problems diag.List
	var s *site.Site
	if cfg := config.Load(*file, &problems); cfg != nil {
		s = site.Load(context.Background(), cfg, site.Options{}, &problems)
	}
	switch {
	case s == nil:
		log.Fatal(&problems)
	case *origins:
		printOrigins(s.Graph)
	case *facts:
		printFacts(s.Graph, *seed)
	default:
		printSample(s.Graph, *seed)
	}
}
