package chart

import (
	"strconv"
	"time"

	"almanac/internal/site/graph"
)

const (
	rowHeight  = 20
	axisHeight = 24
)

type dated struct {
	day     time.Time
	release *graph.Release
}

// Lines draws release lines over time: a row for each line, a dot for each release
// that has a date. It returns nil when there are too few dates to draw.
func Lines(lines []*graph.Line) *Chart {
	rows, first, last := datedRows(lines)
	if len(rows) < 2 || !last.After(first) {
		return nil
	}
	supported := false
	for _, row := range rows {
		if s := row[0].release.Line.Support; s != nil && !s.EndOfLife.IsZero() {
			if supported = true; s.EndOfLife.After(last) {
				last = s.EndOfLife
			}
		}
	}
	span := float64(last.Unix() - first.Unix())
	at := func(day time.Time) float64 { return float64(day.Unix()-first.Unix()) / span }
	c := &Chart{Inset: true, Height: axisHeight + len(rows)*rowHeight,
		Label: "Release lines over time, from " + first.Format("January 2006") + " to " + last.Format("January 2006")}
	if c.timeAxis(first, last, at); supported {
		c.From, c.To = first.Format(time.DateOnly), last.Format(time.DateOnly)
	}
	for i, row := range rows {
		y := axisHeight + i*rowHeight + rowHeight/2
		start, end := 1.0, 0.0
		for _, d := range row {
			start, end = min(start, at(d.day)), max(end, at(d.day))
			c.Dots = append(c.Dots, Dot{percent(at(d.day)), pixels(y), dotClass(d.release), d.release.Version.String() + ", " + d.release.Date})
		}
		c.Bars = append(c.Bars, Bar{X: percent(start), Y: pixels(y - 4), Width: percent(end - start), Height: "8", Class: "soft"})
		c.support(row[0].release.Line, start, y+5, at)
		c.Texts = append(c.Texts, Text{"-12", pixels(y + 4), "end", row[0].release.Line.Version.String()})
	}
	return c
}

// support draws a thin bar from a line's start to its end of life.
func (c *Chart) support(line *graph.Line, start float64, y int, at func(time.Time) float64) {
	s := line.Support
	if s == nil || s.EndOfLife.IsZero() {
		return
	}
	title := line.Version.String() + ": end of life on " + s.EndOfLife.Format(time.DateOnly)
	end := max(start, at(s.EndOfLife))
	active := end
	if !s.ActiveUntil.IsZero() {
		active = min(end, max(start, at(s.ActiveUntil)))
	}
	c.Bars = append(c.Bars, Bar{percent(start), pixels(y), percent(active - start), "3", "tone green", title})
	if active < end {
		c.Bars = append(c.Bars, Bar{percent(active), pixels(y), percent(end - active), "3", "tone amber", title})
	}
}

func dotClass(r *graph.Release) string {
	switch {
	case r.Version.IsPre():
		return "pre"
	case r.Version.Patch() == 0:
		return "major"
	}
	return ""
}

func datedRows(lines []*graph.Line) (rows [][]dated, first, last time.Time) {
	for _, line := range lines {
		var row []dated
		for _, release := range line.Releases {
			day, err := time.Parse(time.DateOnly, release.Date)
			if err != nil {
				continue
			}
			if row = append(row, dated{day, release}); first.IsZero() || day.Before(first) {
				first = day
			}
			if day.After(last) {
				last = day
			}
		}
		if row != nil {
			rows = append(rows, row)
		}
	}
	return rows, first, last
}

// timeAxis marks at most five round dates, which is what fits on a phone.
func (c *Chart) timeAxis(first, last time.Time, at func(time.Time) float64) {
	from, to := first.Year()*12+int(first.Month()), last.Year()*12+int(last.Month())-1
	step := 1
	for _, longer := range []int{3, 6, 12, 24, 36, 60, 120, 600, 6000, 60000} {
		if (to-from)/step < 5 {
			break
		}
		step = longer
	}
	for month := (from + step - 1) / step * step; month <= to; month += step {
		day := time.Date(month/12, time.Month(month%12+1), 1, 0, 0, 0, 0, time.UTC)
		label := strconv.Itoa(day.Year())
		if month%12 != 0 {
			label = day.Format("Jan")
		}
		c.Bars = append(c.Bars, Bar{X: percent(at(day)), Y: "18", Width: "1", Height: pixels(c.Height - 18), Class: "grid"})
		c.Texts = append(c.Texts, Text{percent(at(day)), "12", "middle", label})
	}
}
