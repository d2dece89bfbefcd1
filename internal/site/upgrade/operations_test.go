package upgrade_test

import (
	"strings"
	"testing"

	"almanac/internal/site/export"
	"almanac/internal/site/upgrade"
)

func TestOperationsThatBreakAClient(t *testing.T) {
	const (
		head     = "openapi: 3.0.0\npaths:\n"
		drain    = "  /drain: {post: {responses: {'204': {description: Done}}}}\n"
		optional = "  /pumps: {get: {parameters: [{name: site, in: query, schema: {type: string}}]}}\n"
		required = "  /pumps: {get: {parameters: [{name: site, in: query, required: true, schema: {type: string}}]}}\n"
	)
	p := plan(t, map[string]string{
		"almanac.yaml": "api: api/{version}.yaml\n",
		"api/1.0.yaml": head + drain + optional, "api/1.1.yaml": head + required, "api/1.2.yaml": head + drain + required,
	})
	for to, want := range map[string]string{
		"1.1": "operations: POST /drain is removed., site of GET /pumps is now required.",
		"1.2": "operations: site of GET /pumps is now required.",
	} {
		if got := outline(between(t, p, "1.0", to), upgrade.Operations); got != want {
			t.Errorf("to %s: got %s", to, got)
		}
	}
	data, err := export.Indented(export.NewReport(between(t, p, "1.0", "1.1")))
	if err != nil || !strings.Contains(string(data), `"endpoint": "/drain"`) || !strings.Contains(string(data), `"url": "/api/v1.0/operations/`) {
		t.Errorf("got %s, %v", data, err)
	}
}
