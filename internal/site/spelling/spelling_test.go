package spelling

import "testing"

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{{"", ""}: 0, {"", "gate"}: 4, {"gate", "gates"}: 1, {"gate", "gaet"}: 1, {"gate", "date"}: 1, {"title", "little"}: 2} {
		if there, back := Distance(pair[0], pair[1]), Distance(pair[1], pair[0]); there != want || back != want {
			t.Errorf("%q: %d and %d, want %d", pair, there, back, want)
		}
	}
}
