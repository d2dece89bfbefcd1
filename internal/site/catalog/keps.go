package catalog

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/version"
	"almanac/internal/site/xstrings"
	"almanac/internal/site/yamlnode"
)

// KEP is an enhancement proposal.
type KEP struct {
	Number     int
	Title      string
	Status     string
	Stage      string
	OwningSIG  string   // a label
	OtherSIGs  []string // labels
	Authors    []string // handles
	Gates      []string
	Metrics    []string
	Milestones []Milestone // plans, not facts
	URL        string      // its text in a browser, or empty
	Pos        diag.Pos
}

// Milestone is the release in which a KEP planned to reach a stage.
type Milestone struct {
	Stage   string
	Version version.Version
}

// placeholders are what the KEP template suggests, and what people write for "none".
var placeholders = []string{"none", "na", "n_a", "tbd", "todo", "null", "myfeature", "my_feature_metric"}

func loadKEPs(files []*source.File, cache *source.Cache, problems *diag.List) (keps []*KEP) {
	parsed := parseEach("kep", files, cache, problems, parseKEP)
	order := slices.DeleteFunc(newestFirst(files), func(i int) bool { return parsed[i] == nil })
	slices.SortFunc(order, func(i, j int) int {
		a, b := parsed[i], parsed[j]
		return cmp.Or(cmp.Compare(a.Number, b.Number), version.Compare(files[j].Edition(), files[i].Edition()),
			cmp.Compare(b.claim(), a.claim()), cmp.Compare(a.Pos.File, b.Pos.File))
	})
	kept := -1
	for _, i := range order {
		kep := parsed[i]
		if kept < 0 || parsed[kept].Number != kep.Number {
			keps, kept = append(keps, kep), i
		} else if kep.Pos != parsed[kept].Pos && version.Compare(files[i].Version, files[kept].Version) == 0 {
			problems.Warn(kep.Pos, fmt.Sprintf("KEP %d is also %s, which the site shows", kep.Number, parsed[kept].Pos),
				`give one of them another "kep-number"`)
		}
	}
	return keps
}

// claim ranks the KEPs that have one number: a live one first, then one that says more.
func (k *KEP) claim() int {
	if slices.Contains([]string{"replaced", "withdrawn", "rejected"}, k.Status) {
		return -1
	}
	return len(k.Gates) + len(k.Milestones)
}

// parseKEP returns nil for a template, and for a file that gives no number.
func parseKEP(f *source.File, text []byte, problems *diag.List) *KEP {
	roots, fault := yamlnode.Parse(text)
	if len(roots) == 0 {
		roots = append(roots, salvage(text))
	}
	root := roots[0]
	stated := field(root, "kep-number")
	if fault == nil && stated != "" && strings.Trim(stated, "0NnXx") == "" {
		return nil // "NNNN" or "0000": a template, or a text that never got a number
	}
	kep := readKEP(root)
	kep.Pos = f.Pos(1)
	if n := yamlnode.Get(root, "kep-number"); n != nil {
		kep.Pos = f.Pos(n.Line)
	}
	if kep.Number = leadingNumber(strings.TrimPrefix(strings.ToLower(stated), "kep-")); kep.Number == 0 {
		kep.Number = leadingNumber(path.Base(path.Dir(f.Path)))
	}
	if name := path.Base(f.Path); strings.HasSuffix(f.URL, "/"+name) {
		kep.URL = strings.TrimSuffix(f.URL, name) + "README.md"
	}
	switch {
	case fault != nil:
		problems.Warn(f.Pos(fault.Line), fault.What, "mend it; until then the site shows only the keys that can be read")
	case root.Kind != yaml.MappingNode || len(root.Content) == 0:
		problems.Warn(f.Pos(1), "the file describes no KEP", `give it "title", "kep-number" and "owning-sig"`)
		return nil
	case kep.Number == 0:
		problems.Warn(kep.Pos, "the KEP has no number, so it is left out", `add "kep-number: 123", or start its folder's name with the number`)
	}
	if kep.Number == 0 {
		return nil
	}
	return kep
}

func readKEP(root *yamlnode.Node) *KEP {
	kep := &KEP{
		Title:     xstrings.OneLine(field(root, "title")),
		Status:    chosen(field(root, "status")),
		Stage:     chosen(field(root, "stage")),
		OwningSIG: sigLabel(field(root, "owning-sig")),
	}
	for _, sig := range scalars(root, "participating-sigs") {
		if label := sigLabel(sig); label != kep.OwningSIG {
			kep.OtherSIGs = addName(kep.OtherSIGs, label, "-")
		}
	}
	for _, author := range scalars(root, "authors") {
		handle := strings.TrimPrefix(author, "@")
		if isName("a"+handle, "-_") && !isPlaceholder(handle) && !slices.Contains(kep.Authors, handle) {
			kep.Authors = append(kep.Authors, handle)
		}
	}
	for _, gate := range yamlnode.Items(root, "feature-gates") {
		kep.Gates = addName(kep.Gates, cmp.Or(field(gate, "name"), field(gate)), "_")
	}
	for _, metric := range scalars(root, "metrics") {
		// People add labels and remarks: `name{label="x"}`, "name in kubelet", "subsystem/name".
		if end := strings.IndexAny(metric, " {[(,"); end >= 0 {
			metric = metric[:end]
		}
		if metric = strings.ReplaceAll(strings.Trim(metric, "`"), "/", "_"); strings.Contains(metric, "_") {
			kep.Metrics = addName(kep.Metrics, metric, "_:")
		}
	}
	for stage, planned := range yamlnode.Pairs(yamlnode.Get(root, "milestone")) {
		// "TBD", "1.N" and "0.0" are no plans.
		stated := strings.TrimPrefix(field(planned), "v")
		if v, ok := version.Parse(stated); ok && strings.Trim(stated, "0123456789.") == "" && v.Major()+v.Minor() > 0 {
			kep.Milestones = append(kep.Milestones, Milestone{strings.ToLower(stage.Value), v})
		}
	}
	slices.SortStableFunc(kep.Milestones, func(a, b Milestone) int { return version.Compare(a.Version, b.Version) })
	return kep
}

// chosen returns a value in lower case, or "" where the template's "alpha|beta|stable" still stands.
func chosen(value string) string {
	if strings.Contains(value, "|") || isPlaceholder(value) {
		return ""
	}
	return strings.ToLower(value)
}

func isPlaceholder(s string) bool {
	return s == "" || slices.Contains(placeholders, strings.ToLower(s))
}

func addName(names []string, name, extra string) []string {
	if !isName(name, extra) || isPlaceholder(name) || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func leadingNumber(s string) int {
	n, err := strconv.ParseInt(s[:len(s)-len(strings.TrimLeft(s, "0123456789"))], 10, 32)
	if err != nil {
		return 0
	}
	return int(n)
}

// maxSalvagedKeys bounds the work on a broken file; a KEP has about twenty.
const maxSalvagedKeys = 100

// salvage reads each top-level key of a broken file on its own. Where even that
// fails, as with an unquoted colon in a title, the rest of the key's line is its value.
func salvage(text []byte) *yamlnode.Node {
	root := &yamlnode.Node{Kind: yaml.MappingNode}
	lines := strings.Split(string(text), "\n")
	for i := 0; i < len(lines) && len(root.Content) < 2*maxSalvagedKeys; i++ {
		key, rest, ok := cutKey(lines[i])
		if !ok {
			continue
		}
		end := i + 1
		for ; end < len(lines); end++ {
			if _, _, next := cutKey(lines[end]); next {
				break
			}
		}
		value := &yamlnode.Node{Kind: yaml.ScalarNode, Value: strings.Trim(rest, ` "'`+"\t")}
		if roots, _ := yamlnode.Parse([]byte(strings.Join(lines[i:end], "\n"))); len(roots) > 0 && yamlnode.Get(roots[0], key) != nil {
			value = yamlnode.Get(roots[0], key)
		}
		value.Line = i + 1
		root.Content = append(root.Content, &yamlnode.Node{Kind: yaml.ScalarNode, Value: key}, value)
	}
	return root
}

func cutKey(line string) (key, rest string, ok bool) {
	key, rest, ok = strings.Cut(line, ":")
	return key, rest, ok && isName(key, "-_")
}
