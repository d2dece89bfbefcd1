package changelog

// Style is a sort of source of notes, as the JSON export spells it.
type Style string

// The styles of source.
const (
	FromChangelog Style = "changelog"
	FromTag       Style = "changelog-at-tag"
	FromFragments Style = "fragments"
	FromCommits   Style = "commits"
)

// Origin is where a release's notes came from.
type Origin struct {
	Style   Style
	Tag     string // that the notes were read at, if history was read
	Since   string // of commits: the tag of the release before, if there is one
	Same    bool   // of commits: there are none
	Partial bool   // it reaches the end of a shallow clone
}

// String words the origin for a reader. It is empty for a changelog, which needs no word.
func (o Origin) String() string {
	switch {
	case o.Style == FromTag:
		return "These notes are from the changelog as it is at the tag " + o.Tag + "."
	case o.Style == FromFragments && o.Partial:
		return "These notes are from the project's changelog fragments, and some may belong to earlier releases: the site was built from a shallow clone."
	case o.Style == FromFragments:
		return "These notes are from the project's changelog fragments."
	case o.Style != FromCommits:
		return ""
	case o.Partial:
		return "No changelog has this release. These notes are from its merged PRs and commits, and some may be missing: the site was built from a shallow clone."
	case o.Same && o.Since != "":
		return "No changelog has this release, and it has no change that " + o.Since + " lacks."
	case o.Since != "":
		return "No changelog has this release. These notes are from the merged PRs and commits since " + o.Since + "."
	}
	return "No changelog has this release. These notes are from the merged PRs and commits up to its tag."
}
