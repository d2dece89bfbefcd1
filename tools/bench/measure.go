package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// The sides that are timed.
const (
	sideCold      = "Almanac, cold"
	sideRebuild   = "Almanac, nothing changed"
	sideLarge     = "Almanac, large corpus"
	sideHugo      = "Hugo"
	sidePagefind  = "Pagefind"
	sideComplete  = "Almanac, complete.yaml"
	sideTemplates = "Almanac, three templates replaced"
	sideAnswer    = "serve, until the page is sent"
	sideBrowser   = "serve, until Chromium has loaded it"
)

// sample is one run of one side.
type sample struct {
	wall, cpu time.Duration
	memory    int64 // at its peak, in bytes; 0 if unknown
	wrote     bool  // a rebuild changed something
	stdout    string
}

// command runs a program to its end.
func (b *bench) command(name string, args ...string) (sample, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return sample{}, fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	state := cmd.ProcessState
	return sample{wall: time.Since(start), cpu: state.UserTime() + state.SystemTime(), memory: peakMemory(state), stdout: strings.TrimSpace(stdout.String())}, nil
}

// measure times a program that leaves a site in out. The disk is flushed first, so
// that no side pays for the one before it.
func (b *bench) measure(side, out, name string, args ...string) error {
	flushDisk()
	s, err := b.command(name, args...)
	if err != nil {
		return err
	}
	return b.record(side, out, s)
}

func (b *bench) record(side, out string, s sample) (err error) {
	if b.series[side] = append(b.series[side], s); len(b.series[side]) == 1 && out != "" {
		b.sites[side], err = survey(out)
	}
	return err
}

// median returns the median of each of a side's figures.
func (b *bench) median(side string) sample {
	of := func(figure func(sample) int64) int64 {
		var values []int64
		for _, s := range b.series[side] {
			values = append(values, figure(s))
		}
		if slices.Sort(values); len(values) == 0 {
			return 0
		}
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return sample{
		wall:   time.Duration(of(func(s sample) int64 { return int64(s.wall) })),
		cpu:    time.Duration(of(func(s sample) int64 { return int64(s.cpu) })),
		memory: of(func(s sample) int64 { return s.memory }),
		wrote:  slices.ContainsFunc(b.series[side], func(s sample) bool { return s.wrote }),
	}
}

// siteSize is what a folder holds.
type siteSize struct {
	pages, files int
	bytes        int64
	changed      int64 // when any file or folder last did
}

func survey(dir string) (size siteSize, err error) {
	err = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err != nil {
			return err
		}
		size.changed = max(size.changed, info.ModTime().UnixNano())
		if !entry.IsDir() {
			size.files++
			size.bytes += info.Size()
			if strings.HasSuffix(name, ".html") {
				size.pages++
			}
		}
		return nil
	})
	return size, err
}

// childFlag runs one task of this program in a process of its own. A child's peak
// memory starts at its parent's, so whatever needs much must not run in the parent.
const childFlag = "-child"

func (b *bench) inChild(task ...string) (sample, error) {
	self, err := os.Executable()
	if err != nil {
		return sample{}, err
	}
	return b.command(self, append([]string{childFlag}, task...)...)
}

func child(task []string) error {
	if len(task) == 4 && task[0] == "multiply" {
		return multiply(task[1], task[2], task[3])
	}
	return fmt.Errorf("no such task: %q", task)
}

func exeSuffix() string {
	if runtime.GOOS == "windows" {
		return ".exe"
	}
	return ""
}
