package discover

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"almanac/internal/site/api"
	"almanac/internal/site/api/format"
	"almanac/internal/site/api/format/crd"
	"almanac/internal/site/api/format/helm"
	"almanac/internal/site/api/format/jsonschema"
	"almanac/internal/site/api/format/openapi"
	"almanac/internal/site/api/tree"
	"almanac/internal/site/diag"
	"almanac/internal/site/kubernetes"
	"almanac/internal/site/source"
)

// apiFile is a file that may define part of an API.
type apiFile struct {
	path   string
	format string // empty if it is none of the project's API
	// defines has a name for each thing in it, by which its copies are known.
	defines []string
	groups  []string // its Kubernetes API groups; "*" for a server's description of all
	paths   []string // of an OpenAPI document
	dialect string   // its version, from OpenAPI 3 on
	derived bool     // it is generated from another format
	heeded  bool     // a build that took it would read it, or complain of it
}

// identifiers tell, for the formats that need it, what a file defines. They
// return false for one that is in the format but no API to publish.
var identifiers = map[string]func(*apiFile, *format.File) bool{
	api.OpenAPI: (*apiFile).identifyOpenAPI, api.CRD: (*apiFile).identifyCRDs, api.JSONSchema: (*apiFile).identifySchema,
	api.HelmValues: (*apiFile).identifyChart, api.GoTypes: (*apiFile).identifyGoTypes, api.Protobuf: (*apiFile).identifyProto,
	api.GoList: func(f *apiFile, _ *format.File) bool { return goListName().MatchString(path.Base(f.path)) },
}

var (
	groupMark  = lazy(`(?m)^\s*(?://\s*\+groupName=|(?:const\s+)?GroupName\s*=\s*")([\w.-]*)`)
	kindMark   = lazy(`\.TypeMeta\s+.json:`)
	protoName  = lazy(`(?m)^\s*package\s+([\w.]+)`)
	goListName = lazy(`^go1(\.\d+)?\.txt$`)
)

func lazy(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

func has(data []byte, s string) bool { return bytes.Contains(data, []byte(s)) }

func capture(expr *regexp.Regexp, data []byte) string {
	if m := expr.FindSubmatch(data); m != nil {
		return strings.TrimSpace(string(m[1]))
	}
	return ""
}

// sniff says what a file defines, by the table of formats.
func (p *project) sniff(name string) apiFile {
	f := apiFile{path: name}
	if !slices.ContainsFunc(p.endings, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
		return f
	}
	var problems diag.List
	found := format.Detect(source.New(p.root, name), &problems)
	f.heeded = len(found.Formats) > 0 || len(problems.All()) > 0
	if len(found.Formats) > 0 && !problems.Failed() {
		if identify := identifiers[found.Formats[0]]; identify == nil || identify(&f, found) {
			f.format = cmp.Or(f.format, found.Formats[0])
		}
	}
	return f
}

func (f *apiFile) identifyOpenAPI(file *format.File) bool {
	root := file.Documents()[slices.IndexFunc(file.Documents(), openapi.Detect)]
	title := root.Get("info").Get("title").Text()
	f.defines, f.derived = []string{"openapi/" + title}, strings.HasSuffix(title, ".proto") || has(file.Data(), `"protobufAny"`)
	f.dialect = root.Get("openapi").Text()
	for name := range root.Get("paths").Pairs() {
		f.paths = append(f.paths, name.Text())
	}
	if has(file.Data(), kubernetes.KindExtension) {
		f.groups = []string{"*"}
	}
	return root.Get("info").Exists() && cmp.Or(root.Get("paths"), root.Get("components"), root.Get("definitions"), root.Get("webhooks")).Exists()
}

func (f *apiFile) identifyCRDs(file *format.File) bool {
	for _, root := range file.Documents() {
		for _, definition := range crd.Find(root) {
			spec := definition.Get("spec")
			if group, kind := spec.Get("group").Text(), spec.Get("names").Get("kind").Text(); group != "" && kind != "" && !strings.Contains(group+kind, "{{") {
				f.defines, f.groups = append(f.defines, group+"/"+kind), append(f.groups, group)
			}
		}
	}
	return len(f.defines) > 0
}

// identifySchema takes only a file that calls itself a schema: much else has the shape of one.
func (f *apiFile) identifySchema(file *format.File) bool {
	if helm.Chart(file.File) != "" {
		return f.identifyChart(file)
	}
	root, name := file.Documents()[0], path.Base(f.path)
	f.defines = []string{"schema/" + cmp.Or(root.Get("$id").Text(), name)}
	f.derived = has(file.Data(), kubernetes.KindExtension) || root.Get("properties").Get("apiVersion").Kind() == tree.Map
	return jsonschema.Declared(root) || strings.Contains(name, "schema") || strings.Contains(path.Base(path.Dir(f.path)), "schema")
}

// identifyChart passes over a chart that is part of another.
func (f *apiFile) identifyChart(file *format.File) bool {
	f.format, f.defines = api.HelmValues, []string{"chart/" + helm.Chart(file.File)}
	if _, err := file.Sibling("../../Chart.yaml"); err == nil {
		f.format = ""
	}
	return f.format != "" && len(bytes.TrimSpace(file.Data())) > 0
}

func (f *apiFile) identifyProto(file *format.File) bool {
	pkg, base := capture(protoName(), file.Data()), path.Base(f.path)
	f.defines, f.derived = []string{pkg + "/" + base}, base == "generated.proto"
	wellKnown := strings.HasPrefix(pkg, "google.") && !strings.HasPrefix(f.path, "google/") || pkg == "gogoproto" || pkg == "validate" || strings.HasPrefix(pkg, "grpc.gateway.")
	return !wellKnown && path.Ext(base) == ".proto"
}

func (f *apiFile) identifyGoTypes(file *format.File) bool {
	base := path.Base(f.path)
	if strings.HasSuffix(base, "_test.go") || !isAPIVersion(path.Base(path.Dir(f.path))) {
		return false
	}
	data := file.Data()
	if base != "doc.go" && base != "register.go" && !strings.Contains(base, "types") && !strings.HasPrefix(base, "groupversion") {
		return kindMark().Match(data)
	}
	if group := capture(groupMark(), data); group != "" {
		f.groups = []string{group}
	}
	f.derived = !has(data, "`json:")
	return has(data, ".TypeMeta") || has(data, "+groupName=") || has(data, "GroupName = ")
}

func isAPIVersion(name string) bool {
	return len(name) > 1 && name[0] == 'v' && '0' <= name[1] && name[1] <= '9' && !strings.Contains(name, ".")
}
