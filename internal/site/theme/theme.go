// Package theme turns templates and assets, built in or the user's, into minified bytes.
package theme

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
	"almanac/internal/site/source"
	"almanac/templates"
)

// Theme is a site's templates and assets. It is safe for concurrent use.
type Theme struct {
	// Watch, if set, hears of each use of a template, from any goroutine.
	Watch func(name string, data any, stencilled bool)

	templates map[string]*compiled
	replaced  map[string]*source.File
	assets    []output.File
	assetDir  string
	logo      string
}

type compiled struct {
	*template.Template
	stencils *stencils // nil where the template must see its real data
}

// Load reads the templates and assets. It returns nil after recording an error.
func Load(cfg *config.Config, set *source.Set, problems *diag.List) *Theme {
	t := &Theme{templates: map[string]*compiled{}, replaced: map[string]*source.File{}}
	root := template.New("").Funcs(template.FuncMap{
		"lower": strings.ToLower, "upper": strings.ToUpper, "contains": strings.Contains, "hasPrefix": strings.HasPrefix,
	})
	texts := t.read(set.Templates, problems)
	for _, name := range Names() {
		if _, err := root.New(name).Parse(texts[name]); err != nil {
			failure := t.failure(name, err)
			problems.Error(failure.Pos, failure.What, "correct the template, or remove it to use the built-in one")
		}
	}
	t.loadAssets(cfg, set, problems)
	if problems.Failed() {
		return nil
	}
	for _, tmpl := range root.Templates() {
		c := &compiled{Template: tmpl}
		if onlyPrints(root, tmpl.Name(), map[string]bool{}) {
			c.stencils = &stencils{}
		}
		t.templates[tmpl.Name()] = c
	}
	return t
}

// Names lists the built-in templates.
func Names() []string {
	names, _ := fs.Glob(templates.FS, "*.html")
	return names
}

// read returns the text of each template: the user's if there is one, else the built-in.
func (t *Theme) read(replacements []*source.File, problems *diag.List) map[string]string {
	texts := map[string]string{}
	for _, name := range Names() {
		data, _ := templates.FS.ReadFile(name)
		texts[name] = string(data)
	}
	for _, f := range replacements {
		name := path.Base(f.Path)
		if _, known := texts[name]; !known {
			if strings.EqualFold(path.Ext(name), ".html") {
				problems.Warn(f.Pos(0), "no built-in template has this name", "name it as one of "+strings.Join(Names(), ", "))
			}
		} else if data, ok := f.Text(problems, diag.Error); ok && t.replaced[name] == nil {
			texts[name], t.replaced[name] = string(data), f
		}
	}
	return texts
}

// Render appends the minified result of a template to buf. Its error is an *Error.
func (t *Theme) Render(buf *bytes.Buffer, name string, data any) error {
	c := t.templates[name]
	if c == nil {
		return &Error{Pos: diag.Pos{File: name}, What: "there is no such template"}
	}
	stencilled := c.stencils != nil && c.stencils.render(buf, c, data)
	if t.Watch != nil {
		t.Watch(name, data, stencilled)
	}
	if stencilled {
		return nil
	}
	if err := c.execute(buf, data); err != nil {
		return t.failure(name, err)
	}
	return nil
}

// WithoutStencils makes every template run on its real data. The pages are the
// same, which is what tests use it to show.
func (t *Theme) WithoutStencils() {
	for _, c := range t.templates {
		c.stencils = nil
	}
}

func (c *compiled) execute(buf *bytes.Buffer, data any) error {
	raw := Buffer()
	defer Release(raw)
	if err := c.Execute(raw, data); err != nil {
		return err
	}
	return minifyTo(buf, mediaHTML, raw)
}

// Error is a fault in a template.
type Error struct {
	Pos  diag.Pos
	What string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s: %s; the theming manual lists each template's data", e.Pos, e.What)
}

var templatePlace = regexp.MustCompile(`(?s)^(?:html/)?template: ?([^: ]+):(\d+)(?::\d+)?: (?:executing "[^"]*" )?(.*)`)

// failure moves the place in a template error to the user's file.
func (t *Theme) failure(name string, err error) *Error {
	e := &Error{Pos: diag.Pos{File: name}, What: err.Error()}
	if m := templatePlace.FindStringSubmatch(e.What); m != nil {
		e.Pos.File, e.What = m[1], m[3]
		e.Pos.Line, _ = strconv.Atoi(m[2])
	}
	if f := t.replaced[e.Pos.File]; f != nil {
		e.Pos.File = f.Name
	}
	return e
}
