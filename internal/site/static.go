package site

import (
	"bytes"
	"fmt"

	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/site/source"
	"almanac/internal/site/written"
)

// copies returns the static files, and those that written pages show or link to.
func (s *Site) copies() []output.File {
	var files []output.File
	for _, f := range s.Sources.Static {
		files = append(files, copied(f.Path, f))
	}
	for _, asset := range written.Assets(s.Pages) {
		files = append(files, copied(route.File(asset.URL), asset.File))
	}
	return files
}

// copied returns a file of the site that is a source file, byte for byte.
func copied(path string, f *source.File) output.File {
	return output.File{Path: path, Origin: f.Name, Render: func(buf *bytes.Buffer) error {
		data, err := f.Bytes()
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		buf.Write(data)
		return nil
	}}
}
