package api

import "strings"

// Operation is an HTTP operation. Versions share equal operations and parameters,
// so neither may be modified.
type Operation struct {
	ID, Method, Path     string
	Summary, Description string
	Tags                 []string
	Deprecated           bool
	Parameters           []*Parameter // the request body is the parameter that is In "body"
	Responses            []Response
	Consumes             []string       // the media types of a body or form that has no Content, as in OpenAPI 2
	Servers              []string       // the URLs that Path is joined to
	Security             [][]Credential // any one of the lists will do; none means that it is open
	Callbacks            []*Operation   // each has the callback's name as its ID
	Webhook              bool           // the API makes the request, as it does a callback's
	Other                []Fact         // see Schema.Other
}

// Headings returns the operation's tags, or "other" if it has none.
func (op *Operation) Headings() []string {
	if len(op.Tags) == 0 {
		return []string{"other"}
	}
	return op.Tags
}

// Credential is one thing that a request must prove.
type Credential struct {
	Scheme string   // what is sent, whatever the source calls it: "API key in the header x-key"
	Scopes []string // sorted
	Grants []string // how it is obtained: each flow of OAuth, with its URLs
}

func (c Credential) String() string {
	if len(c.Scopes) == 0 {
		return c.Scheme
	}
	return c.Scheme + " (" + strings.Join(c.Scopes, ", ") + ")"
}

// Parameter is an input of an operation, or a header of a response.
type Parameter struct {
	Name, In, Description string
	Required, Deprecated  bool
	Schema                Schema    // of a body with several, JSON's
	Fields                []*Field  // of an inline object; they have no Path, Owner or History
	Style                 string    // how a list or object is written, if not as is usual where it is In
	Content               []Content // of a body
	Other                 []Fact    // see Schema.Other
}

// Content is one form of a body.
type Content struct {
	MediaTypes []string // none if the source names none
	Schema     *Schema  // may be nil
	Fields     []*Field // as for a Parameter
	Stream     bool     // the schema is that of each item of a sequence
	Other      []Fact   // see Schema.Other
}

// Response is one status that an operation answers with.
type Response struct {
	Status, Description string
	Schema              *Schema  // as for a Parameter
	Fields              []*Field // likewise
	Content             []Content
	Headers             []*Parameter
	Other               []Fact // see Schema.Other
}

// IsSuccess reports whether the status is one of 2xx.
func (r *Response) IsSuccess() bool { return strings.HasPrefix(r.Status, "2") }
