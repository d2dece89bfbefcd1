package chart

import (
	"slices"

	"almanac/internal/site/catalog"
	"almanac/internal/site/graph"
	"almanac/internal/site/version"
)

// maxAffectedRows keeps the drawing on a screen. The table beside it has every range.
const maxAffectedRows = 16

// Affected draws the ranges of a vulnerability: a row for each line that has it, from its first release to its
// newest, red where a release is affected and green where not. Lines that are affected throughout share a row.
func Affected(lines []*graph.Line, ranges catalog.Ranges) *Chart {
	const height = 34
	c := &Chart{Inset: true, Label: "The affected releases of each line"}
	whole := 0 // how many lines the last row stands for, if they are all red
	for _, points := range releasesByLine(lines, ranges) {
		if !slices.ContainsFunc(points, ranges.Hold) {
			whole = 0
			continue
		}
		name := points[0].Line().String()
		if slices.ContainsFunc(points, func(v version.Version) bool { return !ranges.Hold(v) }) {
			whole = 0
		} else if whole++; whole > 1 {
			c.Texts[len(c.Texts)-1].Text = "every release, back to " + name
			continue
		}
		if c.Height == maxAffectedRows*height {
			break
		}
		y := c.Height + 18
		c.Height += height
		c.Texts = append(c.Texts, Text{"-12", pixels(y + 8), "end strong", name})
		for from, to := 0, 0; from < len(points); from = to {
			affected := ranges.Hold(points[from])
			for to < len(points) && ranges.Hold(points[to]) == affected {
				to++
			}
			x, width := float64(from)/float64(len(points)), float64(to-from)/float64(len(points))
			bar := Bar{percent(x), pixels(y), percent(width), "8", "tone red", points[from].String() + " to " + points[to-1].String() + ": affected"}
			if !affected {
				bar.Class, bar.Title = "tone green", points[from].String()+" to "+points[to-1].String()+": not affected"
			}
			if c.Bars = append(c.Bars, bar); !affected && from > 0 {
				label := Text{percent(x), pixels(y - 5), "", "fixed in " + points[from].String()}
				if !slices.ContainsFunc(ranges, func(r catalog.Range) bool { return r.Fixed.Key() == points[from].Key() }) {
					label.Text = "not named from " + points[from].String()
				}
				if x > 0.6 {
					label.Class = "end"
				}
				c.Texts = append(c.Texts, label)
			}
		}
		if whole == 1 {
			c.Texts = append(c.Texts, Text{"0", pixels(y - 5), "", "every release"})
		}
	}
	if c.Height == 0 {
		return nil
	}
	return c
}

// releasesByLine returns each line's final releases, oldest first, with those that only the ranges name. The newest line is first.
func releasesByLine(lines []*graph.Line, ranges catalog.Ranges) (byLine [][]version.Version) {
	var all []version.Version
	for _, line := range slices.Backward(lines) { // oldest first, which leaves the sort little to do
		for _, r := range slices.Backward(line.Releases) {
			all = append(all, r.Version)
		}
	}
	for _, r := range ranges {
		all = append(all, r.Introduced, r.Fixed, r.LastAffected)
	}
	all = slices.DeleteFunc(all, func(v version.Version) bool { return !v.IsNumbered() || v.IsPre() })
	slices.SortStableFunc(all, version.Compare)
	for _, v := range slices.CompactFunc(all, func(a, b version.Version) bool { return a.Key() == b.Key() }) {
		if last := len(byLine) - 1; last >= 0 && byLine[last][0].SameLine(v) {
			byLine[last] = append(byLine[last], v)
		} else {
			byLine = append(byLine, []version.Version{v})
		}
	}
	slices.Reverse(byLine)
	return byLine
}
