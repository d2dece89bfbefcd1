package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// An edit takes a place in a file, and two of the things that can stand there. No
// verdict is written down here, and each pair is as likely as its reverse.

// slot is a text with a hole, %s, and what may fill it.
type slot struct {
	text    string
	options []string
}

func options(text string) []string { return strings.Split(text, " | ") }

// draw returns the text with each of two different options.
func (s slot) draw(r *rand.Rand) (before, after string) {
	order := r.Perm(len(s.options))
	return strings.ReplaceAll(s.text, "%s", s.options[order[0]]), strings.ReplaceAll(s.text, "%s", s.options[order[1]])
}

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

func generate(r *rand.Rand, n int, edit func(*rand.Rand) pair) []pair {
	pairs := make([]pair, n)
	for i := range pairs {
		pairs[i] = edit(r)
	}
	return pairs
}

var scalarSchemas = []slot{
	{"{type: %s}", options("string | integer | number | boolean | [string, integer] | [string, 'null']")},
	{"{type: string, %s}", options(" | maxLength: 5 | maxLength: 9")},
	{"{type: string, %s}", options(" | minLength: 1 | minLength: 3")},
	{"{type: string, %s}", options(" | pattern: '^[a-z]+$' | pattern: '^[0-9]+$'")},
	{"{type: string, %s}", options(" | format: date | format: uuid")},
	{"{type: string, %s}", options(" | enum: [a] | enum: [a, b] | enum: [b, a] | enum: [b, c]")},
	{"{type: string, %s}", options(" | const: a | const: b")},
	{"{type: string, %s}", options(" | default: a | default: b | description: Text | deprecated: true | example: a")},
	{"{type: integer, format: %s}", options("int32 | int64")},
	{"{type: number, %s}", options(" | maximum: 5 | maximum: 9")},
	{"{type: number, %s}", options(" | minimum: 1 | minimum: 3")},
	{"{type: number, %s}", options(" | exclusiveMaximum: 5 | exclusiveMaximum: 9")},
	{"{type: number, %s}", options(" | multipleOf: 2 | multipleOf: 4 | multipleOf: 3")},
	{"{type: array, items: {type: string}, %s}", options(" | minItems: 1 | minItems: 2")},
	{"{type: array, items: {type: string}, %s}", options(" | maxItems: 3 | maxItems: 5 | uniqueItems: true")},
	{"{type: array, items: {type: %s}}", options("string | integer | number")},
}

var otherSchemas = []slot{
	{"{type: object, properties: {a: {type: string}%s}", options("} | , b: {type: string}} | }, required: [a] | , b: {type: string}}, required: [b]")},
	{"{type: object, properties: {a: {type: string, %s}}, required: [a]}", options(" | readOnly: true | writeOnly: true")},
	{"{type: object, %s}", options(" | minProperties: 1 | maxProperties: 3 | maxProperties: 5")},
	{"{type: object, %s}", options(" | additionalProperties: false | additionalProperties: true")},
	{"{type: object, additionalProperties: {type: %s}}", options("string | integer | number")},
	{"{type: object, %s}", options(" | propertyNames: {maxLength: 5} | unevaluatedProperties: false | patternProperties: {'^x': {type: string}}")},
	{"{type: object, properties: {a: {}, b: {}, c: {}}, %s}", options(" | dependentRequired: {a: [b]} | dependentRequired: {a: [b, c]} | if: {required: [a]}, then: {required: [b]}")},
	{"{type: array, %s}", options(" | contains: {type: string} | contains: {type: string}, minContains: 2")},
	{"{oneOf: [%s]}", options("@Cat, @Dog | @Dog, @Cat | @Cat, @Dog, @Eel | @Cat, @Eel")},
	{"{anyOf: [%s]}", options("@Cat, @Dog | @Dog, @Cat | @Cat, @Dog, @Eel | @Cat, {type: string}")},
	{"{allOf: [%s]}", options("@Cat, @Dog | @Dog, @Cat | @Cat, @Dog, @Eel")},
	{"%s", options("@Cat | @Dog | @Puss | {type: object, required: [purr], properties: {purr: {type: string}}}")},
}

const (
	inRequest  = "requestBody: {content: {application/json: {schema: %s}}}, responses: {'204': {description: Done}}"
	inResponse = "responses: {'200': {description: Done, content: {application/json: {schema: %s}}}}"
	inQuery    = "parameters: [{name: q, in: query, schema: %s}], responses: {'204': {description: Done}}"
	done       = ", responses: {'204': {description: Done}}"
)

var operations = []slot{
	{"parameters: [%s]" + done, options(" | {name: q, in: query, schema: {type: string}} | {name: q, in: query, required: true, schema: {type: string}} | {name: q, in: header, schema: {type: string}}")},
	{"parameters: [{name: q, in: query, schema: {type: array, items: {type: string}}, %s}]" + done, options(" | explode: false | deprecated: true | description: Text")},
	{"requestBody: {content: {%s}}" + done, options("application/json: {} | application/xml: {} | application/json: {}, application/xml: {}")},
	{"%s" + done, options("summary: Text | requestBody: {content: {text/plain: {}}} | requestBody: {required: true, content: {text/plain: {}}}")},
	{"responses: {%s}", options("'200': {description: Done} | '201': {description: Done} | '200': {description: Done}, '404': {description: Gone} | '200': {description: Done}, '201': {description: Done}")},
	{"responses: {'200': {description: Done, content: {%s}}}", options("application/json: {} | application/xml: {} | application/json: {}, application/xml: {}")},
	{"responses: {'200': {description: Done, headers: {%s}}}", options(" | Left: {schema: {type: integer}} | Left: {required: true, schema: {type: integer}} | Left: {schema: {type: number}}")},
	{"security: [%s]" + done, options(" | {key: []} | {key: []}, {oauth: [read]} | {oauth: [read]} | {oauth: [read, write]}")},
	{"%s" + done, options("operationId: a | operationId: b | tags: [a] | deprecated: true | x-cost: 1")},
	{"summary: Text" + done + "%s", options(" | }, get: {summary: Text" + done + " | }, put: {summary: Text" + done)},
}

const openAPI = `openapi: 3.1.0
info: {title: Sample, version: "1"}
paths: {/things: {post: {%s}}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: Key}
    oauth: {type: oauth2, flows: {implicit: {authorizationUrl: "https://example.com/", scopes: {read: Read, write: Write}}}}
  schemas:
    Thing: %s
    Cat: {type: object, required: [purr], properties: {purr: {type: string}}}
    Puss: {type: object, required: [purr], properties: {purr: {type: string}}}
    Dog: {type: object, required: [bark], properties: {bark: {type: string}}}
    Eel: {type: object, required: [volts], properties: {volts: {type: number}}}
`

func editOpenAPI(r *rand.Rand) (p pair) {
	var texts [2]string
	place, thing := "%s", "{}"
	switch n := r.IntN(10); {
	case n < 2:
		texts[0], texts[1] = pick(r, operations).draw(r)
	case n < 3:
		place = inQuery
		texts[0], texts[1] = pick(r, scalarSchemas).draw(r)
	default:
		const field = "{type: object, properties: {x: %s}}"
		place = pick(r, []string{inRequest, inResponse})
		if r.IntN(2) == 0 {
			place = strings.Replace(place, "%s", field, 1)
		} else {
			place, thing = strings.Replace(place, "%s", "@Thing", 1), field
		}
		texts[0], texts[1] = pick(r, append(scalarSchemas, otherSchemas...)).draw(r)
	}
	var links []string
	for _, name := range []string{"Thing", "Cat", "Puss", "Dog", "Eel"} {
		links = append(links, "@"+name, `{$ref: "#/components/schemas/`+name+`"}`)
	}
	for i, text := range texts {
		file := fmt.Sprintf(openAPI, strings.Replace(place, "%s", text, 1), strings.Replace(thing, "%s", text, 1))
		p.sides[i] = map[string]string{"api.yaml": strings.NewReplacer(links...).Replace(file)}
	}
	p.name = fmt.Sprintf("%.11s: %s → %s", place, texts[0], texts[1])
	return p
}

var protobufs = []slot{
	{"message M { %s a = 1; }", options("int32 | uint32 | sint32 | int64 | uint64 | fixed32 | sfixed32 | bool | string | bytes | double | float | E | A")},
	{"message M { %s a = 1; }", options("string | optional string | repeated string | map<string, string> | map<int32, string>")},
	{"message M { %s }", options("string a = 1; | string b = 1; | string a = 2; | string a = 1; string b = 2; | string b = 2; string a = 1;")},
	{"message M { string b = 2; %s }", options(` | string a = 1; | reserved 1; | reserved 1; reserved "a"; | reserved "a";`)},
	{"message M { %s }", options("reserved 1 to 5; | reserved 1 to 3; | reserved 1 to 3, 4 to 5; | reserved 1 to max; | ")},
	{"message M { string a_b = 1 %s; }", options(` | [json_name = "aB"] | [json_name = "x"] | [deprecated = true]`)},
	{"message M { %s }", options("string a = 1; string b = 2; | oneof k { string a = 1; string b = 2; } | oneof k { string a = 1; } string b = 2; | oneof k { string a = 1; string b = 2; string c = 3; }")},
	{"message M { %s a = 1; }", options("A | B | E | repeated A")},
	{"enum F { F_NONE = 0; %s }", options(` | F_A = 1; | F_A = 2; | F_B = 1; | F_A = 1; F_B = 2; | reserved 1; reserved "F_A"; | F_A = 1 [deprecated = true];`)},
	{"service S { %s }", options("rpc Get(A) returns (B); | rpc Get(B) returns (B); | rpc Get(stream A) returns (B); | rpc Get(A) returns (stream B); | rpc Get(A) returns (B); rpc Put(A) returns (B);")},
	{"service S { rpc Get(A) returns (B) { %s } }", options(" | option deprecated = true; | option idempotency_level = IDEMPOTENT;")},
	{"service S { rpc Get(A) returns (B); } %s", options(` | message N {} | option go_package = "a"; | option java_package = "b"; | /* Text. */ enum G { G_NONE = 0; }`)},
}

func editProtobuf(r *rand.Rand) pair {
	const head = "syntax = \"proto3\";\npackage sample.v1;\nmessage A { string a = 1; }\nmessage B { int32 b = 1; }\nenum E { E_NONE = 0; }\n"
	before, after := pick(r, protobufs).draw(r)
	return pair{before + " → " + after, [2]map[string]string{{"api.proto": head + before + "\n"}, {"api.proto": head + after + "\n"}}}
}
