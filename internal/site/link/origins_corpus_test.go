package link_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/testenv"
)

// A keyRow is a field, and the PR that added it according to the git history.
type keyRow struct {
	version, id, field string
}

func readOriginKey(t *testing.T) map[int][]keyRow {
	data, err := os.ReadFile(testenv.Corpus(t, "keys", "field-origins.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := map[int][]keyRow{}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		pr, _ := strconv.Atoi(cells[3])
		rows[pr] = append(rows[pr], keyRow{cells[0], cells[1], cells[2]})
	}
	return rows
}

func (row keyRow) find(t *testing.T, g *graph.Graph) *api.Field {
	for _, a := range g.API.Versions {
		for _, typ := range a.Types {
			if a.Version.String() == row.version && typ.ID == row.id {
				return typ.Field(row.field)
			}
		}
	}
	t.Fatalf("no field %v", row)
	return nil
}

// scoreOrigins returns the share of rows that are right, and the share of answers. Each PR weighs the same.
func scoreOrigins(t *testing.T, g *graph.Graph, rows map[int][]keyRow, prs []int, logMisses bool) (recall, precision float64) {
	var right, answered float64
	for _, pr := range prs {
		for _, row := range rows[pr] {
			got, weight := 0, 1/float64(len(rows[pr]))
			if links := g.FieldLinks[row.find(t, g).History]; links != nil && links.Origin != nil {
				got = links.Origin.PR
				answered += weight
			}
			if got == pr {
				right += weight
			} else if logMisses {
				t.Logf("%v: got %d, want %d", row, got, pr)
			}
		}
	}
	return right / float64(len(prs)), right / answered
}

func TestOriginsAgainstGitHistory(t *testing.T) {
	g := kubernetes(t)
	rows := readOriginKey(t)
	prs := slices.Sorted(maps.Keys(rows))
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(prs), func(i, j int) { prs[i], prs[j] = prs[j], prs[i] })
	heldBack, tuning := prs[:len(prs)/3], prs[len(prs)/3:]

	recall, precision := scoreOrigins(t, g, rows, tuning, true)
	t.Logf("%d PRs used for tuning: %.1f%% right, %.1f%% of the answers", len(tuning), 100*recall, 100*precision)
	recall, precision = scoreOrigins(t, g, rows, heldBack, true)
	t.Logf("%d PRs held back: %.1f%% right, %.1f%% of the answers", len(heldBack), 100*recall, 100*precision)
	recall, precision = scoreOrigins(t, g, rows, prs, false)
	t.Logf("all %d PRs: %.1f%% right, %.1f%% of the answers", len(prs), 100*recall, 100*precision)
	if recall < 0.80 || precision < 0.95 {
		t.Error("want at least 80% right, and 95% of the answers")
	}
}

func TestTheStoryOfTrafficDistribution(t *testing.T) {
	g := kubernetes(t)
	field := g.API.Type("core/v1/ServiceSpec").Field("trafficDistribution")
	expect(t, "since", field.Newest.Since().Version, "v1.30")
	got := story(g, "core/v1/ServiceSpec", "trafficDistribution")
	if want := "ServiceTrafficDistribution KEP-4444 123487 named SIG Network "; !strings.HasPrefix(got, want) {
		t.Errorf("got %s\nwant it to start with %s", got, want)
	}
	for release, stage := range map[string]string{"v1.31.0": "beta", "v1.33.0": "GA"} {
		if !slices.ContainsFunc(g.FieldLinks[field].Origin.Later, func(n *graph.Note) bool {
			return n.Release.Version.String() == release && strings.Contains(strings.ToLower(n.Text), strings.ToLower(stage))
		}) {
			t.Errorf("no %s note of %s in %s", stage, release, got)
		}
	}
	t.Log(got)
}
