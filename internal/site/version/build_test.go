package version

import "testing"

func TestBuildsAreOrderedByTheirNumbers(t *testing.T) {
	order := []string{"1.2.0-rc3+k3s11", "1.2.0", "1.2.0+k3s2", "1.2.0+k3s10", "1.2.1"}
	for i := 1; i < len(order); i++ {
		if a, b := MustParse(order[i-1]), MustParse(order[i]); Compare(a, b) >= 0 || Compare(b, a) <= 0 {
			t.Errorf("%s is not before %s", a, b)
		}
	}
}
