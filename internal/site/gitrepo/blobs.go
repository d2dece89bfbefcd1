package gitrepo

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Store is the folder of the cache that holds the content of files, each under
// its id. A file there is written whole and never changes, so reading needs no lock.
type Store string

// Path returns where the content of an extracted entry is.
func (s Store) Path(e Entry) string { return filepath.Join(string(s), e.ID) }

// Has reports whether the store holds an entry's content. The id is a hash of
// that, so what a power cut or a half-restored cache left does not pass for it.
func (s Store) Has(e Entry) bool {
	f, err := os.Open(s.Path(e))
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return false
	}
	hash := sha256.New()
	if len(e.ID) == 2*sha1.Size {
		hash = sha1.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", info.Size())
	_, err = io.Copy(hash, f)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == e.ID
}

// Extract puts the content of entries into the store. What the cache lacks is fetched in one request.
func (r *Repo) Extract(ctx context.Context, entries []Entry) (Store, error) {
	dir, err := cacheDir("blobs")
	if err != nil {
		return "", err
	}
	store := Store(dir)
	var wanted []Entry
	seen := map[string]bool{}
	for _, e := range entries {
		if !seen[e.ID] && !store.Has(e) {
			wanted = append(wanted, e)
		}
		seen[e.ID] = true
	}
	if wanted, err = r.copyOut(ctx, store, wanted); err != nil || len(wanted) == 0 {
		return store, err
	}
	if r.url != "" && !r.opts.Offline {
		r.progress("fetching %s of %s", fileNames(wanted), r.Name)
		if err = r.fetch(ctx, ids(wanted), "--filter=blob:none"); err == nil {
			wanted, err = r.copyOut(ctx, store, wanted)
		}
	}
	switch {
	case err != nil || len(wanted) == 0:
		return store, err
	case r.opts.Offline:
		return store, r.notCached(fileNames(wanted))
	}
	return store, &Error{r.Name + " lacks the content of " + fileNames(wanted), "clone it again in full"}
}

func ids(entries []Entry) []string {
	list := make([]string, len(entries))
	for i, e := range entries {
		list[i] = e.ID
	}
	return list
}

func fileNames(entries []Entry) string {
	if len(entries) == 1 {
		return entries[0].Path
	}
	return strconv.Itoa(len(entries)) + " files (" + entries[0].Path + ", …)"
}

// copyOut streams entries from one git process into the store, and returns those that git lacks.
func (r *Repo) copyOut(ctx context.Context, store Store, entries []Entry) (missing []Entry, err error) {
	if len(entries) == 0 {
		return nil, nil
	}
	reader, writer := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- r.run(ctx, call{args: []string{"cat-file", "--batch", "--buffer"}, stdin: ids(entries), stdout: writer})
		_ = writer.Close()
	}()
	stream := bufio.NewReaderSize(reader, 64<<10)
	for i := 0; i < len(entries) && err == nil; i++ {
		var header string
		header, err = stream.ReadString('\n')
		fields := strings.Fields(header)
		if len(fields) != 3 {
			missing = append(missing, entries[i])
			continue
		}
		size, _ := strconv.ParseInt(fields[2], 10, 64)
		if err = writeWhole(store.Path(entries[i]), stream, size); err == nil {
			_, err = stream.Discard(1)
		}
	}
	_ = reader.Close()
	if gitErr := <-done; errors.Is(err, io.EOF) {
		err = cmp.Or(gitErr, err)
	}
	return missing, err
}

// writeWhole writes a file so that no reader sees a part of it.
func writeWhole(path string, from io.Reader, size int64) error {
	f, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return cacheError(err)
	}
	defer func() { _ = os.Remove(f.Name()) }()
	_, err = io.CopyN(f, from, size)
	if err = cmp.Or(err, f.Close()); errors.Is(err, io.EOF) {
		return err
	} else if err != nil {
		return cacheError(err)
	}
	return cacheError(os.Rename(f.Name(), path))
}
