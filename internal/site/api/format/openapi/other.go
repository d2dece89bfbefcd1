package openapi

import (
	"bytes"
	"cmp"
	"slices"

	"almanac/internal/site/api"
	"almanac/internal/site/api/schema"
	"almanac/internal/site/api/tree"
)

// readOther keeps what the documents say that no type or operation holds, once those are read.
func (r *reader) readOther(documents []tree.Value) {
	used := make(map[tree.Value]bool, len(r.targets))
	for _, target := range r.targets {
		used[target] = true
	}
	add := func(facts []api.Fact) { r.out.Other = append(r.out.Other, facts...) }
	for _, root := range documents {
		add(schema.Others("info.", root.Get("info"), "version", "description"))
		add(schema.Others("", root, "openapi", "swagger", "info", "paths", "webhooks", "x-webhooks", "components", "definitions", "parameters", "responses",
			"securityDefinitions", "security", "servers", "host", "basePath", "schemes", "consumes", "produces", "tags"))
		if !root.Get("host").Exists() { // else the servers have them
			for _, scheme := range root.Get("schemes").Texts() {
				add([]api.Fact{{Name: "scheme", Value: scheme}})
			}
		}
		for tag := range root.Get("tags").Items() {
			add(schema.Others("tag "+tag.Get("name").Text()+": ", tag, "name"))
		}
		add(slices.Concat(aboutServers(root.Get("servers")), extensions("paths.", root.Get("paths")), extensions("components.", root.Get("components"))))
		for name, scheme := range securitySchemes(root).Pairs() {
			c := readScheme(name.Text(), r.deref(scheme))
			add([]api.Fact{{Name: "security scheme", Value: c.Scheme}})
			add(schema.Others(c.Scheme+": ", r.deref(scheme), "type", "in", "name", "scheme"))
		}
		// A component that is used counts where it is.
		for key, group := range cmp.Or(root.Get("components"), root).Pairs() {
			if slices.ContainsFunc([]string{"parameters", "responses", "requestBodies", "headers", "examples", "links", "callbacks", "pathItems", "mediaTypes"}, key.Is) {
				for name, component := range group.Pairs() {
					if !used[component] {
						add([]api.Fact{{Name: key.Text() + "." + name.Text(), Value: schema.Abridged(component)}})
					}
				}
			}
		}
	}
}

func aboutServers(list tree.Value) (facts []api.Fact) {
	for server := range list.Items() {
		facts = append(facts, schema.Others("a server's ", server, "url")...)
	}
	return facts
}

// extensions returns the x- keys of a map whose other keys are read.
func extensions(prefix string, m tree.Value) (facts []api.Fact) {
	for key, value := range m.Pairs() {
		if bytes.HasPrefix(key.Bytes(), []byte("x-")) {
			facts = append(facts, api.Fact{Name: prefix + key.Text(), Value: schema.Abridged(value)})
		}
	}
	return facts
}
