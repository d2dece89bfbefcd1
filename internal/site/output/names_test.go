package output

import (
	"strings"
	"testing"

	"almanac/internal/site/diag"
)

func TestCollisionsNameBothSources(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"a/index.html", "a/index.html", "one: this and two both make /a/index.html; rename or remove one of them"},
		{"Logo.png", "logo.png", "one: this makes /Logo.png and two makes /logo.png, which are one name where case is ignored"},
		{"IMG/a.png", "img/b.png", "one: this makes /IMG and two makes /img, which"},
		{"e\u0301.txt", "É.txt", "which are one name"},
		{"pr", "pr/1/index.html", "one: this makes /pr and two makes /pr/1/index.html, but one name cannot be a file and a folder"},
	} {
		a, b := Bytes(c.a, "one", nil), Bytes(c.b, "two", nil)
		for _, plan := range []Plan{
			{Files: []File{a, b}},
			{Files: []File{b, a}},
			{Files: []File{a}, Groups: []Group{{"", func() ([]File, error) { return []File{b}, nil }}}},
		} {
			refused(t, built(t, before), plan, Options{}, c.want)
		}
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	parent := t.TempDir()
	for _, path := range []string{
		"", "../x", "a/../../x", "/x", "a//b", "a/", "./a", `a\b`, `..\x`, "c:/x", "a?b", "a#b", "a*", `a"`, "a<", "a|b", "a\nb", "a\x00", "a\u0085", "\xff",
		"a./b", "a /b", "con", "x/NUL.txt", "Aux/index.html", "com1.html", "lpt²", "conin$", ".git/config", "a/.GIT/config",
		manifestName, ".Almanac-staging/x", strings.Repeat("x", maxName+1), strings.Repeat("x/", maxPath/2) + "x",
	} {
		var problems diag.List
		if _, ok := Write(t.Context(), parent+"/out", tree{path: "x"}.plan(), Options{}, &problems); ok || !strings.Contains(problems.String(), "the site cannot have a file named") {
			t.Errorf("%q: got %v and %s", path, ok, &problems)
		}
	}
	same(t, snapshot(t, parent), tree{})
}

func TestUnusualNamesAreWritten(t *testing.T) {
	files := tree{".nojekyll": "", ".well-known/security.txt": "", "a b/é.txt": "", "console/com10": "", "common": "", "v1.0+x/100%": "", strings.Repeat("x", maxName): ""}
	dir := built(t, files)
	build(t, dir, files.with(tree{strings.Repeat("x", maxName): "changed"}))
	if got := snapshot(t, dir); len(got) != len(files)+1 {
		t.Errorf("got %q", got)
	}
}

func TestIndexComputesAGroupOnceAndOnlyIfAsked(t *testing.T) {
	calls := 0
	plan := tree{"search/index.html": ""}.plan()
	plan.Groups = []Group{{"search/", func() ([]File, error) { calls++; return tree{"search/0": ""}.plan().Files, nil }}}
	index := NewIndex(plan)
	for _, c := range []struct {
		path  string
		found bool
		calls int
	}{{"search/index.html", true, 0}, {"other", false, 0}, {"search/0", true, 1}, {"search/1", false, 1}} {
		if f, err := index.Find(c.path); err != nil || (f != nil) != c.found || calls != c.calls {
			t.Errorf("%s: got %v, %v after %d calls", c.path, f, err, calls)
		}
	}
}
