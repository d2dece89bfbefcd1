package config

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"almanac/internal/site/forge"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
)

// Each function here checks one kind of value and returns its clean form. An
// error reads "what is wrong; what to do".

func oneLine(s string) (string, error) {
	return norm.NFC.String(xstrings.OneLine(s)), nil
}

func accent(s string) (string, error) {
	hex := strings.ToLower(strings.TrimPrefix(s, "#"))
	if len(hex) == 3 {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	if len(hex) != 6 || strings.Trim(hex, "0123456789abcdef") != "" {
		return "", fmt.Errorf(`%q is not a hex colour; write it like "#326ce5"`, s)
	}
	return "#" + hex, nil
}

func host(s string) (string, error) {
	known := []string{Netlify, GitHubPages, CloudflarePages, Nginx}
	name := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(s))
	if i := slices.IndexFunc(known, func(k string) bool { return k == name || k == name+"-pages" }); i >= 0 {
		return known[i], nil
	}
	return "", fmt.Errorf("%q is not a known host; use one of %s, or leave the key out", s, strings.Join(known, ", "))
}

func forgeName(s string) (string, error) {
	var names []string
	for _, k := range forge.Kinds {
		if strings.EqualFold(s, string(k.Kind)) {
			return string(k.Kind), nil
		}
		names = append(names, string(k.Kind))
	}
	return "", fmt.Errorf("%q is not a known forge; use one of %s, or leave the key out", s, strings.Join(names, ", "))
}

func versionName(s string) (string, error) {
	if _, ok := version.Parse(strings.ReplaceAll(s, "{version}", "1")); !ok {
		return "", fmt.Errorf("%q is not a version; write it like v1.2.0, 1.10 or 2024.01", s)
	}
	return s, nil
}

func formatName(s string) (string, error) { return strings.ToLower(s), nil }

// refName accepts only names that git cannot take for an option, a refspec or an expression.
func refName(s string) (string, error) {
	if strings.ContainsAny(s[:1], "-+/.") || strings.ContainsAny(s, ` ~^:?*[\`) || strings.ContainsFunc(s, unicode.IsControl) ||
		strings.Contains(s, "..") || strings.Contains(s, "@{") {
		return "", fmt.Errorf("%q is not a branch, a tag or a commit; name one, or use tags for a pattern", s)
	}
	return s, nil
}

func filePath(s string) (string, error) {
	s, err := expand(s)
	if err == nil && (s == "" || strings.ContainsFunc(s, unicode.IsControl)) {
		err = fmt.Errorf("%q is not a path; write one path on each line of a list", s)
	}
	if err == nil && strings.Contains(s, "://") {
		err = errors.New(`a path cannot be a URL; download the file first, or use "git:" and "path:"`)
	}
	return strings.ReplaceAll(s, `\`, "/"), err
}

// expand replaces each ${NAME} with that environment variable.
func expand(s string) (string, error) {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(s, "${")
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return "", errors.New(`a "${" is not closed; write a variable as ${NAME}`)
		}
		value, set := os.LookupEnv(name)
		if name == "GOROOT" && value == "" {
			if value, set = goRoot(), true; value == "" {
				return "", errors.New("${GOROOT} is unknown, since Go is not on the PATH; install Go or set GOROOT")
			}
		}
		if !set || value == "" && out.Len() == 0 {
			return "", fmt.Errorf("the environment variable %s is not set; export it, or write its value here", name)
		}
		out.WriteString(value)
		s = after
	}
}

var goRoot = sync.OnceValue(func() string {
	cmd := exec.Command("go", "env", "GOROOT")
	// The go.mod of the working folder must not make Go download another toolchain.
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN=local")
	if out, err := cmd.Output(); err == nil {
		return strings.TrimSpace(string(out))
	}
	root := runtime.GOROOT() //nolint:staticcheck // The last resort, checked below.
	if _, err := os.Stat(root); err != nil {
		return ""
	}
	return root
})
