package discover

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/gitrepo"
	"almanac/internal/site/par"
)

// maxGone bounds the files that are read from tags in search of an API's earlier places.
const maxGone = 5000

// snapshot is the project's files at a tag, by path from its folder.
type snapshot struct {
	entries map[string]gitrepo.Entry
	names   []string
	store   gitrepo.Store
}

func (p *project) snapshot(r release) *snapshot {
	s := &snapshot{entries: map[string]gitrepo.Entry{}}
	files, _ := p.repo.List(p.ctx, r.ID, path.Join(".", p.repo.Prefix)) // A tag that cannot be read has nothing.
	for _, f := range files {
		name := strings.TrimPrefix(f.Path, p.repo.Prefix)
		s.entries[name], s.names = f, append(s.names, name)
	}
	return s
}

// Open opens a file that has been extracted.
func (s *snapshot) Open(name string) (fs.File, error) {
	if e, ok := s.entries[name]; ok {
		return os.DirFS(string(s.store)).Open(e.ID)
	}
	return nil, fs.ErrNotExist
}

func (s *snapshot) has(e entry) bool {
	return slices.ContainsFunc(s.names, func(name string) bool { return doublestar.MatchUnvalidated(e.path, name) })
}

// withEarlierPlaces adds entries for the API files that only tags have where
// they were. Without them, what was moved would seem new, and what was removed never to have been.
func (p *project) withEarlierPlaces(entries []entry, snapshots []*snapshot) []entry {
	if !slices.ContainsFunc(entries, func(e entry) bool { return len(e.holds.all(defines)) > 0 }) {
		return entries
	}
	for _, s := range slices.Backward(snapshots) {
		then := &project{ctx: p.ctx, root: s, endings: p.endings, files: s.names, sniffed: p.sniffed}
		gone := filter(s.names, p.isGone)
		fresh := filter(gone, func(name string) bool { return p.sniffed[name].path == "" })
		blobs := make([]gitrepo.Entry, len(fresh))
		for i, name := range fresh {
			blobs[i] = s.entries[name]
		}
		if len(p.sniffed)+len(fresh) > len(p.files)+maxGone {
			break
		}
		s.store, _ = p.repo.Extract(p.ctx, blobs) // What a partial clone lacks is passed over.
		for _, f := range par.Map(fresh, then.sniff) {
			p.sniffed[f.path] = f
		}
		for _, f := range foldersOf(gone, p.sniffed) {
			if p.wasOriginal(f, s, entries) {
				for _, e := range then.entries([]folder{f}) {
					e.what, e.gone = format.Named(f.format).Title, true
					entries = append(entries, e)
				}
			}
		}
	}
	return entries
}

// isGone reports whether a file of a tag could be the project's own JSON, YAML or protobuf, and is there no more.
func (p *project) isGone(name string) bool {
	if ext := extension(name); ext != ".yaml" && ext != ".json" && ext != ".proto" || !isSpellable(name) {
		return false
	}
	folders := strings.Split(name, "/")
	_, there := slices.BinarySearch(p.files, name)
	return !there && !slices.ContainsFunc(folders[:len(folders)-1], func(folder string) bool { return isForeign(folder) || folder == "themes" })
}

// wasOriginal reports whether a folder of a tag has what no entry finds there: a
// part of the API that has moved since, or kinds of the project's own that have gone.
func (p *project) wasOriginal(f folder, s *snapshot, entries []entry) bool {
	moved := false
	var domains []string
	for _, e := range entries {
		same := e.holds.format == f.format && overlap(e.holds.all(defines), f.all(defines))
		if same && s.has(e) || strings.Contains(e.path, "{version}") || doublestar.MatchUnvalidated(e.path, f.files[0].path) {
			return false
		}
		moved, domains = moved || same, append(domains, e.holds.all(domain)...)
	}
	if f.format != api.CRD {
		return moved
	}
	_, err := fs.Stat(p.root, f.dir) // A folder that is still there was passed over for a reason.
	return (moved || err != nil) && !slices.ContainsFunc(f.all(domain), func(d string) bool { return !slices.Contains(domains, d) })
}
