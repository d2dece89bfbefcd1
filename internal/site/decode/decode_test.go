package decode

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestSavedFormsGiveTheSameText(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE with a mark": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE with a mark": unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "UTF-32BE": utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		want := "# 1.0 – “Café”\n\n- Costs 5 €, naïve\n"
		if e != charmap.Windows1252 {
			want += "- 🎉 更新\n"
		}
		for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			saved, err := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", end)))
			if got, _, fault := Text(saved); err != nil || fault != nil || string(got) != want {
				t.Errorf("%s with %q: %q, %v, %v", name, end, got, fault, err)
			}
		}
	}
}

func TestMixedEncodings(t *testing.T) {
	for saved, want := range map[string]string{"café caf\xe9": "café café", "\xef\xbb\xbfcaf\xe9": "café", "one stray \x00 byte": "one stray \x00 byte", "": "",
		"\x1b[1;32m- a\x1b[0m": "- a", "\x1b[01m\x1b[K-a\x1b(B\x1b[m": "-a", "\x1b]8;;https://example.com\x1b\\-a\x1b]8;;\a": "-a", "-\b-_\bé": "-é"} {
		if got, _, fault := Text([]byte(saved)); fault != nil || string(got) != want {
			t.Errorf("%q: %q, %v", saved, got, fault)
		}
	}
}

func TestAGuessIsNamed(t *testing.T) {
	for saved, want := range map[string]string{
		"plain é\n":                                   "",
		"\xff\xfea\x00\n\x00":                         "",
		"\xfe\xff\x00a\x00\n":                         "",
		"a\nb \xcf\xf0\xe8\n":                         "2: this line is not UTF-8, so the file is read as Windows-1252",
		"a\x00b\x00\n\x00":                            "1: the file is not UTF-8, so it is read as UTF-16",
		"\xff\xfea\x00\n\x00## 2.0.\n":                "2: the file is read as UTF-16, but its end",
		"\xff\xfea\x00\n\x00b":                        "2: the file is read as UTF-16, but its end",
		strings.Repeat("plain\n", 20) + "a\x00\n\x00": "21: this line has a zero byte",
	} {
		got := ""
		if _, doubt, _ := Text([]byte(saved)); doubt != nil {
			got = fmt.Sprint(doubt.Line, ": ", doubt.What)
		}
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: %s", saved, got)
		}
	}
}

func TestFaults(t *testing.T) {
	const conflict = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> topic\n"
	for _, c := range []struct {
		text string
		line int
		what string
	}{
		{"version https://git-lfs.github.com/spec/v1\r\noid sha256:00\r\nsize 9\r\n", 1, "LFS pointer"},
		{"\x1f\x8b\x08\x00", 1, "binary"},
		{strings.Repeat("\x00\x00\x00a", 20), 1, "binary"},
		{"a\n" + conflict, 2, "conflict"},
		{"<<<<<<< ours\na\n||||||| base\nb\n=======\nc\n>>>>>>> theirs", 1, "conflict"},
		{"```\ncode\n```\n" + conflict, 4, "conflict"},
		{"```\nnever closed\n" + conflict, 3, "conflict"},
		{"```inline``` code\n" + conflict + "```\nx\n```\n", 2, "conflict"},
		{"<<<<<<< HEAD\n```\n=======\n```\n>>>>>>> topic\n", 1, "conflict"},
		{"Changes\n=======\n", 0, ""},
		{"Mind the <<<<<<< mark\n=======\n>>>>>>> quoted deeply\n", 0, ""},
		{"```diff\n" + conflict + "```\n", 0, ""},
		{"~~~~\n```\n" + conflict + "~~~~\n", 0, ""},
	} {
		_, _, fault := Text([]byte(c.text))
		if (fault == nil) != (c.line == 0) || fault != nil && (fault.Line != c.line || !strings.Contains(fault.What, c.what)) {
			t.Errorf("%q: %+v", c.text, fault)
		}
	}
}

func TestCleanTextIsNotCopied(t *testing.T) {
	data := []byte(strings.Repeat("- Café\n", 1000))
	if n := testing.AllocsPerRun(5, func() { _, _, _ = Text(data) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkCleanText(b *testing.B) {
	data := []byte(strings.Repeat(`    "description": "The name of a <widget>, which must be unique within its group.",`+"\n", 40_000) + "é")
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		_, _, _ = Text(data)
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"a\r\nb\r", "\xff\xfea\x00\x3d\xd8", "\x00\x00\xfe\xff\x00\x00\x00a", "caf\xe9", "```\n<<<<<<< a\n=======\n>>>>>>> b\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _, fault := Text(bytes.Clone(data))
		if fault != nil && fault.Line < 1 || !utf8.Valid(text) || bytes.ContainsRune(text, '\r') || bytes.HasPrefix(text, []byte("\ufeff")) {
			t.Errorf("%q, %+v", text, fault)
		}
	})
}
