package origin

import (
	"slices"
	"strings"
	"testing"
)

var declarations = map[string]struct{ text, has, lacks string }{
	"crd.yaml": {`spec:
  names:
    kind: Pump
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: |
          properties:
            quoted: text
        properties:
          spec:
            properties:
              description:
                items:
                  properties:
                    size: {}
              properties:
                type: string
`, "Pump.v1.spec Pump.v1.spec.description.size Pump.v1.spec.properties", "Pump.v1.quoted Pump.v1.spec.properties.type Pump.v2.spec"},
	"api.json":    {"{\r\n\t\"definitions\": {\r\n\t\t\"a.Pump\": {\r\n\t\t\t\"properties\": {\r\n\t\t\t\t\"size\": {\r\n", "a.Pump.size", "size"},
	"values.yaml": {"image:\n  # old: 1\n  tag: a\n", "image image.tag", "image.old"},
	"a.proto":     {"message Pump {\n  message Part { }\n  oneof o {\n    int32 size = 1;\n  }\n  // int32 old = 2;\n}\nservice S {\n  rpc Run(A) returns (B);\n}\n", "Pump.size S.Run", "Pump.old Part.size"},
	"a.go": {"package pump\n\ntype Pump struct {\n\tSize int `json:\"size,omitempty\"`\n}\n\nconst (\n\tMax = 1\n)\n\nfunc (p *Pump) Run() {\n\tLocal()\n}\n\nfunc New() {}\n",
		"Pump.size pump.Pump.Size pump.Max pump.Pump.Run pump.New", "pump.Local pump.Pump.Local"},
}

func TestDeclarationsAreToldFromLines(t *testing.T) {
	for file, c := range declarations {
		names, w := strings.Fields(c.has+" "+c.lacks), wanted{}
		for i, name := range names {
			w[noName.and([]byte(name))] = int32(i + 1)
		}
		var found []string
		for _, number := range slices.Sorted(slices.Values(w.in(file, []byte(c.text)))) {
			found = append(found, names[number-1])
		}
		if got := strings.Join(found, " "); got != c.has {
			t.Errorf("%s declares %s, want %s", file, got, c.has)
		}
	}
}

func FuzzDeclarations(f *testing.F) {
	for file, c := range declarations {
		f.Add(file, c.text)
	}
	f.Fuzz(func(t *testing.T, file, text string) {
		if found := (wanted{}).in(file, []byte(text)); found != nil {
			t.Errorf("found %v, though nothing is wanted", found)
		}
	})
}
