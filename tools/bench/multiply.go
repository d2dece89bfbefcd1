package main

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"almanac/internal/site/par"
)

// multiply writes a corpus that is several times as large. Copy n has the
// changelogs, notes, dates and API versions again as the major version n+1, with
// PR numbers of its own and a made-up word in each note and description.
func multiply(from, to, times string) error {
	copies, err := strconv.Atoi(times)
	if err != nil {
		return err
	}
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	var paths []string
	for _, glob := range []string{"changelog/*", "notes/*", "openapi/*/*"} {
		found, _ := fs.Glob(os.DirFS(from), glob)
		paths = append(paths, found...)
	}
	errs := par.Map(paths, func(path string) error {
		data, err := os.ReadFile(filepath.Join(from, path))
		for n := 1; n < copies && err == nil; n++ {
			name := filepath.Join(to, lineInPath.ReplaceAllString(path, "${1}"+strconv.Itoa(n+1)+".$2"))
			if err = os.MkdirAll(filepath.Dir(name), 0o777); err == nil {
				err = os.WriteFile(name, []byte(vary(path, string(data), n)), 0o666)
			}
		}
		return err
	})
	return errors.Join(append(errs, multiplyDates(filepath.Join(to, "dates.yaml"), copies))...)
}

var (
	lineInPath = regexp.MustCompile(`(-|/v?)1\.(\d+)`)
	release    = regexp.MustCompile(`\bv1\.(\d+\.\d+)`)
	dated      = regexp.MustCompile(`(?m)^("?v?)1\.(.*\n?)`)
	prNumber   = regexp.MustCompile(`(#|/pull/|"pr_number": ?|")(\d{3,6})\b(": ?\{)?`)
	lastWord   = regexp.MustCompile(`(\S+)(\s+\(\[?#\d)`)
	textValue  = regexp.MustCompile(`("(?:description|text)": ?")([^"\\ ]*)`)
)

// vary returns a file's text for copy n. Texts that were equal stay equal within
// a copy, so that it has as many backports and shared descriptions as the original.
func vary(path, text string, n int) string {
	if !strings.HasPrefix(path, "openapi/") {
		text = release.ReplaceAllString(text, "v"+strconv.Itoa(n+1)+".$1")
		text = replace(prNumber, text, func(m []string) string {
			if m[1] == `"` && m[3] == "" {
				return m[0] // a number in quotes, but not a key of the JSON notes
			}
			number, _ := strconv.Atoi(m[2])
			return m[1] + strconv.Itoa(n*1_000_000+number) + m[3]
		})
	}
	if strings.HasSuffix(path, ".json") {
		return replace(textValue, text, func(m []string) string { return m[1] + madeUp(m[2], n) + " " + m[2] })
	}
	return replace(lastWord, text, func(m []string) string {
		if strings.HasSuffix(m[1], "```") {
			return m[0] // a word after a closing fence would keep it from closing
		}
		return m[1] + " " + madeUp(m[1], n) + m[2]
	})
}

func replace(re *regexp.Regexp, text string, with func(groups []string) string) string {
	return re.ReplaceAllStringFunc(text, func(match string) string { return with(re.FindStringSubmatch(match)) })
}

// madeUp returns a word of four syllables that depends on a real word and the copy.
func madeUp(word string, n int) string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	hash := fnv.New64a()
	fmt.Fprint(hash, n, word)
	var letters []byte
	for bits := hash.Sum64(); len(letters) < 8; bits >>= 16 {
		letters = append(letters, consonants[bits%uint64(len(consonants))], vowels[bits>>8%uint64(len(vowels))])
	}
	return string(letters)
}

func multiplyDates(file string, copies int) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	lines := dated.FindAllStringSubmatch(string(data), -1)
	for n := 1; n < copies; n++ {
		for _, m := range lines {
			data = fmt.Appendf(data, "\n%s%d.%s", m[1], n+1, strings.TrimSpace(m[2]))
		}
	}
	return os.WriteFile(file, data, 0o666)
}
