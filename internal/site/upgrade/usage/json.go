package usage

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"almanac/internal/site/yamlnode"
)

// parseJSON returns the values of a text as nodes, or nil if it is not JSON. The
// YAML parser is slower, and refuses surrogate pairs and one value after another.
func parseJSON(text string) []*yamlnode.Node {
	if start := strings.TrimSpace(text); start == "" || start[0] != '{' && start[0] != '[' {
		return nil
	}
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	open := []*yamlnode.Node{{}}
	line, counted := 1, 0
	for nodes := 0; len(open) <= yamlnode.MaxDepth && nodes <= 2*yamlnode.MaxMarks; nodes++ {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return open[0].Content
		} else if err != nil {
			break
		}
		if token.Kind() == '}' || token.Kind() == ']' {
			open = open[:len(open)-1]
			continue
		}
		offset := int(decoder.InputOffset())
		line, counted = line+strings.Count(text[counted:offset], "\n"), offset
		n, parent := &yamlnode.Node{Kind: yaml.ScalarNode, Line: line}, open[len(open)-1]
		parent.Content = append(parent.Content, n)
		switch token.Kind() {
		case '{':
			n.Kind, open = yaml.MappingNode, append(open, n)
		case '[':
			n.Kind, open = yaml.SequenceNode, append(open, n)
		case 'n':
			n.Tag = nullTag
		default:
			n.Value = token.String()
		}
	}
	return nil
}
