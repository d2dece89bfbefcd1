package route

import "strings"

// InRepo returns where the repository shows a PR or an issue, or "" without a repository.
func InRepo(repo, number string, issue bool) string {
	gitlab := strings.Contains(repo, "gitlab")
	switch {
	case repo == "":
		return ""
	case gitlab && issue:
		return repo + "/-/issues/" + number
	case gitlab:
		return repo + "/-/merge_requests/" + number
	case issue:
		return repo + "/issues/" + number
	}
	return repo + "/pull/" + number
}
