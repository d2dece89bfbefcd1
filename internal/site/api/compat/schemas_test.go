package compat_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/site/api"
)

func effect(a *api.API) (e api.Effect) {
	for c := range a.AllChanges() {
		e |= c.Effect
	}
	return e
}

func breaks(a *api.API) bool { return strings.ContainsAny(brief(a), "!?") }

func withT(operation, schema string, more ...string) string {
	return document(operation, "components: {schemas: {T: {properties: {x: "+schema+"}}, "+strings.Join(more, ", ")+"}}")
}

func TestNarrowingBreaksSendersAndWideningReaders(t *testing.T) {
	for _, row := range [][2]string{ // the second takes less
		{"{type: number}", "{type: integer}"},
		{"{}", "{type: string}"},
		{"{type: string}", "false"},
		{"{type: [string, integer]}", "{type: string}"},
		{"{type: [string, 'null']}", "{type: string}"},
		{"{anyOf: [{type: string}, {type: 'null'}]}", "{type: string}"},
		{"{oneOf: [{type: string}, {type: boolean}]}", "{type: string}"},
		{"{x-kubernetes-int-or-string: true}", "{type: integer}"},
		{"{type: integer, format: int64}", "{type: integer, format: int32}"},
		{"{type: string}", "{type: string, format: uuid}"},
		{"{type: string}", "{const: a}"},
		{"{enum: [a, b]}", "{const: a}"},
		{"{oneOf: [{const: a}, {const: b}, {const: c}]}", "{enum: [a, b]}"},
		{"{type: number, minimum: 1}", "{type: number, exclusiveMinimum: 1}"},
		{"{maximum: 9}", "{maximum: 8}"},
		{"{enum: [a, 'null']}", "{enum: [a]}"},
		{"{maximum: 9007199254740993}", "{maximum: 9007199254740992}"},
		{"{type: object}", "{type: object, additionalProperties: false}"},
		{"{type: [string, 'null'], enum: [a, null]}", "{type: [string, 'null'], enum: [a]}"},
		{"{anyOf: [{required: [a]}, {required: [b]}]}", "{anyOf: [{required: [a]}, {required: [b, c]}]}"},
		{"{allOf: [{maxLength: 9}, {maxLength: 5}]}", "{allOf: [{maxLength: 9}, {maxLength: 4}]}"},
		{"{}", "{minItems: 1}"},
		{"{maxProperties: 3}", "{maxProperties: 2}"},
		{"{multipleOf: 2}", "{multipleOf: 6}"},
		{"{type: string}", "{type: string, pattern: ^a}"},
		{"{type: array}", "{type: array, uniqueItems: true}"},
		{"{items: {type: string}}", "{items: {type: string, minLength: 1}}"},
		{"{type: object}", "{additionalProperties: {type: string}}"},
		{"{properties: {a: {}}, additionalProperties: {type: number}}", "{properties: {a: {}}, additionalProperties: {type: integer}}"},
		{"{properties: {a: {}}}", "{properties: {a: {}}, required: [a]}"},
		{"{type: object}", "{type: object, required: [a]}"},
		{"{type: array}", "{type: array, contains: {type: string}}"},
		{"{contains: {type: number}}", "{contains: {type: integer}}"},
		{"{contains: {}}", "{contains: {}, minContains: 2}"},
		{"{prefixItems: [{type: string}]}", "{prefixItems: [{type: string}, {type: integer}]}"},
		{"{type: array}", "{type: array, unevaluatedItems: false}"},
		{"{type: object}", "{type: object, unevaluatedProperties: false}"},
		{"{propertyNames: {maxLength: 9}}", "{propertyNames: {maxLength: 8}}"},
		{"{type: object}", "{type: object, patternProperties: {^a: {type: string}}}"},
		{"{dependentRequired: {a: [b]}}", "{dependentRequired: {a: [b, c]}}"},
		{"{dependentSchemas: {a: {type: object}}}", "{dependentSchemas: {a: {properties: {b: {minimum: 1}}}}}"},
		{"{}", "{if: {required: [a]}, then: {required: [b]}}"},
		{"{if: {required: [a]}, then: {required: [b]}}", "{if: {required: [a]}, then: {required: [b]}, else: {required: [c]}}"},
		{"{not: {enum: [a]}}", "{not: {enum: [a, b]}}"},
		{"{type: string}", "{type: string, contentEncoding: base64}"},
		{"{properties: {a: {}, b: {}}}", "{properties: {a: {}, b: {}}, oneOf: [{required: [a]}, {required: [b]}]}"},
		{"{oneOf: [{properties: {k: {const: a}, n: {maximum: 9}}}, {properties: {k: {const: b}, n: {maximum: 5}}}]}",
			"{oneOf: [{properties: {k: {const: b}, n: {maximum: 5}}}, {properties: {k: {const: a}, n: {maximum: 5}}}]}"},
		{"{anyOf: [{properties: {a: {}}}, {properties: {b: {}}}]}", "{anyOf: [{properties: {b: {}}}]}"},
		{"{allOf: [{oneOf: [{type: string}, {type: number}]}, {anyOf: [{maximum: 9}, {minimum: 20}]}]}",
			"{allOf: [{anyOf: [{maximum: 8}, {minimum: 20}]}, {oneOf: [{type: string}, {type: number}]}]}"},
	} {
		for _, c := range []struct {
			operation, from, to string
			effect              api.Effect
			breaks              bool
		}{
			{sends, row[0], row[1], api.Narrows, true}, {receives, row[0], row[1], api.Narrows, false},
			{sends, row[1], row[0], api.Widens, false}, {receives, row[1], row[0], api.Widens, true},
		} {
			if a := load(t, "a.yaml", withT(c.operation, c.from), withT(c.operation, c.to)); effect(a) != c.effect || breaks(a) != c.breaks {
				t.Errorf("%s to %s, sent %t: %s, %q", c.from, c.to, c.operation == sends, effect(a), brief(a))
			}
		}
	}
}

func TestAnotherSpellingIsNoChange(t *testing.T) {
	more := []string{"A: {properties: {a: {type: string}}}", "B: {properties: {b: {type: integer}}, required: [b]}", "E: {type: string, enum: [p, q]}",
		"S: {type: string, maxLength: 5}", `U: {anyOf: [{$ref: "@A"}, {$ref: "@B"}]}`}
	for _, row := range [][2]string{
		{"{enum: [a, b]}", "{type: string, enum: [b, a]}"},
		{"{type: array, items: [{type: string}], additionalItems: false}", "{prefixItems: [{type: string}], items: false}"},
		{"{enum: [1.0]}", "{type: number, enum: [1]}"},
		{"{type: boolean}", "{type: boolean, enum: [true, false]}"},
		{`{$ref: "@S"}`, `{$ref: "@S", maxLength: 9}`},
		{`{anyOf: [{$ref: "@U"}, {type: string}]}`, `{anyOf: [{$ref: "@B"}, {anyOf: [{type: string}, {$ref: "@A"}]}]}`},
		{"{enum: [p, q]}", `{$ref: "@E"}`},
		{"{enum: [p, q]}", "{oneOf: [{const: q}, {const: p}]}"},
		{"{type: integer, minimum: 1}", "{type: integer, exclusiveMinimum: 0}"},
		{"{type: array}", "{type: array, minItems: 0, items: {}}"},
		{"{type: object}", "{type: object, additionalProperties: {}}"},
		{"{type: string, nullable: true}", "{type: ['null', string]}"},
		{"{type: [string, integer]}", "{oneOf: [{type: integer}, {type: string}]}"},
		{`{$ref: "@A", nullable: true}`, `{anyOf: [{$ref: "@A"}, {type: 'null'}]}`},
		{`{$ref: "@A", nullable: true}`, `{anyOf: [{$ref: "@A"}, {nullable: true}]}`},
		{`{$ref: "@A"}`, `{allOf: [{$ref: "@A"}]}`},
		{`{allOf: [{$ref: "@A"}, {$ref: "@B"}]}`, "{properties: {b: {type: integer}, a: {type: string}}, required: [b]}"},
		{`{allOf: [{$ref: "@A"}, {required: [a]}]}`, "{properties: {a: {type: string}}, required: [a]}"},
		{`{oneOf: [{$ref: "@A"}, {$ref: "@B"}]}`, `{oneOf: [{$ref: "@B"}, {properties: {a: {type: string}}}]}`},
		{"{oneOf: [{properties: {id: {}, a: {}}}, {properties: {id: {}, b: {}}}]}", "{properties: {id: {}}, oneOf: [{properties: {b: {}}}, {properties: {a: {}}}]}"},
		{`{properties: {x: {$ref: "@T"}}}`, `{$ref: "@T"}`},
		{`{description: "a b"}`, `{description: "a\nb"}`},
	} {
		for _, pair := range [][2]string{row, {row[1], row[0]}} {
			if got := brief(load(t, "a.yaml", withT(sends, pair[0], more...), withT(sends, pair[1], more...))); got != "" {
				t.Errorf("%s to %s: %s", pair[0], pair[1], got)
			}
		}
	}
}

func TestFieldsThatAreSent(t *testing.T) {
	table(t, "a.yaml", func(s string) string { return withT(sends, s) }, [][3]string{
		{"{type: object}", "{properties: {a: {}}, required: [a]}", "!x.a added"},
		{"{type: object}", "{properties: {a: {properties: {b: {}}, required: [b]}}}", "x.a added"},
		{"{type: object}", "{properties: {a: {readOnly: true}}, required: [a]}", "x.a added"},
		{"{properties: {z: {properties: {b: {}}}}}", "{properties: {a: {}}}", "!x.z removed; x.a added"},
		{"{}", "{readOnly: true}", "!x limits"},
		{"{}", "{writeOnly: true}", "x limits"},
		{"{properties: {a: {readOnly: true}}, required: [a]}", "{properties: {a: {}}, required: [a]}", "!x.a limits"},
		{"{type: object}", "{type: object, additionalProperties: false}", "!x limits"},
		{"{pattern: '^[a-z]+$'}", "{pattern: '^[a-z0-9]+$'}", "?x limits"},
		{"{pattern: ^a}", "{pattern: .*}", "x limits"},
		{"{enum: [ab]}", "{enum: [ab], pattern: ^a, maxLength: 2}", "x limits"},
		{"{if: {required: [a]}, then: {required: [b]}}", "{if: {required: [c]}, then: {required: [b]}}", "?x limits; ?x limits"},
		{"{default: 1}", "{default: 2}", "x default"},
		{"{}", "{if: {required: [a]}}", "x other"},
		{"{type: array, items: {}}", "{type: string, items: {}}", "!x type; x other"},
		{"{anyOf: [{enum: [a, b]}, {type: string}]}", "{anyOf: [{enum: [a]}, {type: string}]}", "x enum"},
		{"{anyOf: [{enum: [a, b]}, {type: number}]}", "{anyOf: [{enum: [a]}, {type: number}]}", "!x enum"},
		{"{items: {}}", "{items: {readOnly: true}}", "x other"},
		{"{description: a, items: {description: b}}", "{description: a, items: {}}", "x description"},
		{"{additionalProperties: {type: string}}", "{additionalProperties: {type: string}, properties: {a: {type: integer}}}", "!x.a type; x.a added"},
		{"{description: a}", "{description: 'Deprecated: a'}", "x deprecated; x description"},
		{"{x-owner: a, example: 1}", "{x-owner: b, example: 2}", "x other"},
		{"{oneOf: [{properties: {k: {const: bank}, d: {properties: {iban: {}}}}}, {properties: {k: {const: card}, d: {properties: {number: {}}}}}]}",
			"{oneOf: [{properties: {k: {const: card}, d: {properties: {number: {}}}}}, {properties: {k: {const: bank}, d: {properties: {bic: {}}}}}]}",
			"!x.d.iban removed; x.d.bic added"},
	})
}

func TestFieldsThatAreReceived(t *testing.T) {
	table(t, "a.yaml", func(s string) string { return withT(receives, s) }, [][3]string{
		{"{type: object}", "{properties: {a: {}}, required: [a]}", "x.a added"},
		{"{properties: {a: {}}}", "{type: object}", "!x.a removed"},
		{"{properties: {a: {writeOnly: true}}}", "{type: object}", "x.a removed"},
		{"{}", "{writeOnly: true}", "!x limits"},
	})
}

func TestNamedTypes(t *testing.T) {
	table(t, "a.yaml", func(s string) string { return document(sends, "components: {schemas: {"+s+"}}") }, [][3]string{
		{`T: {properties: {x: {$ref: "@A"}}}, A: {properties: {a: {}, next: {$ref: "@A"}}}`, `T: {properties: {x: {$ref: "@B"}}}, B: {properties: {a: {}, next: {$ref: "@B"}}}`, ""},
		{`T: {properties: {x: {$ref: "@A"}}}, A: {properties: {a: {}, b: {}}}`, `T: {properties: {x: {$ref: "@B"}}}, B: {properties: {a: {}}}`, "!b removed"},
		{`T: {properties: {x: {$ref: "@A"}}}, A: {properties: {a: {}}}, C: {type: object}`, `T: {properties: {x: {$ref: "@C"}}}, A: {properties: {a: {}}}, C: {type: object}`, "!x.a removed"},
		{`T: {allOf: [{$ref: "@A"}, {properties: {b: {}}}]}, A: {properties: {a: {}, c: {}}}`, `T: {allOf: [{$ref: "@A"}, {properties: {b: {}, c: {}}}]}, A: {properties: {a: {}}}`, "c removed"},
		{`T: {properties: {x: {$ref: "@A"}}}, A: {type: string}`, `T: {properties: {x: {$ref: "@A"}}}, A: {type: string, readOnly: true}`, "!x limits; other"},
		{`T: {type: object}, Unused: {properties: {a: {}}}, Gone: {type: string}`, `T: {type: object}, Unused: {type: object}`, "removed; a removed"},
		{`T: {discriminator: {propertyName: k}}, Sub: {allOf: [{$ref: "@T"}, {properties: {a: {}}}]}`,
			`T: {discriminator: {propertyName: k}}, Sub: {allOf: [{$ref: "@T"}, {properties: {a: {}}, required: [a]}]}`, "!a required"},
	})
	table(t, "a.yaml", func(s string) string { return document("components: {schemas: {" + s + "}}") }, [][3]string{
		{"A: {properties: {a: {}}}, B: {properties: {b: {}}}", "B: {properties: {b: {}}, required: [b]}", "!removed; !b required"},
		{"A: {properties: {a: {}}}", "Z: {properties: {a: {}}}", ""},
		{"FlowRate: {properties: {a: {}}}", "flowRate: {properties: {a: {}, b: {}}}", "b added"},
	})
}

func TestADiscriminatorsTagsAreValues(t *testing.T) {
	table(t, "a.yaml", func(s string) string {
		second, mapping, _ := strings.Cut(s, " | ")
		return document(sends, `components: {schemas: {T: {oneOf: [{$ref: "@A"}, {$ref: "@`+second+`"}], discriminator: {propertyName: k, mapping: {`+mapping+`}}},`,
			"  A: {properties: {a: {}}}, "+second+": {properties: {b: {}}}}}")
	}, [][3]string{
		{"B | a: A, b: B", `C | b: C, a: "@A"`, ""},
		{"B", "B | A: A", ""},
		{"B", "C", "!limits"},
		{"B | a: A, b: B", "B | a: A, c: B", "!limits"},
		{"B | a: A, b: B", "B | a: A, b: B, c: B", "limits"},
		{"B | a: A, b: B", "B | a: B, b: A", "!limits; !limits"},
	})
}

// Each level doubles the ways through these schemas, which must not double the work.
func TestSchemasThatFanOutAreComparedOnce(t *testing.T) {
	text := func(prefix, leaf string) string {
		var schemas []string
		for _, p := range []string{"A", "B"} {
			for i := range 60 {
				schemas = append(schemas, fmt.Sprintf(`%s%d: {oneOf: [{properties: {a: {$ref: "@%[1]s%[3]d"}}}, {properties: {b: {$ref: "@%[1]s%[3]d"}}}]}`, p, i, i+1))
			}
		}
		return withT(sends, `{$ref: "@`+prefix+`0"}`, append(schemas, "A60: {type: string}", "B60: "+leaf)...)
	}
	if got := brief(load(t, "a.yaml", text("A", "{type: string}"), text("B", "{type: string}"))); got != "" {
		t.Errorf("the same shape gives %.200s", got)
	}
	if a := load(t, "a.yaml", text("A", "{type: integer}"), text("B", "{type: integer}")); !breaks(a) {
		t.Error("another type at the end is no break")
	}
}
