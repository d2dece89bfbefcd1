package compat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

// contents compares the forms of a body. Losing a media type breaks both ways, since a client
// asks for the one that it reads. Gaining one breaks nothing.
func (w *walker) contents(old, list []api.Content) {
	var went, came []string
	compared, used := map[[2]int]bool{}, map[string]bool{}
	for i, before := range old {
		for _, mediaType := range mediaTypes(before) {
			k, match := findForm(list, mediaType)
			if k < 0 {
				went = append(went, mediaType)
				continue
			}
			if used[match] = true; match != mediaType && match != "" && mediaType != "" {
				w.mediaTypeChanged(mediaType, match)
			}
			if !compared[[2]int{i, k}] {
				compared[[2]int{i, k}] = true
				w.content(before, list[k])
			}
		}
	}
	for _, form := range list {
		came = append(came, slices.DeleteFunc(slices.Clone(mediaTypes(form)), func(mediaType string) bool { return used[mediaType] })...)
	}
	if len(went)+len(came) == 0 || len(came) > 0 && len(went) == 0 && len(old) == 1 && old[0].MediaTypes == nil {
		return
	}
	name := func(list []string) string { return cmp.Or(lines(list), strings.Repeat("a body", min(len(list), 1))) }
	f := finding{what: api.ChangedEncoding, from: name(went), to: name(came), effect: effectOf(len(went) > 0, len(came) > 0), spares: both}
	if len(went) > 0 {
		f.also, f.why = both, "a client that uses "+strings.ReplaceAll(f.from, "\n", " or ")+" fails"
	}
	w.add(f)
}

// mediaTypes has "" for a form that names none, which fits any.
func mediaTypes(form api.Content) []string {
	if len(form.MediaTypes) == 0 {
		return []string{""}
	}
	return form.MediaTypes
}

// essence is a media type without its parameters.
func essence(mediaType string) string {
	plain, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(plain))
}

// holds reports whether a media type or a range of them takes in another.
func holds(outer, inner string) bool {
	outer, inner = essence(outer), essence(inner)
	return outer == inner || outer == "*/*" || strings.HasSuffix(outer, "/*") && strings.HasPrefix(inner, strings.TrimSuffix(outer, "*")) ||
		outer == "application/json" && strings.HasSuffix(inner, "+json") && !strings.Contains(inner, "patch")
}

// findForm returns the form that takes the place of a media type, and the media type under which it does.
func findForm(list []api.Content, mediaType string) (index int, match string) {
	for _, fits := range []func(string) bool{
		func(other string) bool { return other == mediaType },
		func(other string) bool { return essence(other) == essence(mediaType) },
		func(other string) bool { return other == "" || mediaType == "" && strings.Contains(other, "json") },
		func(other string) bool { return mediaType == "" || holds(other, mediaType) },
		func(other string) bool { return holds(mediaType, other) },
	} {
		for i, form := range list {
			if k := slices.IndexFunc(mediaTypes(form), fits); k >= 0 {
				return i, mediaTypes(form)[k]
			}
		}
	}
	return -1, ""
}

func (w *walker) mediaTypeChanged(from, to string) {
	f := finding{what: api.ChangedEncoding, from: from, to: to, effect: effectOf(!holds(to, from), !holds(from, to)), values: "of another media type"}
	if strings.Contains(from+to, "*") {
		f.unsure = f.effect
	}
	w.add(f)
}

func (w *walker) content(old, form api.Content) {
	body := func(c api.Content) value {
		if c.Schema == nil {
			return nil
		}
		return value{{c.Schema, c.Fields}}
	}
	w.others(old.Other, form.Other)
	if old.Stream != form.Stream && old.Schema != nil && form.Schema != nil {
		w.other("itemSchema", strconv.FormatBool(old.Stream), strconv.FormatBool(form.Stream))
	}
	w.shown = [2]*api.Schema{old.Schema, form.Schema}
	w.values(body(old), body(form))
}
