package e2e

import (
	"html/template"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"almanac/internal/testenv"
	"almanac/templates"
)

// templateData returns the type of the data that each template is run with, on
// sites that use them all. One that others only include has a part of their data.
func templateData(t *testing.T) map[string]reflect.Type {
	var mu sync.Mutex
	types := map[string]reflect.Type{}
	for _, config := range []string{sampleConfig(t), filepath.Join(testenv.Write(t, markupSite()), "almanac.yaml")} {
		s := load(t, config, "").Site
		s.Theme.Watch = func(name string, data any, _ bool) {
			of := reflect.TypeOf(data)
			if of.Kind() == reflect.Pointer {
				of = of.Elem()
			}
			mu.Lock()
			defer mu.Unlock()
			if known := types[name]; known != nil && known != of {
				t.Errorf("%s is run with both %s and %s", name, known, of)
			}
			types[name] = of
		}
		planned(t, s).each(func(string, []byte) {})
	}
	return types
}

// The manual's page of template data is made from these comments.
func TestEachTemplateNamesItsData(t *testing.T) {
	for name, data := range templateData(t) {
		want := "Data: " + strings.NewReplacer("template.", "", "*", "").Replace(data.String())
		if opening, _, _ := strings.Cut(string(must(templates.FS.ReadFile(name))), "*/"); !strings.Contains(opening, want) {
			t.Errorf("the comment that opens %s does not say %q", name, want)
		}
	}
}

// fieldsOf lists all that a template can reach in a type, each with what sort of value it is.
func fieldsOf(at string, of reflect.Type, above []reflect.Type) (lines []string) {
	switch {
	case of == reflect.TypeFor[template.HTML]():
		return []string{at + " is HTML"}
	case slices.Contains(above, of):
		return []string{at + " is as above"}
	case of.Kind() == reflect.Pointer:
		return fieldsOf(at, of.Elem(), above)
	case of.Kind() == reflect.Slice:
		return fieldsOf(at+"[]", of.Elem(), above)
	case of.Kind() != reflect.Struct:
		return []string{at + " is " + of.Kind().String()}
	}
	for _, field := range reflect.VisibleFields(of) {
		if field.IsExported() {
			lines = append(lines, fieldsOf(at+"."+field.Name, field.Type, append(above, of))...)
		}
	}
	return lines
}
