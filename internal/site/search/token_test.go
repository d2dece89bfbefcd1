package search_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/site/search"
)

func tokenVectors(t *testing.T) (vectors [][2]string) {
	data, err := os.ReadFile("testdata/tokens.json")
	if err == nil {
		err = json.Unmarshal(data, &vectors)
	}
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

func TestTokens(t *testing.T) {
	for _, v := range tokenVectors(t) {
		if got := search.Tokens(v[0]); got != v[1] {
			t.Errorf("%q is cut into %q, want %q", v[0], got, v[1])
		}
	}
}

// The browser must cut the vectors as they say, and any other text as Go does.
func TestTokensInTheBrowser(t *testing.T) {
	t.Parallel()
	tab := open(t, "")
	vectors := tokenVectors(t)
	random := rand.New(rand.NewPCG(1, 1))
	alphabet := []rune("aabvVSAAB0019..._-- /éÉßİΣςж修が\u0301\u00adﬁ½𠮷𐐀🎉ั한")
	for range 5000 {
		text := make([]rune, 1+random.IntN(10))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		vectors = append(vectors, [2]string{string(text), search.Tokens(string(text))})
	}
	got := browser.Eval[[]string](tab, `import(`+browser.JS(tab.Server.Site.Theme.Asset("search-text.js"))+`).then(({cut}) =>
		`+browser.JS(vectors)+`.map(([text]) => cut(text).map(part => (part.joined ? '+' : '') + part.term).join(' ')))`)
	for i, v := range vectors {
		if got[i] != v[1] {
			t.Fatalf("the browser cuts %q into %q, want %q", v[0], got[i], v[1])
		}
	}
}
