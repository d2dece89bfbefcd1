package format_test

import (
	"strings"
	"testing"
)

func TestAFailedDownloadRemovesNoKind(t *testing.T) {
	oven, fan := definition("a.io", "Oven", v1("")), definition("a.io", "Fan", v1(""))
	for _, text := range []string{"", " \r\n", "404: Not Found", "Not Found\n", "<!DOCTYPE html>\n<title>openapi: busy</title>", `{"message": "API rate limit exceeded"}`} {
		for _, damaged := range []string{"v1.0/fan.yaml", "v1.1/fan.yaml"} {
			all := files{"v1.0/oven.yaml": oven, "v1.0/fan.yaml": fan, "v1.1/oven.yaml": oven, "v1.1/fan.yaml": fan, "v1.1/unused.yaml": ""}
			all[damaged] = text
			h, problems := read(all)
			if !strings.HasPrefix(problems, damaged+":1: warning: the file ") || strings.Contains(problems, "unused") || !strings.Contains(in(t, h, damaged[:4]).Description, "fan.yaml") {
				t.Errorf("%q in %s: %s", text, damaged, problems)
			}
			expect(t, changes(h.Latest()))
		}
	}
	if _, problems := read(files{"oven.yaml": oven, "fan.yaml": "404: Not Found"}); !strings.Contains(problems, "fan.yaml:1: warning: the file holds a server's error message") {
		t.Errorf("with one version: %s", problems)
	}
	h := clean(t, files{"v1.0/oven.yaml": oven, "v1.0/fan.yaml": fan, "v1.1/oven.yaml": oven, "v1.1/fan.yaml": "# Gone for good.\n"})
	if h.Latest().Type("a.io/v1/Fan") != nil {
		t.Error("a file that was emptied on purpose keeps its kind")
	}
}

func TestAMarkerStaysWithItsType(t *testing.T) {
	a := clean(t, files{"t.go": `package v1

// +kubebuilder:validation:Enum=Wood;Steel
type Stuff string
type Crate struct { Stuff Stuff ` + "`json:\"stuff\"`" + ` } // +kubebuilder:validation:MaxProperties=1

type Box struct { Crate Crate ` + "`json:\"crate\"`" + ` }

// +kubebuilder:validation:MinProperties=2

// Bag has a marker that stands apart.
type Bag struct { Box Box ` + "`json:\"box\"`" + ` }
`}).Latest()
	for name, want := range map[string]bool{"Stuff": true, "Crate": false, "Box": false, "Bag": true} {
		if s := a.Type("v1/" + name).Schema; (s != nil && len(s.Enum)+len(s.Facts) > 0) != want {
			t.Errorf("%s has %+v", name, s)
		}
	}
}
