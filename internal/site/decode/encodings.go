package decode

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	sample     = 4096 // how much of a file's start tells its encoding
	saveAsUTF8 = "save the file as UTF-8"
)

// wide are the encodings that a byte order mark names, the longer marks first.
var wide = []struct {
	mark, name string
	encoding   encoding.Encoding
}{
	{"\xff\xfe\x00\x00", "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", "UTF-32", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xfe\xff", "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// fromWide converts UTF-16 and UTF-32, and returns anything else as it is.
func fromWide(data []byte) (text []byte, doubt *Fault) {
	guess := missingMark(data[:min(len(data), sample)])
	for _, w := range wide {
		marked := bytes.HasPrefix(data, []byte(w.mark))
		if !marked && w.mark != guess {
			continue
		}
		text, _ = w.encoding.NewDecoder().Bytes(data) // What is not valid is replaced.
		switch {
		case len(data)%len(w.mark) != 0 || bytes.HasSuffix(data, []byte("\n")) && !bytes.HasSuffix(text, []byte("\n")):
			doubt = &Fault{lineOf(text), "the file is read as " + w.name + ", but its end is in another encoding or cut short", saveAsUTF8}
		case !marked:
			doubt = &Fault{1, "the file is not UTF-8, so it is read as " + w.name + ", which is a guess", saveAsUTF8}
		}
		return text, doubt
	}
	return data, nil
}

// missingMark returns the mark that UTF-16 without one should have had, or "".
// It shows in its ASCII characters, whose zero byte is always on one side.
func missingMark(head []byte) string {
	if bytes.IndexByte(head, 0) < 0 || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return ""
	}
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch enough := max(len(head)/16, 1); {
	case zeros[1] > enough && zeros[1] > 8*zeros[0]:
		return "\xff\xfe"
	case zeros[0] > enough && zeros[0] > 8*zeros[1]:
		return "\xfe\xff"
	}
	return ""
}

// fromWindows1252 converts a file that is not valid UTF-8. Files that several
// editors touched hold both encodings, so valid sequences are kept unless they
// are so few that they must be chance.
func fromWindows1252(data []byte) (text []byte, doubt *Fault) {
	valid, invalid := 0, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if i += size; size > 1 {
			valid++
		} else if r == utf8.RuneError {
			if invalid++; doubt == nil {
				doubt = &Fault{lineOf(data[:i]), "this line is not UTF-8, so the file is read as Windows-1252, which is a guess", saveAsUTF8}
			}
		}
	}
	text = make([]byte, 0, len(data)+2*invalid)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 || valid*4 < invalid {
			r, size = charmap.Windows1252.DecodeByte(data[0]), 1
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	return text, doubt
}

// lineOf returns the number of the line in which a text ends.
func lineOf(text []byte) int { return 1 + bytes.Count(text, []byte("\n")) }
