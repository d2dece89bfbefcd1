package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"almanac/internal/testenv"
)

func TestArchiveWorksOutsideTheCheckout(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("links the program, and unpacks it with tar")
	}
	if _, err := exec.LookPath("tar"); err != nil {
		testenv.Missing(t, "tar")
	}
	out := t.TempDir()
	// With the default settings, the packages come from the build cache and only the link is left to do.
	if err := release("v9.8.7", out, []string{runtime.GOOS + "/" + runtime.GOARCH}, toolchain{}); err != nil {
		t.Fatal(err)
	}
	name := "almanac_v9.8.7_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"
	archive, _ := os.ReadFile(filepath.Join(out, name))
	if sums, _ := os.ReadFile(filepath.Join(out, "checksums.txt")); string(sums) != fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name) {
		t.Errorf("the checksums are %q", sums)
	}

	project := testenv.Write(t, map[string]string{"CHANGELOG.md": "# Changelog\n\n## 1.0.0\n\n- Crates can be stacked.\n"})
	almanac := filepath.Join(out, "almanac")
	for _, c := range []struct {
		want string
		args []string
	}{
		{"almanac", []string{"tar", "-xvzf", filepath.Join(out, name), "-C", out}},
		{"github.com/yuin/goldmark", []string{"cat", filepath.Join(out, "THIRD-PARTY.txt")}},
		{"almanac v9.8.7", []string{almanac, "--version"}},
		{"Wrote almanac.yaml", []string{almanac, "init"}},
		{"1 release", []string{almanac, "build"}},
		{"no dead links", []string{almanac, "check"}},
	} {
		cmd := exec.Command(c.args[0], c.args[1:]...)
		cmd.Dir = project
		if got, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(got), c.want) {
			t.Fatalf("%q: %v\n%s", c.args, err, got)
		}
	}
}

func TestZip(t *testing.T) {
	data, err := packZip([]member{{"almanac.exe", 0o755, []byte("program")}}, time.Unix(1e9, 0).UTC())
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "almanac.exe"); string(got) != "program" {
		t.Errorf("got %q, %v", got, err)
	}
}
