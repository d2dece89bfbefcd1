package chart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/graph"
)

// Stage is one stretch of a gate's life.
type Stage struct{ From, Name, State, Tone string }

// Stages draws the stages of a gate side by side, oldest first.
func Stages(stages []Stage) *Chart {
	c := &Chart{Height: 66}
	var said []string
	width := 1 / float64(len(stages))
	for i, s := range stages {
		x := percent(float64(i) * width)
		class := ""
		if len(stages) > 4 {
			class = "dense"
		}
		c.Bars = append(c.Bars, Bar{X: x, Y: "20", Width: percent(width - 0.006), Height: "8", Class: "tone " + s.Tone})
		c.Texts = append(c.Texts, Text{x, "12", class, s.From}, Text{x, "46", strings.TrimSpace("strong " + class), s.Name}, Text{x, "62", class, s.State})
		said = append(said, cmp.Or(s.Name, s.State)+" in "+s.From)
	}
	c.Label = strings.Join(said, ", then ")
	return c
}

// Activity is what a SIG did in one line.
type Activity struct {
	Line       *graph.Line
	Own, Other int
}

// Activities draws a column for each line, given newest first: the SIG's own
// changes, and over them those that only carry its label.
func Activities(lines []Activity) *Chart {
	const top, plot = 16, 96
	most := 0
	for _, a := range lines {
		most = max(most, a.Own+a.Other)
	}
	if len(lines) < 2 || most == 0 {
		return nil
	}
	c := &Chart{Height: top + plot + 20, Label: "Changes in each release line, at most " + strconv.Itoa(most)}
	width, every := 1/float64(len(lines)), (len(lines)+5)/6
	for i, a := range lines {
		x := 1 - float64(i+1)*width
		own, all := a.Own*plot/most, (a.Own+a.Other)*plot/most
		title := a.Line.Version.String() + ": " + strconv.Itoa(a.Own) + " own, " + strconv.Itoa(a.Other) + " labelled"
		c.Bars = append(c.Bars,
			Bar{percent(x + width*0.1), pixels(top + plot - all), percent(width * 0.8), pixels(all), "soft", title},
			Bar{percent(x + width*0.1), pixels(top + plot - own), percent(width * 0.8), pixels(own), "", title})
		if i%every == every/2 {
			c.Texts = append(c.Texts, Text{percent(x + width/2), pixels(top + plot + 16), "middle", a.Line.Version.String()})
		}
		if a.Own+a.Other == most {
			c.Texts = append(c.Texts, Text{percent(x + width/2), "11", "middle", strconv.Itoa(most)})
		}
	}
	return c
}

// Track is the data of track.html: a line from its first release to its newest,
// filled from the release that first lists a change.
type Track struct{ From, Rest string }

// TrackFrom returns the track of a release's line, filled from that release on.
func TrackFrom(release *graph.Release) Track {
	releases := release.Line.Releases
	share := float64(slices.Index(releases, release)+1) / float64(len(releases))
	return Track{percent(1 - share), percent(share)}
}
