package output

import (
	"crypto/sha256"
	"slices"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/par"
)

// A seal says that some inputs gave the files of a manifest. The same inputs give
// the same bytes, so a build that finds its own seal has only to check those files.
//
// It is an extended attribute of the manifest, and no part of the site: the
// inputs include the program, and the site's bytes must not depend on how that
// was compiled. Where a file system keeps no such attributes, every build renders.
const sealName = "user.almanac.seal"

func sealOf(inputs string, manifest []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(inputs))
	hash.Write(manifest)
	return hash.Sum(nil)
}

// sealedFiles returns the files of the earlier site if these inputs made it, and it is whole.
func (w *writer) sealedFiles() ([]Entry, bool) {
	seal := readSeal(w.path(manifestName))
	if seal == nil || w.opts.Inputs == nil || w.old.text == nil {
		return nil, false
	}
	if inputs := w.opts.Inputs(); inputs == "" || !slices.Equal(seal, sealOf(inputs, w.old.text)) {
		return nil, false
	}
	const run = 512 // files that share a cursor and a buffer
	listed := w.old.listings()
	entries := make([]Entry, len(listed))
	var damaged atomic.Bool
	par.Each((len(listed)+run-1)/run, func(n int) {
		site := cursor{root: w.root}
		buf := make([]byte, 64<<10)
		for i := n * run; i < min(len(listed), (n+1)*run) && !damaged.Load(); i++ {
			data, err := site.readAll(listed[i].path, buf)
			if err != nil || xxh3.Hash(data) != listed[i].sum {
				damaged.Store(true)
				return
			}
			entries[i], buf = Entry{listed[i].path, int64(len(data))}, data[:cap(data)]
		}
	})
	return entries, !damaged.Load()
}

// seal records which inputs made the site that is now in place.
func (w *writer) seal() {
	if w.opts.Inputs == nil || w.sealable == nil {
		return
	}
	if inputs := w.opts.Inputs(); inputs != "" {
		writeSeal(w.path(manifestName), sealOf(inputs, w.sealable))
	}
}
