// Verdicts runs almanac diff beside oasdiff and buf, which must be on the PATH, and
// reports how often they agree on whether a pair of versions breaks.
//
//	go run ./tools/verdicts [-edits N] [-pairs N] [-seed N] [REPOSITORY:PATH ...]
//
// It tries generated edits of an OpenAPI document and of a .proto file. For each
// argument, it also tries the last consecutive versions of an OpenAPI 3 file, or of
// .proto files, in a local git repository: those of its tags or, with none, of its commits.
// A PATH that ends in a slash is the root of its imports.
//
// A pair breaks for oasdiff if "oasdiff breaking" prints an error or a warning,
// and for buf if it fails the category WIRE_JSON.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/cli"
)

// pair is two versions of an API, each as its files by name.
type pair struct {
	name  string
	sides [2]map[string]string
}

// spec returns the name of the pair's OpenAPI file, or "" if it is protobuf.
func (p pair) spec() string {
	for name := range p.sides[0] {
		if !strings.HasSuffix(name, ".proto") {
			return name
		}
	}
	return ""
}

func main() {
	edits := flag.Int("edits", 300, "generated edits of each format")
	most := flag.Int("pairs", 20, "pairs from each repository")
	seed := flag.Uint64("seed", 1, "of the edits")
	flag.Parse()
	r := rand.New(rand.NewPCG(*seed, 0))
	rows := []string{"| Pairs | Agree | Only Almanac finds a break | Only the other does |", "|---|---|---|---|"}
	add := func(name string, pairs []pair) {
		if len(pairs) > 0 {
			rows = append(rows, tally(name, pairs))
		}
	}
	add("Edits of OpenAPI", generate(r, *edits, editOpenAPI))
	add("Edits of protobuf", generate(r, *edits, editProtobuf))
	for _, arg := range flag.Args() {
		pairs, err := fromRepository(arg, *most)
		if err != nil {
			log.Fatal(err)
		}
		add(arg, pairs)
	}
	fmt.Println("\n" + strings.Join(rows, "\n"))
}

// tally prints each pair on which the tools differ, and returns a row of the table.
func tally(name string, pairs []pair) string {
	var agree, onlyOurs, onlyTheirs int
	for _, p := range pairs {
		ours, theirs, err := judge(p)
		switch {
		case errors.Is(err, exec.ErrNotFound):
			log.Fatal(err)
		case err != nil:
			fmt.Printf("skipped %s: %.200s\n", p.name, err)
		case (ours == "") == (theirs == ""):
			agree++
		case ours != "":
			onlyOurs++
			fmt.Printf("only Almanac: %s\n\t%.200s\n", p.name, ours)
		default:
			onlyTheirs++
			fmt.Printf("only the other: %s\n\t%.200s\n", p.name, theirs)
		}
	}
	total := agree + onlyOurs + onlyTheirs
	if total == 0 {
		return "| " + name + " | No pair could be compared | | |"
	}
	return fmt.Sprintf("| %s | %d of %d (%.0f%%) | %d | %d |", name, agree, total, 100*float64(agree)/float64(total), onlyOurs, onlyTheirs)
}

// judge returns the first break that Almanac finds and the first that the other tool does, or "" for none.
func judge(p pair) (ours, theirs string, err error) {
	dir, err := os.MkdirTemp("", "verdicts")
	if err != nil {
		return "", "", err
	}
	defer os.RemoveAll(dir)
	files := map[string]string{"almanac.yaml": "api: '{version}/**'\n"}
	for i, side := range p.sides {
		if p.spec() == "" {
			files[fmt.Sprint("v", i+1, "/buf.yaml")] = "{version: v2, breaking: {use: [WIRE_JSON]}}\n"
		}
		for name, text := range side {
			files[filepath.Join(fmt.Sprint("v", i+1), name)] = text
		}
	}
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755), os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)); err != nil {
			return "", "", err
		}
	}
	if spec := p.spec(); spec != "" {
		theirs, err = oasdiff(dir, spec)
	} else {
		theirs, err = buf(dir)
	}
	if err != nil {
		return "", "", err
	}
	ours, err = almanac(dir)
	return ours, theirs, err
}

func almanac(dir string) (string, error) {
	var out, messages bytes.Buffer
	switch cli.RunContext(context.Background(), []string{"diff", "--config", filepath.Join(dir, "almanac.yaml"), "--from", "v1", "--to", "v2"}, &out, &messages) {
	case 0:
		return "", nil
	case 3:
		_, rest, _ := strings.Cut(out.String(), "\n- ")
		first, _, _ := strings.Cut(rest, "\n")
		return first, nil
	}
	return "", errors.New("almanac: " + messages.String())
}

func run(dir string, args ...string) (out []byte, err error) {
	var messages bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &messages
	if out, err = cmd.Output(); err != nil {
		err = fmt.Errorf("%s: %w: %s", args[0], err, strings.TrimSpace(messages.String()))
	}
	return out, err
}

func oasdiff(dir, spec string) (string, error) {
	out, err := run(dir, "oasdiff", "breaking", filepath.Join("v1", spec), filepath.Join("v2", spec), "--format", "json", "--flatten-params", "--allow-external-refs=false")
	if err != nil {
		return "", err
	}
	var found []struct {
		ID   string `json:"id"`
		Text string `json:"text"`
	}
	if err := json.Unmarshal(out, &found); err != nil || len(found) == 0 {
		return "", err
	}
	return found[0].ID + ": " + found[0].Text, nil
}

func buf(dir string) (string, error) {
	out, err := run(dir, "buf", "breaking", "v2", "--against", "v1", "--error-format", "json")
	var first struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	}
	if decodeErr := json.UnmarshalDecode(jsontext.NewDecoder(bytes.NewReader(out)), &first); errors.Is(decodeErr, io.EOF) {
		return "", err
	} else if decodeErr != nil || first.Type == "COMPILE" {
		return "", errors.Join(decodeErr, errors.New("buf: "+first.Message))
	}
	return first.Type + ": " + first.Message, nil
}
