package site

import (
	"bytes"
	"fmt"

	"almanac/internal/site/output"
	"almanac/internal/site/source"
)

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
