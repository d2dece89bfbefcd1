package format_test

import (
	"strings"
	"testing"
)

func TestAFailedDownloadRemovesNoKind(t *testing.T) {
	oven, fan := definition("a.io", "Oven", v1("")), definition("a.io", "Fan", v1(""))
	for _, text := range []string{"", " \r\n", "404: Not Found", "Not Found\n", "<!DOCTYPE html>\n<title>openapi: busy</title>", `{"message": "API rate limit exceeded"}`,
		"429: Too Many Requests\nTry again later."} {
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

func TestAFileThatIsCutShortRemovesNoField(t *testing.T) {
	const whole = "$schema: http://json-schema.org/draft-07/schema\nproperties:\n  fan:\n    description: Blows air.\n  lamp:\n    description: Gives light.\n"
	oven := definition("a.io", "Oven", v1(""))
	h, problems := read(files{"v1.0/oven.yaml": oven, "v1.1/oven.yaml": oven, "v1.0/a.yaml": whole, "v1.1/a.yaml": strings.Split(whole, " air")[0]})
	if !strings.HasPrefix(problems, "v1.1/a.yaml:1: warning: the file is cut short") {
		t.Errorf("got %q", problems)
	}
	expect(t, changes(h.Latest()))
	if h = clean(t, files{"v1.0/a.yaml": whole, "v1.1/a.yaml": strings.Split(whole, "\n  lamp")[0]}); len(changes(h.Latest())) != 1 {
		t.Error("a whole file with no final line break is taken to be cut short")
	}
}

func TestADamagedChartFileRemovesNoValues(t *testing.T) {
	oven := definition("a.io", "Oven", v1(""))
	for _, text := range []string{"", "404: Not Found", "apiVersion: v2\nna"} {
		h, problems := read(files{"v1.0/oven.yaml": oven, "v1.1/oven.yaml": oven,
			"v1.0/Chart.yaml": "name: bakery\n", "v1.0/values.yaml": "heat: 1\n", "v1.1/Chart.yaml": text, "v1.1/values.yaml": "heat: 1\n"})
		if !strings.Contains(problems, "v1.1/values.yaml:1: warning: the file is beside a Chart.yaml that names no chart") {
			t.Errorf("%q: got %q", text, problems)
		}
		expect(t, changes(h.Latest()))
	}
}
