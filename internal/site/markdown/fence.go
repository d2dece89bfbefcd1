package markdown

import "strings"

// fence follows fenced code, whose marks cost nothing. It vouches only for blocks
// at the left margin, and for none once the text could be read in another way.
type fence struct {
	opener string // its indent and marks; empty outside a block
	unsure bool
}

func (f *fence) holds(line, content string) bool {
	if f.unsure || content == "" {
		return false
	}
	indent := line[:len(line)-len(content)]
	rest := strings.TrimLeft(content, content[:1])
	marks := content[:len(content)-len(rest)]
	isFence := len(marks) >= 3 && (marks[0] == '~' || marks[0] == '`' && !strings.Contains(rest, "`"))
	atMargin := f.opener != "" && f.opener[0] != ' '
	switch {
	case f.opener == "":
		if f.unsure = content[0] == '<' || isFence && strings.Trim(indent, " ") != ""; isFence {
			f.opener = indent + marks
		}
		return false
	case isFence && strings.HasPrefix(line, f.opener) && strings.Trim(rest, " \t\n") == "":
		f.opener = ""
	case atMargin:
		f.unsure = isFence && strings.HasPrefix(marks, f.opener)
	default:
		f.unsure = isFence || content[0] == '<' || rest != "" && !strings.HasPrefix(line, strings.TrimRight(f.opener, "`~"))
	}
	return atMargin && !f.unsure
}
