package yamlnode

import (
	"fmt"

	"go.yaml.in/yaml/v4"
)

// extent is what walking a node costs, with its aliases followed.
type extent struct{ nodes, bytes, depth int }

// resolver replaces aliases and merge keys in place, and stops at the first fault.
type resolver struct {
	anchored map[*Node]extent // the finished nodes that have an anchor
	repeated extent           // all that aliases stood for so far
	fault    *Error
}

func (r *resolver) fail(n *Node, what, fix string) {
	if r.fault == nil {
		r.fault = &Error{Line: n.Line, What: what, Fix: fix}
	}
}

func (r *resolver) resolve(n *Node, depth int) (*Node, extent) {
	if n.Kind == yaml.AliasNode {
		return r.follow(n, depth)
	}
	size := extent{nodes: 1, bytes: len(n.Value), depth: 1}
	if depth > MaxDepth {
		r.fault = tooDeep(n.Line)
	}
	merges := false
	for i := 0; i < len(n.Content) && r.fault == nil; i++ {
		child, below := r.resolve(n.Content[i], depth+1)
		n.Content[i] = child
		size = extent{size.nodes + below.nodes, size.bytes + below.bytes, max(size.depth, below.depth+1)}
		merges = merges || n.Kind == yaml.MappingNode && i%2 == 0 && isMergeKey(child)
	}
	if merges && r.fault == nil {
		r.merge(n)
	}
	if n.Anchor != "" {
		if r.anchored == nil {
			r.anchored = map[*Node]extent{}
		}
		r.anchored[n] = size
	}
	return n, size
}

func (r *resolver) follow(alias *Node, depth int) (*Node, extent) {
	size, finished := r.anchored[alias.Alias]
	r.repeated.nodes += size.nodes
	r.repeated.bytes += size.bytes
	switch {
	case !finished:
		r.fail(alias, "the alias *"+alias.Value+" is inside the value that it stands for", "write the value out, or use a $ref")
	case r.repeated.nodes > MaxAliasNodes || r.repeated.bytes > MaxAliasBytes:
		r.fail(alias, fmt.Sprintf("YAML aliases expand to more than %d values or %d MB", MaxAliasNodes, MaxAliasBytes>>20), "repeat less through aliases")
	case depth+size.depth-1 > MaxDepth:
		r.fault = tooDeep(alias.Line)
	}
	return alias.Alias, size
}

func tooDeep(line int) *Error {
	return &Error{Line: line, What: fmt.Sprintf("the YAML is nested more than %d levels deep", MaxDepth), Fix: "flatten it"}
}

func isMergeKey(n *Node) bool { return n.Tag == "!!merge" }

// merge puts the pairs of each "<<" in its place. The mapping's own keys win,
// and then the earlier of the merged mappings.
func (r *resolver) merge(n *Node) {
	taken := map[string]bool{}
	for key := range Pairs(n) {
		taken[key.Value] = !isMergeKey(key)
	}
	var pairs []*Node
	for key, value := range Pairs(n) {
		if !isMergeKey(key) {
			pairs = append(pairs, key, value)
			continue
		}
		for _, from := range Items(value) {
			if from.Kind != yaml.MappingNode {
				r.fail(key, `"<<" merges something that is not a map`, `quote it if it is meant as a key`)
			}
			for k, v := range Pairs(from) {
				if !taken[k.Value] {
					taken[k.Value] = true
					pairs = append(pairs, k, v)
				}
			}
		}
	}
	n.Content = pairs
}
