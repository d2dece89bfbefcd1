package graph

import (
	"testing"

	"almanac/internal/site/api"
	"almanac/internal/site/catalog"
	"almanac/internal/site/changelog"
	"almanac/internal/site/version"
)

func sampleLines() *Graph {
	var releases []*changelog.Release
	for _, name := range []string{"24.10.0", "24.04.0", "2.0.0", "1.3.2", "1.3.1", "1.3.0", "1.3.0-rc.1", "1.2.1", "1.2.0", "1.1.0"} {
		releases = append(releases, &changelog.Release{Version: version.MustParse(name)})
	}
	return New("", releases, &api.History{})
}

func TestTheFirstReleaseWithoutCVEs(t *testing.T) {
	v := version.MustParse
	fixed := &Thing{Ranges: catalog.Ranges{{Fixed: v("1.2.1")}, {Introduced: v("1.3.0"), Fixed: v("1.3.2")}}}
	ended := &Thing{Ranges: catalog.Ranges{{LastAffected: v("1.2.1")}}}
	open := &Thing{Ranges: catalog.Ranges{{}}}
	for want, cves := range map[string][]*Thing{"v1.2.1": {fixed}, "v1.3.0": {ended}, "v1.3.2": {fixed, ended}, "": {fixed, open}} {
		if got := sampleLines().FixFor(v("1.2.0"), cves...); got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAChangeIsExactOnlyBetweenNeighbours(t *testing.T) {
	g := sampleLines()
	for _, c := range []struct {
		after, version string
		exact          bool
	}{
		{"1.2", "1.3", true}, {"1.3", "2.0", true}, {"24.04", "24.10", true}, {"1.3.0", "1.3.1", true}, {"25.1", "25.2", true},
		{"1.1", "1.3", false}, {"1.2", "1.3.1", false}, {"1.3.0", "1.3.2", false}, {"25.1", "25.3", false}, {"24.10", "latest", false},
	} {
		when := catalog.When{Version: version.MustParse(c.version), After: version.MustParse(c.after)}
		if exact := g.After(when).IsZero(); exact != c.exact {
			t.Errorf("after %s, by %s: exact is %v", c.after, c.version, exact)
		}
	}
}

func TestEachKindHasItsOwnFolderAndAllItsWords(t *testing.T) {
	folders := map[string]bool{}
	for _, k := range Kinds {
		if folders[k.Folder] || k.Type.Kind().Folder != k.Folder || min(k.Folder, k.One, k.Many, k.Label, k.Title, k.Short) == "" {
			t.Errorf("%+v", k)
		}
		folders[k.Folder] = true
	}
}
