package compat_test

import "testing"

func TestProtobuf(t *testing.T) {
	m := func(s string) string { return "message M { " + s + " }" }
	e := func(s string) string { return "enum E { E_NONE = 0; " + s + " }" }
	rpc := func(s string) string { return "message A {} message B { string b = 1; } service S { " + s + " }" }
	table(t, "a.proto", func(s string) string { return `syntax = "proto3"; package p.v1; ` + s }, [][3]string{
		{m("string a = 1;"), m("string a = 1; string b = 2;"), "b added"},
		{m("string a = 1;"), m("string a = 2;"), "!a type"},
		{m("string a = 1;"), m("string b = 1;"), "!b renamed"},
		{m("string a = 1;"), m(""), "!a removed"},
		{m("string a = 1;"), m(`reserved 1; reserved "a";`), "a removed; limits"},
		{m("reserved 1 to 5;"), m("reserved 1, 2 to 5;"), ""},
		{m("reserved 1 to 5;"), m("reserved 1 to 4; string a = 5;"), "!limits; a added"},
		{m("int32 a = 1;"), m("uint32 a = 1;"), "a type"},
		{m("int32 a = 1;"), m("sint32 a = 1;"), "!a type"},
		{m("string a = 1;"), m("repeated string a = 1;"), "!a type"},
		{m("map<string, int32> a = 1;"), m("map<int32, int32> a = 1;"), "!a type"},
		{m("string a = 1;"), m("optional string a = 1;"), "a other"},
		{m("string a_b = 1;"), m(`string a_b = 1 [json_name = "aB"];`), ""},
		{m("string a_b = 1;"), m(`string a_b = 1 [json_name = "x"];`), "!a_b encoding"},
		{m("oneof k { string a = 1; string b = 2; }"), m("oneof k { string a = 1; } string b = 2;"), "!b encoding"},
		{m("oneof k { string a = 1; } string b = 2;"), m("oneof k { string a = 1; string b = 2; }"), "!b encoding"},
		{m("optional string a = 1;"), m("oneof k { string a = 1; string b = 2; }"), "a encoding; b added"},
		{e("E_A = 1;"), e("E_A = 1; E_B = 2;"), "enum"},
		{e("E_A = 1; E_B = 2;"), e("E_A = 2; E_B = 1;"), "!enum; !enum"},
		{e("E_A = 1;"), e(""), "!enum"},
		{e("E_A = 1;"), e(`reserved 1; reserved "E_A";`), "enum; limits"},
		{"message A { string a = 1; } " + m("A f = 1;"), "message B { string a = 1; } " + m("B f = 1;"), ""},
		{e("") + " enum F { F_NONE = 0; } " + m("E f = 1;"), e("") + " enum F { F_NONE = 0; } " + m("F f = 1;"), "!f enum; f type"},
		{rpc("rpc Get(A) returns (B);"), rpc(""), "!Get removed"},
		{rpc("rpc Get(A) returns (B);"), rpc("rpc Get(A) returns (stream B);"), "!Get type"},
		{rpc("rpc Get(A) returns (B);"), rpc("rpc Get(A) returns (A);"), "!Get.b removed; Get type"},
		{`option go_package = "a"; ` + m(""), `option go_package = "b"; ` + m(""), "other"},
	})
	table(t, "a.proto", func(s string) string { return `syntax = "proto2"; ` + m(s) }, [][3]string{
		{"required int32 a = 1;", "optional int32 a = 1;", "!a required"},
		{"", "required int32 a = 1;", "!a added"},
		{"optional int32 a = 1;", "optional int32 a = 1 [default = 2];", "!a default"},
		{"optional int32 a = 1;", "optional int32 a = 1 [default = 0];", ""},
		{"enum E { X = 1; Y = 2; } optional E a = 1;", "enum E { Y = 2; X = 1; } optional E a = 1;", "!a default"},
		{"enum E { X = 1; Y = 2; } optional E a = 1;", "enum E { Y = 2; X = 1; } optional E a = 1 [default = X];", ""},
		{"enum E { X = 1 [(a) = 1]; }", "enum E { X = 1 [(a) = 2]; }", "other"},
		{"oneof k { option (a) = 1; int32 b = 1; }", "oneof k { int32 b = 1; }", "other"},
		{"extend x.Y { optional int32 a = 1; }", "extend x.Y { optional int32 a = 2; }", "other"},
	})
	const edition = `edition = "2024"; `
	table(t, "a.proto", func(s string) string { return s + " enum E { X = 0; } " + m("M m = 1; E e = 2;") }, [][3]string{
		{`syntax = "proto3";`, edition, "other"},
		{edition, edition + "export", "other"},
		{edition, edition + "option features.message_encoding = DELIMITED;", "!m encoding; other"},
	})
}
