package protobuf

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

func read(files map[string]string) (*api.API, string) {
	root := fstest.MapFS{}
	var sources []*source.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		root[name] = &fstest.MapFile{Data: []byte(files[name])}
		if f := source.New(root, name); Detect(f, root[name].Data) {
			sources = append(sources, f)
		}
	}
	var problems diag.List
	a := Read(sources, &problems)
	api.NewHistory([]*api.API{a})
	return a, problems.String()
}

func equal(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("\n got %v\nwant %s", got, want)
	}
}

func outline(t *api.Type) string {
	var fields []string
	for _, f := range t.Fields {
		fields = append(fields, fmt.Sprintf("%d %s%s %s", f.Detail.Number, f.Name, map[bool]string{true: "!"}[f.Required], f.Schema))
	}
	return strings.Join(fields, ", ")
}

const billing = `// A licence, which describes nothing.

syntax = "proto3";
package acme.billing.v1;
import "google/protobuf/timestamp.proto";

// Not about the invoice.

/**
 * An invoice,
 * of <customer>.
 */
message Invoice {
  reserved 9;
  string id = 1 [(google.api.field_behavior) = REQUIRED]; // Its number.
  // The lines.
  repeated Line lines = 2;
  map<int32, money.Amount> totals = 3;
  google.protobuf.Timestamp due = 4 [deprecated = true, json_name = "by"];
  oneof payer { string card = 5; Invoice.Line credit = 6; }
  message Line { State state = 1; }
  enum State {
    STATE_UNSPECIFIED = 0;
    // It is settled.
    PAID = 2;
    LOST = -1 [deprecated = true];
  }
}
message Line { option deprecated = true; }

// Sends invoices.
service Billing {
  // Follows one.
  rpc Watch(Line) returns (stream .acme.billing.v1.Invoice) { option (google.api.http) = { get: "/v1/x" }; }
}`

func TestProto3(t *testing.T) {
	a, problems := read(map[string]string{"b.proto": billing, "money.txt": "syntax = 'proto3';\npackage acme.money; message Amount {}"})
	equal(t, problems, "")
	invoice := a.Type("acme.billing.v1/Invoice")
	equal(t, outline(invoice), "1 id! string, 2 lines []Invoice.Line, 3 totals map[int32]Amount, 4 due google.protobuf.Timestamp, 5 card string, 6 credit Invoice.Line")
	equal(t, []any{invoice.ID, invoice.Pos, invoice.Markers, invoice.Schema.Facts}, "[acme.billing.v1.Invoice b.proto:13 [reserved 9] [{oneOf at most one of card, credit}]]")
	equal(t, []string{invoice.Description, invoice.Fields[0].Description, invoice.Fields[1].Description}, "[An invoice,\nof <customer>. Its number. The lines.]")
	due := invoice.Field("due")
	equal(t, []any{due.Deprecated, due.Schema.Ref, due.Detail.Markers}, `[true  [json_name = "by"]]`)
	equal(t, invoice.Field("totals").Target().Key(), "acme.money/Amount")
	equal(t, invoice.Resolve("lines.state").Enum(), "[{STATE_UNSPECIFIED  0} {PAID It is settled. 2} {LOST Deprecated. -1}]")
	equal(t, a.Type("acme.billing.v1/Line").Deprecated, "true")
	watch := a.Type("acme.billing.v1/Billing").Field("Watch")
	equal(t, []any{watch.Description, watch.Detail.Signature, watch.Detail.Request.Ref, watch.Schema.Ref},
		"[Follows one. rpc Watch(Line) returns (stream Invoice) acme.billing.v1/Line acme.billing.v1/Invoice]")
}

const proto2 = `syntax = "proto2";
message M {
  required int32 a = 1 [default = -5];
  optional string b = 2 [default = "x"];
  repeated group Item = 3 { optional bool c = 4 [default = true]; }
  extensions 100 to 199;
}
extend M { optional M other = 100; }`

func TestProto2(t *testing.T) {
	a, problems := read(map[string]string{"m.proto": proto2})
	m := a.Type("schemas/M")
	equal(t, problems+outline(m), "1 a! int32, 2 b string, 3 item []M.Item, 100 [other] M")
	equal(t, []string{m.Fields[0].Schema.Default, m.Fields[1].Schema.Default, m.Resolve("item.c").Schema.Default}, `[-5 "x" true]`)
}

func TestEditions(t *testing.T) {
	a, problems := read(map[string]string{"m.proto": `edition = "2023"; message M { int32 a = 1 [features.field_presence = LEGACY_REQUIRED]; string b = 2; }`})
	equal(t, problems+outline(a.Type("schemas/M")), "1 a! int32, 2 b string")
}

const generated = `syntax = "proto2";
package %s;
message Gadget {
  optional .k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta metadata = 1;
  // Its parts.
  // +listType=set
  // +featureGate=Parts
  // +required
  repeated Template parts = 2;
  optional .k8s.io.api.core.v1.PodSpec pod = 3;
}
message Template { optional k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta metadata = 1; }`

func TestKubernetesStyle(t *testing.T) {
	a, problems := read(map[string]string{"a/generated.proto": fmt.Sprintf(generated, "k8s.io.api.rbac.v1"),
		"b/generated.proto": fmt.Sprintf(generated, "example.com.toys.v2"), "b/doc.go": "// +groupName=toys.example.com\npackage v2"})
	equal(t, problems, "")
	for _, pkg := range []string{"rbac.authorization.k8s.io/v1/", "toys.example.com/v2/"} {
		gadget := a.Type(pkg + "Gadget")
		parts := gadget.Field("parts")
		equal(t, outline(gadget), "1 metadata ObjectMeta, 2 parts! []Template, 3 pod PodSpec")
		equal(t, []any{parts.Description, parts.Gates, parts.Schema.Facts}, "[Its parts. [Parts] [{listType set}]]")
		equal(t, []any{gadget.Served(), a.Type(pkg + "Template").Served(), gadget.Resolve("metadata.name") != nil}, "[true false true]")
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		"syntax = \"proto3\";\nmessage A {\n  string a = 1;\n":        "a.proto:3: this is not valid protobuf: unexpected end of file",
		strings.Repeat("message A {\n", 40) + strings.Repeat("}", 40): "a.proto:33: messages are nested more than 32 deep",
		"\n" + strings.Repeat("message A {}", 10_000):                 "a.proto:2: the line is longer than 64 KB",
	} {
		if _, problems := read(map[string]string{"a.proto": text}); !strings.HasPrefix(problems, want) {
			t.Errorf("got %q, want %q", problems, want)
		}
	}
}

func TestEdition2024AndDeepNesting(t *testing.T) {
	for text, want := range map[string]string{
		"edition = \"2024\";\nimport option \"a.proto\";\n// A local message {\nexport message Tray { local enum Size { S = 0; } export e = 1; }": "",
		"edition = \"2026\";\nsealed message Tray {}":        "a.proto:2: edition 2026 is not supported",
		strings.Repeat("message A {\n", 100_000):             "messages are nested more than 32 deep",
		"option (a) = " + strings.Repeat("{b: [\n", 100_000): "messages are nested more than 32 deep",
	} {
		var problems diag.List
		a := Read([]*source.File{source.New(fstest.MapFS{"a.proto": {Data: []byte(text)}}, "a.proto")}, &problems)
		if got := problems.String(); !strings.Contains(got, want) || want == "" && (got != "" || len(a.Types) != 2 || a.Types[0].Description != "A local message {") {
			t.Errorf("%.60q gives %q and %d types", text, got, len(a.Types))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{billing, proto2, fmt.Sprintf(generated, "k8s.io.api.core.v1")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, _ := read(map[string]string{"a.proto": text})
		for _, typ := range a.Types {
			for _, field := range typ.Fields {
				if ref := field.Schema.Leaf().Ref; ref != "" && a.Type(ref) == nil {
					t.Errorf("%s.%s refers to %s, which is missing", typ.Key(), field.Path, ref)
				}
			}
		}
	})
}
