package link

import (
	"almanac/internal/site/graph"
	"almanac/internal/site/link/scan"
)

// dependencyRule links the modules of the releases' dependency lists.
var dependencyRule = rule{list: (*linker).addDependencies, find: (*reader).findDependency}

func (l *linker) addDependencies() {
	for _, r := range l.Releases {
		for _, dependency := range r.Dependencies {
			module := l.Add(graph.Dependency, dependency.Module)
			module.Moves = append(module.Moves, graph.Move{Dependency: dependency, Release: r})
		}
	}
}

// findDependency links a module's path, or a scoped package such as @babel/core.
// A name with no path, as npm has them, must be set as code.
func (r *reader) findDependency(i int) {
	token := r.Tokens[i]
	isPath := token.Has(scan.Slash) && (token.Class == scan.Word || token.Class == scan.Handle)
	if len(r.l.Things[graph.Dependency]) > 0 && (isPath || token.Class == scan.Word && r.Alone(i) && token.Has(scan.Dash|scan.Dot)) {
		r.mention(i, i, r.l.Thing(graph.Dependency, r.Word(i)))
	}
}
