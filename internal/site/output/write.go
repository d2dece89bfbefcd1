package output

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync/atomic"

	"almanac/internal/site/diag"
	"almanac/internal/site/par"
)

// Options say how a plan is written.
type Options struct {
	Progress func(done, total int)
}

// Result counts what a build did.
type Result struct {
	Files int
	Bytes int64
}

// Write renders a plan into a folder.
func Write(_ context.Context, dir string, plan Plan, _ Options, problems *diag.List) Result {
	files := plan.Files
	for _, g := range plan.Groups {
		more, err := g.Files()
		if err != nil {
			problems.Error(diag.Pos{File: g.Prefix}, err.Error(), "")
		}
		files = append(files, more...)
	}
	var size atomic.Int64
	par.Each(len(files), func(i int) {
		var buf bytes.Buffer
		name := filepath.Join(dir, files[i].Path)
		err := files[i].Render(&buf)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(name), 0o777)
		}
		if err == nil {
			err = os.WriteFile(name, buf.Bytes(), 0o666)
		}
		if err != nil {
			problems.Error(diag.Pos{File: name}, err.Error(), "")
		}
		size.Add(int64(buf.Len()))
	})
	return Result{len(files), size.Load()}
}
