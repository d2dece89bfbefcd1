package helm

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/yamlnode"
)

// readParameters finds the comments that name their key, wherever they stand:
// "## @param image.tag The tag" and "# image.tag -- The tag".
func (r *reader) readParameters() {
	r.parameters = map[string]string{}
	for _, line := range r.lines {
		text, isComment := uncomment(line)
		text, isParam := strings.CutPrefix(text, "@param ")
		name, text, _ := strings.Cut(text, " ")
		if text, dashed := strings.CutPrefix(text, "-- "); isComment && (isParam || dashed) {
			r.parameters[name] = withoutType(text)
		}
	}
}

// comment returns what is written right above a key, or else after its value.
// Where a line starts with "--", as for helm-docs, the description starts there.
func (r *reader) comment(key, value *yamlnode.Node) string {
	var above []string
	for i := min(key.Line-1, len(r.lines)) - 1; i >= 0; i-- {
		text, isComment := uncomment(r.lines[i])
		if !isComment || strings.IndexByte(r.lines[i], '#') != key.Column-1 {
			break // A comment that is indented otherwise is an example for the key before.
		}
		if first, ok := strings.CutPrefix(text, "-- "); ok {
			above = append(above, withoutType(first))
			break
		}
		if !strings.HasPrefix(text, "@") && !strings.HasPrefix(text, "+") { // These speak to a tool.
			above = append(above, text)
		}
	}
	slices.Reverse(above)
	after, _ := uncomment(cmp.Or(value.LineComment, key.LineComment))
	if strings.HasPrefix(after, "@") {
		after = ""
	}
	return cmp.Or(strings.TrimSpace(strings.Join(above, "\n")), strings.TrimPrefix(after, "-- "))
}

func uncomment(line string) (text string, isComment bool) {
	text, isComment = strings.CutPrefix(strings.TrimSpace(line), "#")
	return strings.TrimPrefix(strings.TrimLeft(text, "#"), " "), isComment
}

// withoutType drops the "(int)" or "[array]" with which a description may start.
func withoutType(text string) string {
	if word, rest, _ := strings.Cut(text, " "); len(word) > 2 && (word[0] == '(' && strings.HasSuffix(word, ")") || word[0] == '[' && strings.HasSuffix(word, "]")) {
		return rest
	}
	return text
}
