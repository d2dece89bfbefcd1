package cli

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

// FuzzSiteData replaces one value in a built site's data, which --site may read from anywhere.
func FuzzSiteData(f *testing.F) {
	dir := testenv.Write(f, pumpProject)
	public := filepath.Join(dir, "public")
	expect(f, exitOK, "build", "--config", filepath.Join(dir, "almanac.yaml"), "--out", public)
	names, _ := filepath.Glob(filepath.Join(public, "upgrade", "data", "*.json"))
	value := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\[[^\[\]{}"]*\]|-?\d+|true|false|null`)
	for i := range uint(42) {
		f.Add(i, 7*i, []string{"-1", "99999", "null", "[]", "[null]", `"\u001b[2J"`, "{}"}[i%7])
	}
	f.Fuzz(func(t *testing.T, file, place uint, text string) {
		name := names[file%uint(len(names))]
		data, _ := os.ReadFile(name)
		values := value.FindAllIndex(data, -1)
		at := values[place%uint(len(values))]
		save(t, name, string(slices.Concat(data[:at[0]], []byte(text), data[at[1]:])))
		defer save(t, name, string(data))
		for _, more := range [][]string{nil, {"--format", "json", filepath.Join(dir, "mine")}, {filepath.Join(dir, "mine")}} {
			var said strings.Builder
			status := RunContext(t.Context(), append([]string{"upgrade", "--from", "1.0", "--to", "1.2", "--site", public}, more...), &said, io.Discard)
			if status == exitOK && said.Len() == 0 || strings.Contains(said.String(), "\x1b") {
				t.Errorf("%s with %q for %s: exit status %d and %q", filepath.Base(name), text, data[at[0]:at[1]], status, said.String())
			}
		}
	})
}
