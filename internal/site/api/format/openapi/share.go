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
	b := appendTexts(r.scratch[:0], op.ID, op.Method, op.Path, op.Summary, op.Description, strconv.FormatBool(op.Deprecated))
	b = appendTexts(b, op.Tags...)
	for _, p := range op.Parameters {
		d, known := r.digests[p]
		if !known {
			d = xxh3.Hash128(appendParameter(b[len(b):], p))
			r.digests[p] = d
		}
		b = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b, d.Hi), d.Lo)
	}
	for _, response := range op.Responses {
		b = appendTexts(b, response.Status, response.Description)
		b = appendFields(appendSchema(b, response.Schema), response.Fields)
	}
	r.scratch = b
	return r.shared.operations.Get(xxh3.Hash128(b), func() *api.Operation { return new(*op) })
}

func appendTexts(b []byte, texts ...string) []byte {
	b = binary.AppendUvarint(b, uint64(len(texts)))
	for _, text := range texts {
		b = append(binary.AppendUvarint(b, uint64(len(text))), text...)
	}
	return b
}

func appendParameter(b []byte, p *api.Parameter) []byte {
	b = appendTexts(b, p.Name, p.In, p.Description, strconv.FormatBool(p.Required))
	return appendFields(appendSchema(b, &p.Schema), p.Fields)
}

func appendFields(b []byte, fields []*api.Field) []byte {
	for _, f := range fields {
		b = appendTexts(b, f.Name, f.Description, strconv.FormatBool(f.Required), strconv.FormatBool(f.Deprecated))
		b = appendFields(appendSchema(b, &f.Schema), f.Fields)
	}
	return append(b, 0)
}

func appendSchema(b []byte, s *api.Schema) []byte {
	if s == nil {
		return append(b, 0)
	}
	b = appendSchema(appendTexts(b, s.Type, s.Ref, s.Format, s.Default, s.Example), s.Elem)
	for i := range s.Union {
		b = appendSchema(b, &s.Union[i])
	}
	for _, v := range s.Enum {
		b = appendTexts(b, "enum", v.Value, v.Description)
	}
	for _, f := range s.Facts {
		b = appendTexts(b, "fact", f.Name, f.Value)
	}
	for _, rule := range s.Rules {
		b = appendTexts(b, "rule", rule.Rule, rule.Message)
	}
	return append(b, 0)
}
