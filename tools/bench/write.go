package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/par"
)

// writeOnly times two ways to write a finished site from memory. The faster is the baseline.
func (b *bench) writeOnly(site string) error {
	for _, side := range []string{sidePlain, sideWriter} {
		out := b.newFolder()
		flushDisk()
		s, err := b.inChild("write", side, site, out)
		if err != nil {
			return err
		}
		wall, err := time.ParseDuration(s.stdout)
		if err != nil {
			return err
		}
		if err := b.record(side, out, sample{wall: wall}); err != nil {
			return err
		}
	}
	return nil
}

type siteFile struct {
	path string
	data []byte
}

// writeCopy reads a site into memory, and prints how long it takes to write it again.
func writeCopy(side, from, to string) error {
	debug.SetGCPercent(-1)
	var files []siteFile
	var plan output.Plan
	site := os.DirFS(from)
	err := fs.WalkDir(site, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(path, ".almanac-") {
			return err
		}
		data, err := fs.ReadFile(site, path)
		files, plan.Files = append(files, siteFile{path, data}), append(plan.Files, output.Bytes(path, path, data))
		return err
	})
	if err != nil {
		return err
	}
	start := time.Now()
	var problems diag.List
	if side == sidePlain {
		err = writePlainly(to, files)
	} else if _, ok := output.Write(context.Background(), to, plan, output.Options{}, &problems); !ok {
		err = errors.New(problems.String())
	}
	fmt.Println(time.Since(start))
	return err
}

// writePlainly gives each core one run of the files, so that they work in different folders.
func writePlainly(dir string, files []siteFile) error {
	errs := make([]error, runtime.GOMAXPROCS(0))
	par.Each(len(errs), func(core int) {
		for _, f := range files[core*len(files)/len(errs) : (core+1)*len(files)/len(errs)] {
			name := filepath.Join(dir, f.path)
			if err := os.Mkdir(filepath.Dir(name), 0o777); errors.Is(err, fs.ErrNotExist) {
				_ = os.MkdirAll(filepath.Dir(name), 0o777) // writing the file reports it
			}
			if errs[core] = os.WriteFile(name, f.data, 0o666); errs[core] != nil {
				return
			}
		}
	})
	return errors.Join(errs...)
}
