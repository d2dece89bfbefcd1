package backport

import (
	"fmt"
	"testing"
)

func TestATextInEveryLineMakesNoHugeChange(t *testing.T) {
	var rows []string
	for i := range 3 * MaxJoined {
		rows = append(rows, fmt.Sprintf("1.%d.1 %d %s", i, i+1, groupingFix))
	}
	largest := 0
	for _, c := range groupingOf(rows...).Changes {
		largest = max(largest, len(c.Notes))
	}
	if largest != MaxJoined {
		t.Errorf("the largest change has %d notes", largest)
	}
}
