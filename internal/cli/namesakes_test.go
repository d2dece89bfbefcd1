package cli

import "testing"

func TestSchemasThatDifferOnlyByCase(t *testing.T) {
	spec := func(schemas string) string { return "openapi: 3.0.3\ncomponents: {schemas: {" + schemas + "}}" }
	const lower, upper = "flowRate: {description: Small one.}", "FlowRate: {description: Big one.}"
	inProject(t, map[string]string{
		"almanac.yaml":  "api: '{version}/api.yaml'",
		"v1.0/api.yaml": spec(lower + ", Hose: {description: Old name.}"),
		"v1.1/api.yaml": spec(lower + ", " + upper + ", hose: {description: New name.}"),
		"v1.2/api.yaml": spec(upper + ", hose: {description: New name.}"),
	})
	expect(t, 0, "check", "--strict")
	expect(t, 0, "build")
	site := filesIn(t, "public")
	const moved = "flowrate-cdb1ef31"
	for page, want := range map[string]string{
		"v1.0/schemas/flowrate": "Small one.", "v1.1/schemas/flowrate": "Small one.", "latest/schemas/flowrate": "/api/v1.1/schemas/flowrate/",
		"v1.1/schemas/" + moved: "Big one.", "v1.2/schemas/" + moved: "Big one.",
		"v1.0/schemas/hose": "Old name.", "v1.1/schemas/hose": "New name.", "latest/schemas/hose": "/api/v1.2/schemas/hose/",
	} {
		mentions(t, site["api/"+page+"/index.html"], want)
	}
	expect(t, 0, "reference", "--api-version", "v1.1", "--out", "docs")
}
