package config

import (
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"almanac/internal/site/diag"
)

// Load reads a config file. It returns nil after recording an error.
func Load(file string, problems *diag.List) *Config {
	var raw map[string]any
	data, err := os.ReadFile(file)
	if err == nil {
		err = yaml.Unmarshal(data, &raw)
	}
	if err != nil {
		problems.Error(diag.Pos{File: file}, err.Error(), "")
		return nil
	}
	text := func(key string) string { s, _ := raw[key].(string); return s }
	list := func(key string) (sources []Source) {
		items, ok := raw[key].([]any)
		if !ok && raw[key] != nil {
			items = []any{raw[key]}
		}
		for _, item := range items {
			path, _ := item.(string)
			sources = append(sources, Source{Path: path})
		}
		return sources
	}
	return &Config{File: file, Dir: filepath.Dir(file), Title: text("title"), Repo: text("repo"), BaseURL: text("base_url"), PRPages: true,
		Changelogs: list("changelogs"), API: list("api"), Dates: list("dates"), SIGs: list("sigs"), KEPs: list("keps"),
		Gates: list("gates"), Metrics: list("metrics"), Links: list("links")}
}
