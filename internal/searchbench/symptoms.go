package searchbench

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/browser"
	"almanac/internal/site/graph"
	"almanac/internal/site/route"
)

// FirstFew is how far down the hits a fix may be, to count as found by its symptom.
const FirstFew = 5

// Symptoms reads a file with a heading and then, on each line, a PR's number, a tab and a
// query. The targets of a query are the notes of that PR and of its backports.
func Symptoms(g *graph.Graph, file string) ([]Query, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var queries []Query
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		number, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		pr, _ := strconv.Atoi(number)
		q := Query{Sort: file, Text: text}
		for _, c := range g.Changes {
			if slices.ContainsFunc(c.Notes, func(n *graph.Note) bool { return slices.Contains(n.PRs, pr) }) {
				q.Targets = append(q.Targets, route.Note(c.Final))
			}
		}
		if len(q.Targets) == 0 {
			return nil, fmt.Errorf("%s:%d: the site has no note of #%s", file, i+2, number)
		}
		queries = append(queries, q)
	}
	return queries, nil
}

// Missed returns the queries that have no target in their first few hits.
func Missed(tab *browser.Tab, queries []Query) (missed []string) {
	for i, hits := range AskAll(tab, Texts(queries)) {
		if !slices.ContainsFunc(hits[:min(len(hits), FirstFew)], queries[i].Right) {
			missed = append(missed, queries[i].Text)
		}
	}
	return missed
}

// Texts returns the text of each query.
func Texts(queries []Query) (texts []string) {
	for _, q := range queries {
		texts = append(texts, q.Text)
	}
	return texts
}
