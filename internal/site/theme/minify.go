package theme

import (
	"bytes"
	"html/template"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/js"
)

const (
	mediaHTML = "text/html"
	mediaCSS  = "text/css"
	mediaJS   = "application/javascript"
)

var minifier = func() *minify.M {
	m := minify.New()
	m.Add(mediaHTML, &html.Minifier{})
	m.Add(mediaCSS, &css.Minifier{})
	m.Add(mediaJS, &js.Minifier{})
	return m
}()

// minifyTo appends raw, minified, to buf. It overwrites raw.
func minifyTo(buf *bytes.Buffer, media string, raw *bytes.Buffer) error {
	raw.Grow(1) // the minifier appends a NUL, and would copy its input to do so
	return minifier.Minify(media, buf, raw)
}

// Minify minifies a fragment of trusted HTML. The result may lack its last
// closing tags (</p>, </li>), so a fragment of blocks must come last in its parent.
func Minify(fragment string) template.HTML {
	raw, small := Buffer(), Buffer()
	defer Release(raw)
	defer Release(small)
	raw.WriteString(fragment)
	if minifyTo(small, mediaHTML, raw) != nil {
		return template.HTML(fragment)
	}
	return template.HTML(small.String())
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Buffer returns an empty buffer, to be given back with Release.
func Buffer() *bytes.Buffer {
	buf, _ := buffers.Get().(*bytes.Buffer)
	buf.Reset()
	return buf
}

// Release gives a buffer back for reuse.
func Release(buf *bytes.Buffer) { buffers.Put(buf) }
