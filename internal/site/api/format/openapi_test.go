package format_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestSchemas(t *testing.T) {
	for schema, want := range map[string]string{
		`{additionalProperties: {$ref: "@Q"}}`:                                         "x map[string]Q @schemas/Q",
		`{allOf: [{$ref: "@Q"}], description: d}`:                                      "x Q @schemas/Q // d",
		`{allOf: [{$ref: "@Q"}, {description: d}]}`:                                    "x Q @schemas/Q // d",
		`{$ref: "@Q", description: d}`:                                                 "x Q @schemas/Q // d",
		`{type: array, items: {$ref: "@T"}}`:                                           "x []T @schemas/T",
		`{anyOf: [{type: integer}, {type: string}], x-kubernetes-int-or-string: true}`: "x int or string",
		`{type: string, format: int-or-string}`:                                        "x int or string",
		`{type: object, oneOf: [{required: [a]}, {required: [b]}]}`:                    "x object [{oneOf exactly one of a, b}]",
		`{type: object, anyOf: [{required: [a, c]}, {required: [b]}]}`:                 "x object [{anyOf at least one of a + c, b}]",
		`{type: object, oneOf: [{not: {}}, {required: [a]}, {required: [b]}]}`:         "x object [{oneOf at most one of a, b}]",
		`{oneOf: [{$ref: "@Q"}, {$ref: "@T"}], discriminator: {propertyName: is}}`:     "x Q | T [{discriminator is}]",
		`{anyOf: [{$ref: "@Q"}, {type: "null"}]}`:                                      "x Q @schemas/Q [{nullable true}]",
		`{type: [string, "null"]}`:                                                     "x string [{nullable true}]",
		`{type: array, items: {type: [string, boolean]}}`:                              "x [](string | boolean)",
		`{oneOf: [{const: a, description: first}, {const: b}]}`:                        "x string [{a first} {b }]",
		`{type: array, maxItems: 2, items: {type: string, enum: [a], minLength: 1}}`:   "x []string [{a }] [{maxItems 2} {items.minLength 1}]",
		`{type: number, exclusiveMinimum: true, minimum: 0}`:                           "x number [{exclusiveMinimum 0}]",
		`{type: number, exclusiveMinimum: 0}`:                                          "x number [{exclusiveMinimum 0}]",
		`{type: object, default: {b: [1, "2"], a: True}}`:                              `x object ={"a":true,"b":[1,"2"]}`,
		`{type: boolean, default: false, deprecated: true}`:                            "x boolean deprecated =false",
		`{type: string, x-kubernetes-validations: [{rule: self != "", message: m}]}`:   `x string [{self != "" m}]`,
		`{allOf: [{$ref: "@Q"}, {properties: {b: {type: string}}, required: [a]}]}`:    "x object; x.a integer required; x.b string",
		`{oneOf: [{properties: {a: {}}, required: [a]}, {properties: {b: {}}}]}`:       "x object; x.a any; x.b any",
		`{type: array, items: {properties: {a: {type: string}}, required: [a]}}`:       "x []object; x.a string required",
		`{$ref: "@Q/properties/a"}`:                                                    "x integer",
		`{properties: {a.b: {}, a: {properties: {b: {}}}}}`:                            "x object; x.a.b any; x.a object; x.a.b_ any",
		`{properties: {properties: {type: string}, $ref: {type: string}}}`:             "x object; x.properties string; x.$ref string",
		`true`: "x any",
	} {
		h := clean(t, files{"api.yaml": spec("T: {properties: {x: "+schema+"}}", "Q: {description: q, properties: {a: {type: integer}}}")})
		if got := strings.Join(shown(h.Versions[0].Type("schemas/T")), "; "); got != want {
			t.Errorf("%s\n\tgot  %s\n\twant %s", schema, got, want)
		}
	}
}

func TestOpenAPI2And3DoNotDiffer(t *testing.T) {
	h := clean(t, files{
		"v1.0/api.json": `{"swagger": "2.0", "definitions": {"T": {"type": "object"},
			"U": {"properties": {"x": {"$ref": "#/definitions/T", "description": "d\u00e9"}}}}}`,
		"v1.1/api.yaml": spec("T: {type: object}", `U: {type: object, properties: {x: {allOf: [{$ref: "@T"}], description: dé}}}`),
	})
	expect(t, changes(h.Versions[0]))
	expect(t, shown(h.Versions[1].Type("schemas/U")), "x T @schemas/T // dé")
}

func TestRecursionEnds(t *testing.T) {
	a := clean(t, files{"api.yaml": spec(
		`Node: {properties: {children: {type: array, items: {$ref: "@Node"}}}}`,
		`A: {properties: {b: {$ref: "@B"}}}`, `B: {properties: {a: {$ref: "@A"}}}`,
		`C: {allOf: [{$ref: "@D"}, {properties: {c: {}}}]}`, `D: {allOf: [{$ref: "@C"}, {properties: {d: {}}}]}`,
		`E: {$ref: "@F"}`, `F: {$ref: "@E"}`, `G: {properties: {e: {$ref: "@E"}, g: {$ref: "@G/properties/g"}}}`,
	)}).Versions[0]
	if f := a.Type("schemas/Node").Resolve("children.children.children"); f.Target().Name != "Node" {
		t.Errorf("children are %s", f.Schema)
	}
	expect(t, []string{show(a.Type("schemas/A").Resolve("b.a"))}, "a A @schemas/A")
	expect(t, shown(a.Type("schemas/C")), "d any", "c any")
	expect(t, shown(a.Type("schemas/G")), "e E @schemas/E", "g object")
	if a.Type("schemas/G").Resolve("e.x") != nil {
		t.Error("a circle of names has fields")
	}
}

func TestReferencesAcrossFiles(t *testing.T) {
	a := clean(t, files{
		"api.yaml":           spec(`Pet: {$ref: "models/_pet.yaml"}`, `Shop: {properties: {pet: {$ref: "models/_pet.yaml"}, fault: {$ref: "_common%20parts.json#/Fault"}}}`),
		"models/_pet.yaml":   `properties: {shop: {$ref: "../api.yaml#/components/schemas/Shop"}}`,
		"_common parts.json": `{"Fault": {"properties": {"cause": {"$ref": "#/Fault"}}}, "Unused": {}}`,
		"billing.yaml":       spec(`Shop: {properties: {iban: {type: string}}}`, `Bill: {properties: {shop: {$ref: "@Shop"}}}`),
	}).Versions[0]
	expect(t, keys(a), "billing/Shop", "schemas/Bill", "schemas/Fault", "schemas/Pet", "schemas/Shop")
	expect(t, shown(a.Type("schemas/Shop")), "pet Pet @schemas/Pet", "fault Fault @schemas/Fault")
	expect(t, shown(a.Type("schemas/Pet")), "shop Shop @schemas/Shop")
	expect(t, shown(a.Type("schemas/Bill")), "shop Shop @billing/Shop")
}

func TestLinksStayInTheirGroupAndVersion(t *testing.T) {
	var schemas []string
	for _, p := range [][2]string{{"acme", "v1"}, {"acme", "v1alpha1"}, {"other", "v1"}} {
		prefix := "com.example." + p[0] + "." + p[1]
		schemas = append(schemas, prefix+".WidgetSpec: {type: object}", fmt.Sprintf(
			`%s.Widget: {properties: {spec: {$ref: "@%[1]s.WidgetSpec"}}, x-kubernetes-group-version-kind: [{group: %s.example.com, version: %s, kind: Widget}]}`, prefix, p[0], p[1]))
	}
	h := clean(t, files{"api.yaml": spec(append(schemas, "acme.billing.v1.Invoice: {}", `"Page[acme.Pet]": {}`)...)})
	a := h.Versions[0]
	for _, pkg := range []string{"acme.example.com/v1", "acme.example.com/v1alpha1", "other.example.com/v1"} {
		expect(t, shown(a.Type(pkg+"/Widget")), "spec WidgetSpec @"+pkg+"/WidgetSpec")
	}
	if s := h.Siblings(a.Type("acme.example.com/v1alpha1/Widget")); len(s) != 2 || s[0].Package != "acme.example.com/v1" {
		t.Errorf("siblings: %v", s)
	}
	if a.Type("acme.billing.v1/Invoice") == nil || a.Type("schemas/Page[acme.Pet]") == nil {
		t.Errorf("keys: %v", keys(a))
	}
}

func TestOperations(t *testing.T) {
	a := clean(t, files{"api.yaml": spec("Pet: {type: object}") + `  parameters:
    limit: {name: limit, in: query, schema: {type: integer}}
paths:
  x-note: {get: {}}
  /pets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}, {name: limit, in: query}]
    put:
      tags: [pets]
      requestBody: {required: true, content: {text/plain: {schema: {type: string}}, application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
      responses: {204: {description: Done}}
    get:
      parameters: [{$ref: "#/components/parameters/limit"}]
      responses: {200: {content: {application/json: {schema: {properties: {next: {type: string}}}}}}}
`}).Versions[0]
	var got []string
	for _, op := range a.Operations {
		line := fmt.Sprint(op.Method, " ", op.Path, " ", op.Headings())
		for _, p := range op.Parameters {
			line += fmt.Sprintf(" %s:%s:%s:%t", p.In, p.Name, p.Schema, p.Required)
		}
		got = append(got, fmt.Sprint(line, " ", op.Responses[0].Status, " ", len(op.Responses[0].Fields)))
	}
	expect(t, got,
		"GET /pets/{id} [other] path:id:string:true query:limit:integer:false 200 1",
		"PUT /pets/{id} [pets] path:id:string:true query:limit:any:false body:body:Pet:true 204 0")
}

func TestAReferenceToADescription(t *testing.T) {
	const text = "description: {$ref: '_texts.yaml#/intro'}"
	a := clean(t, files{
		"api.yaml":    "openapi: 3.0.0\ninfo: {" + text + "}\ntags: [{name: a, " + text + "}]\npaths: {/a: {get: {" + text + "}}}",
		"_texts.yaml": "intro: Hello.",
	}).Versions[0]
	expect(t, []string{a.Description, a.Tags[0].Description, a.Operations[0].Description}, "Hello.", "Hello.", "Hello.")
}

func TestAReferenceToProperties(t *testing.T) {
	a := clean(t, files{
		"api.yaml":    spec("T: {required: [size], properties: {$ref: '_parts.yaml#/sized', own: {type: string}}}", "Schema: {properties: {$ref: {type: string}}}"),
		"_parts.yaml": "sized: {size: {type: integer}, $ref: '#/sized'}",
	}).Versions[0]
	expect(t, keys(a), "schemas/Schema", "schemas/T")
	expect(t, shown(a.Type("schemas/T")), "size integer required", "own string")
	expect(t, shown(a.Type("schemas/Schema")), "$ref string")
}

func TestAKeyThatStandsTwiceGetsAWarning(t *testing.T) {
	h, problems := read(files{"a.yaml": spec("Tray: {properties: {width: {}, width: {}}}", "Tray: {properties: {depth: {}}}") + "paths:\n  /a: {get: {}}\n  /a: {put: {}}\n"})
	expect(t, keys(h.Versions[0]), "schemas/Tray")
	for _, want := range []string{`a.yaml:5: warning: the schema "Tray" is defined twice, first at line 4`, `the field "width" is defined twice`, `the path "/a" is defined twice`} {
		if !strings.Contains(problems, want) {
			t.Errorf("%q is missing from\n%s", want, problems)
		}
	}
}

func TestBranchesThatShareAFieldAllCount(t *testing.T) {
	h := clean(t, files{"a.yaml": spec("T: {oneOf: [{properties: {k: {enum: [bank]}, d: {properties: {iban: {}}}}}, {required: [k], properties: {k: {enum: [card]}, d: {properties: {number: {}}}}}]}")})
	expect(t, shown(h.Versions[0].Types[0]), "k string [{bank } {card }]", "d object", "d.iban any", "d.number any")
}
