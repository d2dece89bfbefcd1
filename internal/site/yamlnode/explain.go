package yamlnode

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"
)

const quoteIt = "put the value in quotes"

// wordings turns the library's messages into a user's. Where atStart is set, the
// fault is best shown where its construct began, not where reading stopped.
var wordings = []struct {
	message, what, fix string
	atStart            bool
}{
	{"mapping values are not allowed", `a ": " stands where no key can`, "check the indentation, or " + quoteIt, false},
	{"block sequence entries are not allowed", `a "- " stands where no list can`, "start the list on a line of its own, or " + quoteIt, false},
	{"could not find expected ':'", `a key has no ": " after it`, `write "key: value", or indent the line if it continues a text`, true},
	{"did not find expected key", "the line does not fit the map around it", "check its indentation and its quotes", false},
	{"did not find expected '-'", "the line does not fit the list around it", `check its indentation and its "- "`, false},
	{"did not find expected ',' or ']'", `a "[" is not closed`, "close it, or " + quoteIt, true},
	{"did not find expected ',' or '}'", `a "{" is not closed`, "close it, or " + quoteIt, true},
	{"did not find expected node content", "a value is missing", "check whether the file is cut short, or " + quoteIt, false},
	{"did not find expected <document start>", "text follows the end of the document", `check the indentation, or put "---" between documents`, false},
	{"found unexpected end of stream", "a quote is not closed", "close it, or check whether the file is cut short", true},
	{"found unexpected document indicator", "a quote is not closed", "close it", true},
	{"found unknown escape character", "a backslash in double quotes starts no escape", "use single quotes", false},
	{"did not find expected hexadecimal number", "a backslash in double quotes starts no escape", "use single quotes", false},
	{"found character that cannot start any token", "a value starts with a character that YAML reserves", quoteIt, false},
	{"did not find expected alphabetic or numeric", `a value starts with "*" or "&"`, quoteIt, false},
	{"found a tab character", "the line is indented with a tab", "indent with spaces", false},
	{"control characters are not allowed", "the line holds a control character", "remove it", false},
}

func explain(err error, data []byte) *Error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		fault = &yaml.LoadError{Message: err.Error()}
	}
	message, stop := fault.Message, fault.Mark.Line
	if stop == 0 { // a fault in the bytes, before there are lines
		stop = lineAt(data, fault.Mark.Index)
	}
	stop = min(stop, lineAt(data, len(data)-1))
	start := cmp.Or(fault.ContextMark.Line, stop)
	if name, ok := strings.CutPrefix(message, "unknown anchor '"); ok {
		name = "*" + strings.TrimSuffix(name, "' referenced")
		return &Error{Line: stop, What: "the alias " + name + " has no anchor before it", Fix: "define the anchor, or " + quoteIt}
	}
	if strings.HasPrefix(message, "exceeded max depth") {
		return tooDeep(stop)
	}
	for _, w := range wordings {
		if strings.HasPrefix(message, w.message) {
			if w.atStart {
				stop = min(start, stop)
			}
			return &Error{Line: stop, What: "not valid YAML: " + w.what, Fix: w.fix}
		}
	}
	return &Error{Line: stop, What: "not valid YAML: " + message, Fix: "correct the line"}
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:max(0, min(offset, len(data)))], []byte("\n"))
}
