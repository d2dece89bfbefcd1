package gitrepo

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Limits on what is read of a history.
const (
	MaxCommits = 500_000
	MaxMessage = 16 << 10 // bytes of one commit's message; the rest is passed over
)

// Commit is one commit. Its author's address is only for telling people apart.
type Commit struct {
	ID            string
	Parents       []string
	Authored      int64 // seconds; a cherry-pick keeps it
	Committed     int64
	Author, Email string
	Message       string
}

// stream runs git and hands its output to read as it comes.
func (r *Repo) stream(ctx context.Context, c call, read func(*bufio.Reader) error) error {
	reader, writer := io.Pipe()
	c.stdout = writer
	done := make(chan error, 1)
	go func() {
		err := r.run(ctx, c)
		_ = writer.CloseWithError(err)
		done <- err
	}()
	err := read(bufio.NewReaderSize(reader, 64<<10))
	_ = reader.Close()
	return cmp.Or(err, <-done)
}

// records calls use with each part of a stream that ends in NUL.
func records(use func(string) error) func(*bufio.Reader) error {
	return func(stream *bufio.Reader) error {
		for {
			record, err := stream.ReadString(0)
			if errors.Is(err, io.EOF) {
				return nil
			} else if err == nil {
				err = use(record[:len(record)-1])
			}
			if err != nil {
				return err
			}
		}
	}
}

// Peel returns the commit of each ref, or "" for one that leads to none.
func (r *Repo) Peel(ctx context.Context, refs []Ref) ([]string, error) {
	commits := make([]string, len(refs))
	if len(refs) == 0 {
		return nil, nil
	}
	for i, ref := range refs {
		commits[i] = ref.ID + "^{commit}"
	}
	out, err := r.output(ctx, call{args: []string{"cat-file", "--batch-check=%(objectname)"}, stdin: commits})
	for i := range commits {
		if commits[i], out, _ = strings.Cut(out, "\n"); !isID(commits[i]) {
			commits[i] = ""
		}
	}
	return commits, err
}

// Log returns every commit that some commits are built on, themselves too.
func (r *Repo) Log(ctx context.Context, tips []string) (commits []Commit, err error) {
	if len(tips) == 0 {
		return nil, nil
	}
	args := []string{"log", "--stdin", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%P%n%at%n%ct%n%an%n%ae%n%B"}
	err = r.stream(ctx, call{args: args, stdin: tips}, records(func(record string) error {
		if len(commits) == MaxCommits {
			return &Error{fmt.Sprintf("%s has more than %d commits", r.Name, MaxCommits), "use a changelog in place of commits"}
		}
		if len(record) > MaxMessage {
			record = strings.Clone(record[:MaxMessage])
		}
		if f := strings.SplitN(strings.ToValidUTF8(record, "\ufffd"), "\n", 7); len(f) == 7 {
			c := Commit{ID: f[0], Parents: strings.Fields(f[1]), Author: f[4], Email: f[5], Message: f[6]}
			c.Authored, _ = strconv.ParseInt(f[2], 10, 64)
			c.Committed, _ = strconv.ParseInt(f[3], 10, 64)
			commits = append(commits, c)
		}
		return nil
	}))
	return commits, err
}

// Edit is a file that a commit changed. Old is empty for a new file, and New for a deleted one.
type Edit struct {
	Path     string // from the repository's root
	Old, New string // ids of its content
}

// Edits returns, by commit id, what each commit changed at or below some paths
// from the repository's root. A merge is compared with its first parent.
func (r *Repo) Edits(ctx context.Context, commits []*Commit, paths []string) (map[string][]Edit, error) {
	edits := map[string][]Edit{}
	if len(commits) == 0 || len(paths) == 0 {
		return edits, nil
	}
	pairs := make([]string, len(commits))
	for i, c := range commits {
		if pairs[i] = c.ID; len(c.Parents) > 0 {
			pairs[i] += " " + c.Parents[0]
		}
	}
	args := []string{"-C", "./" + strings.Repeat("../", strings.Count(r.Prefix, "/")), "diff-tree", "--stdin", "-r", "-z", "--root", "--no-renames", "--"}
	present := func(id string) string {
		if strings.Trim(id, "0") == "" {
			return ""
		}
		return id
	}
	var commit string
	var about []string // of the file whose path comes next
	return edits, r.stream(ctx, call{args: append(args, paths...), stdin: pairs}, records(func(record string) error {
		switch {
		case len(about) == 5:
			edits[commit], about = append(edits[commit], Edit{record, present(about[2]), present(about[3])}), nil
		case strings.HasPrefix(record, ":"):
			about = strings.Fields(record)
		default:
			commit = record
		}
		return nil
	}))
}

// Contents calls use with the content of each of some files, in order, until it returns
// false. It keeps none of them. The data is valid only during the call.
func (r *Repo) Contents(ctx context.Context, ids []string, use func(id string, data []byte) bool) error {
	if len(ids) == 0 {
		return nil
	}
	if r.url != "" && !r.opts.Offline {
		if err := r.fetchMissing(ctx, ids); err != nil {
			return err
		}
	}
	// A partial clone would ask its remote for each file in turn.
	local := *r
	local.opts.Offline = true
	var data []byte
	enough := false
	err := local.stream(ctx, call{args: []string{"cat-file", "--batch", "--buffer"}, stdin: ids}, func(stream *bufio.Reader) error {
		for _, id := range ids {
			header, err := stream.ReadString('\n')
			fields := strings.Fields(header)
			if err != nil || len(fields) != 3 {
				return &Error{r.Name + " lacks the content of older files", "clone it in full"}
			}
			size, _ := strconv.Atoi(fields[2])
			data = append(data[:0], make([]byte, size+1)...)
			if _, err := io.ReadFull(stream, data); err != nil {
				return err
			}
			if enough = !use(id, data[:size]); enough {
				break
			}
		}
		return nil
	})
	if enough {
		return nil
	}
	return err
}

func (r *Repo) fetchMissing(ctx context.Context, ids []string) error {
	out, err := r.output(ctx, call{args: []string{"cat-file", "--batch-check=%(objectname)"}, stdin: ids})
	var missing []string
	for line := range strings.Lines(out) {
		if id, ok := strings.CutSuffix(line, " missing\n"); ok {
			missing = append(missing, id)
		}
	}
	if err != nil || missing == nil {
		return err
	}
	r.progress("fetching %d older files of %s", len(missing), r.Name)
	return r.fetch(ctx, missing, "--filter=blob:none")
}
