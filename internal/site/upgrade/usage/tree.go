package usage

import (
	"cmp"
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/xstrings"
	"almanac/internal/site/yamlnode"
)

const (
	nullTag     = "!!null"
	lastApplied = "kubectl.kubernetes.io/last-applied-configuration"
)

type node = yamlnode.Node

func isMap(n *node) bool    { return n != nil && n.Kind == yaml.MappingNode }
func isList(n *node) bool   { return n != nil && n.Kind == yaml.SequenceNode }
func isScalar(n *node) bool { return n != nil && n.Kind == yaml.ScalarNode && n.Tag != nullTag }

// tree reads the nodes of one parsed document.
type tree struct {
	*reader
	start   origin
	braces  bool // it may be a template
	matters bool // what cannot be read of it is listed
}

func (t tree) at(n *node) origin { return t.start.plus(n.Line - 1) }

// word returns a scalar with the origin of its text.
func (t tree) word(n *node) word {
	t.spend(1 + len(n.Value))
	if n.Style&yaml.LiteralStyle != 0 {
		return word{n.Value, t.at(n).plus(1)}
	}
	return word{n.Value, origin{t.at(n).line, true}}
}

func (t tree) words(list *node) (words []word) {
	for _, n := range yamlnode.Items(list) {
		if isScalar(n) {
			words = append(words, t.word(n))
		}
	}
	return words
}

// root reads what may be an object or a list of them. The items of a PodList may leave out their kind.
func (t tree) root(n *node, apiVersion, kind string) {
	if !t.spend(1) {
		return
	}
	if parts := joined(n); len(parts) > 1 {
		for _, part := range parts {
			t.root(part, apiVersion, kind)
		}
		return
	}
	apiVersion, kind = cmp.Or(yamlnode.String(n, "apiVersion"), apiVersion), cmp.Or(yamlnode.String(n, "kind"), kind)
	items := n
	if strings.HasSuffix(kind, "List") && !isList(n) {
		items = yamlnode.Get(n, "items")
	}
	switch {
	case isList(items):
		for _, item := range items.Content {
			t.root(item, apiVersion, strings.TrimSuffix(kind, "List"))
		}
	case !t.braces || !t.templated([]*node{n}):
		t.whole(n, apiVersion, kind)
	case t.matters:
		t.skip(t.at(n), isTemplate)
	}
}

// joined returns the objects of a map. Files that were joined with no "---" between them read as one map.
func joined(n *node) (parts []*node) {
	start, heads := 0, 0
	for i := 0; isMap(n) && i < len(n.Content); i += 2 {
		if key := n.Content[i].Value; key != "apiVersion" && key != "kind" {
			continue
		}
		if heads++; heads%2 == 1 && heads > 1 {
			parts, start = append(parts, &node{Kind: n.Kind, Line: n.Content[start].Line, Content: n.Content[start:i]}), i
		}
	}
	if start == 0 {
		return nil
	}
	return append(parts, &node{Kind: n.Kind, Line: n.Content[start].Line, Content: n.Content[start:]})
}

// whole reads an object, or settings that are none.
func (t tree) whole(n *node, apiVersion, kind string) {
	if apiVersion != "" && kind != "" && isMap(n) {
		t.object(n, apiVersion, kind)
	} else if t.depth == 0 {
		t.values(n, strings.Contains(t.file, "values"))
	}
	_, known := t.Kinds[apiVersion+" "+kind]
	t.walk(n, []string{PlaceKey(kind)}, !known)
}

func (t tree) object(n *node, apiVersion, kind string) {
	name, at := apiVersion+" "+kind, t.at(cmp.Or(yamlnode.Get(n, "apiVersion"), n))
	t.use(Use{Key: GroupKey + apiVersion}, at, apiVersion)
	shape, known := t.Kinds[name]
	if !known {
		if t.Checked.Unknown == nil {
			t.Checked.Unknown = map[string]int{}
		}
		t.Checked.Unknown[name]++
		return
	}
	t.Checked.Objects++
	t.Checked.met(KindKey)
	t.use(Use{Key: KindKey + name}, at, apiVersion)
	t.fields(n, shape, kind, at)

	// A server answers in the version that it prefers, whichever the object was written in.
	if applied := parseJSON(yamlnode.String(n, "metadata", "annotations", lastApplied)); len(applied) > 0 {
		if was := yamlnode.String(applied[0], "apiVersion"); was != apiVersion && len(t.ByKey[KindKey+was+" "+kind]) > 0 {
			t.skip(at, "it was last applied as "+was+" "+kind+"; check the file that it came from")
		}
	}
}

// values reads a map as the values of the chart that knows most of its keys, if that is over half of them.
// One key is enough only for a map that is called so.
func (t tree) values(n *node, called bool) {
	best, most := "", len(n.Content)/4
	if !called {
		most = max(most, 1)
	}
	for _, shape := range slices.Sorted(maps.Keys(t.Charts)) {
		known := 0
		for key := range yamlnode.Pairs(n) {
			if _, found := slices.BinarySearch(t.Charts[shape], key.Value); found {
				known++
			}
		}
		if known > most {
			best, most = shape, known
		}
	}
	if best != "" {
		t.Checked.Objects++
		t.Checked.met(KindKey)
		t.fields(n, best, "values", t.at(n))
	}
}

// fields follows a shape through a value, which stands at a place.
func (t tree) fields(n *node, shape, path string, at origin) {
	if isList(n) {
		for _, item := range n.Content {
			if t.spend(1) {
				t.fields(item, shape, path, t.at(item))
			}
		}
	}
	if !isMap(n) || !t.spend(len(n.Content)) {
		return
	}
	t.use(Use{Key: ShapeKey + shape}, at, "")
	watched := t.Shapes[shape]
	for key, value := range yamlnode.Pairs(n) {
		if below, ok := watched["*"]; ok {
			t.fields(value, below, path, t.at(key))
		} else if below, ok := watched[key.Value]; ok && value.Tag != nullTag {
			t.field(key, value, shape+" "+key.Value, path+"."+key.Value)
			if below != "" {
				t.fields(value, below, path+"."+key.Value, t.at(key))
			}
		}
	}
	for name := range watched {
		if key := LacksKey + shape + " " + name; t.ByKey[key] != nil && !t.patch {
			if value := yamlnode.Get(n, name); value == nil || value.Tag == nullTag {
				t.use(Use{Key: key, Name: path + "." + name}, at, "")
			}
		}
	}
}

func (t tree) field(key, value *node, id, path string) {
	t.use(Use{Key: FieldKey + id, Name: path}, t.at(key), key.Value)
	if isScalar(value) {
		t.use(Use{Key: ValueKey + id, Name: path, Value: value.Value}, t.at(key), key.Value)
	}
	if !isList(value) || !t.spend(len(value.Content)) {
		return
	}
	t.use(Use{Key: ItemsKey + id, Name: path, Value: strconv.Itoa(len(value.Content))}, t.at(key), key.Value)
	for _, item := range value.Content {
		if isScalar(item) {
			t.use(Use{Key: ValueKey + id, Name: path, Value: item.Value}, t.at(item), item.Value)
		}
	}
}

// walk looks for containers and places below a path of keys. Where no schema says what
// a value is, it may be an object that is handed on: that has metadata, which a reference lacks.
func (t tree) walk(n *node, path []string, open bool) {
	if !t.spend(1 + len(n.Content)) {
		return
	}
	if isList(n) {
		for _, item := range n.Content {
			t.walk(item, path, open)
		}
	}
	if open && len(path) > 1 && isMap(yamlnode.Get(n, "metadata")) {
		apiVersion, kind := yamlnode.String(n, "apiVersion"), yamlnode.String(n, "kind")
		if _, known := t.Kinds[apiVersion+" "+kind]; known {
			t.whole(n, apiVersion, kind)
			return
		}
	}
	runs := false
	for key, value := range yamlnode.Pairs(n) {
		runs = runs || xstrings.Among(key.Value, " command args entrypoint ")
		if open && key.Value == "values" && path[0] != "" {
			t.values(value, true) // as Flux hands them to Helm
		}
		if len(path) == 1 && path[0] != "" && key.Value == "status" {
			continue // the server wrote it
		}
		name := PlaceKey(key.Value)
		if p := t.placeAt(path, name); p == nil || !t.place(p, value) {
			t.walk(value, append(path, name), open)
		}
	}
	if runs {
		t.container(n, len(path) == 3 && path[1] == "services")
	}
}

// placeAt returns the place that a key below a path is, or nil.
func (rules *Rules) placeAt(path []string, key string) *Place {
	for i, p := range rules.Places[key] {
		if len(path) >= len(p.Under) && slices.Equal(path[len(path)-len(p.Under):], p.Under) {
			return &rules.Places[key][i]
		}
	}
	return nil
}

// place reads a value, and reports whether it had the form that its place calls for.
func (t tree) place(p *Place, value *node) bool {
	switch p.Holds {
	case Flags:
		t.flags(p.Program, t.extraArgs(value))
	case Gates:
		t.Checked.GateLists++
		t.Checked.met(GateKey)
		for name, on := range yamlnode.Pairs(value) {
			t.gate(t.word(name), on.Value)
		}
		for _, w := range t.words(value) {
			t.gates(w)
		}
	case Query:
		if !isScalar(value) {
			return false
		}
		t.query(t.word(value))
	case Patches:
		for _, w := range t.words(value) {
			if !strings.Contains(w.text, "\n") {
				t.patches = append(t.patches, path.Join(path.Dir(t.file), w.text))
			} else if was := t.patch; t.budget >= 0 {
				t.patch = true
				t.embedded("", w.text, w.at)
				t.patch = was
			}
		}
	case Fields:
		for key := range yamlnode.Pairs(value) {
			if t.Places[PlaceKey(key.Value)] == nil {
				t.skip(t.at(key), "flags of "+p.Program+" are spelled as fields here")
				break
			}
		}
		return false
	case Encoded:
		for name, text := range yamlnode.Pairs(value) {
			if isScalar(text) && Sort(name.Value) != Prose {
				t.decoded(name.Value, t.word(text))
			}
		}
	case Files:
		for name, text := range yamlnode.Pairs(value) {
			if w := t.word(text); Sort(name.Value) != Prose && t.budget >= 0 {
				t.embedded(name.Value, w.text, w.at)
			}
		}
		for _, w := range t.words(value) {
			if t.budget >= 0 {
				t.embedded("", w.text, w.at)
			}
		}
	}
	return true
}

// decoded reads a file that is written in base64.
func (t tree) decoded(name string, w word) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(w.text), ""))
	switch was := t.coded; {
	case err != nil || !utf8.Valid(data):
		t.skip(w.at, "it is no text in base64")
	case t.budget >= 0:
		t.coded = true
		t.embedded(name, strings.ReplaceAll(string(data), "\r\n", "\n"), origin{w.at.line, true})
		t.coded = was
	}
}

// extraArgs returns flags as a command line. They are a map, a list of names and values, or a list of texts.
func (t tree) extraArgs(n *node) (args []word) {
	add := func(name, value *node) {
		if isScalar(name) {
			w := t.word(name)
			args = append(args, word{"--" + strings.TrimLeft(w.text, "-"), w.at})
			args = append(args, t.words(value)...)
		}
	}
	for name, value := range yamlnode.Pairs(n) {
		add(name, value)
	}
	if !isMap(n) {
		for _, item := range yamlnode.Items(n) {
			if isMap(item) {
				add(yamlnode.Get(item, "name"), yamlnode.Get(item, "value"))
			} else if isScalar(item) {
				args = append(args, t.word(item).asFlags()...)
			}
		}
	}
	return args
}

// arguments returns the words of a list, or of a text as a shell cuts it.
func (t tree) arguments(n *node) []word {
	if !isScalar(n) {
		return t.words(n)
	}
	w := t.word(n)
	s := &shell{text: w.text, at: w.at}
	s.list(0, 0)
	return slices.Concat(s.commands...)
}

// container reads a command and its args. Without a command, the image says which program runs.
// A service of Compose calls the two "entrypoint" and "command".
func (t tree) container(n *node, service bool) {
	command, args := yamlnode.Get(n, "command"), yamlnode.Get(n, "args")
	if entry := yamlnode.Get(n, "entrypoint"); service && (entry != nil || t.knows(ProgramName(yamlnode.String(n, "image")))) {
		command, args = entry, command
	} else if isScalar(command) && !strings.HasPrefix(command.Value, "-") {
		w := t.word(command)
		t.nested(w.at, func() { t.script(w.text, w.at, false) })
		return
	}
	words := t.arguments(command)
	given := len(words) > 0 && !strings.HasPrefix(words[0].text, "-")
	if words = append(words, t.arguments(args)...); len(words) == 0 || t.budget < 0 {
		return
	}
	if first := words[0].text; !given && !strings.HasPrefix(first, "/") && !xstrings.Among(first, shells) {
		image := cmp.Or(yamlnode.String(n, "image"), yamlnode.String(n, "name"))
		words = slices.Insert(words, 0, word{image, t.at(n)})
	}
	env := variables{}
	for _, v := range yamlnode.Items(n, "env") {
		if value := yamlnode.Get(v, "value"); t.spend(1) && isScalar(value) {
			env.set(yamlnode.String(v, "name"), []word{t.word(value)})
		}
	}
	t.handedOn(words)
	t.command(words, env)
}
