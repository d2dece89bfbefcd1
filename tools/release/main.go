// Release builds the archives of a release, and their checksums:
//
//	go run ./tools/release -version v1.2.0
//
// The same commit and Go version give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

// toolchain is what the go command is given besides the target.
type toolchain struct{ env, flags []string }

// portable makes a program that depends on nothing of the machine that built it.
var portable = toolchain{[]string{"CGO_ENABLED=0"}, []string{"-trimpath"}}

func main() {
	version := flag.String("version", "", "the version to stamp (default: what git describe says)")
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*version, *out, strings.Split(*targets, ","), portable); err != nil {
		log.Fatalln("release:", err)
	}
}

func release(version, out string, targets []string, tools toolchain) error {
	root, err := run(nil, "go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	if version == "" {
		if version, err = run(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("give -version, since %w", err)
		}
	}
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return fmt.Errorf("the version %q cannot stand in a file's name", version)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, data, err := build(root, version, target, tools)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), data, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), sums.Bytes(), 0o666)
}

// build returns the name and content of one system's archive.
func build(root, version, target string, tools toolchain) (string, []byte, error) {
	system, arch, _ := strings.Cut(target, "/")
	env := append([]string{"GOOS=" + system, "GOARCH=" + arch}, tools.env...)
	temp, err := os.MkdirTemp("", "almanac-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(temp)
	program, extension, pack := "almanac", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "almanac.exe", ".zip", packZip
	}
	binary := filepath.Join(temp, program)
	args := []string{"build", "-buildvcs=false", "-o", binary, "-ldflags", "-s -w -X almanac/internal/cli.release=" + version}
	if _, err := run(env, "go", slices.Concat(args, tools.flags, []string{"almanac/cmd/almanac"})...); err != nil {
		return "", nil, err
	}
	notices, err := licences(env)
	if err != nil {
		return "", nil, err
	}
	members := []member{{"THIRD-PARTY.txt", 0o644, notices}}
	for _, name := range []string{filepath.Join(root, "README.md"), filepath.Join(root, "LICENSE"), binary} {
		m := member{name: filepath.Base(name), mode: 0o644}
		if name == binary {
			m.mode = 0o755
		}
		if m.data, err = os.ReadFile(name); errors.Is(err, fs.ErrNotExist) && name != binary {
			continue
		} else if err != nil {
			return "", nil, err
		}
		members = append(members, m)
	}
	data, err := pack(members, commitTime())
	return fmt.Sprintf("almanac_%s_%s_%s%s", version, system, arch, extension), data, err
}

// licences returns the notices of the modules that the program is built from.
func licences(env []string) ([]byte, error) {
	list, err := run(env, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "almanac/cmd/almanac")
	if err != nil {
		return nil, err
	}
	goroot, err := run(nil, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := append(strings.Split(list, "\n"), "Go "+goroot)
	slices.Sort(modules)
	notice := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)
	var text bytes.Buffer
	for _, module := range slices.Compact(modules) {
		path, dir, _ := strings.Cut(module, " ")
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if entry.IsDir() || !notice.MatchString(entry.Name()) {
				continue
			}
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&text, "==== %s: %s\n\n%s\n", path, entry.Name(), data)
		}
	}
	return text.Bytes(), nil
}

// commitTime dates the archives' files. Outside git it is the earliest that zip can hold.
func commitTime() time.Time {
	text, _ := run(nil, "git", "log", "-1", "--format=%ct")
	if seconds, err := strconv.ParseInt(text, 10, 64); err == nil {
		return time.Unix(seconds, 0).UTC()
	}
	return time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)
}

func run(env []string, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, args[0], err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
