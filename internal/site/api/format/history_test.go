package format_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestSince(t *testing.T) {
	texts := files{}
	for version, fields := range map[string]string{"v1.2": "old: {}, back: {}", "v1.9": "old: {}, gap: {}", "v1.10": "old: {}, gap: {}, back: {}"} {
		texts[version+"/crd.yaml"] = definition("a.io", "W", v1(fields))
	}
	var got []string
	for _, a := range clean(t, texts).Versions {
		for f := range a.Types[0].AllFields() {
			if since := f.Since(); since != nil {
				got = append(got, fmt.Sprint(a.Version, " ", f.Name, " ", since.When()))
			}
		}
	}
	expect(t, got, "v1.10 gap after v1.2, by v1.9", "v1.10 back in v1.10", "v1.9 gap after v1.2, by v1.9")
}

func TestLatestIsNoPreRelease(t *testing.T) {
	text := spec("T: {}")
	if got := clean(t, files{"v1.9.9/a.yaml": text, "v1.10.0/a.yaml": text, "v1.11.0-rc.1/a.yaml": text}).Latest().Version; got.String() != "v1.10.0" {
		t.Errorf("the latest is %s", got)
	}
}

func TestRetiredKinds(t *testing.T) {
	h := clean(t, files{
		"v1.0/a.yaml": definition("a.io", "W", "{name: v1beta1}"),
		"v1.1/a.yaml": definition("a.io", "W", "{name: v1beta1}", "{name: v1beta2}"),
		"v1.2/a.yaml": definition("a.io", "W", "{name: v1beta1, served: false}", "{name: v1}") + "---\n" + definition("b.io", "W", "{name: v2}"),
	})
	for _, old := range h.Versions[1].Types {
		expect(t, []string{h.Replacement(old, h.Versions[0]).Package}, "a.io/v1")
	}
	expect(t, changes(h.Versions[0]), "BREAKING a.io/v1beta1/W served true -> false", "BREAKING a.io/v1beta2/W removed", "a.io/v1/W added", "b.io/v2/W added")
}

const widgetTypes = `// +groupName=a.io
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Widget struct {
	metav1.TypeMeta ~json:",inline"~
	Spec WidgetSpec ~json:"spec"~
}

type WidgetSpec struct {
	// +featureGate=Modes
	Modes []Mode ~json:"modes,omitempty"~
	Hidden string ~json:"hidden"~
}

// +enum
type Mode string

const (
	// Is quick.
	Fast Mode = "Fast"
)
`

func TestGoTypesAddEnumsAndGates(t *testing.T) {
	crd := definition("a.io", "Widget", v1("spec: {properties: {modes: {items: {type: string}}}}"))
	h := clean(t, files{"v1.0/crd.yaml": crd, "v1.1/crd.yaml": crd, "v1.1/types.go": strings.ReplaceAll(widgetTypes, "~", "`")})
	a := h.Versions[0]
	expect(t, shown(a.Type("a.io/v1/Widget")), "spec object", "spec.modes []string [{Fast Is quick.}] [Modes]")
	if a.Type("a.io/v1/WidgetSpec") != nil {
		t.Error("the spec is there twice")
	}
	expect(t, changes(a)) // what only the Go types tell is no change
}
