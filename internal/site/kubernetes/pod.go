package kubernetes

import (
	"cmp"

	"almanac/internal/site/api"
)

// IsPodTemplate recognises a copy of PodTemplateSpec or PodSpec.
func IsPodTemplate(f *api.Field) bool {
	isPodSpec := func(spec *api.Field) bool {
		return spec != nil && child(spec, "containers") != nil && child(child(spec, "containers"), "image") != nil
	}
	if spec := child(f, "spec"); isPodSpec(spec) {
		return true
	}
	return f.Name != "spec" && isPodSpec(f) && cmp.Or(child(f, "restartPolicy"), child(f, "dnsPolicy")) != nil
}

func child(f *api.Field, name string) *api.Field {
	for _, c := range f.Fields {
		if c.Name == name {
			return c
		}
	}
	return nil
}
