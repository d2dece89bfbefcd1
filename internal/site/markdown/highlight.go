package markdown

import (
	"cmp"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// colours are the few that code is shown in. Each has a contrast of at least 4.5
// on #f6f8fa (light) or #161b22 (dark).
var colours = []struct{ selectors, light, dark string }{
	{"c", "#59636e", "#9aa5b1"},
	{"k gd", "#c21f2c", "#ff7b72"},
	{"s", "#0a3069", "#a5d6ff"},
	{"m", "#0550ae", "#79c0ff"},
	{"nf", "#6639ba", "#d2a8ff"},
	{"nt gi", "#116329", "#7ee787"},
	{"nv", "#953800", "#ffa657"},
}

// HighlightCSS returns the light and dark style sheets for highlighted code.
func HighlightCSS() string {
	var light, dark string
	for _, c := range colours {
		selector := ".chroma ." + strings.ReplaceAll(c.selectors, " ", ",.chroma .")
		light += selector + "{color:" + c.light + "}"
		dark += selector + "{color:" + c.dark + "}"
	}
	return light + "@media screen and (prefers-color-scheme: dark){" + dark + "}"
}

// class returns the class of the family that a token is coloured as, or "".
func class(t chroma.TokenType) string {
	switch {
	case t == chroma.CommentPreproc:
		return "k"
	case t.InCategory(chroma.Comment), t == chroma.GenericPrompt:
		return "c"
	case t == chroma.KeywordConstant, t.InSubCategory(chroma.LiteralNumber), t == chroma.NameConstant, t == chroma.NameAttribute:
		return "m"
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord:
		return "k"
	case t.InCategory(chroma.Literal):
		return "s"
	}
	switch t {
	case chroma.NameFunction, chroma.NameBuiltin, chroma.NameDecorator, chroma.GenericHeading, chroma.GenericSubheading:
		return "nf"
	case chroma.NameTag:
		return "nt"
	case chroma.NameVariable, chroma.NameClass:
		return "nv"
	case chroma.GenericInserted:
		return "gi"
	case chroma.GenericDeleted:
		return "gd"
	}
	return ""
}

// lexersByName stands in for lexers.Get, which takes milliseconds for an unknown name.
var lexersByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		for _, pattern := range lexer.Config().Filenames {
			if extension, ok := strings.CutPrefix(pattern, "*."); ok && byName[extension] == nil {
				byName[extension] = lexer
			}
		}
	}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		byName[strings.ToLower(lexer.Config().Name)] = lexer
		for _, alias := range lexer.Config().Aliases {
			byName[strings.ToLower(alias)] = lexer
		}
	}
	return byName
})

// tokenize returns nil for code that is shown without colours.
func tokenize(code, info string) []chroma.Token {
	if i := strings.IndexAny(info, " \t,{:"); i >= 0 {
		info = info[:i]
	}
	if info == "" || len(code) > maxHighlight {
		return nil
	}
	for line := range strings.Lines(code) {
		if len(line) > maxCodeLine { // some lexers take quadratic time on a line
			return nil
		}
	}
	lexer := lexersByName()[strings.ToLower(info)]
	if lexer == nil {
		return nil
	}
	var tokens []chroma.Token
	for code += "\n"; code != ""; {
		part := firstPart(code)
		more, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, part)
		if err != nil {
			return nil
		}
		tokens, code = append(tokens, more...), code[len(part):]
	}
	return tokens
}

// firstPart cuts long code where a lexer is likeliest to be in its first state:
// before the last of the least indented lines, by preference after an empty one.
// Several lexers search to the end of their input at every step.
func firstPart(code string) string {
	if len(code) <= lexerWindow {
		return code
	}
	cut, best := 0, lexerWindow
	for i := lexerWindow / 4; i < lexerWindow; i++ {
		if code[i-1] != '\n' || code[i] == '\n' {
			continue
		}
		cost := 2 * (len(code[i:]) - len(strings.TrimLeft(code[i:], " \t")))
		if code[i-2] != '\n' {
			cost++
		}
		if cost <= best {
			cut, best = i, cost
		}
	}
	return code[:cmp.Or(cut, strings.LastIndexByte(code[:lexerWindow], '\n')+1)]
}

// Highlight returns code in colours, as the content of an element of the class "chroma".
func Highlight(code, language string) string {
	var w writer
	w.colour(code, language)
	return string(w.out)
}

func (w *writer) highlight(code, language string) {
	w.raw(`<pre class="chroma" tabindex="0"><code>`)
	w.colour(strings.TrimRight(code, "\n"), language)
	w.raw("</code></pre>")
}

func (w *writer) colour(code, language string) {
	current := ""
	// The text is taken from the code, not the tokens, so no lexer can lose any.
	for _, token := range tokenize(code, language) {
		value := token.Value[:min(len(token.Value), len(code))]
		if !strings.HasPrefix(code, value) {
			break
		}
		if next := class(token.Type); next != current && strings.TrimSpace(value) != "" {
			w.switchSpan(current, next)
			current = next
		}
		w.literal(value)
		code = code[len(value):]
	}
	w.switchSpan(current, "")
	w.literal(code)
}

func (w *writer) switchSpan(from, to string) {
	if from != "" {
		w.raw("</span>")
	}
	if to != "" {
		w.raw(`<span class="`, to, `">`)
	}
}
