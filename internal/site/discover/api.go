package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/par"
	"almanac/internal/site/version"
)

// folder is the API files of one format in one folder.
type folder struct {
	dir    string
	format string
	files  []apiFile
}

func (f folder) all(field func(apiFile) []string) (values []string) {
	for _, file := range f.files {
		values = append(values, field(file)...)
	}
	return values
}

func defines(f apiFile) []string { return f.defines }
func groups(f apiFile) []string  { return f.groups }
func paths(f apiFile) []string   { return f.paths }

// mostPaths reports whether no more than half of a folder's REST paths fail a test.
func (f folder) mostPaths(test func(string) bool) bool {
	return 2*len(filter(f.all(paths), test)) >= len(f.all(paths))
}

func (f folder) isPrivate() bool {
	return overlap(strings.Split(f.dir, "/"), []string{"internal", "private"})
}

// rank is lower the likelier a folder holds originals, not packaged copies.
func (f folder) rank() int {
	rank := 0
	for name := range strings.SplitSeq(strings.ToLower(f.dir), "/") {
		switch name {
		case "bases", "standard", "stable":
			rank -= 2
		case "crd", "crds", "api", "apis", "openapi", "spec", "proto", "v1", "v2", "v3":
			rank--
		case "chart", "charts", "helm", "helm-chart", "helm-charts", "bundle", "olm-catalog", "templates", "dist", "build", "gen", "generated", "static", "public", "doc", "docs", "site", "website", "internal":
			rank += 3
		}
	}
	return rank
}

// looksPublic tells a published protobuf API from the messages that a program uses within itself.
func (f folder) looksPublic() bool {
	names := strings.Split(f.dir, "/")
	return !slices.Contains([]string{"pkg", "staging"}, names[0]) && slices.ContainsFunc(names, func(name string) bool {
		return isAPIVersion(name) || slices.Contains([]string{".", "api", "apis", "proto", "protos", "protobuf", "grpc"}, name)
	})
}

// publishesSchemas tells the JSON Schemas that a project offers from those that its code uses within itself.
func (f folder) publishesSchemas(besideOtherAPI bool) bool {
	names := strings.Split(f.dir, "/")
	public := func(name string) bool {
		return strings.Contains(name, "schema") || slices.Contains([]string{".", "api", "apis", "spec", "specs"}, name)
	}
	if besideOtherAPI {
		return public(names[0])
	}
	return len(names) == 1 && !slices.Contains(docsFolders, f.dir) && f.dir != "scripts" && f.dir != "tools" ||
		slices.ContainsFunc(names, public) && !slices.Contains(names, "internal")
}

// findAPI returns the project's own API files, each definition once.
func (p *project) findAPI(title string) (entries []entry) {
	for _, f := range par.Map(p.files, p.sniff) {
		p.sniffed[f.path] = f
	}
	versioned, folders := byVersion(foldersOf(p.files, p.sniffed))
	for _, f := range versioned {
		entries = append(entries, entry{path: path.Join(f.dir, f.glob()), what: format.Named(f.format).Title})
	}
	chosen := p.chooseCharts(originals(folders, versioned), title)
	slices.SortFunc(chosen, func(a, b folder) int { return cmp.Or(cmp.Compare(a.format, b.format), cmp.Compare(a.dir, b.dir)) })
	for _, same := range groupBy(chosen, func(f folder) string { return f.format }) {
		for _, e := range p.entries(same) {
			e.what = format.Named(same[0].format).Title
			entries = append(entries, e)
		}
	}
	return entries
}

// foldersOf groups the API files among some, the likeliest originals first.
func foldersOf(names []string, sniffed map[string]apiFile) (folders []folder) {
	var files []apiFile
	for _, name := range names {
		if f := sniffed[name]; f.format != "" {
			files = append(files, f)
		}
	}
	for _, same := range groupBy(files, func(f apiFile) string { return path.Dir(f.path) + "\x00" + f.format }) {
		folders = append(folders, folder{path.Dir(same[0].path), same[0].format, withoutCopies(same)})
	}
	slices.SortStableFunc(folders, func(a, b folder) int {
		return cmp.Or(a.rank()-b.rank(), strings.Count(a.dir, "/")-strings.Count(b.dir, "/"), len(b.all(defines))-len(a.all(defines)))
	})
	return folders
}

// withoutCopies drops a bundle that lies beside its parts, JSON beside the same YAML, OpenAPI 2 beside 3, and a variant with a longer name.
func withoutCopies(files []apiFile) []apiFile {
	slices.SortStableFunc(files, func(a, b apiFile) int {
		return cmp.Or(len(a.defines)-len(b.defines), cmp.Compare(b.dialect, a.dialect), cmp.Compare(extension(b.path), extension(a.path)), len(a.path)-len(b.path))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(f apiFile) bool {
		names, enough := f.defines, len(f.defines)
		switch f.format {
		case api.OpenAPI: // The parts of one API share its title, but not their paths.
			names = append(slices.Clip(f.paths), strings.TrimSuffix(f.path, path.Ext(f.path)))
			enough = len(f.paths)/2 + 1
		case api.HelmValues: // The values and their schema add to each other.
			return false
		}
		known := len(filter(names, func(name string) bool { return seen[name] }))
		for _, name := range names {
			seen[name] = true
		}
		return known > 0 && known >= enough
	})
}

// byVersion sets apart the folders that differ only in a release's version, as one with {version} in its place.
func byVersion(folders []folder) (versioned, rest []folder) {
	general := func(f folder) string {
		names := strings.Split(f.dir, "/")
		for i, name := range names {
			if _, ok := version.Parse(name); ok && strings.Contains(name, ".") {
				names[i] = "{version}"
			}
		}
		return strings.Join(names, "/")
	}
	for _, same := range groupBy(folders, func(f folder) string { return general(f) + "\x00" + f.format }) {
		f := same[0]
		// What an original outranks is a copy of each release, such as an operator's bundles.
		outranked := slices.ContainsFunc(slices.Concat(rest, versioned), func(o folder) bool { return overlap(o.all(defines), f.all(defines)) })
		if len(same) == 1 {
			rest = append(rest, f)
		} else if !outranked {
			f.dir, f.files = general(f), nil
			for _, each := range same {
				f.files = append(f.files, each.files...)
			}
			versioned = append(versioned, f)
		}
	}
	return versioned, rest
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

// glob matches the files of a folder by their common name or ending.
func (f folder) glob() string {
	name := path.Base(f.files[0].path)
	if f.format == api.GoTypes || slices.ContainsFunc(f.files, func(o apiFile) bool { return path.Base(o.path) != name }) {
		return "*" + path.Ext(name)
	}
	return name
}

// originals drops the folders that repeat a better one, in the same format or
// another, and the CRDs of other projects that this one installs.
func originals(folders, taken []folder) (chosen []folder) {
	var defined, domains, covered, served []string
	present := map[string]bool{}
	take := func(f folder) {
		defined, covered, present[f.format] = append(defined, f.all(defines)...), append(covered, f.all(groups)...), true
		if served = append(served, f.all(paths)...); f.format == api.CRD {
			domains = append(domains, f.all(domain)...)
		}
	}
	for _, f := range taken {
		take(f)
	}
	var declared []string // the groups of the project's own Go types
	for _, f := range folders {
		if f.format == api.GoTypes {
			declared = append(declared, f.all(groups)...)
		}
	}
	ownProto := slices.ContainsFunc(folders, func(f folder) bool { return f.format == api.Protobuf && !f.files[0].derived })
	order := []string{api.GoList, api.CRD, api.OpenAPI, api.GoTypes, api.Protobuf}
	for _, other := range format.Table {
		if !slices.Contains(order, other.Name) {
			order = append(order, other.Name)
		}
	}
	for _, next := range order {
		others, schemas := present[api.CRD] || present[api.OpenAPI] || present[api.GoTypes], slices.Clone(covered)
		for _, f := range folders {
			derived := !slices.ContainsFunc(f.files, func(file apiFile) bool { return !file.derived })
			top, _, _ := strings.Cut(f.dir, "/")
			switch {
			case f.format != next, overlap(defined, f.all(defines)):
			case next == api.CRD && present[api.CRD] && !overlap(domains, f.all(domain)) && !overlap(declared, f.all(groups)):
			case next == api.OpenAPI && derived && ownProto:
			case next == api.OpenAPI && present[api.CRD] && f.mostPaths(func(p string) bool { return strings.HasPrefix(p, "/apis/") }): // the same kinds again
			case len(f.all(paths)) > 0 && f.mostPaths(func(p string) bool { return slices.Contains(served, p) }): // a part of one that is taken
			case (next == api.GoTypes || next == api.Protobuf) && f.isPrivate():
			case next == api.GoTypes && (derived || len(schemas) > 0 && (len(f.all(groups)) == 0 || overlap(schemas, append(f.all(groups), "*")) || top != "api" && overlap(schemas, declared))):
			case next == api.Protobuf && others && (derived || !f.looksPublic()):
			case next == api.JSONSchema && (derived && others || !f.publishesSchemas(others || present[api.Protobuf])):
			default:
				take(f)
				chosen = append(chosen, f)
			}
		}
	}
	return chosen
}

func domain(f apiFile) (domains []string) {
	for _, group := range f.groups {
		domains = append(domains, kubernetes.Owner(group))
	}
	return domains
}

// chooseCharts keeps the charts that are named after the project, if there are any; the others
// are its tools. Many charts are packages instead, since each then has releases of its own.
func (p *project) chooseCharts(folders []folder, title string) []folder {
	const many = 5
	isChart := func(f folder) bool { return f.format == api.HelmValues }
	charts, rest := filter(folders, isChart), slices.DeleteFunc(folders, isChart)
	named := filter(charts, func(f folder) bool {
		name := letters(path.Base(f.files[0].defines[0]))
		return strings.Contains(name, letters(title)) || strings.HasPrefix(letters(title), name)
	})
	if len(named) > 0 && len(named) < many && (len(charts) < many || len(rest) > 0) {
		return append(rest, named...)
	}
	if len(charts) < many {
		return append(rest, charts...)
	}
	for _, chart := range charts {
		p.packages = append(p.packages, chart.dir)
	}
	return rest
}
