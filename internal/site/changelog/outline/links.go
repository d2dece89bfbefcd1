package outline

import (
	"strings"

	"almanac/internal/site/forge"
	"almanac/internal/site/xstrings"
)

// maxExpansion is how many bytes resolved links may add to a document, besides
// four times its own size.
const maxExpansion = 1 << 20

// maxLabel is the longest text or name of a reference link.
const maxLabel = 400

// Links holds a document's link definitions.
type Links struct {
	Repo forge.Repo // whose issues and advisories roles name

	urls   map[string]string
	budget int
}

// definition reads "[name]: url", with or without a title.
func definition(line string) (name, url string, ok bool) {
	line = line[Indent(line):]
	if !strings.HasPrefix(line, "[") {
		return "", "", false
	}
	name, rest, _ := strings.Cut(line[1:], "]")
	if !strings.HasPrefix(rest, ":") || name == "" || name[0] == '^' {
		return "", "", false
	}
	url, title, _ := strings.Cut(strings.TrimSpace(rest[1:]), " ")
	title = strings.TrimSpace(title)
	if !strings.ContainsAny(url, "/.#:") || title != "" && !strings.ContainsAny(title[:1], `"'(`) {
		return "", "", false
	}
	return name, strings.Trim(url, "<>"), true
}

func linkKey(name string) string { return strings.ToLower(xstrings.OneLine(name)) }

func (l *Links) define(name, url string) {
	if l.urls == nil {
		l.urls = map[string]string{}
	}
	if key := linkKey(name); l.urls[key] == "" {
		if strings.Count(url, "(") != strings.Count(url, ")") {
			url = strings.ReplaceAll(strings.ReplaceAll(url, "(", "%28"), ")", "%29")
		}
		l.urls[key] = url
	}
}

// Exhausted reports whether Resolve has left links as they were, to stay within its limit.
func (l *Links) Exhausted() bool { return l.budget < 0 }

// Resolve makes a text stand alone: it turns reference links, and the links and
// issue roles of reStructuredText, into inline Markdown. Code stays as it is.
func (l *Links) Resolve(text string) string {
	if !l.mayResolve(text) {
		return text
	}
	var out strings.Builder
	done := 0
	var spans Spans
	for i := 0; i < len(text); {
		start, end, with := i, i+1, ""
		switch text[i] {
		case '\\':
			end++
		case '`', '~':
			end = spans.Skip(text, i)
			start, end, with = l.restructured(text, done, i, end)
		case '_':
			start, with = l.named(text, done, i)
		case '[':
			end, with = l.reference(text, i)
		}
		if with != "" {
			out.WriteString(text[done:start])
			out.WriteString(with)
			done = end
		}
		i = end
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func (l *Links) mayResolve(text string) bool {
	for i := 0; i < len(text); i++ {
		at := strings.IndexByte(text[i:], '`')
		if at < 0 {
			break
		}
		if i += at; i > 0 && (text[i-1] == ':' || text[i-1] == '}') || strings.HasPrefix(text[i:], "`_") {
			return true
		}
	}
	if len(l.urls) > 0 && strings.Contains(text, "_") {
		return true
	}
	// A bracket that closes an inline link's text is no reference.
	return len(l.urls) > 0 && strings.Count(text, "]") > strings.Count(text, "](")
}

// reference resolves [text][name], [name][] or [name] at text[i].
func (l *Links) reference(text string, i int) (end int, link string) {
	words, ok := bracketed(text[i:])
	if !ok || l.budget < 0 {
		return i + 1, ""
	}
	end = i + len(words) + 2
	if strings.HasPrefix(text[end:], "(") {
		return i + 1, ""
	}
	url := l.urls[linkKey(words)]
	if name, ok := bracketed(text[end:]); ok && !strings.HasPrefix(text[end+len(name)+2:], "(") {
		if named := l.urls[linkKey(name)]; named != "" {
			url, end = named, end+len(name)+2
		} else if name == "" {
			end += 2
		}
	}
	if l.budget -= len(url); url == "" || l.budget < 0 {
		return i + 1, ""
	}
	return end, "[" + words + "](" + url + ")"
}

func bracketed(s string) (inner string, ok bool) {
	if !strings.HasPrefix(s, "[") {
		return "", false
	}
	s = s[1:min(len(s), maxLabel)]
	end := strings.IndexAny(s, "[]")
	if end < 0 || s[end] == '[' {
		return "", false
	}
	return s[:end], true
}

// Spans passes over the code in one text. Its zero value is ready.
type Spans struct {
	unclosed [2][maxFence + 1]bool // runs of backticks and tildes that nothing matches
}

// Skip returns the end of the code span or fenced block that starts at text[i], a
// backtick or tilde, or else the end of that run of marks.
func (s *Spans) Skip(text string, i int) int {
	mark := text[i : i+1]
	n := leading(text[i:], mark)
	unclosed := &s.unclosed[strings.Index("`~", mark)]
	if n > maxFence || unclosed[n] || mark == "~" && n < 3 {
		return i + n
	}
	for j := i + n; ; {
		at := strings.Index(text[j:], mark)
		if at < 0 {
			unclosed[n] = true
			return i + n
		}
		run := leading(text[j+at:], mark)
		if j += at + run; run == n {
			return j
		}
	}
}
