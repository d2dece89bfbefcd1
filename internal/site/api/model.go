// Package api is the one model that every API format is read into, and the
// history of its types and fields across versions.
package api

import (
	"almanac/internal/site/diag"
	"almanac/internal/site/version"
)

// The names of the formats that code outside the table of formats treats apart.
const (
	OpenAPI    = "openapi"
	CRD        = "crd"
	JSONSchema = "jsonschema"
	HelmValues = "helm-values"
	GoTypes    = "go"
	GoLibrary  = "go-library"
	Protobuf   = "proto"
	GoList     = "golist"
)

// API is one version of a project's API.
type API struct {
	Version     version.Version
	Description string       // Markdown
	Types       []*Type      // sorted by Key once merged
	Operations  []*Operation // those that belong to no kind
	Formats     []string     // what it was read from, sorted: "crd", "go", "openapi" and so on
	Tags        []Tag        // that the source describes, in its order
	Other       []Fact       // what else the source says of the whole API; see Schema.Other

	// For messages: where the source has the description, and each operation, a kind's too.
	DescriptionPos diag.Pos
	OperationPos   map[*Operation]diag.Pos

	// Set by NewHistory, and completed by package compat.
	Previous *API     // the loaded version before this one, or nil
	Gap      bool     // versions between Previous and this one are not loaded
	Changes  []Change // since Previous, breaking changes first
	// OperationChanges is as Changes, for operations.
	OperationChanges []OperationChange
	// OtherChanges are those of the API as a whole. They have no Type, and break nothing.
	OtherChanges []Change

	position int // in History.Versions
	byKey    map[string]*Type
}

// Tag is a heading under which operations are listed.
type Tag struct {
	Name, Description string
	Pos               diag.Pos
}

// Type returns the type with a key, or nil.
func (a *API) Type(key string) *Type {
	if key == "" {
		return nil
	}
	return a.byKey[key]
}

// Form is the sort of thing that a type is.
type Form uint8

// The forms of a type.
const (
	Object    Form = iota // has fields: a schema, struct or message
	Value                 // a named scalar, list, map or enum; see Type.Schema
	Service               // its fields are RPC methods, with a Signature
	GoPackage             // its fields are symbols, with a Signature
)

// Type is what gets a page in the reference.
type Type struct {
	ID          string // the name in the source; "group/version/Kind" for a CRD
	Package     string // "core/v1", "resource", "acme.billing.v1", "schemas"; a Go package's path
	Name        string // "PodSpec"; a Go package's last element
	Group       string // "core", "networking.k8s.io"; empty without a group
	GroupVer    string // "v1beta1"; empty without a group
	Form        Form
	Description string // Markdown
	Deprecated  bool
	Schema      *Schema  // what it says of itself beyond its fields; may be nil
	Fields      []*Field // its own; those of inline objects are in Field.Fields
	Kind        *Kind    // nil unless it is a top-level resource
	Operations  []*Operation
	Markers     []string // source markers that the model has no place for, as written
	Aliases     []string // deprecated names that the source still has for it
	Pos         diag.Pos
	SourceURL   string
	Links       []DocLink // in the description of a Go package
	Format      string    // the one of API.Formats that gave its shape
	Enriched    []string  // the others, that added to it
	Reserved    *Reserved // in protobuf; may be nil

	// Set by NewHistory.
	API     *API
	History *TypeHistory
	// Namesake means that its key, in lower case, stands for another type.
	Namesake bool
}

// Reserved is what a protobuf message or enum may not use again.
type Reserved struct {
	Numbers [][2]int64 // ranges, with both ends
	Names   []string
}

// Key identifies the type across versions and formats: "core/v1/PodSpec", "net/http".
func (t *Type) Key() string {
	if t.Form == GoPackage {
		return t.Package
	}
	return t.Package + "/" + t.Name
}

// Title is what a page calls the type: its name, or a Go package's whole path.
func (t *Type) Title() string {
	if t.Form == GoPackage {
		return t.Package
	}
	return t.Name
}

// Kind is what a server knows of a top-level resource.
type Kind struct {
	Served, Storage    bool
	Scope              string // "Namespaced", "Cluster" or empty
	Plural             string
	ShortNames         []string
	Columns            []Column
	DeprecationWarning string
	Replacement        string // "group/version" to use instead, where the source says
	// The releases in which the source plans to deprecate the kind and to stop serving it; else zero.
	DeprecatedIn, RemovedIn version.Version
	Subresources            []Fact // of a CRD: "status", and "scale" with its paths
	Other                   []Fact // see Schema.Other
}

// Column is a printer column of a CRD.
type Column struct{ Name, Type, Path, Description string }

// Field is a property, an RPC method or a Go symbol.
type Field struct {
	Name        string
	Path        string // dotted, from the type; the field's anchor. Set by NewHistory
	Description string // Markdown
	Schema      Schema
	Required    bool
	Deprecated  bool
	Gates       []string // from markers
	Fields      []*Field // of an inline object, also inside a list or map
	Detail      *Detail  // nil for most schema fields

	// Set by NewHistory.
	Owner   *Type
	History *FieldHistory
}

// Detail is what only source code says of a field.
type Detail struct {
	Number    int      // protobuf field number
	Oneof     string   // protobuf: the oneof that the field is in
	JSONName  string   // protobuf: the field's name in JSON, if it is stated
	Label     string   // protobuf: "required", "optional" or "group", if it is declared so
	Markers   []string // that the model has no place for, as written
	Symbol    string   // Go: "const", "var", "func", "type", "method" or "field"
	Signature string   // Go declaration or RPC signature
	Platforms []string // Go: where it exists, if not everywhere
	Proposal  int      // Go: the proposal issue that added it

	Request           *Schema   // RPC: its input; the field's Schema is its output
	Links             []DocLink // Go: in the field's description
	DeprecatedBy      int       // Go: the proposal issue that deprecated it
	DeprecatedEarlier bool      // Go: deprecated by the first version that says so, perhaps long before
}

// DocLink is a span of a description that its source links to a type or field.
type DocLink struct {
	Start, End int    // bytes
	Key, Path  string // of the type, and of its field if any
}

// Schema is the shape of a value.
type Schema struct {
	// Type is "string", "integer", "int or string" and the like; "array" or "map"
	// with Elem; or, with or without Ref, the name of a named type.
	Type   string
	Ref    string  // the Key of a type in the same API, or empty
	Elem   *Schema // the items of an array, the values of a map
	Key    string  // the type of a map's keys, if not string
	Format string
	Union  []Schema // the alternatives of oneOf or anyOf, when they are types

	Default string // as JSON; empty for none
	Example string // likewise
	Enum    []EnumValue
	Facts   []Fact // limits and list or patch semantics, in a fixed order
	Rules   []Rule

	// Terms, if there are any, say exactly what the schema accepts: what all of them
	// do. Its type, fields and constraints then only sum that up for a reader.
	Terms []Term
	// Other is what the model has no place for, by keyword. It is only compared.
	Other []Fact
}

// Aside is the name, in Schema.Other, of a description that no field or type holds, such as a branch's.
const Aside = "description"

// Syntax starts the name, in API.Other, of the syntax that a protobuf package is written in.
const Syntax = "syntax of "

// Mapping starts the name, in Schema.Other, of a discriminator's value. The fact's value is the name of its type.
const Mapping = "discriminator "

// Term is a keyword of JSON Schema that holds schemas, or names a field.
type Term struct {
	Keyword string   // "allOf", "oneOf", "not", "required" and so on; "false" accepts nothing
	Key     string   // the field, pattern or position that it is about, if any
	Parts   []*Field // its schemas, each with its own fields and no name
}

// EnumValue is one allowed value.
type EnumValue struct {
	Value, Description string
	Number             string // in protobuf; else empty
}

// Fact is a constraint under its JSON Schema name ("maxLength", "pattern") or its
// Kubernetes marker's ("listType", "listMapKeys", "mapType", "patchStrategy", "patchMergeKey").
type Fact struct{ Name, Value string }

// Rule is a CEL validation rule.
type Rule struct{ Rule, Message string }
