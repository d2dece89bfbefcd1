package usage

import (
	"regexp"
	"strings"

	"almanac/internal/site/yamlnode"
)

// document is one YAML or JSON document, a script or a query.
type document struct {
	text string
	at   origin
	form form
	sure bool // a name or a header says which form it has
}

type form int

const (
	dataForm form = iota
	scriptForm
	queryForm
)

var (
	dataName   = regexp.MustCompile(`(?i)\.(ya?ml|json)$`)
	scriptName = regexp.MustCompile(`(?i)\.(sh|bash|service|env)$`)
	dataStart  = regexp.MustCompile(`^(?:[{"]|\[\s*(?:[{"\]]|$)|-(?:\s|$)|[\w./'-]+ *:(?:\s|$))`)
	unitStart  = regexp.MustCompile(`^\[(?:Unit|Service|Install)\]`)
	queryStart = regexp.MustCompile(`^\(*(?:(?:sum|avg|min|max|count|i?rate|increase|topk|absent|histogram_quantile|\w+_over_time) *(?:\(|by\b|without\b)|[a-z]+_[\w:]+(?:$|[{\[]))`)
	objectLine = regexp.MustCompile(`\n(?:apiVersion:\s|kind:\s|\{\s*"apiVersion")`)
	helmValue  = regexp.MustCompile(`\{\{[^{}]*(?:\.Values|\.Release|\.Chart|include ")`)
)

const isTemplate = "it is a template; render it first, as with helm template"

// documents cuts a text at each "---", so that a fault in one document hides no other.
func documents(name, text string, at origin) (all []document) {
	isData := dataName.MatchString(name)
	if _, first := firstLine(text); !isData && (scriptName.MatchString(name) || strings.HasPrefix(text, "#!") || unitStart.MatchString(first)) {
		return []document{{text, at, scriptForm, true}}
	}
	for text != "" {
		end, next := separator(text)
		if skipped, first := firstLine(text[:end]); first != "" {
			d := document{form: formOf(first, isData), sure: isData}
			if d.form == scriptForm {
				if strings.Contains(text[:end], "<<") { // the separator may be a here-document's
					end, next = len(text), len(text)
				} else if m := objectLine.FindStringIndex(text[skipped:end]); m != nil { // a command with its output
					end, next = skipped+m[0], skipped+m[0]
				}
			}
			d.text, d.at = text[skipped:end], at.plus(strings.Count(text[:skipped], "\n"))
			all = append(all, d)
		}
		text, at = text[next:], at.plus(strings.Count(text[:next], "\n"))
	}
	return all
}

// formOf tells a document's form by its first line.
func formOf(first string, isData bool) form {
	switch {
	case strings.HasPrefix(first, "$ "):
		return scriptForm
	case isData || dataStart.MatchString(first):
		return dataForm
	case queryStart.MatchString(first):
		return queryForm
	}
	return scriptForm
}

// separator returns where the first document of a text ends, and where the next starts.
// The fence of a code block and the heading of Helm's notes, which come along when people paste, are such too.
func separator(text string) (end, next int) {
	for line := range strings.Lines(text) {
		switch {
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "NOTES:"):
			return end, end + len(line)
		case (strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")) && (len(line) == 3 || line[3] <= ' '):
			return end, end + 3
		}
		end += len(line)
	}
	return end, end
}

// firstLine returns the offset and the trimmed start of the first line that is no comment or directive.
func firstLine(text string) (offset int, first string) {
	for line := range strings.Lines(text) {
		if first = strings.TrimSpace(line); first != "" && !strings.ContainsAny(first[:1], "#%;") {
			return offset, first[:min(len(first), 200)]
		}
		offset += len(line)
	}
	return offset, ""
}

func (r *reader) document(d document) {
	switch d.form {
	case scriptForm:
		r.script(d.text, d.at, d.sure || r.depth == 0)
	case queryForm:
		if r.depth == 0 || strings.ContainsAny(d.text, "({[") { // a setting's value may be any word
			r.query(word{d.text, d.at})
		}
	case dataForm:
		r.data(d)
	}
}

func (r *reader) data(d document) {
	roots, fault := parseJSON(d.text), (*yamlnode.Error)(nil)
	if roots == nil {
		roots, fault = yamlnode.Parse([]byte(d.text))
	}
	// A ConfigMap holds files of all sorts, and most are rightly no YAML.
	matters := d.sure || r.depth == 0 || strings.Contains(d.text, "apiVersion")
	t := tree{r, d.at, strings.Contains(d.text, "{{"), matters}
	switch {
	case fault == nil:
		for _, root := range roots {
			t.root(root, "", "")
		}
	case !matters:
	case t.braces && action.MatchString(d.text):
		r.skip(d.at, isTemplate)
	default:
		r.skip(d.at.plus(fault.Line-1), fault.What)
	}
}

// action matches a "{{" that no quote comes before.
var action = regexp.MustCompile(`(?m)^[^"'\n]*\{\{`)

// templated reports whether valid YAML is a template all the same: "{{ x }}" reads as a map in a key.
func (r *reader) templated(nodes []*yamlnode.Node) bool {
	for _, n := range nodes {
		if !r.spend(1 + len(n.Value)) {
			return false
		}
		for key := range yamlnode.Pairs(n) {
			if isMap(key) {
				return true
			}
		}
		if strings.Contains(n.Value, "{{") && !strings.Contains(n.Value, "\n") && helmValue.MatchString(n.Value) || r.templated(n.Content) {
			return true
		}
	}
	return false
}

// embedded reads a file that stands inside another.
func (r *reader) embedded(name, text string, at origin) {
	r.nested(at, func() {
		for _, d := range documents(name, text, at) {
			r.document(d)
		}
	})
}

func (r *reader) nested(at origin, read func()) {
	if r.depth == maxEmbedding {
		r.skip(at, "it is nested in too many other texts")
		return
	}
	r.depth++
	read()
	r.depth--
}
