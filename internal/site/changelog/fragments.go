package changelog

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"

	"almanac/internal/site/ascii"
	"almanac/internal/site/changelog/cite"
	"almanac/internal/site/changelog/markup"
	"almanac/internal/site/diag"
	"almanac/internal/site/frontmatter"
	"almanac/internal/site/source"
	"almanac/internal/site/xstrings"
	"almanac/internal/site/yamlnode"
)

// maxFragment is the largest file of one change, in bytes.
const maxFragment = 256 << 10

// fragmentTypes are the tools' own words, as headings that say the same.
var fragmentTypes = map[string]string{
	"upgrade": "upgrade notes", "critical": "action required", "issues": "known issues", "prelude": "", // reno
	"new component": "feature",                                      // chloggen
	"major":         "breaking", "minor": "feature", "patch": "fix", // changesets
}

// townCrierName matches "12.bugfix.rst", "+name.feature" and "12.doc.2.md".
var townCrierName = regexp.MustCompile(`^(.+?)\.([A-Za-z_-]+)(?:\.\d+)?$`)

// IsFragment reports whether a file is one change for reno, towncrier, changie or chloggen.
func IsFragment(f *source.File) bool {
	var problems diag.List
	l := &loader{problems: &problems}
	return source.NamedAsFragment(f.Path) && len(l.newParser(f, &problems).fragment()) > 0
}

// fragment reads the file of one change.
func (p *parser) fragment() []*Note {
	name := path.Base(p.file.Path)
	if first := words(name); len(first) == 0 || xstrings.Among(first[0], "readme template config index header") && len(first) <= 3 || strings.Contains(name, "template.") ||
		xstrings.Among(path.Ext(name), ".tmpl .tpl .j2 .jinja .jinja2 .json .toml") {
		return nil
	}
	data, ok := p.file.Text(p.problems, diag.Error)
	if len(data) > maxFragment {
		p.problems.Warn(p.pos(0), "this fragment is larger than 256 KB, so it is left out", "keep one change in each file")
		return nil
	}
	if ext := strings.ToLower(path.Ext(name)); !ok {
		return nil
	} else if ext != ".yaml" && ext != ".yml" {
		return p.textFragment(name, string(data))
	}
	docs, fault := yamlnode.Parse(data)
	if fault != nil {
		p.problems.Warn(p.pos(fault.Line), "this fragment is left out: "+fault.What, fault.Fix)
		return nil
	}
	var notes []*Note
	for _, doc := range docs {
		notes = append(notes, p.yamlFragment(doc)...)
	}
	return notes
}

// textFragment reads towncrier's form, whose name gives the number and the type.
func (p *parser) textFragment(name, text string) []*Note {
	ext := strings.ToLower(path.Ext(name))
	if xstrings.Among(ext, ".rst .md .txt") {
		name = name[:len(name)-len(ext)]
	}
	var kind string
	if m := townCrierName.FindStringSubmatch(name); m != nil {
		name, kind = m[1], m[2]
	}
	if header, body := frontmatter.Cut(text); header.Root != nil && ext == ".md" {
		for _, bump := range yamlnode.Pairs(header.Root) {
			kind = cmp.Or(kind, bump.Value)
		}
		text = body
	}
	if ext != ".md" {
		text = markup.RST(text)
	}
	digits, _, _ := strings.Cut(name, "-")
	sort := cite.Issue
	if kind == "" { // "12-ada" is named after its PR
		sort = cite.PR
	}
	return p.fragmentNote(1, kind, "", text, numbers(sort, digits))
}

// yamlFragment reads the forms of chloggen, changie and reno.
func (p *parser) yamlFragment(doc *yamlnode.Node) (notes []*Note) {
	get := func(keys ...string) string { return strings.TrimSpace(yamlnode.String(doc, keys...)) }
	var cites []cite.Cite
	switch {
	case yamlnode.Get(doc, "change_type") != nil:
		for _, issue := range yamlnode.Items(doc, "issues") {
			cites = append(cites, numbers(cite.Issue, issue.Value)...)
		}
		return p.fragmentNote(doc.Line, get("change_type"), get("component"), get("note")+"\n\n"+get("subtext"), cites)
	case yamlnode.Get(doc, "body") != nil:
		cites = append(numbers(cite.PR, get("custom", "PR")), numbers(cite.Issue, get("custom", "Issue"))...)
		for author := range strings.FieldsSeq(get("custom", "Author")) {
			if c, ok := cite.Person(strings.Trim(author, "@,")); ok {
				cites = append(cites, c)
			}
		}
		return p.fragmentNote(doc.Line, get("kind"), get("component"), get("body"), cites)
	}
	// A project may name its own sections of reno.
	isReno := renoID.MatchString(p.file.Path)
	for key := range yamlnode.Pairs(doc) {
		isReno = isReno || xstrings.Among(key.Value, "prelude features issues upgrade deprecations critical security fixes other") || p.meanings[phrase(key.Value)] != ""
	}
	for key, value := range yamlnode.Pairs(doc) {
		if !isReno {
			break
		}
		for _, item := range yamlnode.Items(value) {
			if text := yamlnode.String(item); text != "" {
				notes = append(notes, p.fragmentNote(item.Line, key.Value, "", markup.RST(text), nil)...)
			} else if item.Tag != "!!null" {
				p.problems.Warn(p.pos(item.Line), "this entry is left out, because it is not a text", `put it in quotes, or below "- |"`)
			}
		}
	}
	if notes == nil && doc.Tag != "!!null" {
		p.problems.Warn(p.pos(doc.Line), "no note found: looked for the YAML of reno, changie and chloggen", "add its text, or leave the file out of changelogs")
	}
	return notes
}

// numbers reads "12" or "12 13". The tools ask for issues, and the history tells which are PRs.
func numbers(kind cite.Kind, list string) (cites []cite.Cite) {
	for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(" ,#", r) }) {
		if n, err := strconv.Atoi(field); err == nil && n > 0 && len(field) < 8 && ascii.IsDigit(field[0]) && field[0] != '0' {
			cites = append(cites, cite.Cite{Kind: kind, Number: n})
		}
	}
	return cites
}

func (p *parser) fragmentNote(line int, kind, component, text string, cites []cite.Cite) []*Note {
	if heading, ok := fragmentTypes[phrase(kind)]; ok && p.meanings[phrase(kind)] == "" {
		kind = heading
	}
	t := p.classify(kind)
	if text = strings.TrimSpace(withoutSignedAddresses(text)); text == "" && cites == nil || t.ignored {
		return nil
	}
	if rest, ok := cutBullet(text); ok && !strings.Contains(text, "\n"+text[:2]) {
		text = rest
	}
	if strings.Contains(text, "]: ") { // It defines links, which the scan takes out.
		text = joinNodes(p.scan(text, nil).Nodes, len(text))
	}
	e := entry{line: line}
	e.text, e.trailer = p.cutTrailer(strings.Split(markup.Boxes(text), "\n"), line)
	e.trailer = cite.Trailer{Cites: cites}.Join(e.trailer)
	n := p.note(e, "", topic{kind: t.kind, role: t.role})
	if n == nil {
		return nil
	}
	if area := areaLabel(component); area != "" {
		n.Areas = []string{area}
	}
	return []*Note{n}
}
