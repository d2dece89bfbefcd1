package config

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// BaseURL checks where a site is published, and returns it as Config.BaseURL
// holds it, less any credential. Its error reads "what is wrong; what to do".
func BaseURL(s string) (string, error) {
	if s = strings.TrimSpace(s); s == "" {
		return "", nil
	}
	const like = "write it like https://example.com/docs/ or /docs/"
	u, err := url.Parse(s)
	switch {
	case err != nil || !isWeb(u) && (u.Scheme != "" || s[0] != '/' || strings.HasPrefix(s, "//")):
		return "", fmt.Errorf("%q is neither an http(s) URL nor a path from the root; %s", Redact(s), like)
	case strings.ContainsAny(s, "?#"):
		return "", errors.New("a base URL cannot have a query or a fragment; " + like)
	}
	path, ok := cleanPath(u.Path)
	if !ok {
		return "", errors.New(`the path of a base URL cannot hold ".", ".." or a backslash; ` + like)
	}
	if u.Host == "" {
		return path + "/", nil
	}
	return u.Scheme + "://" + strings.ToLower(u.Host) + path + "/", nil
}

// RepoURL returns the web page of a repository, given that or an address to
// clone it from, less any credential.
func RepoURL(s string) (string, error) {
	address := s
	if host, path, ok := cutSCP(s); ok {
		address = "https://" + host + "/" + path
	} else if host, _, _ := strings.Cut(s, "/"); strings.Contains(strings.Trim(host, "."), ".") && !strings.Contains(s, ":") {
		address = "https://" + s
	}
	u, err := url.Parse(address)
	if err == nil && slices.Contains([]string{"ssh", "git", "git+ssh", "git+https"}, u.Scheme) {
		u.Scheme, u.Host = "https", u.Hostname()
	}
	if err == nil && isWeb(u) {
		if path, ok := cleanPath(u.Path); ok {
			return u.Scheme + "://" + strings.ToLower(u.Host) + strings.TrimSuffix(strings.TrimSuffix(path, "/.git"), ".git"), nil
		}
	}
	return "", fmt.Errorf("%q is not the URL of a repository; write it like https://github.com/owner/name", Redact(s))
}

func isWeb(u *url.URL) bool {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-._:[]", r)
	}
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && !strings.ContainsFunc(u.Host, odd)
}

// cleanPath escapes a path so that no page, feed or host file needs to, and drops its final slash.
func cleanPath(path string) (string, bool) {
	var clean strings.Builder
	for part := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		if part == "." || part == ".." || strings.Contains(part, `\`) {
			return "", false
		}
		clean.WriteString("/" + strings.ReplaceAll(url.QueryEscape(part), "+", "%20"))
	}
	return clean.String(), true
}

// cutSCP splits git's short form of an ssh address, [user@]host:path.
func cutSCP(s string) (host, path string, ok bool) {
	host, path, ok = strings.Cut(s, ":")
	if !ok || len(host) < 2 || strings.ContainsAny(host, `/\`) || strings.HasPrefix(path, "//") || strings.Contains(path, "@") {
		return "", "", false
	}
	return host[strings.LastIndexByte(host, '@')+1:], path, strings.ContainsAny(host, "@.")
}

// IsRemote reports whether the git of a source is a URL, not a local path.
func IsRemote(git string) bool {
	_, _, scp := cutSCP(git)
	return scp || strings.Contains(git, "://")
}

// gitAddress accepts a local path, or a URL whose transport runs no command of its own.
func gitAddress(s string) (string, error) {
	s, err := expand(s)
	if err != nil {
		return "", err
	}
	const like = "write a local path, or a URL like https://github.com/owner/name"
	scheme, rest, isURL := strings.Cut(s, "://")
	authority, _, _ := strings.Cut(rest, "/")
	switch first, _, _ := strings.Cut(s, "/"); {
	case s == "" || s[0] == '-' || strings.ContainsFunc(s, unicode.IsControl) || strings.Contains(first, "::"),
		strings.HasPrefix(authority, "-") || strings.Contains(first+authority, "@-"),
		isURL && !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, scheme):
		return "", errors.New("this is not the address of a repository; " + like)
	case isURL && scheme != "file":
		if _, err := url.Parse(s); err != nil {
			return "", errors.New("the URL is not valid; percent-encode any special character of its password")
		}
	case !IsRemote(s):
		return strings.ReplaceAll(s, `\`, "/"), nil
	}
	return s, nil
}

var credential = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(://)(?:[^\s/]*|[^\s/:@]*:[^\s@]*)@|(^|["'\s])[^\s/:@"']+:[^\s/@]+@|(://[^\s?"']*)\?[^\s"']*`)
})

// Redact removes the user, password and query of every URL in a text.
func Redact(text string) string {
	for range 2 { // A URL may have both a password and a query.
		text = credential().ReplaceAllString(text, "$1$2$3")
	}
	return text
}
