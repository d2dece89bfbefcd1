package gotypes

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
)

// read reads files in which ' stands for a backtick.
func read(v string, files map[string]string) (*api.API, string) {
	root := fstest.MapFS{}
	var sources []*source.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		root[strings.TrimPrefix(name, "!")] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(files[name], "'", "`"))}
		if name[0] != '!' { // on disk, but not named by the config
			f := source.New(root, name)
			f.Version, _ = version.Parse(v)
			sources = append(sources, f)
		}
	}
	var problems diag.List
	a := Read(sources, &problems)
	api.NewHistory([]*api.API{a})
	return a, problems.String()
}

func mustRead(t *testing.T, files map[string]string) *api.API {
	t.Helper()
	a, problems := read("", files)
	if problems != "" {
		t.Fatal(problems)
	}
	return a
}

func equal(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("\n got %v\nwant %s", got, want)
	}
}

func outline(t *api.Type) string {
	var fields []string
	for f := range t.AllFields() {
		fields = append(fields, f.Path+map[bool]string{true: "!"}[f.Required]+" "+f.Schema.String())
	}
	return strings.Join(fields, ", ")
}

const widgets = `// +groupName=toys.example.com
package v1

import (
	"time"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"example.com/other/parts"
)

// +kubebuilder:object:root=true
// +kubebuilder:resource:path=widgets,scope=Cluster,shortName=w;wd
// +kubebuilder:printcolumn:name="Mode",type=string,JSONPath='.spec.mode',description="a, b"

// Widget is a toy.
// TODO: say more
// ---
// For implementers only.
// +kubebuilder:storageversion
// +acme:colour=red
type Widget struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'
	Spec WidgetSpec   'json:"spec"'
}

type WidgetList struct {
	metav1.TypeMeta 'json:""'
	Items []Widget  'json:"items"'
}

// +kubebuilder:validation:XValidation:rule="self.a == \"x,y\"",message="no"
// +kubebuilder:validation:ExactlyOneOf=mode;size
type WidgetSpec struct {
	Shared 'json:",inline"'
	parts.Extra 'json:",inline"'
	// +optional
	// +default=ref(Fast)
	// +featureGate=Modes,Speed
	Mode Mode 'json:"mode"'
	// +k8s:beta(since: "1.37")=+k8s:required
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:ExclusiveMinimum=true
	// +kubebuilder:default:=3
	// +acme:unit=cm
	Size *int32 'json:"size,omitempty"'
	// +listType=map
	// +listMapKey=a
	// +listMapKey=b
	// +kubebuilder:validation:items:MaxLength=5
	// +kubebuilder:default={x,y}
	Tags []string 'json:"tags,omitzero" patchStrategy:"merge"'
	Limits map[string]resource.Quantity 'json:"limits,omitempty"'
	// Old is deprecated.
	Old []byte 'json:"legacy,omitempty"'
	Pod corev1.PodSpec 'json:"pod,omitempty"'
	At time.Time 'json:"at,omitempty"'
	Box []struct{ Wide bool 'json:"wide"' } 'json:"box,omitempty"'
	Next *WidgetSpec 'json:"next,omitempty"'
	Skipped string 'json:"-"'
	Untagged bool
	hidden string
}

type Shared struct {
	Note string 'json:"note,omitempty"'
	Size string 'json:"size"'
}

// +enum
type Mode string

const (
	// Fast is quick.
	Fast Mode = "fa" + suffix
	Slow = Mode("slow") // Slow is not.
	suffix = "st"
)

type Label string

// Red is one label of many.
const Red Label = "red"

type helper struct{ A int }
type Client struct{ URL string }
`

func TestStructs(t *testing.T) {
	a := mustRead(t, map[string]string{"api/v1/types.go": widgets, "api/v1/types_test.go": "broken"})
	widget, spec := a.Type("toys.example.com/v1/Widget"), a.Type("toys.example.com/v1/WidgetSpec")
	equal(t, outline(widget), "apiVersion string, kind string, metadata ObjectMeta, spec! WidgetSpec")
	equal(t, outline(spec), "note string, mode Mode, size! integer, tags []string, limits map[string]Quantity, legacy string, "+
		"pod PodSpec, at string, box []object, box.wide! boolean, next WidgetSpec, Untagged! boolean")
	equal(t, widget.Description, "Widget is a toy.")
	equal(t, widget.Pos, "api/v1/types.go:22")
	equal(t, spec.Description, "Also has the fields of `Extra`, which is not among the sources.")
	equal(t, widget.Resolve("metadata.ownerReferences.uid").Required, "true")
	equal(t, spec.Field("limits").Target().Key(), "resource/Quantity")
	equal(t, spec.Field("pod").Schema.Ref, "")
	equal(t, spec.Field("legacy").Deprecated, "true")
	if a.Type("toys.example.com/v1/Client") != nil || a.Type("toys.example.com/v1/Shared") != nil || a.Type("toys.example.com/v1/WidgetList").Kind != nil {
		t.Error("a struct that has no JSON or is only embedded is a type, or a list is a kind")
	}
}

func TestMarkers(t *testing.T) {
	a := mustRead(t, map[string]string{"api/v1/types.go": widgets})
	widget, spec := a.Type("toys.example.com/v1/Widget"), a.Type("toys.example.com/v1/WidgetSpec")
	k := widget.Kind
	equal(t, []any{k.Served, k.Storage, k.Scope, k.Plural, k.ShortNames, k.Columns, widget.Markers},
		"[true true Cluster widgets [w wd] [{Mode string .spec.mode a, b}] [+acme:colour=red]]")
	equal(t, []any{spec.Schema.Rules, spec.Schema.Facts}, `[[{self.a == "x,y" no}] [{oneOf exactly one of mode, size}]]`)
	mode, size, tags := spec.Field("mode"), spec.Field("size"), spec.Field("tags")
	equal(t, []any{mode.Schema.Default, mode.Gates, mode.Enum()}, `["fast" [Modes Speed] [{fast Fast is quick. } {slow Slow is not. }]]`)
	equal(t, []any{size.Schema.Default, size.Schema.Facts, size.Detail.Markers}, "[3 [{exclusiveMinimum 1}] [+acme:unit=cm]]")
	equal(t, []any{tags.Schema.Default, tags.Schema.Facts, tags.Schema.Elem.Facts}, `[["x","y"] [{listType map} {listMapKeys a, b} {patchStrategy merge}] [{maxLength 5}]]`)
	label := a.Type("toys.example.com/v1/Label")
	equal(t, []any{label.Schema.Enum, label.Description}, "[[] Known values:\n\n- `red`: Red is one label of many.]")
}

func TestConstantsAreEnumsWhereNoTypeIsMarked(t *testing.T) {
	a := mustRead(t, map[string]string{"t.go": `package config
type T struct { Level Level 'json:"level"'; Side Side 'json:"side"' }
type Level int
const ( Low Level = 1 << iota; High; last )
// +kubebuilder:validation:Enum=left;up
type Side string
// Left is west.
const Left Side = "left"`})
	equal(t, a.Type("config/T").Field("level").Enum(), "[{1  } {2  }]")
	equal(t, a.Type("config/T").Field("side").Enum(), "[{left Left is west. } {up  }]")
}

func TestGroups(t *testing.T) {
	const body = "\ntype T struct{ A string 'json:\"a\"' }"
	for want, files := range map[string]map[string]string{
		"core/v1/T":          {"x/t.go": "// +groupName=\npackage v1" + body},
		"a.example.com/v2/T": {"x/t.go": "package v2\nconst GroupName = \"a.example.com\"" + body},
		"b.example.com/v3/T": {"x/t.go": "package x" + body, "!x/groupversion_info.go": "package x\nvar GroupVersion = schema.GroupVersion{Group: \"b.example.com\", Version: \"v3\"}"},
		"billing/v1/T":       {"billing/v1/t.go": "package v1" + body},
		"settings/T":         {"t.go": "package settings" + body},
	} {
		equal(t, mustRead(t, files).Types[0].Key(), want)
	}
}

func TestLinksStayInTheirOwnPackage(t *testing.T) {
	a := mustRead(t, map[string]string{
		"a/v1/t.go": "// +groupName=a.io\npackage v1\ntype Spec struct{ A int 'json:\"a\"' }",
		"b/v1/t.go": `// +groupName=b.io
package v1
import (av1 "example.com/m/apis/a/v1"; other "example.com/other/api/v1")
type Spec struct{ Own *Spec 'json:"own"'; A av1.Spec 'json:"a"'; Other other.Spec 'json:"other"' }`})
	spec := a.Type("b.io/v1/Spec")
	equal(t, []string{spec.Fields[0].Schema.Ref, spec.Fields[1].Schema.Ref, spec.Fields[2].Schema.Ref}, "[b.io/v1/Spec a.io/v1/Spec ]")
}

func TestLifecycle(t *testing.T) {
	files := map[string]string{"t.go": `// +groupName=a.io
package v1beta1
import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
// +k8s:prerelease-lifecycle-gen:introduced=1.20
// +k8s:prerelease-lifecycle-gen:replacement=a.io,v1,T
type T struct { metav1.TypeMeta 'json:",inline"'; metav1.ObjectMeta 'json:"metadata"' }`}
	for v, want := range map[string]string{"": "[false true a.io/v1]", "1.22": "[false true a.io/v1]", "v0.23.0": "[true true a.io/v1]", "1.26": "[true false a.io/v1]"} {
		a, _ := read(v, files)
		kind := a.Type("a.io/v1beta1/T")
		equal(t, []any{kind.Deprecated, kind.Kind.Served, kind.Kind.Replacement}, want)
	}
}

const swaggerDoc = `package v1
var map_T = map[string]string{"": "T is told of.", "a": "From the " + "map.", "b": "Not used."}
func (T) SwaggerDoc() map[string]string { return map_T }`

const openAPI = `package openapi
import v1 "example.com/m/a/v1"
func GetOpenAPIDefinitions(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
	return map[string]common.OpenAPIDefinition{"example.com/m/a/v1.T": schemaT(ref), v1.U{}.OpenAPIModelName(): {Schema: spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{"object"}}}}}
}
func schemaT(ref common.ReferenceCallback) common.OpenAPIDefinition {
	return common.OpenAPIDefinition{Schema: spec.Schema{SchemaProps: spec.SchemaProps{
		Description: "T is generated.", Type: []string{"object"}, Required: []string{"a"},
		Properties: map[string]spec.Schema{
			"a": {SchemaProps: spec.SchemaProps{Description: "From the schema.", Default: "", Type: []string{"string"}, Enum: []interface{}{"x"}}},
			"us": {SchemaProps: spec.SchemaProps{Type: []string{"array"}, Items: &spec.SchemaOrArray{Schema: &spec.Schema{SchemaProps: spec.SchemaProps{Ref: ref("example.com/m/a/v1.U")}}}}},
		}}}}
}`

func TestGeneratedDescriptions(t *testing.T) {
	const types = "// +groupName=a.io\npackage v1\ntype T struct{\nA string 'json:\"a\"'\n// Its own.\nB int 'json:\"b\"' }"
	descriptions := func(t *api.Type) string {
		return t.Description + " " + t.Fields[0].Description + " " + t.Fields[1].Description
	}
	equal(t, descriptions(mustRead(t, map[string]string{"a/v1/t.go": types, "a/v1/types_swagger_doc_generated.go": swaggerDoc}).Type("a.io/v1/T")), "T is told of. From the map. Its own.")
	equal(t, descriptions(mustRead(t, map[string]string{"a/v1/t.go": types, "gen/zz_generated.openapi.go": openAPI}).Type("a.io/v1/T")), "T is generated. From the schema. Its own.")
	equal(t, outline(mustRead(t, map[string]string{"a/v1/doc.go": swaggerDoc}).Type("a/v1/T")), "a any, b any")
	alone := mustRead(t, map[string]string{"zz_generated.openapi.go": openAPI}).Type("a/v1/T")
	equal(t, []any{outline(alone), alone.Fields[0].Enum(), alone.Fields[1].Target().Key()}, "[a! string, us []U [{x  }] a/v1/U]")
}

func TestInliningANameForAnImportedType(t *testing.T) {
	a := mustRead(t, map[string]string{"t.go": `package v1
import core "k8s.io/api/core/v1"
type Spread core.Constraint
type T struct {
	Spread 'json:",inline"'
	Own int 'json:"own"'
}`})
	equal(t, outline(a.Type("v1/T")), "own! integer")
	equal(t, a.Type("v1/T").Description, "Also has the fields of `Constraint`, which is not among the sources.")
}

func TestBadInput(t *testing.T) {
	_, problems := read("", map[string]string{"t.go": "package v1\n\ntype T struct {\n\tA string\n"})
	equal(t, problems, "t.go:4: this is not valid Go: expected '}', found the end of the file; correct it, or check that the file is whole\n")

	doubling := "package v1\ntype T struct{ t0 'json:\",inline\"' }\n"
	for i := range 30 {
		doubling += fmt.Sprintf("type t%d struct{ A, B t%d }\n", i, i+1)
	}
	if _, problems = read("", map[string]string{"t.go": doubling}); !strings.HasPrefix(problems, "t.go:2: T has more than") {
		t.Errorf("got %q", problems)
	}
	deep := "package v1\ntype T struct{ A " + strings.Repeat("[]", 40) + "int 'json:\"a\"' }"
	if _, problems = read("", map[string]string{"t.go": deep}); !strings.HasPrefix(problems, "t.go:2: T has more than 10000 fields or is nested more than 32 deep") {
		t.Errorf("got %q", problems)
	}
	circle := mustRead(t, map[string]string{"t.go": "package v1\nconst a = b\nconst b = a\ntype A struct{ *B; X int 'json:\"x\"' }\ntype B struct{ A; Y c }\ntype c = c"})
	equal(t, outline(circle.Type("v1/A")), "Y! object, x! integer")
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{widgets, swaggerDoc, openAPI} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, _ := read("", map[string]string{"a/v1/t.go": text})
		for _, typ := range a.Types {
			for field := range typ.AllFields() {
				if ref := field.Schema.Leaf().Ref; ref != "" && a.Type(ref) == nil {
					t.Errorf("%s.%s refers to %s, which is missing", typ.Key(), field.Path, ref)
				}
			}
		}
	})
}
