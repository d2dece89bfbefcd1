// Package decode turns files as people save them into clean UTF-8, and names
// the cause when a file is not the text that it should be.
package decode

import (
	"bytes"
	"regexp"
	"sync"
	"unicode/utf8"

	"almanac/internal/site/diag"
)

// Fault says why a file cannot be used, or why its text is in doubt.
type Fault struct {
	Line      int
	What, Fix string
}

func (f *Fault) Error() string { return f.What + "; " + f.Fix }

// Problem returns the fault as a problem of a file.
func (f *Fault) Problem(file string, severity diag.Severity) diag.Problem {
	return diag.Problem{Pos: diag.Pos{File: file, Line: f.Line}, Severity: severity, What: f.What, Fix: f.Fix}
}

// Text returns data as UTF-8 with "\n" line ends and no byte order mark, or a fault.
// With the text comes a doubt if its encoding had to be guessed. Text may
// overwrite data, and copies nothing if data is UTF-8.
func Text(data []byte) (text []byte, doubt, fault *Fault) {
	data, doubt = fromWide(data)
	if isBinary(data) {
		return nil, nil, &Fault{1, "the file is binary, not text", "unpack it if it is compressed, or leave it out of the sources"}
	}
	if !utf8.Valid(data) {
		data, doubt = fromWindows1252(trimBOM(data))
	}
	data = withoutTerminalCodes(unixLines(trimBOM(data)))
	if IsLFSPointer(data) {
		return nil, nil, &Fault{1, "the file is a Git LFS pointer, not its content", "run `git lfs pull`, and read the file from the checkout"}
	}
	if line := conflictLine(data); line > 0 {
		return nil, nil, &Fault{line, "the file has merge conflict marks", "resolve the conflict"}
	}
	if zero := bytes.IndexByte(data, 0); zero >= 0 && doubt == nil {
		doubt = &Fault{lineOf(data[:zero]), "this line has a zero byte, as UTF-16 does, but the file is read as UTF-8", saveAsUTF8}
	}
	return data, doubt, nil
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

// terminalCode matches colours and other control sequences, a change of character set, the
// brackets of a hyperlink, and the character that man strikes over for bold or an underline.
var terminalCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-9;:?]*[A-Za-z]|\(B|\]8;[^\a\x1b\n]*(?:\a|\x1b\\))|.\x08`)
})

// withoutTerminalCodes drops what a program leaves in its output when it writes for a terminal.
func withoutTerminalCodes(data []byte) []byte {
	if bytes.IndexByte(data, '\x1b') < 0 && bytes.IndexByte(data, '\b') < 0 {
		return data
	}
	return terminalCode().ReplaceAll(data, nil)
}
