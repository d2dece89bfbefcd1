package usage_test

import (
	"testing"

	"almanac/internal/site/upgrade/usage"
)

func TestAVerdictSpellsLargeCountsAsThePageDoes(t *testing.T) {
	result := usage.Result{Checked: usage.Tally{Files: 1, Objects: 1200}}
	if _, got := result.Verdict(); got != "Checked 1,200 objects in 1 file." {
		t.Errorf("got %q", got)
	}
}
