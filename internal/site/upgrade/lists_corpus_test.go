package upgrade_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/site/export"
	"almanac/internal/site/upgrade"
	"almanac/internal/testenv"
)

// These tests read the corpus's lists with patterns of their own, which share no code with the readers.

var completePlanner *upgrade.Planner

// jsonReport is what the tests need of the JSON.
type jsonReport struct {
	Kinds []struct {
		Group, Version, Kind, Use, Release string
		After                              *string
	} `json:"removed_kinds"`
	Gates, Flags, Metrics []jsonFact
}

type jsonFact struct {
	Name, Change string
	Programs     []string
}

var completeReports = map[[2]int]*jsonReport{}

// complete returns the report between two minor versions of Kubernetes, with all its lists.
func complete(t *testing.T, from, to int) *jsonReport {
	t.Helper()
	if testing.Short() {
		t.Skip("reads the whole corpus")
	}
	if file := testenv.Corpus(t, "kubernetes", "complete.yaml"); completePlanner == nil {
		s, err := loadConfig(file)
		if err != nil {
			t.Fatal(err)
		}
		completePlanner = upgrade.New(s.Graph)
	}
	key := [2]int{from, to}
	if completeReports[key] == nil {
		data, _ := export.Indented(export.NewReport(between(t, completePlanner, fmt.Sprint("1.", from), fmt.Sprint("1.", to))))
		completeReports[key] = &jsonReport{}
		if err := json.Unmarshal(data, completeReports[key]); err != nil {
			t.Fatal(err)
		}
	}
	return completeReports[key]
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

var minorNumber = regexp.MustCompile(`\b1\.(\d+)|v1\.(\d+)`)

// minorIn returns the last minor version that a text has.
func minorIn(text string) int {
	all := minorNumber.FindAllStringSubmatch(text, -1)
	minor, _ := strconv.Atoi(all[len(all)-1][1] + all[len(all)-1][2])
	return minor
}

func hasGone(facts []jsonFact, name, program string) bool {
	return slices.ContainsFunc(facts, func(f jsonFact) bool {
		return strings.EqualFold(f.Name, name) && (f.Change == "removed" || f.Change == "unlisted") && (program == "" || slices.Contains(f.Programs, program))
	})
}

// A tally counts what a report has of what a list lost.
type tally struct{ found, missed []string }

func (c *tally) add(name string, found bool) {
	if found {
		c.found = append(c.found, name)
	} else {
		c.missed = append(c.missed, name)
	}
}

func (c *tally) want(t *testing.T, percent, atLeast int) {
	t.Helper()
	all := len(c.found) + len(c.missed)
	t.Logf("%d of %d; missed: %v", len(c.found), all, c.missed)
	if all < atLeast || 100*len(c.found) < percent*all {
		t.Errorf("want %d%% of at least %d", percent, atLeast)
	}
}

func TestEveryKindOfTheDeprecationGuide(t *testing.T) {
	var c tally
	for _, row := range strings.Split(strings.TrimSpace(read(t, testenv.Corpus(t, "keys", "removed-kinds.tsv"))), "\n")[1:] {
		cells := strings.Fields(row)
		minor, found := minorIn(cells[0]), false
		if minor < 22 {
			continue
		}
		for _, k := range complete(t, minor-1, minor).Kinds {
			if k.Group+"/"+k.Version == cells[1] && k.Kind == cells[2] {
				group, _, _ := strings.Cut(cells[1], "/")
				if k.Kind == "Ingress" {
					group = "networking.k8s.io"
				}
				replaced := strings.HasPrefix(k.Use, group+"/") && k.Use != cells[1]
				found = k.Release == cells[0]+".0" && k.After == nil && replaced != (k.Kind == "PodSecurityPolicy")
			}
		}
		c.add(row, found)
	}
	c.want(t, 100, 38)
}

func TestTheGatesThatPagesCallRemoved(t *testing.T) {
	var c tally
	title, versions := regexp.MustCompile(`(?m)^title: *"?(\w+)`), regexp.MustCompile(`(?:from|to)Version:.*`)
	files, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "kubernetes", "gates"), "*.md"))
	for _, file := range files {
		text := read(t, file)
		if !strings.Contains(text, "\nremoved: true") {
			continue
		}
		if name, last := title.FindStringSubmatch(text)[1], minorIn(strings.Join(versions.FindAllString(text, -1), " ")); last+1 >= 22 {
			c.add(name, hasGone(complete(t, last, last+1).Gates, name, ""))
		}
	}
	c.want(t, 97, 100)
}

// eachLost calls lost for each name that one of some lists has and the next does not.
func eachLost(t *testing.T, pattern string, names func(text string) []string, lost func(name string, from, to int)) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "kubernetes"), pattern))
	for i := 1; i < len(files); i++ {
		kept := names(read(t, files[i]))
		for _, name := range names(read(t, files[i-1])) {
			if !slices.Contains(kept, name) {
				lost(name, minorIn(files[i-1]), minorIn(files[i]))
			}
		}
	}
}

func TestTheFlagsThatPagesLose(t *testing.T) {
	var c tally
	cell := regexp.MustCompile(`<td colspan="2">\s*(?:-\w, +)?(--[\w.-]+)`)
	for _, program := range []string{"kube-apiserver", "kube-controller-manager", "kube-proxy", "kube-scheduler", "kubelet"} {
		eachLost(t, "help/*/"+program+".md", func(text string) (names []string) {
			for _, m := range cell.FindAllStringSubmatch(text, -1) {
				names = append(names, m[1])
			}
			return names
		}, func(name string, from, to int) {
			c.add(fmt.Sprint(program, name, "@", to), hasGone(complete(t, from, to).Flags, name, program))
		})
	}
	c.want(t, 95, 100)
}

func TestTheMetricsThatListsLose(t *testing.T) {
	var c tally
	part := regexp.MustCompile(`(?m)^  (namespace|subsystem): (\S+)`)
	eachLost(t, "metrics/*/documentation-list.yaml", func(text string) (names []string) {
		for _, entry := range strings.Split("\n"+text, "\n- name: ")[1:] {
			parts := map[string]string{}
			for _, m := range part.FindAllStringSubmatch(entry, -1) {
				parts[m[1]] = m[2] + "_"
			}
			names = append(names, parts["namespace"]+parts["subsystem"]+strings.Fields(entry)[0])
		}
		return names
	}, func(name string, from, to int) {
		c.add(fmt.Sprint(name, "@", to), hasGone(complete(t, from, to).Metrics, name, ""))
	})
	c.want(t, 95, 30)
}
