// Package decode turns files as people save them into clean UTF-8, and names
// the cause when a file is not the text that it should be.
package decode

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"almanac/internal/site/diag"
)

// Fault says why a file cannot be used.
type Fault struct {
	Line      int
	What, Fix string
}

func (f *Fault) Error() string { return f.What + "; " + f.Fix }

// Problem returns the fault as a problem of a file.
func (f *Fault) Problem(file string, severity diag.Severity) diag.Problem {
	return diag.Problem{Pos: diag.Pos{File: file, Line: f.Line}, Severity: severity, What: f.What, Fix: f.Fix}
}

// sample is how much of a file's start tells its encoding.
const sample = 4096

// Text returns data as UTF-8 with "\n" line ends and no byte order mark. It
// reads UTF-8, UTF-16, UTF-32 and Windows-1252. It may overwrite data, and
// copies nothing if data is UTF-8.
func Text(data []byte) ([]byte, *Fault) {
	data = fromWide(data)
	if isBinary(data) {
		return nil, &Fault{1, "the file is binary, not text", "unpack it if it is compressed, or leave it out of the sources"}
	}
	if !utf8.Valid(data) {
		data = fromWindows1252(trimBOM(data))
	}
	data = withoutColours(unixLines(trimBOM(data)))
	if IsLFSPointer(data) {
		return nil, &Fault{1, "the file is a Git LFS pointer, not its content", "run `git lfs pull`, and read the file from the checkout"}
	}
	if line := conflictLine(data); line > 0 {
		return nil, &Fault{line, "the file has merge conflict marks", "resolve the conflict"}
	}
	return data, nil
}

// IsLFSPointer reports whether data is the stand-in that Git LFS keeps for a file.
func IsLFSPointer(data []byte) bool {
	return len(data) < 1024 && bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/"))
}

func trimBOM(data []byte) []byte {
	for bytes.HasPrefix(data, []byte("\ufeff")) {
		data = data[3:]
	}
	return data
}

func isBinary(data []byte) bool {
	head := data[:min(len(data), sample)]
	zeros := bytes.Count(head, []byte{0})
	return zeros > 8 && zeros > len(head)/50 || bytes.HasPrefix(head, []byte("\x1f\x8b")) || bytes.HasPrefix(head, []byte("PK\x03\x04"))
}

// fromWide converts UTF-16 and UTF-32, and returns anything else as it is.
func fromWide(data []byte) []byte {
	switch head := string(data[:min(len(data), 4)]); {
	case head == "\xff\xfe\x00\x00":
		return fromUTF32(data, binary.LittleEndian)
	case head == "\x00\x00\xfe\xff":
		return fromUTF32(data, binary.BigEndian)
	case len(head) < 2:
		return data
	case head[:2] == "\xff\xfe":
		return fromUTF16(data, binary.LittleEndian)
	case head[:2] == "\xfe\xff":
		return fromUTF16(data, binary.BigEndian)
	}
	head := data[:min(len(data), sample)]
	if bytes.IndexByte(head, 0) < 0 {
		return data
	}
	// With no mark, UTF-16 shows in its ASCII characters, whose zero byte is always on one side.
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch enough := max(len(head)/16, 1); {
	case zeros[1] > enough && zeros[1] > 8*zeros[0]:
		return fromUTF16(data, binary.LittleEndian)
	case zeros[0] > enough && zeros[0] > 8*zeros[1]:
		return fromUTF16(data, binary.BigEndian)
	}
	return data
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	out := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			if r = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); r != utf8.RuneError {
				data = data[2:]
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return out
}

func fromUTF32(data []byte, order binary.ByteOrder) []byte {
	out := make([]byte, 0, len(data)/4)
	for ; len(data) >= 4; data = data[4:] {
		out = utf8.AppendRune(out, rune(order.Uint32(data)))
	}
	return out
}

// fromWindows1252 converts a file that is not valid UTF-8. Files that several
// editors touched hold both encodings, so valid sequences are kept unless they
// are so few that they must be chance.
func fromWindows1252(data []byte) []byte {
	valid, invalid := 0, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if i += size; size > 1 {
			valid++
		} else if r == utf8.RuneError {
			invalid++
		}
	}
	out := make([]byte, 0, len(data)+2*invalid)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 || valid*4 < invalid {
			r, size = charmap.Windows1252.DecodeByte(data[0]), 1
		}
		out, data = utf8.AppendRune(out, r), data[size:]
	}
	return out
}

// unixLines rewrites CRLF, CR and the CRCRLF of a double conversion, in place.
func unixLines(data []byte) []byte {
	i := bytes.IndexByte(data, '\r')
	if i < 0 {
		return data
	}
	out := data[:0]
	for ; i >= 0; i = bytes.IndexByte(data, '\r') {
		end := i + 1
		if rest := data[end:]; bytes.HasPrefix(rest, []byte("\n")) {
			end++
		} else if bytes.HasPrefix(rest, []byte("\r\n")) {
			end += 2
		}
		out, data = append(append(out, data[:i]...), '\n'), data[end:]
	}
	return append(out, data...)
}

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

// withoutColours drops the codes that a program leaves in its output when it writes for a terminal.
func withoutColours(data []byte) []byte {
	if bytes.IndexByte(data, '\x1b') < 0 {
		return data
	}
	return colourCode().ReplaceAll(data, nil)
}
