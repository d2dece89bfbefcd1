package upgrade_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/upgrade"
)

// crd has the kind Widget in versions given as "v1:size,colour!"; "!" marks a required field.
func crd(versions ...string) string {
	text := "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n" +
		"spec:\n  group: example.com\n  scope: Cluster\n  names: {kind: Widget, plural: widgets}\n  versions:\n"
	for _, v := range versions {
		name, list, _ := strings.Cut(v, ":")
		var fields, required []string
		for field := range strings.SplitSeq(list, ",") {
			field, must := strings.CutSuffix(field, "!")
			if fields = append(fields, field+": {type: string}"); must {
				required = append(required, field)
			}
		}
		text += fmt.Sprintf("  - {name: %s, served: true, schema: {openAPIV3Schema: {type: object, required: [%s], properties: {%s}}}}\n",
			name, strings.Join(required, ","), strings.Join(fields, ","))
	}
	return text
}

func TestSchemasAlone(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "api: v{version}.yaml\n",
		"v1.0.yaml":    crd("v1alpha1:size"),
		"v1.1.yaml":    crd("v1alpha2:size", "v1beta1:size,colour,mass"),
		"v1.2.yaml":    crd("v1beta1:size!,mass"),
		"v1.3.yaml":    crd("v1beta1:size!,mass,colour", "v1:size"),
	})
	const gone = "Widget is no longer served as example.com/"
	expect(t, p, []upgrade.Part{upgrade.Kinds},
		"1.0 1.1 kinds: "+gone+"v1alpha1. Use example.com/v1beta1.",
		"1.0 1.3 kinds: "+gone+"v1alpha1. Use example.com/v1.; kinds: "+gone+"v1alpha2. Use example.com/v1. It came and went on the way.",
		"1.1 1.2 kinds: "+gone+"v1alpha2. Use example.com/v1beta1.",
		"1.2 1.3",
	)
	expect(t, p, []upgrade.Part{upgrade.Fields},
		"1.1 1.2 fields: Widget.size in example.com/v1beta1 is now required., Widget.colour in example.com/v1beta1 is removed.",
		"1.1 1.3 fields: Widget.size in example.com/v1beta1 is now required.",
	)
}

func TestAListsChangeSaysWhatWentAndCame(t *testing.T) {
	schema := func(values string) string {
		return "openapi: 3.0.0\ncomponents: {schemas: {Pump: {properties: {mode: {type: string, enum: [" + values + "]}}}}}\n"
	}
	p := plan(t, map[string]string{"almanac.yaml": "api: v{version}.yaml\n", "v1.0.yaml": schema("a,b,c,d"), "v1.1.yaml": schema("a,b"), "v1.2.yaml": schema("a,e")})
	expect(t, p, []upgrade.Part{upgrade.Fields},
		"1.0 1.1 fields: Pump.mode loses c, d from its enum.",
		"1.1 1.2 fields: Pump.mode loses b and gains e in its enum.",
	)
}

func TestEnumsThatOneSchemaSpellsOutAreNoChange(t *testing.T) {
	schema := func(fields int, enum string) string {
		text := "openapi: 3.0.0\ncomponents:\n schemas:\n  Pump:\n   properties:\n"
		for i := range fields {
			text += fmt.Sprintf("    mode%d: {type: string%s}\n", i, enum)
		}
		return text
	}
	const enum = ", enum: [a, b]"
	for _, c := range []struct {
		fields int
		last   string
		want   int
	}{{12, "", 0}, {12, enum, 12}, {2, "", 2}} {
		p := plan(t, map[string]string{"almanac.yaml": "api: v{version}.yaml\n",
			"v1.0.yaml": schema(c.fields, ""), "v1.1.yaml": schema(c.fields, enum), "v1.2.yaml": schema(c.fields, c.last)})
		if got := len(between(t, p, "1.0", "1.1").Entries(upgrade.Fields)); got != c.want {
			t.Errorf("%+v: got %d changes", c, got)
		}
	}
}

func TestGapInSchemas(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "api: v{version}.yaml\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.3.0\n- D (#4)\n## 1.2.0\n- C (#3)\n## 1.1.0\n- B (#2)\n## 1.0.0\n- A (#1)\n",
		"v1.0.yaml":    crd("v1alpha1:size"),
		"v1.3.yaml":    crd("v1:size"),
	})
	expect(t, p, []upgrade.Part{upgrade.Caveat, upgrade.Kinds},
		"1.0 1.3 kinds: Widget is no longer served as example.com/v1alpha1 (after v1.0, by v1.3). Use example.com/v1.",
		"1.2 1.3 caveat: No API schema is loaded for v1.2, so removed kinds and fields may be missing here. See what changed between v1.0 and v1.3.",
	)
}

func TestDeprecatedAndNewInTheAPI(t *testing.T) {
	deprecated := func(text string) string {
		return strings.Replace(text, "rate: {", `rate: {description: "Deprecated: use flow.", `, 1)
	}
	p := plan(t, map[string]string{
		"almanac.yaml": "api: v{version}.yaml\n",
		"v1.0.yaml":    crd("v1beta1:rate"),
		"v1.1.yaml":    deprecated(crd("v1beta1:rate,flow,brief")),
		"v1.2.yaml":    strings.Replace(crd("v1beta1:flow", "v1:flow"), "served: true", "served: true, deprecated: true", 1),
	})
	const in = " in example.com/v1beta1 is "
	expect(t, p, []upgrade.Part{upgrade.Deprecations, upgrade.Additions},
		"1.0 1.1 deprecations: Widget.rate"+in+"deprecated.; additions: Widget.flow"+in+"new., Widget.brief"+in+"new.",
		"1.0 1.2 additions: Widget.flow"+in+"new.; deprecations: Widget is deprecated as example.com/v1beta1. Use example.com/v1.; additions: Widget in example.com/v1 is new.")
}

func TestStatedRemovals(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "api: v{version}.yaml\nlinks: links.yaml\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.2.0\n- Removed the flag `--old`; `--new` stays (#3)\n## 1.1.0\n- B (#2)\n## 1.0.0\n- A (#1)\n",
		"v1.0.yaml":    crd("v1beta1:size"), "v1.1.yaml": crd("v1beta1:size", "v1:size"), "v1.2.yaml": crd("v1:size"),
		"links.yaml": `removed:
  - {kind: example.com/v1beta1 Widget, in: v1.1}
  - {kind: example.com/v1alpha1 Gadget, in: v1.1, use: example.com/v1}
  - {flag: --old, in: v1.1, use: --new}
`})
	expect(t, p, []upgrade.Part{upgrade.Kinds, upgrade.Flags}, "1.1 1.2",
		"1.0 1.1 kinds: Widget is no longer served as example.com/v1beta1. Use example.com/v1. The maintainers state this. Its schema is still there in v1.1., "+
			"Gadget is no longer served as example.com/v1alpha1. Use example.com/v1. The maintainers state this.; flags: --old is removed. Use --new. The maintainers state this.")
}

func TestAScheduledRemoval(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "api: {path: v1beta1/types.go, version: v1.1}\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.2.0\n- C (#3)\n## 1.1.0\n- B (#2)\n## 1.0.0\n- A (#1)\n",
		"v1beta1/types.go": `// +groupName=example.com
package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +k8s:prerelease-lifecycle-gen:introduced=1.0
// +k8s:prerelease-lifecycle-gen:deprecated=1.1
// +k8s:prerelease-lifecycle-gen:removed=1.2
// +k8s:prerelease-lifecycle-gen:replacement=example.com,v1,Widget

// Widget is a sample.
type Widget struct {
	metav1.TypeMeta ` + "`json:\",inline\"`" + `
	metav1.ObjectMeta ` + "`json:\"metadata\"`" + `
}
`})
	expect(t, p, []upgrade.Part{upgrade.Kinds, upgrade.Deprecations},
		"1.0 1.1 deprecations: Widget is deprecated as example.com/v1beta1, and is to go in v1.2. Use example.com/v1.",
		"1.0 1.2 kinds: Widget is no longer served as example.com/v1beta1. Use example.com/v1.")
}
