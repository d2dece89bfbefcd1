package discover

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"sync"

	"almanac/internal/site/yamlnode"
)

// format is a kind of API file, as a summary calls it.
type format string

const (
	crd      format = "CRDs"
	openAPI  format = "OpenAPI"
	protobuf format = "protobuf"
	goTypes  format = "Go types"
	goList   format = "Go's API lists"
)

// apiFile is a file that defines part of an API.
type apiFile struct {
	path   string
	format format
	// defines has a name for each thing in it, by which its copies are known.
	defines []string
	groups  []string // its Kubernetes API groups
	derived bool     // it is generated from another format
	broken  bool     // it is a template, or not valid
}

var (
	openAPIMark = lazy(`(?m)^["']?(openapi|swagger)["']?\s*:\s*["']?[23]\.\d|"(openapi|swagger)"\s*:\s*"[23]\.\d`)
	infoTitle   = lazy(`(?ms)(?:^info|"info")\s*:.*?\btitle"?\s*:\s*["']?([^"'\n]*)`)
	groupMark   = lazy(`(?m)^\s*(?://\s*\+groupName=|(?:const\s+)?GroupName\s*=\s*")([\w.-]*)`)
	protoName   = lazy(`(?m)^\s*package\s+([\w.]+)`)
	goListName  = lazy(`^go1(\.\d+)?\.txt$`)
)

func lazy(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

func has(data []byte, s string) bool { return bytes.Contains(data, []byte(s)) }

// sniff says what a file defines. Its format is empty if it is no API file.
func (p *project) sniff(name string) apiFile {
	f, base := apiFile{path: name}, path.Base(name)
	switch ext := extension(name); {
	case ext == ".yaml" || ext == ".json":
		f.sniffStructured(p.text(name))
	case ext == ".proto":
		data := p.text(name)
		pkg := capture(protoName(), data)
		if strings.HasPrefix(pkg, "google.") && !strings.HasPrefix(name, "google/") || pkg == "gogoproto" || pkg == "validate" || strings.HasPrefix(pkg, "grpc.gateway.") {
			break // A copy of a well-known import.
		}
		f.format, f.defines, f.derived = protobuf, []string{pkg + "/" + base}, base == "generated.proto"
	case ext == ".go" && (base == "doc.go" || base == "register.go" || strings.Contains(base, "types") || strings.HasPrefix(base, "groupversion")) &&
		!strings.HasSuffix(base, "_test.go") && isAPIVersion(path.Base(path.Dir(name))):
		if data := p.text(name); has(data, ".TypeMeta") || has(data, "+groupName=") || has(data, "GroupName = ") {
			f.format, f.derived = goTypes, !has(data, "`json:")
			if group := capture(groupMark(), data); group != "" {
				f.groups = []string{group}
			}
		}
	case goListName().MatchString(base):
		f.format = goList
	}
	return f
}

func isAPIVersion(name string) bool {
	return len(name) > 1 && name[0] == 'v' && '0' <= name[1] && name[1] <= '9' && !strings.Contains(name, ".")
}

func capture(expr *regexp.Regexp, data []byte) string {
	if m := expr.FindSubmatch(data); m != nil {
		return strings.TrimSpace(string(m[1]))
	}
	return ""
}

func (f *apiFile) sniffStructured(data []byte) {
	const edge = 16 << 10 // A document's own keys are first, or last where they are sorted.
	head, tail := data[:min(len(data), edge)], data[max(0, len(data)-edge):]
	switch {
	case (has(data, "openapi") || has(data, "swagger")) && has(data, "info") && (has(data, "paths") || has(data, "components") || has(data, "definitions")) &&
		(openAPIMark().Match(head) || openAPIMark().Match(tail) || has(data, "\n  \"openapi\": \"3") || has(data, "\nopenapi: ")):
		at := max(0, bytes.Index(data, []byte("\ninfo:")), bytes.LastIndex(data, []byte(`"info"`)))
		title := capture(infoTitle(), head)
		if title == "" {
			title = capture(infoTitle(), data[at:min(len(data), at+edge)])
		}
		f.format, f.defines = openAPI, []string{"openapi/" + title}
		f.derived = strings.HasSuffix(title, ".proto") || has(data, `"protobufAny"`)
		if has(data, "x-kubernetes-group-version-kind") {
			f.groups = []string{"*"}
		}
	case has(data, "CustomResourceDefinition") && has(data, "plural"):
		roots, fault := yamlnode.Parse(data)
		for _, root := range roots {
			for _, doc := range append(yamlnode.Items(root, "items"), root) {
				group, kind := yamlnode.String(doc, "spec", "group"), yamlnode.String(doc, "spec", "names", "kind")
				if yamlnode.String(doc, "kind") == "CustomResourceDefinition" && group != "" && kind != "" {
					f.format, f.defines, f.groups = crd, append(f.defines, group+"/"+kind), append(f.groups, group)
				}
			}
		}
		if f.broken = fault != nil; f.broken {
			f.format, f.defines = "", nil
		}
	}
}
