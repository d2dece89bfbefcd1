package search_test

import (
	"strings"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/searchbench"
	"almanac/internal/serve"
	"almanac/internal/site/output"
	"almanac/internal/site/search"
)

func TestMain(m *testing.M) { browser.Main(m) }

const changelog = `# v1.3.0

## Known Issues

Snapshots of very large volumes stall on Tuesdays.

## Changes by Kind

### Feature

- Added the ~FastWidgets~ feature gate, off by default (KEP-77). (#310, @sample-ann) [SIG Node]
- Added the ~--retry-budget~ flag to the controller. (#311, @sample-bo) [SIG Apps]
- Added the metric ~widget_sync_duration_seconds~. (#312, @sample-ann) [SIG Apps and Node]
- 修复了调度器的内存问题。 (#313, @sample-bo) [SIG Node]
- Le café est prêt, и ошибка исправлена. (#314, @sample-bo) [SIG Node]

### Bug or Regression

- Fixed a memory leak in the scheduler cache. (#300, @sample-ann) [SIG Node]
- A leak of file handles no longer eats memory in each deployment. (#301, @sample-bo) [SIG Apps]
- Network policies listen on IPv6Only port 10250 again, which fixes CVE-2031-12345. (#302, @sample-bo) [SIG Network]
- Show ~<img src=x onerror="console.error('ran')">~ and <script>console.error('ran')</script> as tricky text. (#303, @sample-bo) [SIG Node]

## Dependencies

### Changed
- example.com/sample/queue: v0.1.0 → v0.2.0

# v1.2.1

## Changes by Kind

### Bug or Regression

- Fixed a memory leak in the scheduler cache. (#305, @sample-ann) [SIG Node]

# v1.2.0

## Changes by Kind

### Feature

- The scheduler has a cache. (#200, @sample-ann) [SIG Node]
- Works around #57 on slow disks. (#201, @sample-ann) [SIG Node]
`

const swagger = `{"swagger": "2.0", "info": {"title": "Sample", "version": "1"}, 
"paths": {"/healthz": {"get": {"operationId": "readHealth", "responses": {"200": {"description": "Alive."}}}}}, "definitions": {
"io.k8s.api.apps.v1.Deployment": {"description": "Deployment rolls out tasks.",
  "x-kubernetes-group-version-kind": [{"group": "apps", "version": "v1", "kind": "Deployment"}],
  "properties": {"spec": {"$ref": "#/definitions/io.k8s.api.apps.v1.DeploymentSpec"}}},
"io.k8s.api.apps.v2beta1.Deployment": {"description": "Deployment rolls out tasks.",
  "x-kubernetes-group-version-kind": [{"group": "apps", "version": "v2beta1", "kind": "Deployment"}],
  "properties": {"spec": {"$ref": "#/definitions/io.k8s.api.apps.v2beta1.DeploymentSpec"}}},
"io.k8s.api.apps.v2beta1.DeploymentSpec": {"properties": {"surge": {"type": "integer"}, "pause": {"type": "boolean"}}},
"io.k8s.api.apps.v1.DeploymentSpec": {"properties": {"surge": {"type": "integer"},
  "tasks": {"type": "array", "items": {"$ref": "#/definitions/io.k8s.api.apps.v1.Task"}}}},
"io.k8s.api.apps.v1.Task": {"properties": {"deployment": {"type": "string"}, "task": {"type": "string"},
  "resources": {"type": "string", "description": "How much of a machine it may take."},
  "then": {"$ref": "#/definitions/io.k8s.api.apps.v1.Task"}}}}}`

const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wdg]}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              probe: {type: object, description: The probe.limits.rate is a probe limits rate., properties: {limits: {type: object, properties: {rate: {type: integer}}}}}
              quotas: {type: object, additionalProperties: {type: string}}
              retryLimit: {type: integer, description: How often to try again.}
`

func sampleFiles() map[string]string {
	return map[string]string{
		"almanac.yaml":          "title: Sample\nrepo: https://example.com/sample/app\nchangelogs: CHANGELOG.md\napi: api/{version}/*\npages: pages\n",
		"CHANGELOG.md":          strings.ReplaceAll(changelog, "~", "`"),
		"api/v1.2/swagger.json": swagger,
		"api/v1.2/crd.yaml":     crd[:strings.LastIndex(crd, "              retryLimit")],
		"api/v1.3/swagger.json": swagger,
		"api/v1.3/crd.yaml":     crd,
		"pages/guide.md":        "# Guide\n\nStart here.\n\n## Rolling back\n\n" + strings.Repeat("Nothing much is said. ", 40) + "Keep the earlier binary nearby.\n",
	}
}

// serveTiny serves a site with its index in tiny files.
func serveTiny(t *testing.T, files map[string]string, base string) *browser.Server {
	s := browser.Fixture(t, files, base).Site
	plan := s.Plan()
	plan.Groups = []output.Group{search.TinyIndex(s.Graph, s.Pages, s.Routes)}
	server := browser.Listen(serve.Handler(plan, serve.Options{Base: base}), base)
	server.Site = s
	t.Cleanup(server.Close)
	return server
}

// open returns a tab on the search page of the sample.
func open(t *testing.T, base string) *browser.Tab {
	tab := browser.Open(t, serveTiny(t, sampleFiles(), base))
	searchbench.Open(tab, "")
	return tab
}
