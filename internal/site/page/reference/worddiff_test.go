package reference

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestWordDiff(t *testing.T) {
	for _, c := range [][3]string{
		{"a b c", "a x c", "a <del>b</del> <ins>x</ins> c"},
		{"", "<b> & c", "<ins>&lt;b> &amp; c</ins>"},
		{"1 2 3 4 5 6 7 8 9 old", "1 2 3 4 5 6 7 8 9", "… 4 5 6 7 8 9 <del>old</del>"},
		{"a 1 2 3 4 5 6 7 8 9", "b 1 2 3 4 5 6 7 8 9", "<del>a</del> <ins>b</ins> 1 2 3 4 5 6 …"},
		{"x y z the u v", "p q r the s t", "<del>x y z the u v</del> <ins>p q r the s t</ins>"},
	} {
		if got := string(wordDiff(c[0], c[1])); got != c[2] {
			t.Errorf("%q to %q: %s", c[0], c[1], got)
		}
	}
}

func TestADiffHasBothTexts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	text := func() (words []string) {
		for range r.IntN(30) {
			words = append(words, string(rune('a'+r.IntN(4))))
		}
		return words
	}
	for range 2000 {
		a, b := text(), text()
		var from, to []string
		for _, run := range diffRuns(a, b) {
			from, to = slices.Concat(from, run.same, run.went), slices.Concat(to, run.same, run.came)
		}
		if !slices.Equal(from, a) || !slices.Equal(to, b) {
			t.Fatalf("%s to %s loses words", strings.Join(a, ""), strings.Join(b, ""))
		}
	}
}
