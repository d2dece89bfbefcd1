// Package chart lays out the site's drawings, as data for chart.html. Horizontal
// places are percentages and vertical ones pixels, so a drawing fits any width
// while its text keeps its size. Each stands beside a table or list that says the same.
package chart

import "strconv"

// Chart is the data of chart.html.
type Chart struct {
	Label    string // what it shows, for those who cannot see it
	Height   int
	Inset    bool   // leaves room on the left for the labels of rows
	From, To string // the days at its two edges, for a browser to mark today; empty unless it shows support dates
	Bars     []Bar
	Dots     []Dot
	Texts    []Text
}

// Bar is a rectangle.
type Bar struct{ X, Y, Width, Height, Class, Title string }

// Dot is a circle.
type Dot struct{ X, Y, Class, Title string }

// Text is a label.
type Text struct{ X, Y, Class, Text string }

func percent(share float64) string {
	return strconv.FormatFloat(float64(int(share*1000+0.5))/10, 'f', -1, 64) + "%"
}

func pixels(n int) string { return strconv.Itoa(n) }
