// Bench measures Almanac on the Kubernetes corpus, against Hugo plus Pagefind and
// against itself, and prints each result as a ratio beside its target:
//
//	go run ./tools/bench
//	go run ./tools/bench -rows complete,rebuild -rounds 9
//
// The sides take turns within each round, and a figure is the median of the rounds.
// Every build gets a new folder, and none is deleted until the end, since file
// systems are slower for some time after that.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const allRows = "peers,memory,complete,templates,edit,rebuild,serve,scale"

// bench is one run of the benchmark.
type bench struct {
	ctx                context.Context
	rows               []string
	rounds, times      int
	corpus, peerScript string
	cache, work        string

	almanac   string // the program
	folders   int
	series    map[string][]sample // by side
	sites     map[string]siteSize // by side
	notes     []string
	rewritten int // files, after one word changed
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == childFlag {
		check(child(os.Args[2:]))
		return
	}
	b := &bench{series: map[string][]sample{}, sites: map[string]siteSize{}}
	rows := flag.String("rows", allRows, "the rows to measure")
	parent := flag.String("dir", os.TempDir(), "where to build; its file system is part of what is measured")
	flag.IntVar(&b.rounds, "rounds", 5, "how often to run each side")
	flag.IntVar(&b.times, "times", 10, "the size of the scale row's corpus, in copies of the real one")
	flag.StringVar(&b.corpus, "corpus", "../shared/corpus/kubernetes", "the folder of the Kubernetes corpus")
	flag.StringVar(&b.peerScript, "peer-site", "../shared/bench/peer_site.py", "the script that writes Hugo's sources")
	flag.StringVar(&b.cache, "cache", ".cache/bench", "where to install Hugo and Pagefind")
	flag.Parse()
	b.rows = strings.Split(*rows, ",")
	for _, row := range b.rows {
		if !slices.Contains(strings.Split(allRows, ","), row) {
			log.Fatalf("bench: there is no row %q; choose from %s", row, allRows)
		}
	}
	if b.rounds < 1 || b.times < 1 {
		log.Fatal("bench: -rounds and -times must be at least 1")
	}
	check(b.run(*parent))
}

func check(err error) {
	if err != nil {
		log.Fatalln("bench:", err)
	}
}

func (b *bench) run(parent string) (err error) {
	var stop func()
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.work, err = os.MkdirTemp(parent, "almanac-bench-"); err == nil {
		b.work, err = filepath.Abs(b.work)
	}
	if err != nil {
		return err
	}
	defer func() {
		log.Println("Removing", b.work)
		err = errors.Join(err, os.RemoveAll(b.work))
	}()
	sides, err := b.prepare()
	if err != nil {
		return err
	}
	for round := range b.rounds {
		log.Printf("Round %d of %d", round+1, b.rounds)
		for _, side := range sides {
			if err := side(); err != nil {
				return err
			}
		}
	}
	if b.wants("edit") {
		log.Println("Changing one word")
		if b.rewritten, err = b.changeAWord(); err != nil {
			return err
		}
	}
	if b.wants("serve") {
		log.Println("Saving a changelog under serve")
		if err := b.serve(); err != nil {
			return err
		}
	}
	b.report(os.Stdout)
	return nil
}

func (b *bench) wants(row string) bool { return slices.Contains(b.rows, row) }

// prepare returns what one round runs. Its own build of the site warms the
// file cache, and gives the other sides their input.
func (b *bench) prepare() ([]func() error, error) {
	log.Println("Compiling Almanac and building the site once")
	b.almanac = filepath.Join(b.work, "almanac"+exeSuffix())
	if _, err := b.command("go", "build", "-o", b.almanac, "almanac/cmd/almanac"); err != nil {
		return nil, err
	}
	site := b.newFolder()
	if _, err := b.command(b.almanac, buildArgs(configIn(b.corpus), site)...); err != nil {
		return nil, err
	}
	sides := []func() error{b.cold}
	if b.wants("complete") {
		sides = append(sides, b.coldSide(sideComplete, filepath.Join(b.corpus, "complete.yaml")))
	}
	if b.wants("templates") {
		config, err := b.withOwnTemplates()
		if err != nil {
			return nil, err
		}
		sides = append(sides, b.coldSide(sideTemplates, config))
	}
	if b.wants("peers") {
		side, err := b.preparePeers(site)
		if err != nil {
			return nil, err
		}
		sides = append(sides, side)
	}
	if b.wants("scale") {
		log.Printf("Generating %d times the corpus", b.times)
		large := b.newFolder()
		if _, err := b.inChild("multiply", b.corpus, large, strconv.Itoa(b.times)); err != nil {
			return nil, err
		}
		sides = append(sides, b.coldSide(sideLarge, configIn(large)))
	}
	return sides, nil
}

func configIn(corpus string) string { return filepath.Join(corpus, "almanac.yaml") }

func buildArgs(config, out string) []string {
	return []string{"build", "--quiet", "--config", config, "--out", out, "--base-url", "https://example.org/"}
}

// coldSide returns what builds a config into an empty folder.
func (b *bench) coldSide(side, config string) func() error {
	return func() error {
		out := b.newFolder()
		return b.measure(side, out, b.almanac, buildArgs(config, out)...)
	}
}

// cold builds into an empty folder, and then again if the rebuild row is wanted.
func (b *bench) cold() error {
	out := b.newFolder()
	if err := b.measure(sideCold, out, b.almanac, buildArgs(configIn(b.corpus), out)...); err != nil || !b.wants("rebuild") {
		return err
	}
	earlier, err := survey(out)
	if err != nil {
		return err
	}
	if err := b.measure(sideRebuild, out, b.almanac, buildArgs(configIn(b.corpus), out)...); err != nil {
		return err
	}
	now, err := survey(out)
	b.series[sideRebuild][len(b.series[sideRebuild])-1].wrote = now != earlier
	return err
}

func (b *bench) newFolder() string {
	b.folders++
	return filepath.Join(b.work, fmt.Sprint(b.folders))
}
