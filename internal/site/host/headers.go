// Package host knows the static hosts: the headers that a site should be served
// with, the files that ask a host for them, and each host's limits.
package host

import (
	"net/http"
	"strings"

	"almanac/internal/site/route"
)

// CSP is the content security policy of every page. No inline script or style
// runs, and nothing is loaded from another site.
const CSP = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
	"media-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

type header struct{ name, value string }

// rule gives headers to every path that starts with prefix.
type rule struct {
	prefix  string
	headers []header
}

var immutable = []header{{"Cache-Control", "public, max-age=31536000, immutable"}}

// No two rules set one header, since hosts differ in how they would combine them.
var rules = []rule{
	{"/", []header{
		{"Content-Security-Policy", CSP},
		{"X-Content-Type-Options", "nosniff"},
		{"X-Frame-Options", "DENY"},
		{"Referrer-Policy", "strict-origin-when-cross-origin"},
		{"Cross-Origin-Opener-Policy", "same-origin"},
		{"Permissions-Policy", "camera=(), geolocation=(), microphone=()"},
	}},
	{route.Assets, immutable},
	{route.SearchIndex, immutable},
	{route.Data, []header{{"Access-Control-Allow-Origin", "*"}}},
}

// Headers returns what a host that reads _headers sends with a file. The path is
// from the site's root, less any sub-path, and starts with "/".
func Headers(path string) http.Header {
	h := http.Header{}
	for _, r := range rules {
		if strings.HasPrefix(path, r.prefix) {
			for _, field := range r.headers {
				h.Set(field.name, field.value)
			}
		}
	}
	return h
}
