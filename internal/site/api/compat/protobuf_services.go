package compat

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
)

func (w *walker) methods(old, t *api.Type) {
	for _, f := range t.Fields {
		before := old.Field(f.Path)
		if before == nil {
			w.addAt(f.Name, arrival(false))
			continue
		}
		outer := w.enter(f.Name)
		streams := func(f *api.Field) [2]bool {
			in, out, _ := strings.Cut(detail(f).Signature, " returns ")
			return [2]bool{strings.Contains(in, "(stream "), strings.Contains(out, "(stream ")}
		}
		if streams(before) != streams(f) {
			w.add(breach(api.ChangedType, detail(before).Signature, detail(f).Signature, "one side expects a stream, and the other one message"))
		}
		w.protoAbout(before, f)
		w.lens = always(api.Sent)
		w.protoValues(detail(before).Request, detail(f).Request)
		w.lens = always(api.Received)
		w.protoValues(&before.Schema, &f.Schema)
		w.place = outer
	}
	for _, f := range old.Fields {
		if t.Field(f.Path) == nil {
			w.addAt(f.Name, finding{what: api.Removed, effect: api.Narrows, why: "a call of it fails"})
		}
	}
}

// options lists the options and markers that differ. Those that route or validate a call may break it.
func (w *walker) options(old, markers []string) {
	went, came := difference(old, markers)
	isCompared := func(m string) bool {
		return strings.HasPrefix(m, "reserved ") || strings.HasPrefix(m, "oneof ") || strings.HasPrefix(m, "json_name = ")
	}
	went, came = slices.DeleteFunc(went, isCompared), slices.DeleteFunc(came, isCompared)
	f := finding{what: api.ChangedOther, from: lines(went), to: lines(came)}
	switch {
	case f.from == f.to:
		return
	case strings.Contains(f.from, "(google.api.http)") && !isSubset(tokens(f.from), tokens(f.to)):
		f.effect, f.unsure, f.why = api.Narrows, api.Narrows, "a request to the old HTTP route may fail"
	case strings.Contains(f.from+f.to, "idempotency_level"):
		f.effect, f.unsure, f.why = eitherWay, eitherWay, "the two sides may differ on whether a call can be retried, or made by GET"
	case strings.Contains(f.to, "validate."):
		f.effect, f.unsure = api.Narrows, api.Narrows
	}
	w.add(f)
}
