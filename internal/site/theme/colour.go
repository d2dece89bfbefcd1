package theme

import (
	"fmt"
	"math"
)

type rgb struct{ r, g, b uint8 }

var (
	defaultAccent = rgb{0x32, 0x6c, 0xe5}
	white         = rgb{0xff, 0xff, 0xff}
	black         = rgb{}
	// The surfaces of each theme on which a link has the least contrast.
	lightSurface = rgb{0xea, 0xee, 0xf3}
	darkSurface  = rgb{0x24, 0x2b, 0x36}
)

func parseAccent(hex string) rgb {
	var c rgb
	if _, err := fmt.Sscanf(hex, "#%02x%02x%02x", &c.r, &c.g, &c.b); err != nil {
		return defaultAccent
	}
	return c
}

func (c rgb) String() string { return fmt.Sprintf("#%02x%02x%02x", c.r, c.g, c.b) }

// accentCSS sets the accent for both themes, moved just enough to be readable in each.
func accentCSS(accent rgb) string {
	return fmt.Sprintf(":root{--accent:%s}@media screen and (prefers-color-scheme:dark){:root{--accent:%s}}",
		accent.readableOn(lightSurface, 5), accent.readableOn(darkSurface, 6))
}

// readableOn darkens or lightens c until it has the WCAG contrast ratio on a background.
func (c rgb) readableOn(background rgb, ratio float64) rgb {
	toward := black
	if background.luminance() < 0.5 {
		toward = white
	}
	for percent := range 100 {
		if mixed := c.mix(toward, percent); contrast(mixed, background) >= ratio {
			return mixed
		}
	}
	return toward
}

func (c rgb) mix(o rgb, percent int) rgb {
	channel := func(a, b uint8) uint8 { return uint8((int(a)*(100-percent) + int(b)*percent) / 100) }
	return rgb{channel(c.r, o.r), channel(c.g, o.g), channel(c.b, o.b)}
}

func (c rgb) luminance() float64 {
	linear := func(v uint8) float64 {
		s := float64(v) / 255
		if s <= 0.04045 {
			return s / 12.92
		}
		return math.Pow((s+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.r) + 0.7152*linear(c.g) + 0.0722*linear(c.b)
}

func contrast(a, b rgb) float64 {
	x, y := a.luminance()+0.05, b.luminance()+0.05
	return max(x, y) / min(x, y)
}
