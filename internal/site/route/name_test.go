package route

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// awkwardNames returns names made of the pieces that file systems and URLs treat specially.
func awkwardNames() []string {
	pieces := []string{"a", "B", "1", ".", "..", "/", `\`, "-", "~", "~2d", " ", "#", "?", "%", ":", "é", "\x00", "\xff", "con", "COM1", "index.html", strings.Repeat("long", 30)}
	random := rand.New(rand.NewPCG(3, 3))
	names := make([]string, 5000)
	for i := range names {
		for range random.IntN(5) {
			names[i] += pieces[random.IntN(len(pieces))]
		}
	}
	return names
}

func TestAnyNameIsOneSafeSegmentOfItsOwn(t *testing.T) {
	safe := regexp.MustCompile(`^[a-z0-9_+-]([a-z0-9._+-]{0,98}[a-z0-9_+-])?$`)
	refused := regexp.MustCompile(`^(con|com1)(\.|$)|^index\.html$`)
	owners := map[string]string{}
	for _, name := range awkwardNames() {
		got := Segment(name)
		if !safe.MatchString(got) || refused.MatchString(got) {
			t.Errorf("%q became %q", name, got)
		}
		if other, taken := owners[got]; taken && !strings.EqualFold(other, name) {
			t.Errorf("%q and %q both became %q", name, other, got)
		}
		owners[got] = name
	}
}

func TestAnyNameIsAnAnchorOfItsOwn(t *testing.T) {
	safe := regexp.MustCompile(`^[\w.$/:@~-]*$`)
	owners := map[string]string{}
	for _, name := range awkwardNames() {
		got := Anchor(name)
		if !safe.MatchString(got) || strings.Contains(got, "--") {
			t.Errorf("%q became %q", name, got)
		}
		if other, taken := owners[got]; taken && other != name {
			t.Errorf("%q and %q both became %q", name, other, got)
		}
		owners[got] = name
	}
}

func TestOrdinaryNamesStay(t *testing.T) {
	if got := Path("golang.org/x/Net") + " " + Segment("v1.2.0+build") + " " + Anchor("Request.Pattern"); got != "golang.org/x/net v1.2.0+build Request.Pattern" {
		t.Errorf("got %s", got)
	}
}

func TestBaseURLs(t *testing.T) {
	for base, want := range map[string]string{
		"":                          "/pr/ /pr/",
		"/a b/":                     "/a%20b/pr/ /a%20b/pr/",
		"https://example.com/":      "/pr/ https://example.com/pr/",
		"https://example.com:8/k/s": "/k/s/pr/ https://example.com:8/k/s/pr/",
	} {
		if s := NewSite(base, true); s.Href("/pr/")+" "+s.Absolute("/pr/") != want {
			t.Errorf("%q gives %+v", base, s)
		}
	}
}
