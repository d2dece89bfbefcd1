package forge

import "testing"

func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		url               string
		stated            Kind
		pull, issue, file string
	}{
		{"https://github.com/example/terraform-provider-gitlab", "", "/pull/12", "/issues/12", "/blob/main/a%20b.md"},
		{"https://GitLab.example.org/github/depot", "", "/-/merge_requests/12", "/-/issues/12", "/-/blob/main/a%20b.md"},
		{"https://code.example.org/grp/depot", GitLab, "/-/merge_requests/12", "/-/issues/12", "/-/blob/main/a%20b.md"},
		{"https://gitlab-mirror.example.org/grp/depot", GitHub, "/pull/12", "/issues/12", "/blob/main/a%20b.md"},
	} {
		r := At(c.url, c.stated)
		got := [...]string{r.Number("12", false), r.Number("12", true), r.File("main", "a b.md")}
		if want := [...]string{c.url + c.pull, c.url + c.issue, c.url + c.file}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnknownForge(t *testing.T) {
	r := At("https://code.example.org/grp/depot", "")
	if r.File("main", "a.md") != "" || r.Number("1", false) != r.URL+"/pull/1" || (Repo{}).Number("1", false) != "" {
		t.Errorf("%v has the addresses %q and %q", r, r.File("main", "a.md"), r.Number("1", false))
	}
	if r.ShownBy([]byte("see "+r.URL+"/-/merge_requests/3")) != GitLab || r.ShownBy([]byte("see https://gitlab.com/a/b/-/issues/3")) != "" {
		t.Error("only links into the repository itself show its kind")
	}
}
