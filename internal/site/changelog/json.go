package changelog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/ascii"
)

// isJSON reports whether a text starts as JSON does. Markdown may start with a link or a template's braces.
func isJSON(data []byte) bool {
	data = bytes.TrimLeft(data, " \t\n")
	if len(data) == 0 || data[0] != '{' && data[0] != '[' {
		return false
	}
	rest := bytes.TrimLeft(data, "[ \t\n")
	if len(rest) > 0 && rest[0] == '{' {
		rest = bytes.TrimLeft(rest[1:], " \t\n")
		return len(rest) == 0 || rest[0] == '"' || rest[0] == '}'
	}
	return len(bytes.Trim(rest, "] \t\n")) == 0
}

// record is an object of either JSON form: a note of the Kubernetes release-notes
// tool, or a release from the API of GitHub or GitLab.
type record struct {
	draftNote

	Tag         string         `json:"tag_name"`
	Name        string         `json:"name"`
	Body        string         `json:"body"`
	Description string         `json:"description"`
	Draft       bool           `json:"draft"`
	Prerelease  bool           `json:"prerelease"`
	Upcoming    bool           `json:"upcoming_release"`
	Message     jsontext.Value `json:"message"` // of an answer that is an error
	Failure     jsontext.Value `json:"error"`
	Failures    jsontext.Value `json:"errors"`
	Published   string         `json:"published_at"`
	Released    string         `json:"released_at"`
	URL         string         `json:"html_url"`
}

// jsonReader walks a file's records and knows their lines.
type jsonReader struct {
	*jsontext.Decoder
	data         []byte
	offset, line int
	records      []*record
}

func (r *jsonReader) lineAt(offset int64) int {
	end := min(max(int(offset), r.offset), len(r.data))
	r.line += bytes.Count(r.data[r.offset:end], []byte("\n"))
	r.offset = end
	return r.line
}

// json reads a changelog in JSON.
func (p *parser) json(data []byte) *parsed {
	r := &jsonReader{data: data, line: 1,
		Decoder: jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	// Pages of an API's answer may follow one another.
	for len(bytes.TrimSpace(data[r.InputOffset():])) > 0 {
		if err := p.value(r, 0); err != nil {
			p.jsonError(r, err)
			return &parsed{}
		}
	}
	result := &parsed{rank: byAPI}
	var notes []*draftNote
	others := p.otherProducts(r.records)
	for _, rec := range r.records {
		switch {
		case others[rec]:
		case rec.Tag != "":
			result.releases = append(result.releases, p.apiRelease(rec)...)
		case rec.PR > 0:
			notes = append(notes, &rec.draftNote)
		case len(rec.Message)+len(rec.Failure)+len(rec.Failures) > 0:
			p.problems.Warn(p.pos(rec.line), fmt.Sprintf("the export is incomplete: in place of releases it has the error %.120s", string(rec.Message)+string(rec.Failure)+string(rec.Failures)), "export it again")
		case rec.Text != "" || rec.Body != "":
			p.problems.Warn(p.pos(rec.line), `this entry is left out, because it has no "pr_number" and no "tag_name"`, "add the one that is missing")
		}
	}
	switch v := pathVersion(p.file); {
	case len(notes) > 0 && v.IsZero():
		p.problems.Warn(p.pos(0), "these release notes do not say which release they are for", "put {version} in the source's path, or give it a version")
	case len(notes) > 0:
		result.draft = newDraft(p.file, v, notes)
	case len(result.releases) == 0:
		p.problems.Warn(p.pos(0), `no release found: looked for a list of published releases with "tag_name" and "body", and for notes with "pr_number" and "text"`,
			"export it again, or leave the file out of changelogs")
	}
	return result
}

// value reads a record, a list of them, or an object of them by PR number.
func (p *parser) value(r *jsonReader, depth int) error {
	kind := r.PeekKind()
	start := r.InputOffset()
	ahead := bytes.TrimLeft(r.data[start:], ",: \t\n")
	line := r.lineAt(int64(len(r.data) - len(ahead)))
	key := bytes.TrimLeft(ahead[min(1, len(ahead)):], " \t\n")
	byNumber := kind == '{' && len(key) > 1 && key[0] == '"' && ascii.IsDigit(key[1])
	switch {
	case depth < 3 && (kind == '[' || byNumber):
		if _, err := r.ReadToken(); err != nil {
			return err
		}
		for r.PeekKind() != ']' && r.PeekKind() != '}' {
			if byNumber {
				if err := r.SkipValue(); err != nil {
					return err
				}
			}
			if err := p.value(r, depth+1); err != nil {
				return err
			}
		}
		_, err := r.ReadToken()
		return err
	case kind != '{':
		return r.SkipValue()
	}
	raw, err := r.ReadValue()
	if err != nil {
		return err
	}
	rec := &record{}
	if err := json.Unmarshal(raw, rec, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)); err != nil {
		field := "a value"
		if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
			field = `"` + semantic.JSONPointer.LastToken() + `"`
		}
		p.problems.Warn(p.pos(line), "this entry is left out, because "+field+" has the wrong type", "correct it")
		return nil
	}
	rec.line = line
	r.records = append(r.records, rec)
	return nil
}

func (p *parser) jsonError(r *jsonReader, err error) {
	offset, what := r.InputOffset(), "this is not valid JSON"
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, what = syntax.ByteOffset, what+": "+syntax.Err.Error()
	}
	if strings.Contains(what, "max depth") {
		what = "the JSON is nested more than 10,000 levels deep"
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		offset, what = int64(len(bytes.TrimSpace(r.data))), "the JSON is cut short"
	}
	p.problems.Error(p.pos(r.lineAt(offset)), what, "correct the file or export it again")
}
