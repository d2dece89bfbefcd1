package changelog

import (
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/config"
	"almanac/internal/site/xstrings"
)

// topic is what a heading says of the entries below it.
type topic struct {
	role     Role   // empty if it says nothing
	kind     Kind   // likewise
	removals bool   // it holds removals among its deprecations
	stated   bool   // the config says what it means
	ignored  bool   // and that is to leave it out
	chores   bool   // its kind is Other by choice, not for want of a better one
	themes   bool   // it tells the release's story
	listed   bool   // its bullets list things, such as people, and are no changes
	news     bool   // it announces what is new or has matured, which asks nothing of the reader
	sig      string // from "SIG Node"
	area     string // the title as a label, if it may name a part of the project
}

type kindRow struct {
	kind  Kind
	words string
}

// kindWords gives the kind for a word of a heading or a tag. The first row that matches wins.
var kindWords = [...]kindRow{
	{Security, "security vulnerability vulnerabilities cve cves sec"},
	{Deprecation, "deprecation deprecations deprecated deprecate deprecating"},
	{Removal, "removed removal removals remove"},
	{Other, "cleanup cleanups flake flakes failing chore chores refactor refactoring refactors misc miscellaneous maintenance " +
		"housekeeping internal uncategorized unclassified revert reverts"},
	{Bug, "bug bugs bugfix bugfixes fix fixes fixed hotfix regression regressions"},
	{Documentation, "documentation documented docs doc"},
	{Feature, "feature features feat added add additions enhancement enhancements improvement improvements improved"},
	{Other, "other others test tests testing ci build style styles styling perf performance deps"},
}

// fillers are the words of a heading that name no part of the project.
const fillers = "and or the of in to for new notable major minor patch general additional more detailed key important changes change changed " +
	"changelog notes note what s whats by kind code tasks task system updates update updated functionality experimental stable beta alpha " +
	"highlights overview summary details everything else release version all commits merged prs pull requests closed issues implemented " +
	"generation breaking warning warnings reliability content information notice upgrade upgrading themes list full"

// wordRows gives the first row of kindWords that has a word, or their count for a filler.
var wordRows = func() map[string]int {
	rows := map[string]int{}
	for w := range strings.FieldsSeq(fillers) {
		rows[w] = len(kindWords)
	}
	for i, row := range slices.Backward(kindWords[:]) {
		for w := range strings.FieldsSeq(row.words) {
			rows[w] = i
		}
	}
	return rows
}()

// kindOf returns the kind that some words name, and whether they say nothing else.
func kindOf(all []string) (kind Kind, pure bool) {
	best, pure := len(kindWords), true
	for _, w := range all {
		if row, known := wordRows[w]; known {
			best = min(best, row)
		} else {
			pure = false
		}
	}
	if best == len(kindWords) {
		return "", pure
	}
	return kindWords[best].kind, pure
}

// classify reads a section's title.
func classify(title string) (t topic) {
	all := words(title[:min(len(title), maxTitle)])
	text := " " + strings.Join(all, " ") + " "
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(text, " "+p+" ") })
	}
	if len(all) == 0 {
		return t
	}
	kind, pure := kindOf(all)
	switch {
	case has("known issues", "known issue", "known bugs", "known problems", "known limitations"):
		t.role = RoleKnownIssues
	case has("non breaking", "no breaking", "no action"):
	case has("breaking", "urgent upgrade", "action required", "actions required", "required actions", "before upgrading", "before you upgrade",
		"incompatible", "incompatibilities", "backwards incompatibilities", "upgrade notes", "upgrade note", "migration notes"):
		t.role = RoleAction
	case len(all) <= 3 && has("important") && pure && kind == "", len(all) == 1 && xstrings.Among(all[0], "warning attention caution"):
		t.role = RoleAction
	case has("dependencies", "dependency") && len(all) <= 5 && (kind == "" || kind == Other):
		t.role, kind = RoleDependencies, Other
	case xstrings.Among(all[0], "downloads checksums") || len(all) <= 2 && xstrings.Among(all[len(all)-1], "download downloads assets artifacts checksums binaries"):
		t.role = RoleDownloads
	case has("contributors", "committers", "thanks", "thank you", "acknowledgements", "acknowledgments", "credits", "brought to you by", "version support", "release team") && len(all) <= 5,
		text == " authors ", text == " overview ", text == " statistics ", text == " commit statistics ":
		t.listed = true
	case len(all) == 2 && xstrings.Among(all[0], "previous older earlier past") && xstrings.Among(all[1], "releases versions"):
		t.listed = true
	case has("themes"):
		t.themes = true
	}
	switch {
	case has("api change", "api changes") && kind != Deprecation && kind != Removal, text == " api ":
		t.kind = APIChange
	case len(all) == 2 && kind == Deprecation && has("removals", "removed", "expired") && !strings.ContainsAny(title, "&/,+"):
		t.kind = Removal // of what was deprecated before
	case all[0] == "new" && len(all) <= 2 && kind == "" && t == (topic{}) && !has("behavior", "behaviour", "requirements"):
		t.kind = Feature
	case kind == Other && has("notable"):
	case pure, len(all) <= 4 && !has("policy", "context", "gate", "gates"):
		t.kind = kind
	}
	t.removals = t.kind == Deprecation && has("removal", "removals", "removed")
	t.chores = t.kind == Other && has("cleanup", "flake", "failing")
	if name, _, _ := strings.Cut(title, "("); all[0] == "sig" && len(words(name)) <= 3 {
		t.sig = cite.Label(name)
	} else if !pure && t == (topic{}) && len(all) <= 4 && !has("since") {
		t.area = areaLabel(title)
	}
	t.news = has("graduated", "graduations", "promoted", "promotions") || has("new") && has("features")
	return t
}

// meaning returns the topic as a value of the config's sections key has it, or t for none.
func (t topic) meaning(value string) topic {
	switch value {
	case "":
		return t
	case config.Action:
		return topic{stated: true, role: RoleAction, kind: t.kind}
	case config.Ignore:
		return topic{stated: true, ignored: true}
	}
	return topic{stated: true, role: RoleNotes, kind: Kind(value)}
}

// bumpTopic reads the headings of changesets, which name the part of the version that
// a change moves. In other files, a major change is only a large one.
func bumpTopic(title string) (topic, bool) {
	switch phrase(title) {
	case "major changes":
		return topic{role: RoleAction}, true
	case "minor changes":
		return topic{kind: Feature}, true
	case "patch changes":
		return topic{kind: Bug}, true
	}
	return topic{}, false
}

// areaLabel turns a scope or a title into a label, or returns "" if it is no short name.
func areaLabel(name string) string {
	name = strings.ToLower(strings.TrimFunc(strings.ReplaceAll(name, `\`, ""), func(r rune) bool {
		return strings.ContainsRune(" `*_:\ufe0f", r) || unicode.Is(unicode.So, r) // emoji
	}))
	name = strings.Join(strings.Fields(strings.TrimPrefix(name, "package ")), "-")
	if name == "" || len(name) > 40 || strings.ContainsAny(name, "[]()<>`\"'!?,;:*|=") || len(words(name)) == 0 {
		return ""
	}
	return name
}

// inherit returns what holds for a section of topic t below one of topic parent.
func (t topic) inherit(parent topic) topic {
	if t.role == "" && (parent.role != RoleDownloads || t.kind == "") && (parent.role != RoleAction || !t.news) {
		t.role = parent.role
	}
	// Under "Dependencies", "Added" and "Removed" speak of modules.
	if t.kind == "" || !t.stated && (t.kind == Other && parent.kind != "" || parent.role == RoleDependencies) {
		t.kind = parent.kind
	}
	if t.sig == "" {
		t.sig = parent.sig
	}
	if parent.area != "" && t.area == "" {
		t.area = parent.area
	}
	t.removals = t.removals || parent.removals
	t.themes = t.themes || parent.themes
	t.listed = t.listed || parent.listed && t.kind == "" && t.role == ""
	return t
}
