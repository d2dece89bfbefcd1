// Package yamlnode reads YAML as nodes, which keep their line numbers and their
// spelling (1.10 stays "1.10"), with limits on nesting and alias expansion.
package yamlnode

import (
	"iter"

	"go.yaml.in/yaml/v4"
)

// Node is a YAML node. In what Parse returns, no node is an alias or a merge key.
type Node = yaml.Node

// Error is a fault in a YAML text, worded for the user.
type Error struct {
	Line int
	What string
	Fix  string // what to do about it
}

func (e *Error) Error() string { return e.What }

// Pairs yields the keys and values of a mapping, and nothing for any other node or nil.
func Pairs(n *Node) iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		if n == nil || n.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i], n.Content[i+1]) {
				return
			}
		}
	}
}

// Get follows keys through nested mappings. It returns nil where one is missing.
func Get(n *Node, keys ...string) *Node {
	for _, want := range keys {
		var found *Node
		for key, value := range Pairs(n) {
			if key.Value == want {
				found = value
				break
			}
		}
		n = found
	}
	return n
}

// String returns the scalar at keys as it is spelled, or "" for null, nil or a collection.
func String(n *Node, keys ...string) string {
	if n = Get(n, keys...); n == nil || n.Kind != yaml.ScalarNode || n.Tag == "!!null" {
		return ""
	}
	return n.Value
}

// Items returns the items of the sequence at keys. Any other value is a list of one.
func Items(n *Node, keys ...string) []*Node {
	switch n = Get(n, keys...); {
	case n == nil || n.Tag == "!!null":
		return nil
	case n.Kind == yaml.SequenceNode:
		return n.Content
	}
	return []*Node{n}
}
