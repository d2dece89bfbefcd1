package format_test

import (
	"strings"
	"testing"
)

func TestChangesOfAnOperation(t *testing.T) {
	body := func(schema string) string {
		return "requestBody: {content: {application/json: {schema: " + schema + "}}}"
	}
	answer := func(schema string) string { return "responses: {200: {schema: " + schema + "}}" }
	const pet, inline = `{$ref: "#/components/schemas/Pet"}`, `{properties: {name: {type: string}, mother: {$ref: "#/components/schemas/Pet"}}}`
	for _, c := range [][3]string{
		{"", "deprecated: true", "deprecated false true"},
		{"", "parameters: [{name: a, in: query}, {name: b, in: query, required: true}]", "BREAKING b added; a added"},
		{"parameters: [{name: a, in: query}]", "parameters: [{name: a, in: cookie}]", "BREAKING a removed; a (cookie) added"},
		{"parameters: [{name: X-Key, in: header}]", "parameters: [{name: x-key, in: header, required: true}]", "BREAKING x-key (header) required false true"},
		{"parameters: [{name: id, in: path}]", "parameters: [{name: key, in: path}]", ""},
		{"parameters: [{name: a, in: query, enum: [p, q]}]", "parameters: [{name: a, in: query, enum: [p]}]", "BREAKING a enum q"},
		{"parameters: [{name: a, in: query, example: p}]", "parameters: [{name: a, in: query, example: q}]", ""},
		{body("{properties: {a: {type: string}}}"), body("{required: [b], properties: {a: {type: boolean}, b: {}}}"), "BREAKING body.a type string boolean; BREAKING body.b added"},
		{body("{type: string}"), body(inline), "BREAKING body type string object"},
		{body(inline), body(pet), ""},
		{answer(pet), answer("{items: " + pet + "}"), "BREAKING 200 type Pet []Pet"},
		{answer("{properties: {a: {}}}"), answer("{required: [b], properties: {b: {}}}"), "BREAKING 200.a removed; 200.b added"},
	} {
		file := func(operation string) string {
			return spec("Pet: "+inline) + "paths: {/pets: {post: {" + operation + "}}}"
		}
		var got []string
		for _, change := range clean(t, files{"v1.0/a.yaml": file(c[0]), "v1.1/a.yaml": file(c[1])}).Versions[0].OperationChanges {
			line := change.Path + " " + string(change.What) + " " + change.From + " " + change.To
			if change.Breaking {
				line = "BREAKING " + line
			}
			got = append(got, strings.Join(strings.Fields(line), " "))
		}
		expect(t, []string{strings.Join(got, "; ")}, c[2])
	}
}
