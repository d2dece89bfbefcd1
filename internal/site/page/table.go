package page

import (
	"html/template"

	"almanac/internal/site/english"
)

// Table is the data of table.html.
type Table struct {
	Columns []Column
	Rows    template.HTML
}

// Column is the heading of a column. Its classes may be "number", "nowrap" and, for a phone: "wide" to leave it out,
// "name" to keep it whole, "below" to put it under the rest, and "fixed" to say "Fixed in" before it.
type Column struct{ Text, Class string }

// Cell is a cell of row.html: its links, then its badges, then its text.
type Cell struct {
	Links  []Link
	Badges []Badge
	Text   string
	HTML   template.HTML
	Class  string // taken from its column
}

// Linked returns a cell of links.
func Linked(links ...Link) Cell { return Cell{Links: links} }

// Counted returns a cell with a count, which is empty for 0.
func Counted(n int) Cell {
	if n == 0 {
		return Cell{}
	}
	return Cell{Text: english.Number(n)}
}

func (c Cell) isEmpty() bool { return len(c.Links)+len(c.Badges)+len(c.Text)+len(c.HTML) == 0 }

// Tabulate renders a row for each item, leaving out the columns that are empty in
// every row. Without items it returns nothing.
func Tabulate[T any](r *Renderer, columns []Column, items []T, cells func(T) []Cell) template.HTML {
	if len(items) == 0 {
		return ""
	}
	rows, used := make([][]Cell, len(items)), make([]bool, len(columns))
	for i, item := range items {
		rows[i] = cells(item)
		for c, cell := range rows[i] {
			used[c] = used[c] || !cell.isEmpty()
		}
	}
	var table Table
	for c, column := range columns {
		if used[c] {
			table.Columns = append(table.Columns, column)
		}
	}
	table.Rows = Each(r, "row.html", rows, func(row []Cell) []Cell {
		kept := row[:0]
		for c, cell := range row {
			if cell.Class = columns[c].Class; used[c] {
				kept = append(kept, cell)
			}
		}
		return kept
	})
	return r.HTML("table.html", &table)
}

// Chips renders links as a wrapping list. Without links it returns nothing.
func (r *Renderer) Chips(links []Link) template.HTML {
	if len(links) == 0 {
		return ""
	}
	return r.HTML("chips.html", Each(r, "chip.html", links, func(l Link) Link { return l }))
}

// Fact is an entry of facts.html: a label with its values.
type Fact struct {
	Label  string
	Values []Link
}

// AddFact appends a fact, unless it has no value with a text.
func AddFact(facts *[]Fact, label string, values ...Link) {
	if len(values) > 0 && values[0].Text != "" {
		*facts = append(*facts, Fact{label, values})
	}
}

// Panel is a titled part of a page.
type Panel struct {
	Title  string
	Remark string
	Body   template.HTML
	Folded bool
}

// AddPanel appends a panel, unless its body is empty.
func AddPanel(panels *[]Panel, p Panel) {
	if p.Body != "" {
		*panels = append(*panels, p)
	}
}
