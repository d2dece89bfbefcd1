package e2e

import (
	"fmt"
	"testing"
)

func manyPages(n int) map[string]string {
	files := map[string]string{"almanac.yaml": "pages: docs\n"}
	for i := range n {
		files[fmt.Sprintf("docs/page-%04d.md", i)] = fmt.Sprintf("# Page %04d\n\nSome words.\n", i)
	}
	return files
}

func TestWrittenPagesGrowInLine(t *testing.T) {
	size := func(b *built) (bytes int) {
		b.each(func(_ string, data []byte) { bytes += len(data) })
		return bytes
	}
	small, large := fixture(t, manyPages(60)), fixture(t, manyPages(600))
	if size(large) > 11*size(small) {
		t.Errorf("ten times the pages give %d bytes, from %d", size(large), size(small))
	}
	large.want("/page-0300/", "nav.pages li:first-child, nav.pages [aria-current], nav.pages li:last-child", "280 earlier pages… | Page 0300 | 280 more pages…")
}
