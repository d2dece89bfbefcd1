package prepare

import (
	"regexp"
	"strconv"
	"strings"

	"almanac/internal/site/api"
	"almanac/internal/site/graph"
	"almanac/internal/site/markdown"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
)

const untested = " Your value was not tested against that."

// addField adds what a change of a field means for a file that has the field, or lacks it.
func (p *preparer) addField(e *upgrade.Entry) {
	c := e.Change
	deprecated := c.What == api.ChangedDeprecated && c.Field.Deprecated
	if c.Rewrite || !deprecated && c.What != api.Removed && (!c.Breaking || c.Breaks == api.Received) {
		return
	}
	id := p.watch(c.Field, c.Path)
	if id == "" {
		return
	}
	var notes []*graph.Note
	if links := p.g.FieldLinks[c.Field.History]; links != nil {
		notes = links.Notes
	}
	var change graph.Event
	if c.What == api.Removed {
		change = graph.Removed
	} else if deprecated {
		change = graph.Deprecated
	}
	base, sources := p.newRule(e, "field", string(change), notes)
	base.URL, base.Breaks = route.Field(c.Field), !c.Unsure
	add := func(key, change string, test usage.Test, text sentence, cure string) {
		r := base
		r.Change, r.Test, r.Text = change, test, text.since(r).text(cure).then(sources)
		p.add(r, e.When, key+id)
	}
	f := c.Field
	if below, ok := strings.CutPrefix(c.Path, f.Path+"."); ok && f.Holder() != nil && f.Holder().Resolve(below) != nil {
		f = f.Holder().Resolve(below)
	}
	says := sentence{}.text
	switch {
	case c.What == api.Removed:
		base.Past = usage.Gone
		add(usage.FieldKey, "removed", usage.Test{}, says(" is removed"), advice(f.Description))
	case deprecated:
		base.Breaks = false
		add(usage.FieldKey, "deprecated", usage.Test{}, says(" is deprecated"), advice(f.Description))
	case c.What == api.Added || c.What == api.ChangedRequired:
		cure := ""
		if len(p.Charts) > 0 && c.Type.GroupVer == "" { // Helm merges values before it checks them
			base.Breaks, cure = false, " Set it, unless the chart or another of your files does."
		}
		if f.Required && f.Schema.Default == "" {
			add(usage.LacksKey, "required", usage.Test{}, says(" is missing, and is required"), cure)
		}
	case c.What == api.ChangedEnum:
		var allowed []string
		for _, v := range f.Enum() {
			allowed = append(allowed, v.Value)
		}
		cure := " Allowed: " + markdown.Shorten(strings.Join(allowed, ", "), 200) + "."
		if c.From == api.AnyValue {
			add(usage.ValueKey, "value", usage.Test{IsNot: allowed}, says(" has a value that is not allowed"), cure)
			break
		}
		base.Past = usage.Gone
		for value := range strings.Lines(c.From) {
			value = strings.TrimSuffix(value, "\n")
			add(usage.ValueKey, "value", usage.Test{Is: []string{value}}, says(" may not be ").code(value, ""), cure)
		}
	case c.What == api.ChangedLimits:
		for line := range strings.Lines(c.To) {
			line = strings.TrimSuffix(line, "\n")
			if key, test, ok := limit(line); ok {
				add(key, "value", test, says(" is outside its limit ").code(line, ""), "")
			} else {
				add(usage.FieldKey, usage.Unchecked, usage.Test{}, says(" has other limits"), untested)
			}
		}
	default:
		add(usage.FieldKey, usage.Unchecked, usage.Test{}, says(" has a change of its "+string(c.What)), untested)
	}
}

// limit returns the test for what is past a limit such as "maxItems: 8", if there is one.
func limit(line string) (key string, test usage.Test, ok bool) {
	name, value, _ := strings.Cut(strings.TrimPrefix(line, "items."), ": ")
	n, err := strconv.ParseFloat(value, 64)
	key, ok = map[string]string{
		"minimum": usage.ValueKey, "maximum": usage.ValueKey, "minLength": usage.ValueKey, "maxLength": usage.ValueKey,
		"minItems": usage.ItemsKey, "maxItems": usage.ItemsKey,
	}[name]
	if test.Length = strings.HasSuffix(name, "Length"); strings.HasPrefix(name, "min") {
		test.Below = &n
	} else {
		test.Above = &n
	}
	return key, test, ok && err == nil
}

var (
	sentenceEnd = regexp.MustCompile(`[.!]\s+`)
	advises     = regexp.MustCompile(`(?i)\binstead\b|in favou?r of|replaced (?:by|with)|superseded by|redirected to|should be set|(?:^|: |please )use\b`)
	label       = regexp.MustCompile(`(?i)^deprecated: `)
	deprecates  = regexp.MustCompile(`(?i)deprecat`)
)

// advice quotes the sentence, from a description's word of deprecation on, that says what to use instead.
func advice(description string) string {
	deprecated := false
	for _, s := range sentenceEnd.Split(markdown.Plain(description), -1) {
		if deprecated = deprecated || deprecates.MatchString(s); deprecated && advises.MatchString(s) {
			return " “" + markdown.Shorten(label.ReplaceAllString(strings.TrimRight(s, ".)"), ""), 240) + ".”"
		}
	}
	return ""
}
