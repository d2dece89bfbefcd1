// Package output is the only writer of a site's files.
package output

import "bytes"

// File is one file of the site, not yet rendered.
type File struct {
	Path   string // slash-separated, from the site's root: "pr/1/index.html"
	Origin string // what it is made from, for the message when two files want one path
	// Render appends the file's final bytes to an empty buffer. It may be called
	// from any goroutine, more than once, and gives the same bytes each time.
	Render func(buf *bytes.Buffer) error
}

// Group is files whose names are known only after costly work, such as the search index.
type Group struct {
	Prefix string // every path in the group starts with it
	Files  func() ([]File, error)
}

// Plan is every file of a site. Making a plan is cheap; rendering is left to
// whoever asks for a file, so a build streams to disk and serve renders on demand.
type Plan struct {
	Files  []File
	Groups []Group
}

// Bytes returns a file whose content is already known.
func Bytes(path, origin string, data []byte) File {
	return File{Path: path, Origin: origin, Render: func(buf *bytes.Buffer) error {
		buf.Write(data)
		return nil
	}}
}
