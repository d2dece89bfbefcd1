package page

import (
	"html/template"
	"time"

	"almanac/internal/site/graph"
)

// Support is the data of support.html: a line's end of life, which the reader's browser holds against today.
type Support struct {
	Date   string // "28 Jun 2026", or empty where the source only says that its life is over
	Until  string // the same as YYYY-MM-DD
	Active string // the day on which full support ends, as YYYY-MM-DD, or empty
}

// SupportDate renders a line's end of life, or nothing where that is unknown.
func (r *Renderer) SupportDate(line *graph.Line) template.HTML {
	if line == nil || line.Support == nil || line.Support.EndOfLife.IsZero() && !line.Support.Ended {
		return ""
	}
	data, s := &Support{}, line.Support
	if !s.Ended {
		data.Date, data.Until = Day(s.EndOfLife), s.EndOfLife.Format(time.DateOnly)
	}
	if !s.ActiveUntil.IsZero() {
		data.Active = s.ActiveUntil.Format(time.DateOnly)
	}
	return r.HTML("support.html", data)
}
