package compat_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestOperations(t *testing.T) {
	query := func(s string) string { return "parameters: [{name: a, in: query, " + s + "}]" }
	answer := func(s string) string { return "responses: {" + s + "}" }
	call := func(s string) string { return "callbacks: {done: {'{$url}': {post: {" + s + "}}}}" }
	const one, oneRequired = "{properties: {a: {}}}", "{properties: {a: {}}, required: [a]}"
	table(t, "a.yaml", func(s string) string {
		return document("paths: {'/t/{id}': {post: {"+s+"}}}",
			"components: {securitySchemes: {key: {type: apiKey, in: header, name: K}, same: {type: apiKey, in: header, name: k}, oauth: {type: oauth2}}}")
	}, [][3]string{
		{"", "deprecated: true", "deprecated"},
		{"operationId: a, x-cost: 1", "operationId: b, x-cost: 2", "other; other"},
		{"", "parameters: [{name: a, in: query}, {name: b, in: query, required: true}]", "!b added; a added"},
		{query(""), "parameters: [{name: a, in: cookie}]", "!a removed; a (cookie) added"},
		{"parameters: [{name: X-Key, in: header}]", "parameters: [{name: x-key, in: header, required: true}]", "!x-key (header) required"},
		{"parameters: [{name: id, in: path, schema: {type: string}}]", "parameters: [{name: id, in: path, schema: {type: integer}}]", "!id type"},
		{query("schema: {type: integer}"), query("schema: {type: string}"), "a type"},
		{query("schema: {type: array}"), query("explode: false, schema: {type: array}"), "!a encoding"},
		{query("schema: {type: array}"), query("style: form, explode: true, schema: {type: array}"), ""},
		{query("schema: {type: object}"), query("content: {application/json: {schema: {type: object}}}"), "!a encoding"},
		{query("allowEmptyValue: true"), query(""), "?a other"},
		{query("allowEmptyValue: false"), query(""), "a other"},
		{"requestBody: {content: {a/b: {encoding: {a: {style: form}}}}}", "requestBody: {content: {a/b: {}}}", "?body other"},
		{"requestBody: " + body("{}"), "requestBody: " + body("{deprecated: true}"), "body other"},
		{"servers: [{url: '/{v}', variables: {v: {default: a, enum: [a, b]}}}]", "servers: [{url: /a}]", "!servers; other"},
		{"", "requestBody: {required: true, content: {text/plain: {}}}", "!body added"},
		{"requestBody: " + body(one), "requestBody: {content: {application/xml: {schema: " + one + "}}}", "!body encoding"},
		{"requestBody: " + body(one), "requestBody: {content: {'*/*': {schema: " + one + "}}}", "body encoding"},
		{"requestBody: {content: {a/b: {schema: {}}, c/d: {schema: " + one + "}}}", "requestBody: {content: {a/b: {schema: {}}, c/d: {schema: " + oneRequired + "}}}", "!body.a required"},
		{answer("200: {}"), answer("201: {}"), "!200 removed; 201 added"},
		{answer("200: {}, 404: {}"), answer("200: {}"), "404 removed"},
		{answer("200: " + body(one)), answer("200: {}"), "!200 encoding"},
		{answer("400: " + body(oneRequired)), answer("400: " + body(one)), "!400.a required"},
		{answer("200: {headers: {X-Left: {required: true}}}"), answer("200: {headers: {x-left: {}}}"), "!200.x-left (header) required"},
		{answer("200: {content: {application/jsonl: {itemSchema: " + one + "}}}"), answer("200: {content: {application/jsonl: {itemSchema: {type: object}}}}"), "!200.a removed"},
		{"", "security: [{key: []}]", "!security"},
		{"", "security: [{key: []}, {}]", "security"},
		{"security: [{key: []}]", "security: [{same: []}]", ""},
		{"security: [{oauth: [read]}]", "security: [{oauth: [read, write]}]", "!security"},
		{"security: [{oauth: [read], key: []}]", "security: [{oauth: [read]}]", "security"},
		{call("requestBody: " + body(one)), call("requestBody: " + body(oneRequired)), "done (callback).body.a required"},
		{call(answer("200: " + body(one))), call(answer("200: " + body(oneRequired))), "!done (callback).200.a required"},
		{call(""), "", "!done (callback) removed"},
	})
}

func TestDocuments(t *testing.T) {
	at := func(server, path string) string {
		return "servers: [{url: '" + server + "'}]\npaths: {'" + path + "': {get: {}, put: {}}}"
	}
	hook := func(s string) string { return "webhooks: {sealed: {post: {requestBody: " + body(s) + "}}}" }
	table(t, "a.yaml", func(s string) string { return document(s, "components: {schemas: {T: {}}}") }, [][3]string{
		{at("https://example.com/v1", "/t"), at("https://example.com/", "/v1/t"), ""},
		{at("https://example.com/v1", "/t"), at("https://example.com/v2", "/t"), "!servers"},
		{at("https://example.com", "/t"), at("https://api.example.com", "/t"), "?servers"},
		{at("/", "/t/{a}.json"), at("/", "/t/{b}.json"), ""},
		{"paths: {/t: {get: {}, query: {}, additionalOperations: {COPY: {}}}}", "paths: {/t: {get: {}}}", "!removed; !removed"},
		{"paths: {/t: {get: {}}}", "", "!removed"},
		{hook("{properties: {a: {}}}"), hook("{properties: {a: {}, b: {}}, required: [b]}"), "body.b added"},
		{hook("{enum: [a]}"), hook("{enum: [a, b]}"), "!body enum"},
		{"info: {title: a, version: '1'}", "info: {title: b, version: '2'}", "other"},
	})
}

func TestOpenAPI2And3OfOneAPIDoNotDiffer(t *testing.T) {
	const two = `{swagger: "2.0", host: example.com, basePath: /v1, schemes: [https], produces: [application/json],
securityDefinitions: {b: {type: basic}}, security: [{b: []}], definitions: {T: {type: object}}, paths: {/t: {post: {consumes: [multipart/form-data],
parameters: [{name: q, in: query, type: array, items: {type: string}, collectionFormat: multi}, {name: f, in: formData, type: string, required: true}],
responses: {200: {description: d, schema: {$ref: "#/definitions/T"}, headers: {H: {type: integer}}}}}}}}`
	three := document("servers: [{url: 'https://example.com/v1'}]", "security: [{b: []}]", "components: {securitySchemes: {b: {type: http, scheme: Basic}}, schemas: {T: {type: object}}}",
		`paths: {/t: {post: {parameters: [{name: q, in: query, schema: {type: array, items: {type: string}}}],
  requestBody: {required: true, content: {multipart/form-data: {schema: {required: [f], properties: {f: {type: string}}}}}},
  responses: {200: {description: d, content: {application/json: {schema: {$ref: "@T"}}}, headers: {H: {schema: {type: integer}}}}}}}}`)
	if got := brief(load(t, "a.yaml", strings.ReplaceAll(two, "\n", " "), three)); got != "" {
		t.Error(got)
	}
}

func TestWhateverDiffersIsListed(t *testing.T) {
	for _, text := range []string{
		"info: {license: {name: %s}}", "x-top: %s", "tags: [{name: a, description: %s}]", "servers: [{url: /, description: %s}]",
		"components: {parameters: {Unused: {name: %s}}}", "components: {securitySchemes: {s: {type: http, scheme: bearer, bearerFormat: %s}}}",
		"components: {schemas: {T: {xml: {name: %s}}}}", "components: {schemas: {T: {enum: [a], x-enum-descriptions: [%s]}}}",
		"components: {schemas: {T: {description: d, items: {description: %s}}}}", "components: {schemas: {T: {oneOf: [{type: string, description: %s}, {type: number}]}}}",
		"components: {schemas: {T: {oneOf: [{const: a, title: %s}, {const: b}]}}}", "components: {schemas: {T: {not: {x-a: %s}}}}",
		"paths: {/u: {summary: %s, get: {}}}", "paths: {/u: {get: {externalDocs: {url: %s}}}}", "paths: {/u: {get: {parameters: [{name: a, in: query, x-a: %s}]}}}",
		"paths: {/u: {get: {responses: {200: {links: {a: {operationId: %s}}}}}}}", "paths: {/u: {get: {responses: {200: " + body("{description: %s}") + "}}}}",
		"components: {x-a: %s}", "paths: {x-a: %s}", "paths: {/u: {get: {responses: {x-a: %s}}}}", "paths: {/u: {get: {servers: [{url: /a, description: %s}]}}}",
		"components: {schemas: {T: {title: A %s, description: d}}}", "components: {schemas: {T: {then: {const: %s}}}}",
		"components: {schemas: {T: {type: string, items: {const: %s}}}}", "components: {schemas: {T: {oneOf: [{const: a}, {const: b, x-a: %s}]}}}",
		"paths: {/u: {get: {parameters: [{name: a, in: query, description: d, schema: {description: %s}}]}}}",
		"paths: {/u: {get: {parameters: [{$ref: '#/x-p', description: %s}]}}}\nx-p: {name: a, in: query}",
		"paths: {/u: {get: {responses: {200: {$ref: '#/x-r', description: %s}}}}}\nx-r: {description: d}",
		"paths: {/u: {put: {requestBody: {content: {a/b: {itemSchema: {}, schema: {const: %s}}}}}}}",
	} {
		file := func(word string) string { return document(fmt.Sprintf(text, word), "webhooks: {w: {post: {}}}") }
		if a := load(t, "a.yaml", file("one"), file("two")); brief(a) == "" || breaks(a) {
			t.Errorf("%s gives %q", text, brief(a))
		}
	}
}
