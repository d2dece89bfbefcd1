package english

import (
	"strings"
	"testing"
)

func TestWording(t *testing.T) {
	names := strings.Fields("a b c d e f g")
	for _, c := range [][2]string{
		{Number(999), "999"}, {Number(1234567), "1,234,567"},
		{Count(0, "query", "queries"), "0 queries"}, {Count(1, "query", "queries"), "1 query"},
		{And(nil), ""}, {And(names[:1]), "a"}, {And(names[:3]), "a, b and c"}, {Or(names[:2]), "a or b"},
		{Some(names[:2], 2), "a, b"}, {Some(names, 2), "a, b and 5 more"},
		{Several("tag", names[:1]), "tag a"}, {Several("tag", names[:2]), "tags a, b"}, {Several("tag", names), "7 tags (a, b, c, … g)"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
