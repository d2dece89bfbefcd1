// Command templatedoc writes docs/template-data.md, from the comment that opens
// each template and the structs that those comments name.
package main

import (
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/site/xstrings"
)

const page = "docs/template-data.md"

const intro = `# Template data

What each [template](theming.md) is given. Names and fields stay as they are in later releases, and more may be added.
A field with no type is a string, and an empty value is false in an ` + "`if`" + `. The command ` + "`go run ./tools/templatedoc`" + ` writes this page.

## Templates

| Template | Shows | Data |
|---|---|---|
`

func main() {
	text, err := document(os.DirFS("."))
	if err == nil {
		err = os.WriteFile(page, []byte(text), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

var opening = regexp.MustCompile(`(?s)^{{-? ?/\*\s*(.*?)\s+Data: (.*?)\.?\s*\*/`)

// document returns the page for a clone of the repository.
func document(root fs.FS) (string, error) {
	all, err := readTypes(root)
	if err != nil {
		return "", err
	}
	names, _ := fs.Glob(root, "templates/*.html")
	var out strings.Builder
	out.WriteString(intro)
	for _, name := range names {
		text, err := fs.ReadFile(root, name)
		found := opening.FindSubmatch(text)
		if err != nil || found == nil {
			return "", fmt.Errorf("%s must open with a comment that ends in \"Data: package.Type\"", name)
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s |\n", strings.TrimPrefix(name, "templates/"), cell(string(found[1])), all.named(string(found[2])))
	}
	out.WriteString("\n## Types\n\n| Type | Fields |\n|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(all.rows)) {
		fmt.Fprintf(&out, "| %s | %s |\n", name, all.rows[name])
	}
	return out.String(), nil
}

// cell makes a comment fit a cell of a table.
func cell(comment string) string {
	return strings.NewReplacer("|", `\|`, "<", "&lt;").Replace(strings.TrimSuffix(xstrings.OneLine(comment), "."))
}
