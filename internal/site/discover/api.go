package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/par"
	"almanac/internal/site/version"
)

// folder is the API files of one format in one folder.
type folder struct {
	dir    string
	format format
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

// rank is lower the likelier a folder holds originals, not packaged copies.
func (f folder) rank() int {
	rank := 0
	for name := range strings.SplitSeq(strings.ToLower(f.dir), "/") {
		switch name {
		case "bases", "standard", "stable":
			rank -= 2
		case "crd", "crds", "api", "apis", "openapi", "spec", "proto", "v1":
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
	return !slices.Contains([]string{"pkg", "staging"}, names[0]) && !slices.Contains(names, "internal") && slices.ContainsFunc(names, func(name string) bool {
		return isAPIVersion(name) || slices.Contains([]string{".", "api", "apis", "proto", "protos", "protobuf", "grpc"}, name)
	})
}

// findAPI returns the project's own API files, each definition once.
func (p *project) findAPI() (entries []entry) {
	sniffed := map[string]apiFile{}
	var files []apiFile
	for _, f := range par.Map(p.files, p.sniff) {
		if sniffed[f.path] = f; f.format != "" {
			files = append(files, f)
		}
	}
	var folders []folder
	for _, same := range groupBy(files, func(f apiFile) string { return path.Dir(f.path) + "\x00" + string(f.format) }) {
		folders = append(folders, folder{path.Dir(same[0].path), same[0].format, withoutCopies(same)})
	}
	slices.SortStableFunc(folders, func(a, b folder) int {
		return cmp.Or(a.rank()-b.rank(), strings.Count(a.dir, "/")-strings.Count(b.dir, "/"), len(b.all(defines))-len(a.all(defines)))
	})
	versioned, folders := byVersion(folders)
	for _, f := range versioned {
		entries = append(entries, entry{path: path.Join(f.dir, f.glob()), what: string(f.format)})
	}
	chosen := originals(folders, versioned)
	slices.SortFunc(chosen, func(a, b folder) int { return cmp.Or(cmp.Compare(a.format, b.format), cmp.Compare(a.dir, b.dir)) })
	for _, same := range groupBy(chosen, func(f folder) string { return string(f.format) }) {
		for _, e := range p.entries(same, sniffed) {
			e.what = string(same[0].format)
			entries = append(entries, e)
		}
	}
	return entries
}

// withoutCopies drops a bundle that lies beside its parts, and JSON beside the same YAML.
func withoutCopies(files []apiFile) []apiFile {
	slices.SortStableFunc(files, func(a, b apiFile) int {
		return cmp.Or(len(a.defines)-len(b.defines), cmp.Compare(extension(b.path), extension(a.path)))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(f apiFile) bool {
		names := f.defines
		if f.format == openAPI { // The parts of one API share its title.
			names = []string{strings.TrimSuffix(f.path, path.Ext(f.path))}
		}
		isCopy := len(names) > 0
		for _, name := range names {
			isCopy, seen[name] = isCopy && seen[name], true
		}
		return isCopy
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
	for _, same := range groupBy(folders, func(f folder) string { return general(f) + "\x00" + string(f.format) }) {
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
	if f.format == goTypes || slices.ContainsFunc(f.files, func(o apiFile) bool { return path.Base(o.path) != name }) {
		return "*" + path.Ext(name)
	}
	return name
}

// originals drops the folders that repeat a better one, in the same format or
// another, and the CRDs of other projects that this one installs.
func originals(folders, taken []folder) (chosen []folder) {
	var defined, domains, covered []string
	present := map[format]bool{}
	take := func(f folder) {
		defined, covered, present[f.format] = append(defined, f.all(defines)...), append(covered, f.all(groups)...), true
		if f.format == crd {
			domains = append(domains, f.all(domain)...)
		}
	}
	for _, f := range taken {
		take(f)
	}
	ownProto := slices.ContainsFunc(folders, func(f folder) bool { return f.format == protobuf && !f.files[0].derived })
	for _, next := range []format{goList, crd, openAPI, goTypes, protobuf} {
		others, schemas := present[crd] || present[openAPI] || present[goTypes], slices.Clone(covered)
		for _, f := range folders {
			derived := !slices.ContainsFunc(f.files, func(file apiFile) bool { return !file.derived })
			top, _, _ := strings.Cut(f.dir, "/")
			switch {
			case f.format != next, overlap(defined, f.all(defines)):
			case next == crd && present[crd] && !overlap(domains, f.all(domain)):
			case next == openAPI && (derived && ownProto || present[crd] && len(f.all(groups)) > 0):
			case next == goTypes && (derived || len(schemas) > 0 && (len(f.all(groups)) == 0 || overlap(schemas, append(f.all(groups), "*")) || top != "api")):
			case next == protobuf && others && (derived || !f.looksPublic()):
			default:
				take(f)
				chosen = append(chosen, f)
			}
		}
	}
	return chosen
}

// domain returns who owns each of a file's groups. Under k8s.io, many projects do.
func domain(f apiFile) (domains []string) {
	for _, group := range f.groups {
		labels, keep := strings.Split(group, "."), 2
		if strings.HasSuffix(group, "k8s.io") {
			keep = 3
		}
		domains = append(domains, strings.Join(labels[max(0, len(labels)-keep):], "."))
	}
	return domains
}
