package theme

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The size that link previews ask for, and the margin of its text.
const (
	CardWidth  = 1200
	CardHeight = 630
	cardMargin = 96
)

// drawCard writes the image of link previews: the site's title on its accent colour.
func drawCard(w io.Writer, title, description string, accent rgb) error {
	ink := image.NewAlpha(image.Rect(0, 0, CardWidth, CardHeight))
	if description == "" {
		description = "What changed, and when"
	}
	if err := drawLine(ink, gobold.TTF, title, 112, 320); err != nil {
		return err
	}
	if err := drawLine(ink, goregular.TTF, description, 44, 410); err != nil {
		return err
	}
	// The coverage of each pixel picks a shade between the background and white.
	palette := make(color.Palette, 256)
	background := accent.readableOn(white, 6)
	for i := range palette {
		c := background.mix(white, i*100/255)
		palette[i] = color.RGBA{c.r, c.g, c.b, 0xff}
	}
	card := &image.Paletted{Pix: ink.Pix, Stride: ink.Stride, Rect: ink.Rect, Palette: palette}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, card)
}

// drawLine draws text on one line, shrunk and then shortened to fit. It leaves out
// what the font has no letters for.
func drawLine(dst *image.Alpha, ttf []byte, text string, size float64, baseline int) error {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return err
	}
	letters := []rune(strings.Map(func(r rune) rune {
		if glyph, _ := parsed.GlyphIndex(nil, r); glyph == 0 {
			return -1
		}
		return r
	}, text))
	letters = letters[:min(len(letters), 120)]
	text = string(letters)
	for smallest := size * 0.6; ; {
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
		if err != nil {
			return err
		}
		switch {
		case font.MeasureString(face, text).Ceil() <= CardWidth-2*cardMargin:
			(&font.Drawer{Dst: dst, Src: image.Opaque, Face: face, Dot: fixed.P(cardMargin, baseline)}).DrawString(text)
			return nil
		case size > smallest:
			size *= 0.9
		default:
			letters = letters[:len(letters)-1]
			text = string(letters) + "…"
		}
	}
}
