package markdown

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/site/ascii"
)

// maxURL is the length of the longest address that becomes a link.
const maxURL = 8 << 10

var endsURL = setOf(" \t\n\r<>\"`[]{}|")

// findURL returns the span of the first bare URL in s, or an empty one.
func findURL(s string) (start, end int) {
	if !strings.Contains(s, "://") && !strings.Contains(s, "www.") {
		return 0, 0
	}
	for i := 0; i < len(s); i++ {
		if c := s[i]; c != 'h' && c != 'w' || i > 0 && ascii.IsAlnum(s[i-1]) {
			continue
		}
		if s[i] == 'w' && i > 0 && !isSpace(s[i-1]) && s[i-1] != '(' {
			continue
		}
		n, ok := urlLength(s[i:])
		if ok {
			return i, i + n
		}
		i += n
	}
	return 0, 0
}

// urlLength measures the bare URL that s starts with, less the punctuation of
// the sentence around it. If there is none, n bytes hold no other either.
func urlLength(s string) (n int, ok bool) {
	host := 0
	for _, prefix := range [...]string{"https://", "http://", "www."} {
		if strings.HasPrefix(s, prefix) {
			host = len(prefix)
		}
	}
	if host == 0 || host == len(s) || !ascii.IsAlnum(s[host]) {
		return 0, false
	}
	unclosed := 0
	for n = host; n < len(s) && !stopsURL(s[n:]); n++ {
		switch s[n] {
		case '(':
			unclosed++
		case ')':
			unclosed--
		}
		if unclosed < 0 {
			break
		}
	}
	return len(strings.TrimRight(s[:n], `?!.,:;*_~'\(`)), n <= maxURL
}

// stopsURL reports whether a bare URL ends where rest starts.
func stopsURL(rest string) bool {
	switch c := rest[0]; {
	case c == '&':
		return strings.HasPrefix(rest, "&gt;") || strings.HasPrefix(rest, "&lt;") || strings.HasPrefix(rest, "&quot;")
	case c >= 0xC0:
		r, _ := utf8.DecodeRuneInString(rest)
		return unicode.IsSpace(r) || unicode.IsPunct(r)
	default:
		return c <= ' ' || endsURL[c]
	}
}

func withScheme(bare string) string {
	if strings.HasPrefix(bare, "www.") {
		return "https://" + bare
	}
	return bare
}

// destination is what a link's address turns out to be.
type destination uint8

const (
	notAnAddress destination = iota // an unsafe scheme, or text such as the group in "[a-z]([0-9]*)"
	relative
	absolute
)

// classify allows only schemes that cannot run anything.
func classify(address string) destination {
	if address == "" || len(address) > maxURL {
		return notAnAddress
	}
	for i := range len(address) {
		if address[i] < ' ' {
			return notAnAddress
		}
	}
	if i := strings.IndexAny(address, ":/?#"); i >= 0 && address[i] == ':' {
		switch strings.ToLower(address[:i]) {
		case "http", "https", "ftp":
			if strings.HasPrefix(address[i:], "://") && len(address) > i+3 {
				return absolute
			}
		case "mailto", "tel":
			return absolute
		}
		return notAnAddress
	}
	if address[0] == ' ' || strings.ContainsAny(address, `[]*|\^{}<>`) {
		return notAnAddress
	}
	return relative
}

// classifyInNote also wants a relative address to look like a path, since notes
// and descriptions are full of code that is not marked as code: "f[T](value)".
func classifyInNote(address string) destination {
	kind := classify(address)
	if kind == relative && !strings.ContainsAny(address, "/.#") {
		return notAnAddress
	}
	return kind
}

// resolve returns the absolute form of a relative address, or "" if it has none.
func resolve(base, address string) string {
	if strings.HasPrefix(address, "//") {
		base = "https://"
	} else if classify(base) != absolute {
		return ""
	}
	from, err := url.Parse(base)
	if err != nil {
		return ""
	}
	// On a code host, "/docs/a.md" starts at the repository's root.
	if repo, file, ok := strings.Cut(from.Path, "/blob/"); ok && strings.HasPrefix(address, "/") {
		ref, _, _ := strings.Cut(file, "/")
		address = repo + "/blob/" + ref + address
	}
	to, err := from.Parse(address)
	if err != nil || classify(to.String()) != absolute {
		return ""
	}
	return to.String()
}
