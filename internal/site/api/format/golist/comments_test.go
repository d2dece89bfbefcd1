package golist

import "testing"

func TestEachSymbolHasItsOwnComment(t *testing.T) {
	h, problems := read(map[string]string{
		"api/go1.txt": "pkg lid, const Ajar int\npkg lid, const Taped int\npkg lid, const Size int\npkg lid, type Box struct\n" +
			"pkg lid, type Box struct, Depth int\npkg lid, method (*Box) Shake(int)\npkg lid, method (*Box) Shut()\n",
		"src/lid/a.go": `package lid

const (
	// These may be combined.
	Ajar int = 1 // not quite shut.
	Taped int = 2 // shut for good.

	// How large a lid is.
	Size int = 1 << 10 // 1 KB
)

type Box struct {
	*walls
}

// Shut shuts the box.
func (b *Box) Shut() {}`,
		"src/lid/b.go": `package lid

type walls struct{ common }

type common struct {
	*walls
	Depth int // in inches
}

// Shake shakes it.
func (c *common) Shake(times int) {}

// Shut is hidden by the box's own.
func (c *common) Shut() {}`,
	})
	equal(t, problems, "")
	lid := h.Versions[0].Type("lid")
	for path, want := range map[string]string{
		"Ajar": "not quite shut.", "Taped": "shut for good.", "Size": "How large a lid is.",
		"Box.Shake": "Shake shakes it.", "Box.Shut": "Shut shuts the box.", "Box.Depth": "in inches",
	} {
		equal(t, lid.Field(path).Description, want)
	}
	equal(t, lid.Field("Box.Shake").Detail.Signature, "func (c *Box) Shake(times int)")
}
