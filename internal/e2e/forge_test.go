package e2e

import (
	"testing"

	"almanac/internal/testenv"
)

func TestAPRLeadsToItsOwnForge(t *testing.T) {
	for _, c := range []struct{ config, note, want string }{
		{"repo: https://github.com/example/provider-gitlab", "(#12)", "https://github.com/example/provider-gitlab/pull/12"},
		{"repo: https://code.example.com/a/b\nforge: GitLab", "(!12)", "https://code.example.com/a/b/-/merge_requests/12"},
		{"repo: https://code.example.com/a/b", "([!12](https://code.example.com/a/b/-/merge_requests/12))", "https://code.example.com/a/b/-/merge_requests/12"},
		{"repo: https://codeberg.org/example/b", "(#12)", "https://codeberg.org/example/b/pulls/12"},
		{"repo: https://bitbucket.org/example/b", "(#12)", "https://bitbucket.org/example/b/pull-requests/12"},
		{"repo: https://code.example.com/a/_git/b\nforge: azure", "(#12)", "https://code.example.com/a/_git/b/pullrequest/12"},
		{"repo: https://code.example.com/a/b", "([#12](https://code.example.com/a/b/pulls/12))", "https://code.example.com/a/b/pulls/12"},
	} {
		dir := testenv.Write(t, map[string]string{"almanac.yaml": c.config + "\nchangelogs: CHANGELOG.md\n", "CHANGELOG.md": "## 1.0.0\n- Fixed docks " + c.note + "\n"})
		load(t, dir+"/almanac.yaml", "").want("/pr/12/", `.facts a[href="`+c.want+`"]`, "Open in the repository")
	}
}
