package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"almanac/internal/browser"
	"almanac/internal/site/version"
)

// serve saves the newest changelog with a new word in it, while Chromium shows its newest release.
func (b *bench) serve() error {
	corpus, err := b.copyCorpus()
	if err != nil {
		return err
	}
	e, err := findEdit(corpus)
	if err != nil {
		return err
	}
	origin, stop, err := b.startServe(corpus)
	if err != nil {
		return err
	}
	defer stop()
	flushDisk()
	if browser.Tool(func(r browser.Reporter) {
		tab := browser.Open(r, &browser.Server{Origin: origin})
		tab.Go("/releases/" + e.release + "/")
		for round := range b.rounds {
			time.Sleep(time.Second) // a person's pause, in which both programs come to rest
			word := fmt.Sprintf("Saved%dtimes", round+1)
			saved := time.Now()
			if err := os.WriteFile(e.file, []byte(e.before+word+" "+e.after), 0o666); err != nil {
				r.Fatalf("%v", err)
			}
			// The page's own clock is read afterwards, so that watching it costs no time.
			time.Sleep(b.median(sideCold).wall)
			const load = `performance.getEntriesByType("navigation")[0]`
			tab.Wait(load + `.domContentLoadedEventEnd > 0 && document.body.textContent.includes(` + browser.JS(word) + `)`)
			for side, moment := range map[string]string{sideAnswer: "responseEnd", sideBrowser: "domContentLoadedEventEnd"} {
				at := browser.Eval[float64](tab, "performance.timeOrigin + "+load+"."+moment)
				b.series[side] = append(b.series[side], sample{wall: time.UnixMicro(int64(at * 1000)).Sub(saved)})
			}
		}
	}) != 0 {
		return errors.New("the serve row failed in Chromium")
	}
	return nil
}

// edit is a changelog, cut at the start of a note.
type edit struct{ file, release, before, after string }

func findEdit(corpus string) (edit, error) {
	files, _ := filepath.Glob(filepath.Join(corpus, "changelog", "CHANGELOG-*.md"))
	if len(files) == 0 {
		return edit{}, errors.New("the corpus has no changelog/CHANGELOG-*.md")
	}
	line := func(file string) version.Version {
		v, _ := version.Parse(strings.TrimSuffix(strings.TrimPrefix(filepath.Base(file), "CHANGELOG-"), ".md"))
		return v
	}
	file := slices.MaxFunc(files, func(a, b string) int { return version.Compare(line(a), line(b)) })
	data, err := os.ReadFile(file)
	if err != nil {
		return edit{}, err
	}
	text := string(data)
	note := regexp.MustCompile(`(?m)^- .*\(\[#\d+\]`).FindStringIndex(text)
	if note != nil {
		if headings := regexp.MustCompile(`(?m)^# (v\S+)`).FindAllStringSubmatch(text[:note[0]], -1); headings != nil {
			start := note[0] + len("- ")
			return edit{file, headings[len(headings)-1][1], text[:start], text[start:]}, nil
		}
	}
	return edit{}, fmt.Errorf("%s has no note under a release", file)
}

func (b *bench) startServe(corpus string) (origin string, stop func(), err error) {
	cmd := exec.CommandContext(b.ctx, b.almanac, "serve", "--config", filepath.Join(corpus, "almanac.yaml"), "--addr", "127.0.0.1:0", "--base-url", "/")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if origin = address.FindString(lines.Text()); origin != "" {
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return origin, stop, nil
		}
	}
	stop()
	return "", nil, errors.New("almanac serve ended without an address")
}
