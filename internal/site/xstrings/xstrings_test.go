package xstrings

import "testing"

func TestAmongTakesWholeWordsOnly(t *testing.T) {
	for word, want := range map[string]bool{"flags": true, "flag": true, "gate": true, "lag": false, "gat": false, "flag gate": false, "": false, " ": false} {
		for _, list := range []string{"flags flag gate", " flags flag gate "} {
			if Among(word, list) != want {
				t.Errorf("Among(%q, %q) is not %v", word, list, want)
			}
		}
	}
}
