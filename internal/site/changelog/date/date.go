// Package date finds dates in the spellings that people use in changelogs.
package date

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Order says how a file writes dates such as 03/04/2024. Orders combine with |.
type Order uint8

// The orders. The zero value is unknown.
const (
	DayFirst Order = 1 << iota
	MonthFirst
)

// Date is a date as found in a text. The zero value is no date.
type Date struct {
	Text       string // as it was typed
	Start, End int    // its place in the text

	year, month, day int
	swappable        bool // day and month may be the other way round
}

const (
	monthName = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	dayNumber = `(\d\d?)(?:st|nd|rd|th)?`
	weekday   = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?`
	dash      = `\-‐‑‒–—−`
	gap       = `[ ,./` + dash + `]+`
	mark      = `[/.` + dash + `]`
	clock     = `(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[AP]M|UTC|GMT|[+-]\d\d:?\d\d))*)?`

	timeAndZone = ` +\d\d?:\d\d(?::\d\d)? +(?:[a-z]{2,5} +)?` // as date(1) prints them, before the year
)

// spelling is one way to write a date; parts names the pattern's groups in order.
type spelling struct {
	pattern *regexp.Regexp
	parts   string
}

var spellings = sync.OnceValue(func() []spelling {
	compile := func(pattern, parts string) spelling {
		return spelling{regexp.MustCompile(`(?i)(?:^|[^0-9a-z.])(` + weekday + pattern + clock + `)(?:$|[^0-9a-z])`), parts}
	}
	const year = `((?:19|20)\d\d)`
	return []spelling{
		compile(year+mark+`(\d\d?)`+mark+`(\d\d?)`, "ymd"),
		compile(monthName+gap+dayNumber+gap+year, "mdy"),
		compile(dayNumber+`(?: of)?`+gap+monthName+gap+year, "dmy"),
		compile(monthName+gap+dayNumber+timeAndZone+year, "mdy"),
		compile(dayNumber+gap+monthName+timeAndZone+year, "dmy"),
		compile(year+gap+monthName+gap+dayNumber, "ymd"),
		compile(`(\d\d?)\. ?(\d\d?)\. ?`+year, "dmy"),
		compile(`(\d\d?)[/`+dash+`](\d\d?)[/`+dash+`]`+year, "?my"),
		compile(`(\d\d?)/(\d\d?)/(\d\d)`, "?my"),
		compile(`(\d\d?)-`+monthName+`-(\d\d)`, "dmy"),
		compile(year+` ?年 ?(\d\d?) ?月 ?(\d\d?) ?日`, "ymd"),
		compile(year+`([01]\d)([0-3]\d)`, "ymd"),
	}
})

// maxText is how much of a text is searched.
const maxText = 200

// Find returns the first date in a short text.
func Find(text string) (d Date, ok bool) {
	if _, err := time.Parse(time.DateOnly, text); err == nil {
		return Date{Text: text, End: len(text), year: value(text[:4]), month: value(text[5:7]), day: value(text[8:])}, true
	}
	text = text[:min(len(text), maxText)]
	if !mayHaveDate(text) {
		return d, false
	}
	for _, s := range spellings() {
		m := s.pattern.FindStringSubmatchIndex(text)
		if m == nil {
			continue
		}
		d = Date{Text: text[m[2]:m[3]], Start: m[2], End: m[3], swappable: s.parts[0] == '?'}
		for i, part := range s.parts {
			switch n := value(text[m[4+2*i]:m[5+2*i]]); part {
			case 'y':
				d.year = fullYear(n)
			case 'm':
				d.month = n
			default:
				d.day = n
			}
		}
		return d, true
	}
	return d, false
}

// mayHaveDate looks for a year: four digits, or two after the second slash or a month's name.
func mayHaveDate(text string) bool {
	run := 0
	for i := range len(text) {
		if run++; text[i] < '0' || text[i] > '9' {
			run = 0
		}
		if run == 4 || run == 2 && i > 4 && (text[i-2] == '/' || text[i-2] == '-' && text[i-3] > '9') {
			return true
		}
	}
	return false
}

func value(s string) int {
	if n, err := strconv.Atoi(s); err == nil {
		return n
	}
	return strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", strings.ToLower(s[:3]))/4 + 1
}

func fullYear(n int) int {
	switch {
	case n < 70:
		return 2000 + n
	case n < 100:
		return 1900 + n
	}
	return n
}

// Order returns the order that the date proves, as 25/04/2024 does.
func (d Date) Order() Order {
	switch {
	case d.swappable && d.day > 12 && d.month <= 12:
		return DayFirst
	case d.swappable && d.month > 12 && d.day <= 12:
		return MonthFirst
	}
	return 0
}

// ISO returns the date as YYYY-MM-DD, given the order that its file's dates prove.
// The error says why a date is ambiguous or impossible. No date gives "".
func (d Date) ISO(file Order) (string, error) {
	if d.Text == "" {
		return "", nil
	}
	if own := d.Order(); own != 0 {
		file = own
	}
	month, day := d.month, d.day
	if d.swappable && file == MonthFirst {
		month, day = day, month
	}
	t := time.Date(d.year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day {
		return "", fmt.Errorf("the date %q is not in the calendar", d.Text)
	}
	if d.swappable && month != day && file != DayFirst && file != MonthFirst {
		return "", fmt.Errorf("the date %q is ambiguous: it may be %d %s or %d %s", d.Text, day, t.Month(), month, time.Month(day))
	}
	return t.Format(time.DateOnly), nil
}
