package main

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

func TestThePageIsCurrent(t *testing.T) {
	root := os.DirFS(testenv.Root(t))
	want, err := document(root)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := fs.ReadFile(root, page); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date; run: go run ./tools/templatedoc", page)
	}
	if !strings.Contains(want, "| page.Layout | `Site` (page.Site)") {
		t.Error("the fields of the layout's data are missing")
	}
}
