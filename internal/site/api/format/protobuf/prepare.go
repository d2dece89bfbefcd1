package protobuf

import (
	"bytes"
	"strconv"

	"almanac/internal/site/ascii"
)

const (
	newestEdition = "2024"
	// maxBrackets leaves the innermost message room for the values of its options.
	maxBrackets = 4 * maxNesting
)

var tooDeep = "messages are nested more than " + strconv.Itoa(maxNesting) + " deep"

// prepare readies a text for the parser, whose memory grows steeply with nesting
// and which does not know edition 2024. It blanks that edition's new words, which
// say only what other files may import. It returns the declarations that had one, and the line on
// which brackets nest too deep, or 0.
func prepare(data []byte) (visibility []string, line int) {
	var words [3][]byte // the last three of this statement
	depth, count := 0, 0
	for i := 0; i < len(data); {
		n := tokenLength(data[i:])
		switch token := data[i : i+n]; {
		case token[0] == '{' || token[0] == '[' || token[0] == '<':
			if depth++; depth > maxBrackets {
				return nil, 1 + bytes.Count(data[:i], []byte("\n"))
			}
			if count == 3 && token[0] == '{' && isAny(words[0], "export", "local") && isAny(words[1], "message", "enum") {
				visibility = append(visibility, string(bytes.Join(words[:], []byte(" "))))
				blank(words[0])
			}
			count = 0
		case token[0] == '}' || token[0] == ']' || token[0] == '>':
			depth, count = max(depth-1, 0), 0
		case token[0] == ';':
			count = 0
		case isWordByte(token[0]):
			words[min(count, 2)] = token
			if count++; count == 2 && depth == 0 && isAny(words[0], "import") && isAny(token, "option") {
				blank(token)
			}
		}
		i += n
	}
	return visibility, 0
}

// tokenLength measures a word, a string or a comment; anything else is one byte.
func tokenLength(text []byte) int {
	until := func(end string) int {
		if i := bytes.Index(text[2:], []byte(end)); i >= 0 {
			return 2 + i + len(end)
		}
		return len(text)
	}
	n := 1
	switch c := text[0]; {
	case bytes.HasPrefix(text, []byte("//")):
		return until("\n")
	case bytes.HasPrefix(text, []byte("/*")):
		return until("*/")
	case c == '"' || c == '\'':
		for ; n < len(text) && text[n] != c && text[n] != '\n'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return min(n+1, len(text))
	case isWordByte(c):
		for n < len(text) && isWordByte(text[n]) {
			n++
		}
	}
	return n
}

func isWordByte(c byte) bool { return c == '_' || ascii.IsAlnum(c) }

func isAny(word []byte, texts ...string) bool {
	for _, text := range texts {
		if string(word) == text {
			return true
		}
	}
	return false
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}
