// Package golist reads the lists of Go's api folder, in which each release names
// the symbols that it adds or deprecates, and joins them with the packages' sources.
// For any other library it makes such a list from the sources themselves.
package golist

import (
	"bytes"
	"cmp"
	"maps"
	"math/big"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/par"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// maxFaults is how many unreadable lines of one list get a message.
const maxFaults = 20

// firstToDeprecate is the release whose list also holds every earlier deprecation.
const firstToDeprecate = "v1.16.0"

// Detect reports whether a file is an API list. Go's except.txt has the same
// form, but names what is no longer true.
func Detect(f *source.File, data []byte) bool {
	if strings.EqualFold(path.Base(f.Path), "except.txt") {
		return false
	}
	for line := range bytes.Lines(data) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			_, ok := parseLine(string(line))
			return ok
		}
	}
	_, named := versionInName(f)
	return named
}

// versionInName reads go1.21.txt as v1.21, and go1.txt as v1.0.
func versionInName(f *source.File) (version.Version, bool) {
	number, isGo := strings.CutPrefix(strings.TrimSuffix(strings.ToLower(path.Base(f.Path)), ".txt"), "go")
	if !strings.Contains(number, ".") {
		number += ".0"
	}
	v, ok := version.Parse(number)
	return v, isGo && ok
}

func versionOf(f *source.File) version.Version {
	if v, ok := versionInName(f); ok {
		return v
	}
	return f.Edition()
}

// Read returns a version for each list, oldest first, with all that the lists up
// to it have. The Go files among sources describe the newest.
func Read(lists, sources []*source.File, problems *diag.List) (versions []*api.API) {
	lists = slices.Clone(lists)
	slices.SortStableFunc(lists, func(a, b *source.File) int { return version.Compare(versionOf(a), versionOf(b)) })
	lib := &library{packages: map[string]*pkg{}, platforms: map[string]int{}}
	for i, f := range lists {
		v := versionOf(f)
		lib.read(f, v, problems)
		if i+1 == len(lists) || version.Compare(v, versionOf(lists[i+1])) != 0 {
			versions = append(versions, lib.snapshot(v))
		}
	}
	if len(versions) > 0 {
		describe(versions[len(versions)-1], sources, problems)
	}
	return versions
}

// library is the sum of the lists so far.
type library struct {
	packages  map[string]*pkg
	platforms map[string]int // "linux-amd64" to its bit
}

type pkg struct {
	path    string
	pos     diag.Pos
	byName  map[string]*symbol
	symbols []*symbol
	sorted  int // how many symbols there were when they were last sorted
}

// symbol is one name, on all platforms.
type symbol struct {
	feature
	everywhere bool
	on         big.Int
	varies     bool        // a constant's value differs between platforms
	early      bool        // deprecated at some time up to the list that says so
	retiredBy  int         // the proposal that deprecated it
	detail     *api.Detail // shared by the versions in which nothing changed
	platforms  int         // how many there were when detail was made
}

func (lib *library) read(f *source.File, v version.Version, problems *diag.List) {
	data, _ := f.Text(problems, diag.Error)
	number, faults := 0, 0
	for line := range strings.Lines(strings.ReplaceAll(string(data), "\u00a0", " ")) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		entry, ok := parseLine(line)
		if !ok {
			if faults++; faults <= maxFaults {
				problems.Warn(f.Pos(number), "this line of the API list is not understood, and is left out", "write it as `pkg PATH, func Name(…)`, or as a const, var, method or type")
			}
			continue
		}
		p := lib.packages[entry.pkg]
		if p == nil {
			p = &pkg{path: strings.Clone(entry.pkg), pos: f.Pos(number), byName: map[string]*symbol{}}
			lib.packages[p.path] = p
		}
		if entry.name != "" {
			lib.add(p.symbol(entry), entry, v)
		}
	}
}

func (p *pkg) symbol(entry feature) *symbol {
	s := p.byName[entry.name]
	if s == nil {
		s = &symbol{feature: feature{name: strings.Clone(entry.name), kind: entry.kind, proposal: entry.proposal}}
		p.byName[s.name], p.symbols = s, append(p.symbols, s)
	}
	return s
}

func (lib *library) add(s *symbol, entry feature, v version.Version) {
	s.detail = nil
	if entry.deprecated {
		if !s.deprecated {
			s.deprecated, s.early, s.retiredBy = true, v.Key() == firstToDeprecate, entry.proposal
		}
		return
	}
	if entry.platform == "" {
		s.everywhere = true
	} else {
		s.on.SetBit(&s.on, lib.platformBit(entry.platform), 1)
	}
	// A later list corrects an earlier one, but a new port does not speak for the others.
	settles := entry.platform == "" || entry.platform == "linux-amd64"
	if entry.declaration != "" && entry.declaration != s.declaration && (s.declaration == "" || settles) {
		s.declaration, s.typ = strings.Clone(entry.declaration), strings.Clone(entry.typ)
	}
	if entry.value != "" && (entry.value != s.value || entry.platform == "") {
		s.varies = s.value != "" && entry.platform != ""
		s.value = strings.Clone(entry.value)
	}
}

// maxPlatforms keeps the sets of platforms small. Any more share one bit.
const maxPlatforms = 256

func (lib *library) platformBit(name string) int {
	name = strings.TrimSuffix(name, "-cgo")
	bit, ok := lib.platforms[name]
	if !ok {
		if bit = len(lib.platforms); bit < maxPlatforms {
			lib.platforms[strings.Clone(name)] = bit
		}
	}
	return bit
}

// fold names a set of platforms briefly: "linux" for all its ports, and nothing for all platforms.
func (lib *library) fold(on *big.Int) (names []string) {
	ports, lacking := map[string][]string{}, map[string]bool{}
	for platform, bit := range lib.platforms {
		if system, arch, _ := strings.Cut(platform, "-"); on.Bit(bit) == 1 {
			ports[system] = append(ports[system], system+"/"+arch)
		} else {
			lacking[system] = true
		}
	}
	if len(lacking) == 0 && len(ports) > 1 {
		return nil
	}
	for system, all := range ports {
		if lacking[system] {
			names = append(names, all...)
		} else {
			names = append(names, system)
		}
	}
	slices.Sort(names)
	return names
}

func (lib *library) snapshot(v version.Version) *api.API {
	paths := slices.Sorted(maps.Keys(lib.packages))
	return &api.API{Version: v, Types: par.Map(paths, func(importPath string) *api.Type {
		p := lib.packages[importPath]
		if p.sorted != len(p.symbols) {
			slices.SortFunc(p.symbols, compareSymbols)
			p.sorted = len(p.symbols)
		}
		t := &api.Type{ID: p.path, Package: p.path, Name: path.Base(p.path), Form: api.GoPackage, Pos: p.pos, Fields: make([]*api.Field, len(p.symbols))}
		fields, folded := make([]api.Field, len(p.symbols)), map[string][]string{}
		for i, s := range p.symbols {
			fields[i] = api.Field{Name: s.name, Deprecated: s.deprecated, Schema: api.Schema{Type: cmp.Or(s.typ, s.kind)}, Detail: lib.detail(s, folded)}
			t.Fields[i] = &fields[i]
		}
		return t
	})}
}

func (lib *library) detail(s *symbol, folded map[string][]string) *api.Detail {
	if s.detail != nil && (s.everywhere || s.platforms == len(lib.platforms)) {
		return s.detail
	}
	s.platforms = len(lib.platforms)
	s.detail = &api.Detail{Symbol: s.kind, Signature: s.signature(), Proposal: s.proposal, DeprecatedBy: s.retiredBy, DeprecatedEarlier: s.early}
	if !s.everywhere {
		key := string(s.on.Bytes())
		if folded[key] == nil {
			folded[key] = lib.fold(&s.on)
		}
		s.detail.Platforms = folded[key]
	}
	return s.detail
}

// compareSymbols gives the order of Go's own documentation: constants,
// variables, functions, and then each type with its fields and methods.
func compareSymbols(a, b *symbol) int {
	rank := func(s *symbol) int { return slices.Index(kinds, s.kind) }
	ownerA, _, _ := strings.Cut(a.name, ".")
	ownerB, _, _ := strings.Cut(b.name, ".")
	const types = 3
	return cmp.Or(cmp.Compare(min(rank(a), types), min(rank(b), types)), cmp.Compare(ownerA, ownerB), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.name, b.name))
}
