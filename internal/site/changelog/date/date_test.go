package date

import (
	"strings"
	"testing"
	"time"
)

func TestSpellings(t *testing.T) {
	for _, text := range []string{
		"2024-03-04", "(2024/3/4)", "2024.03.04", "2024–03–04", "2024-03-04T23:59:00-08:00", "20240304", "March 4th, 2024", "mar. 4 2024",
		"Monday, 4 March 2024", "4th of MARCH 2024", "04-Mar-2024", "4-Mar-24", "2024-Mar-04", "4.3.2024", "2024年3月4日",
	} {
		d, _ := Find(text)
		if got, err := d.ISO(0); got != "2024-03-04" {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "v1.20.3", "March 2024", "#20240"} {
		if d, ok := Find(text); ok {
			t.Errorf("%q: found %q", text, d.Text)
		}
	}
}

func TestOrder(t *testing.T) {
	for _, c := range []struct {
		text string
		file Order
		want string
	}{
		{"03/04/2024", 0, "ambiguous"},
		{"03/04/2024", DayFirst | MonthFirst, "ambiguous"},
		{"03/04/2024", DayFirst, "2024-04-03"},
		{"3-4-2024", MonthFirst, "2024-03-04"},
		{"12/25/24", DayFirst, "2024-12-25"},
		{"04/04/2024", 0, "2024-04-04"},
		{"2023-02-29", 0, "not in the calendar"},
	} {
		d, _ := Find(c.text)
		got, err := d.ISO(c.file)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q in order %d: got %q, want %q", c.text, c.file, got, c.want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("on Monday, 4th of Sept. 2024 10:00 UTC")
	f.Add("03/04/24 2024-03-04")
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := Find(text)
		if ok && text[d.Start:d.End] != d.Text {
			t.Errorf("%+v is not at its place", d)
		}
		if iso, err := d.ISO(DayFirst); ok && err == nil {
			if _, err := time.Parse(time.DateOnly, iso); err != nil {
				t.Error(err)
			}
		}
	})
}
