package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"almanac/internal/site/xstrings"
)

// readFlagPage reads a generated reference page: its tables in HTML or Markdown, its
// lists, and the help output that it quotes under a heading such as "Options".
func readFlagPage(text string) (flags []*listedFlag) {
	if strings.Contains(text, "</td>") {
		flags = readRows(htmlRows(text))
	}
	var rows [][]string
	var block strings.Builder
	fenced, options := false, false
	for line := range strings.Lines(text) {
		switch content := strings.TrimSpace(line); {
		case strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~"):
			if fenced = !fenced; !fenced && (options || strings.Contains(strings.ToLower(block.String()), "usage:")) {
				flags = append(flags, readHelp(block.String())...)
			}
			block.Reset()
		case fenced:
			block.WriteString(line)
		case strings.HasPrefix(content, "#"):
			lower := strings.ToLower(content)
			options = strings.Contains(lower, "option") || strings.Contains(lower, "flag")
		case strings.HasPrefix(content, "|"):
			rows = append(rows, markdownCells(content))
		case options && strings.HasPrefix(strings.TrimLeft(content, "*- "), "`-"):
			if m := listedOption.FindStringSubmatch(content); m != nil {
				rows = append(rows, []string{plainText(m[1]), plainText(m[2])})
			}
		}
	}
	return append(flags, readRows(rows)...)
}

// listedOption matches "* `-o`, `--output <FILE>` — help".
var listedOption = regexp.MustCompile("^[*-] +((?:`[^`]+`[, ]*)+)[-—–: ]*(.*)")

// readRows reads the rows whose first cell names a flag. The help is in the same row, or alone in the next.
func readRows(rows [][]string) (flags []*listedFlag) {
	var columns []string
	for i, row := range rows {
		if len(row) == 0 || strings.Trim(row[0], ":- ") == "" {
			continue
		}
		names, value, _ := strings.Cut(row[0], "Default:")
		entry := readNames(xstrings.OneLine(names))
		if entry == nil {
			if slices.ContainsFunc(row, func(cell string) bool { return columnOf(cell) != "" }) {
				columns = row
			}
			continue
		}
		cells := map[string]string{"default": value}
		for c, cell := range row[1:] {
			column := "help"
			if len(columns) == len(row) {
				column = columnOf(columns[c+1])
			}
			cells[column] = cmp.Or(cell, cells[column])
		}
		if len(row) == 1 && i+1 < len(rows) && len(rows[i+1]) == 2 && rows[i+1][0] == "" {
			cells["help"] = rows[i+1][1]
		}
		help, stated := cutDefault(cells["help"])
		for _, flag := range entry {
			flag.Help, flag.Type, flag.Default = help, cmp.Or(cells["type"], flag.Type), cmp.Or(cells["default"], stated, flag.Default)
			if flag.name != "" {
				flags = append(flags, flag)
			}
		}
	}
	return flags
}

// columnOf returns what a column with a heading holds: "default", "type", "help" or "".
func columnOf(heading string) string {
	switch word, _, _ := strings.Cut(strings.ToLower(heading), " "); word {
	case "default", "type":
		return word
	case "description", "usage", "help", "meaning":
		return "help"
	}
	return ""
}

// htmlRows returns the text of each cell of each row.
func htmlRows(text string) (rows [][]string) {
	var cell strings.Builder
	open := false
	closeCell := func() {
		if last := len(rows) - 1; open {
			rows[last] = append(rows[last], strings.TrimSpace(cell.String()))
		}
		cell.Reset()
		open = false
	}
	tokens := html.NewTokenizer(strings.NewReader(text))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			if open {
				cell.WriteString(spaces.Replace(string(tokens.Text())))
			}
			continue
		}
		switch name, _ := tokens.TagName(); string(name) {
		case "tr", "table":
			if closeCell(); kind == html.StartTagToken {
				rows = append(rows, nil)
			}
		case "td", "th":
			closeCell()
			open = kind == html.StartTagToken && len(rows) > 0
		case "br", "p", "li":
			if !strings.HasSuffix(cell.String(), "\n") {
				cell.WriteByte('\n')
			}
		}
	}
	closeCell()
	return rows
}

var spaces = strings.NewReplacer("\u00a0", " ", "\n", " ")

func markdownCells(line string) []string {
	cells := strings.Split(strings.TrimSuffix(strings.ReplaceAll(line[1:], `\|`, "&#124;"), "|"), "|")
	for i, cell := range cells {
		cells[i] = plainText(cell)
	}
	return cells
}

// inlineMarks matches the marks of Markdown and HTML that generators put in a cell. Any other <word> is a placeholder.
var inlineMarks = regexp.MustCompile(`\*\*|</?(?:code|a|span|nobr|b|p)(?: [^<>]*)?>|\[([^\[\]]*)\]\([^()]*\)`)

var escapes = strings.NewReplacer("`", "", "<br>", "\n", "<br/>", "\n", "<br />", "\n", `\_`, "_", `\*`, "*")

func plainText(markdown string) string {
	text := inlineMarks.ReplaceAllString(escapes.Replace(markdown), "$1")
	return strings.TrimSpace(html.UnescapeString(text))
}
