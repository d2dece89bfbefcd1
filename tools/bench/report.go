package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// report prints two Markdown tables: what each side took, and the ratios.
func (b *bench) report(out io.Writer) {
	about := []string{fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0)), runtime.Version()}
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); model != nil {
		about[0] += " of " + string(model[1])
	}
	fmt.Fprintf(out, "%s. Medians of %d.\n\n", strings.Join(append(about, b.notes...), "; "), b.rounds)

	sides := [][]string{{"Side", "Time", "Range", "CPU", "Peak memory", "Pages", "Files", "Bytes"}}
	for _, side := range []string{sideCold, sideRebuild, sideComplete, sideTemplates, sideHugo, sidePagefind, sideAnswer, sideBrowser, sideLarge} {
		if samples := b.series[side]; len(samples) > 0 {
			byTime := func(a, b sample) int { return int(a.wall - b.wall) }
			m, size := b.median(side), b.sites[side]
			spread := fmt.Sprintf("%.2f-%.2f", slices.MinFunc(samples, byTime).wall.Seconds(), slices.MaxFunc(samples, byTime).wall.Seconds())
			sides = append(sides, []string{side, seconds(m.wall), spread, seconds(m.cpu), megabytes(m.memory), known(size.pages), known(size.files), megabytes(size.bytes)})
		}
	}
	table(out, sides)
	table(out, b.results())
}

func (b *bench) results() [][]string {
	cold := b.median(sideCold)
	ratio := func(d time.Duration) float64 { return d.Seconds() / cold.wall.Seconds() }
	rows := [][]string{{"What", "Result", "Target", "Met"}}
	add := func(row, what, result, target string, met bool) {
		if b.wants(row) {
			rows = append(rows, []string{what, result, target, map[bool]string{true: "yes", false: "no"}[met]})
		}
	}
	peers := ratio(b.median(sideHugo).wall + b.median(sidePagefind).wall)
	add("peers", "Cold build, against Hugo plus Pagefind", fmt.Sprintf("%.1f times as fast", peers), "at least 6", peers >= 6)

	add("memory", "Peak memory", megabytes(cold.memory), "512 MB", cold.memory > 0 && cold.memory <= 512e6)

	complete, templates := ratio(b.median(sideComplete).wall), ratio(b.median(sideTemplates).wall)
	add("complete", "complete.yaml, against almanac.yaml", fmt.Sprintf("%.2f times the time", complete), "at most 2", complete <= 2)
	add("templates", "With three templates replaced by copies", fmt.Sprintf("%.2f times the time", templates), "at most 1.3", templates <= 1.3)
	add("edit", "After one word of one note changes", fmt.Sprintf("%d files written", b.rewritten), "under 100", b.rewritten < 100)

	rebuild := b.median(sideRebuild)
	wrote := map[bool]string{true: "writes files", false: "writes no file"}[rebuild.wrote]
	add("rebuild", "Rebuild with nothing changed", fmt.Sprintf("%s; %.0f%% of the cold time", wrote, 100*ratio(rebuild.wall)),
		"no file; at most 60%", !rebuild.wrote && ratio(rebuild.wall) <= 0.6)

	serve := ratio(b.median(sideBrowser).wall)
	add("serve", "serve, from a save to the page in the browser", fmt.Sprintf("%.0f%% of the cold time", 100*serve), "at most 25%", serve <= 0.25)

	large, allowed := b.median(sideLarge), 1.1*float64(b.times)
	add("scale", fmt.Sprintf("%d times the corpus", b.times), fmt.Sprintf("%.1f times the time; %s", ratio(large.wall), megabytes(large.memory)),
		fmt.Sprintf("at most %.3g", allowed), ratio(large.wall) <= allowed)
	return rows
}

func table(out io.Writer, rows [][]string) {
	w := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		fmt.Fprintf(w, "| %s\t|\n", strings.Join(row, "\t| "))
	}
	fmt.Fprintln(w)
	_ = w.Flush()
}

// The figures of a table, of which zero means that it was not measured.

func seconds(d time.Duration) string { return figure("%.2f s", d.Seconds()) }
func megabytes(n int64) string       { return figure("%.0f MB", float64(n)/1e6) }
func known(n int) string             { return figure("%.0f", float64(n)) }

func figure(format string, value float64) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(format, value)
}
