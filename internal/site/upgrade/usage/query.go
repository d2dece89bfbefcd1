package usage

import (
	"regexp"
	"strings"
)

// queryToken matches a comment, a string, a variable, a list of labels, a name, an operator or a brace.
var queryToken = regexp.MustCompile(`#.*|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|` + "`[^`]*`?" +
	`|\$\{[^}]*\}?|(?i:by|without|on|ignoring|group_left|group_right)\s*\([^)]*\)?|[$\w:]+|[=!~]+|[{},]`)

// query finds the series that a PromQL expression selects.
func (r *reader) query(w word) {
	r.Checked.Queries++
	r.Checked.met(MetricKey)
	at, counted, inLabels := w.at, 0, false
	var before [2]string // the last two tokens
	for _, span := range queryToken.FindAllStringIndex(w.text, -1) {
		token := w.text[span[0]:span[1]]
		at, counted = at.plus(strings.Count(w.text[counted:span[0]], "\n")), span[0]
		switch {
		case token == "{" || token == "}":
			inLabels = token == "{"
		case !inLabels:
			r.use(Use{Key: MetricKey + token}, at, token)
		case before[0] == "__name__" && (before[1] == "=" || before[1] == "=~"), before[1] == "{" && token[0] == '"':
			for name := range strings.SplitSeq(strings.Trim(token, "\"'`()"), "|") {
				r.use(Use{Key: MetricKey + name}, at, name)
			}
		}
		before = [2]string{before[1], token}
	}
}
