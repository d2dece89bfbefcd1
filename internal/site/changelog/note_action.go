package changelog

import (
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/ascii"
	"almanac/internal/site/xstrings"
)

// asksForAction reports whether a note's words say that the reader must act.
func asksForAction(text string) bool {
	for i := 0; i+8 <= len(text); i++ {
		switch c := text[i] | 0x20; {
		case i > 0 && ascii.IsAlnum(text[i-1]):
		case text[i] == '>' && isWarningBox(text[i:min(len(text), i+maxTag)]):
			return true
		case i <= 2 && opensWithBreak(text[i:]):
			return true
		case c == 'a' && xstrings.HasPrefixFold(text[i:], "action"):
			if requiredAt(text[i+len("action"):]) && !negated(text[:i]) {
				return true
			}
		case c == 'b' && xstrings.HasPrefixFold(text[i:], "breaking"):
			if marksBreaking(text[:i], text[i:]) && !negated(text[:i]) {
				return true
			}
		case c == 'b' && (strings.HasPrefix(text[i:], "BC Break") || strings.HasPrefix(text[i:], "BC BREAK")):
			if !negated(text[:i]) {
				return true
			}
		case c == 'b' && xstrings.HasPrefixFold(text[i:], "backward"):
			if marksIncompatible(text[:i], text[i+len("backward"):]) {
				return true
			}
		}
	}
	return false
}

// opensWithBreak reports whether a text starts with a mark that is one only there.
func opensWithBreak(text string) bool {
	return slices.ContainsFunc([]string{"bc: ", "bc] ", "bc warning", "bc notice", "break: ", "incompatible:"}, func(mark string) bool { return xstrings.HasPrefixFold(text, mark) })
}

// marksIncompatible reports whether "backward" starts a mark such as "(Backwards incompatible)".
func marksIncompatible(before, after string) bool {
	after = strings.TrimLeft(strings.TrimPrefix(after, "s"), " \n-")
	if !xstrings.HasPrefixFold(after, "incompatible") {
		return false
	}
	if strings.HasSuffix(before, " is ") || statesThat(before) {
		return true
	}
	if after = after[len("incompatible"):]; xstrings.HasPrefixFold(after, " change") {
		// The title of a group, or a mark.
		after = strings.TrimPrefix(after[len(" change"):], "s")
		return !negated(before) && (before == "" || !strings.Contains(before, "\n") && strings.HasPrefix(strings.TrimPrefix(after, ":"), "\n"))
	}
	return (before == "" || strings.IndexByte("([*_", before[len(before)-1]) >= 0) && after != "" && strings.IndexByte(":])*_", after[0]) >= 0
}

// statesThat reports whether a text ends as "This is a" does.
func statesThat(before string) bool {
	return slices.ContainsFunc([]string{" is a ", " is a potential ", " is a potentially ", " is technically a "}, func(s string) bool { return strings.HasSuffix(before, s) })
}

// requiredAt reports whether the text after "action" goes on with "required".
func requiredAt(s string) bool {
	s = strings.TrimLeft(strings.TrimPrefix(s, "s"), " \n-_")
	if xstrings.HasPrefixFold(s, "is ") {
		s = s[len("is "):]
	}
	return xstrings.HasPrefixFold(s, "required") && !xstrings.HasPrefixFold(strings.TrimLeft(s[len("required"):], " :*]"), "none")
}

// marksBreaking tells a mark ("BREAKING", "[breaking]", "Breaking change:", "is a
// breaking change") from the verb in "avoid breaking clients".
func marksBreaking(before, from string) bool {
	after := from[len("breaking"):]
	if strings.HasPrefix(from, "BREAKING") {
		return true
	}
	if change := strings.TrimLeft(after, " \n-"); xstrings.HasPrefixFold(change, "change") {
		if after = strings.TrimPrefix(change[len("change"):], "s"); statesThat(before) || before == "" {
			return true
		}
	}
	before = strings.TrimRight(before, " ")
	opens := before == "" || !ascii.IsAlnum(before[len(before)-1])
	return opens && after != "" && (strings.IndexByte(`:]*)_!,\`, after[0]) >= 0 || breakingEnd.MatchString(after))
}

// breakingEnd matches a dash or an emoji after the word.
var breakingEnd = regexp.MustCompile(`^ (?:- |:[a-z_]+:|\p{So})`)

// negated reports whether the last few words of a clause deny what follows.
func negated(before string) bool {
	before = before[max(0, len(before)-32):]
	recent := words(before[strings.LastIndexAny(before, ".,;:!?()")+1:])
	return slices.ContainsFunc(recent[max(0, len(recent)-3):], func(w string) bool { return xstrings.Among(w, "no not non without never") })
}

var warningBox = regexp.MustCompile(`(?i)^ *> *(?:\[!(?:warning|caution|important)\]|⚠|:warning:|\*\*(?:warning|caution|important)[:!]?\*\*)`)

// isWarningBox reports whether a text starts with a quote that is marked as a warning.
func isWarningBox(text string) bool {
	return strings.Contains(text, ">") && warningBox.MatchString(text)
}

var denial = regexp.MustCompile(`(?:^|\.\s+)no (?:user )?action (?:is )?required(?:[.;:]|$)`)

// deniesAction reports whether all that a note says of action is a sentence that none is needed, which
// outweighs a section or label that a tool gave it for the words "action required".
func deniesAction(text string) bool {
	text = strings.ToLower(text)
	return strings.Count(text, "action ") == 1 && denial.MatchString(text)
}
