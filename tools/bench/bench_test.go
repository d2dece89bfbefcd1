package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"almanac/internal/testenv"
)

func TestMultiply(t *testing.T) {
	const note = "- Lids close. ([#1234](https://example.com/pull/1234), @sample)\n"
	from := testenv.Write(t, map[string]string{
		"changelog/CHANGELOG-1.4.md":     "# v1.4.1\n" + note + "# v1.4.0\n" + note,
		"notes/release-notes-1.4.0.json": `{"1234": {"text": "Lids close.", "pr_number": 1234, "size": "4096"}}`,
		"openapi/v1.4/swagger.json":      `{"description": "A lid.", "responses": {"200": {}}}`,
		"dates.yaml":                     "# dates\nv1.4.0: 2024-01-05\n",
	})
	to := filepath.Join(t.TempDir(), "large")
	if err := multiply(from, to, "3"); err != nil {
		t.Fatal(err)
	}
	varied := `- Lids close\. ` + madeUp("close.", 2) + ` \(\[#2001234\]\(https://example.com/pull/2001234\), @sample\)\n`
	for path, want := range map[string]string{
		"changelog/CHANGELOG-1.4.md":     `# v1.4.1\n- Lids close\. \(`,
		"changelog/CHANGELOG-3.4.md":     `# v3.4.1\n` + varied + `# v3.4.0\n` + varied,
		"notes/release-notes-2.4.0.json": `{"1001234": {"text": "[a-z]{8} Lids close.", "pr_number": 1001234, "size": "4096"}}`,
		"openapi/v3.4/swagger.json":      `{"description": "[a-z]{8} A lid.", "responses": {"200": {}}}`,
		"dates.yaml":                     `v1.4.0: 2024-01-05\s+v2.4.0: 2024-01-05\nv3.4.0: 2024-01-05`,
	} {
		if got, err := os.ReadFile(filepath.Join(to, path)); !regexp.MustCompile(want).Match(got) {
			t.Errorf("%s: got %q, %v", path, got, err)
		}
	}
	if madeUp("close.", 1) == madeUp("close.", 2) {
		t.Error("two copies have the same text")
	}
}

func TestReport(t *testing.T) {
	b := &bench{rows: strings.Split(allRows, ","), rounds: 3, times: 10, series: map[string][]sample{}}
	for side, times := range map[string][]int{
		sideCold: {9000, 2000, 1000}, sideHugo: {12000}, sidePagefind: {7000}, sideComplete: {4200}, sideTemplates: {2100},
		sideRebuild: {1000}, sideBrowser: {600}, sideLarge: {21000},
	} {
		for _, ms := range times {
			b.series[side] = append(b.series[side], sample{wall: time.Duration(ms) * time.Millisecond, memory: 240e6})
		}
	}
	var out strings.Builder
	b.report(&out)
	for _, want := range []string{
		`9\.5 times as fast .*\| yes`, `2\.10 times the time .*\| no`, `1\.05 times the time .*\| yes`, `240 MB .*\| yes`,
		`writes no file; 50% .*\| yes`, `30% of the cold time .*\| no`, `10\.5 times the time; 240 MB .*\| yes`,
	} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%s is missing from\n%s", want, &out)
		}
	}
}
