package yamlnode

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

// show spells documents in one line.
func show(nodes ...*Node) string {
	var parts []string
	for _, n := range nodes {
		switch n.Kind {
		case yaml.MappingNode:
			parts = append(parts, "{"+show(n.Content...)+"}")
		case yaml.SequenceNode:
			parts = append(parts, "["+show(n.Content...)+"]")
		default:
			parts = append(parts, n.Value)
		}
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "",
		"---\n# nothing\n---\nv: 1.10\n---\n": "{v 1.10}",
		"a: 'left --- right'\n---\nb: 2":      "{a left --- right} {b 2}",
		"a: &x [1, 2]\nb: *x":                 "{a [1 2] b [1 2]}",
		"- &a {x: 1, y: 1}\n- &b {<<: *a, y: 2, z: 2}\n- {z: 3, <<: [*b, {x: 4, w: 4}]}": "[{x 1 y 1} {x 1 y 2 z 2} {z 3 x 1 y 2 w 4}]",
		"a: |\n  \u00a0b\n  c": "{a \u00a0b\nc}",
		"'<<': 1":              "{<< 1}",
		"a:\n\tb:\n\t\t- c: 1\n\t\t  d: 2\n\te: 3":      "{a {b [{c 1 d 2}] e 3}}",
		"a:\n\u00a0\u00a0-\u00a0b:\u00a0one\u00a0two\n": "{a [{b one\u00a0two}]}",
	} {
		if roots, fault := Parse([]byte(text)); fault != nil || show(roots...) != want {
			t.Errorf("%q: %s, %v", text, show(roots...), fault)
		}
	}
}

func aliasBomb() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return text
}

func TestFaults(t *testing.T) {
	nest := func(n int, inner string) string { return strings.Repeat("[", n) + inner + strings.Repeat("]", n) }
	for _, c := range []struct {
		text string
		line int
		what string
	}{
		{"title: a: b", 1, `": " stands where no key can`},
		{"z: 0\ntop:\n  a:\n    b: 1\n    c: 2\n   d: 3\n", 6, "does not fit the map"},
		{"a: 1\nb: \"cut\n\nshort", 2, "quote is not closed"},
		{"a: 1\nb: [1,\n  2\nc: 3", 2, `"[" is not closed`},
		{"a: 1\nstray\nb: 2", 2, `has no ": "`},
		{"a: 1\nb: @handle", 2, "reserves"},
		{"a: 1\n\nb: *gone", 3, "*gone has no anchor"},
		{"a: 1\n\nb: \x01", 3, "control character"},
		{"a:\n  b:\n\tc: 1", 3, "tab, whose width is unclear"},
		{"a: &a\n  - *a", 2, "inside the value"},
		{"a:\n  <<: 1", 2, "not a map"},
		{aliasBomb(), 6, "aliases expand"},
		{"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 40) + "]", 2, "aliases expand"},
		{"\n" + nest(MaxDepth+1, ""), 2, "nested more than"},
		{nest(20_000, ""), 1, "nested more than"},
		{"a: &a " + nest(200, "") + "\nb: " + nest(200, "*a"), 2, "nested more than"},
		{"[" + strings.Repeat("a,", MaxMarks) + "]", 1, "lines and separators"},
	} {
		_, fault := Parse([]byte(c.text))
		if fault == nil || fault.Line != c.line || !strings.Contains(fault.What, c.what) || fault.Fix == "" {
			t.Errorf("%.60q: %#v", c.text, fault)
		}
	}
}

func TestDocumentsBeforeAFaultAreKept(t *testing.T) {
	if roots, fault := Parse([]byte("a: 1\n---\nb: [\n")); show(roots...) != "{a 1}" || fault == nil {
		t.Errorf("%s, %v", show(roots...), fault)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &x {b: 1}\nc: {<<: *x}\n---\n- *x", "a:\n\t- b:\u00a0c", "? [a]\n: |\n  b", aliasBomb()} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		roots, fault := Parse(data)
		if fault != nil && (fault.Line < 1 || fault.What == "") {
			t.Errorf("%#v", fault)
		}
		var walk func(nodes []*Node, depth int)
		walk = func(nodes []*Node, depth int) {
			for _, n := range nodes {
				if n.Kind == yaml.AliasNode || depth > MaxDepth {
					t.Fatalf("line %d: kind %v at depth %d", n.Line, n.Kind, depth)
				}
				walk(n.Content, depth+1)
			}
		}
		walk(roots, 1)
	})
}
