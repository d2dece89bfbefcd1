package openapi

import (
	"encoding/binary"
	"strconv"

	"github.com/zeebo/xxh3"

	"almanac/internal/site/api"
)

// digest stands for the whole content of a parameter or an operation.
type digest = xxh3.Uint128

func (r *reader) shareParameter(p api.Parameter) *api.Parameter {
	r.scratch = appendParameter(r.scratch[:0], &p)
	return r.shared.parameters.Get(xxh3.Hash128(r.scratch), func() *api.Parameter { return new(p) })
}

func (r *reader) shareOperation(op *api.Operation) *api.Operation {
	r.scratch = r.appendOperation(r.scratch[:0], op)
	return r.shared.operations.Get(xxh3.Hash128(r.scratch), func() *api.Operation { return new(*op) })
}

func (r *reader) appendOperation(b []byte, op *api.Operation) []byte {
	b = appendTexts(b, op.ID, op.Method, op.Path, op.Summary, op.Description, strconv.FormatBool(op.Deprecated), strconv.FormatBool(op.Webhook))
	b = appendTexts(appendTexts(appendTexts(b, op.Tags...), op.Consumes...), op.Servers...)
	b = r.appendParameters(appendFacts(b, op.Other), op.Parameters)
	for _, all := range op.Security {
		b = appendTexts(b, "security")
		for _, c := range all {
			b = appendTexts(appendTexts(appendTexts(b, c.Scheme), c.Scopes...), c.Grants...)
		}
	}
	for _, response := range op.Responses {
		b = appendFacts(appendTexts(b, response.Status, response.Description), response.Other)
		b = r.appendParameters(appendContent(b, response.Content), response.Headers)
	}
	for _, callback := range op.Callbacks {
		b = r.appendOperation(b, callback)
	}
	return append(b, 0)
}

func (r *reader) appendParameters(b []byte, parameters []*api.Parameter) []byte {
	for _, p := range parameters {
		d, known := r.digests[p]
		if !known {
			d = xxh3.Hash128(appendParameter(b[len(b):], p))
			r.digests[p] = d
		}
		b = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b, d.Hi), d.Lo)
	}
	return append(b, 0)
}

func appendTexts(b []byte, texts ...string) []byte {
	b = binary.AppendUvarint(b, uint64(len(texts)))
	for _, text := range texts {
		b = append(binary.AppendUvarint(b, uint64(len(text))), text...)
	}
	return b
}

func appendFacts(b []byte, facts []api.Fact) []byte {
	for _, f := range facts {
		b = appendTexts(b, f.Name, f.Value)
	}
	return append(b, 0)
}

func appendParameter(b []byte, p *api.Parameter) []byte {
	b = appendTexts(b, p.Name, p.In, p.Description, p.Style, strconv.FormatBool(p.Required), strconv.FormatBool(p.Deprecated))
	return appendValue(appendContent(appendFacts(b, p.Other), p.Content), &p.Schema, p.Fields)
}

func appendContent(b []byte, forms []api.Content) []byte {
	for _, c := range forms {
		b = appendTexts(appendTexts(b, c.MediaTypes...), strconv.FormatBool(c.Stream))
		b = appendValue(appendFacts(b, c.Other), c.Schema, c.Fields)
	}
	return append(b, 0)
}

// appendValue adds a value as a reader sees it, and as its terms say it. The two
// share their parts, so following both at each level would double the work at each.
func appendValue(b []byte, s *api.Schema, fields []*api.Field) []byte {
	return appendSchema(appendSchema(b, s, fields, false), s, fields, true)
}

func appendSchema(b []byte, s *api.Schema, fields []*api.Field, exact bool) []byte {
	switch {
	case s == nil:
	case exact && len(s.Terms) > 0:
		for _, term := range s.Terms {
			b = appendFields(appendTexts(b, term.Keyword, term.Key), term.Parts, exact)
		}
	default:
		b = appendFacts(appendFacts(appendTexts(b, s.Type, s.Ref, s.Format, s.Default, s.Example), s.Facts), s.Other)
		for i := range s.Union {
			b = appendSchema(b, &s.Union[i], nil, false)
		}
		for _, v := range s.Enum {
			b = appendTexts(b, "enum", v.Value, v.Description)
		}
		for _, rule := range s.Rules {
			b = appendTexts(b, "rule", rule.Rule, rule.Message)
		}
		if s.Elem != nil {
			return appendSchema(b, s.Elem, fields, exact)
		}
		b = appendFields(b, fields, exact)
	}
	return append(b, 0)
}

func appendFields(b []byte, fields []*api.Field, exact bool) []byte {
	for _, f := range fields {
		b = appendTexts(b, f.Name, f.Description, strconv.FormatBool(f.Required), strconv.FormatBool(f.Deprecated))
		b = appendSchema(b, &f.Schema, f.Fields, exact)
	}
	return append(b, 0)
}
