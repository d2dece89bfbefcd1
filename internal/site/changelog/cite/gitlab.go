package cite

import (
	"cmp"
	"strings"

	"almanac/internal/site/changelog/outline"
)

// maxReference is the longest "group/project@hash".
const maxReference = 400

// ExpandLinks gives a full address to the links whose target is a reference of GitLab's,
// as in the changelogs that it generates: [Text](group/project@abc1234), [merge request](group/project!12).
func (r Repo) ExpandLinks(text string) string {
	if r.url == "" || !r.gitLab && !strings.Contains(text, "]("+r.path) {
		return text
	}
	var out strings.Builder
	var spans outline.Spans
	done := 0
	for i := 0; i < len(text); i++ {
		if text[i] == '`' {
			i = spans.Skip(text, i) - 1
		} else if rest, ok := strings.CutPrefix(text[i:], "]("); ok {
			target, _, closed := strings.Cut(rest[:min(len(rest), maxReference)], ")")
			if url := r.referenceURL(target); closed && url != "" {
				out.WriteString(text[done:i] + "](" + url)
				done = i + len("](") + len(target)
			}
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// referenceURL returns the address of a commit or a merge request, or "".
func (r Repo) referenceURL(reference string) string {
	at := strings.IndexAny(reference, "@!")
	if at < 0 {
		return ""
	}
	path, id := cmp.Or(reference[:at], r.path), reference[at+1:]
	switch {
	case !strings.Contains(path, "/") || !only(path, "-._/"):
	case reference[at] == '@' && hex(id):
		return r.origin + "/" + path + "/-/commit/" + id
	case reference[at] == '!' && number(id) > 0:
		return r.origin + "/" + path + "/-/merge_requests/" + id
	}
	return ""
}
