package host

import (
	"bytes"
	"slices"
	"strings"

	"almanac/internal/site/config"
	"almanac/internal/site/decode"
	"almanac/internal/site/graph"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/site/source"
)

const origin = "the settings for the host"

// Add returns a site's files with those that its host reads. A static file of
// the same name is merged into ours, and wins where the two disagree.
func Add(files []output.File, cfg *config.Config, set *source.Set) []output.File {
	site := route.For(cfg)
	if cfg.Host != config.GitHubPages && cfg.Host != config.Nginx {
		blocks := headerBlocks(files, set, site.Base)
		files = merge(files, "_headers", func(own string) string { return headersFile(blocks, own) })
	}
	if cfg.Host == "" || cfg.Host == config.GitHubPages {
		files = merge(files, ".nojekyll", func(own string) string { return own })
	}
	// Only on Netlify does a file win over a rule, so that no rule can hide a page.
	if cfg.Host == config.Netlify {
		files = merge(files, "_redirects", func(own string) string { return own + redirects(site) })
	}
	return files
}

// merge adds or replaces a file. Its text is made from the user's own, which is empty or ends a line.
func merge(files []output.File, path string, text func(own string) string) []output.File {
	i := slices.IndexFunc(files, func(f output.File) bool { return f.Path == path })
	if i < 0 {
		return append(files, output.Bytes(path, origin, []byte(text(""))))
	}
	render := files[i].Render
	files[i].Render = func(buf *bytes.Buffer) error {
		var raw bytes.Buffer
		if err := render(&raw); err != nil {
			return err
		}
		own, _, fault := decode.Text(raw.Bytes())
		if fault != nil {
			return fault
		}
		if len(own) > 0 && own[len(own)-1] != '\n' {
			own = append(own, '\n')
		}
		buf.WriteString(text(string(own)))
		return nil
	}
	return files
}

// block is a rule as _headers spells it.
type block struct {
	pattern string
	headers []header
}

func headerBlocks(files []output.File, set *source.Set, base string) []block {
	var blocks []block
	for _, r := range rules {
		for _, pattern := range patterns(r, files, set) {
			if r.prefix == "/" || !strings.HasPrefix(base+"/", r.prefix) {
				blocks = append(blocks, block{pattern, r.headers})
			}
			// A request has the sub-path if this host rewrites it, and not if another proxies it.
			if base != "" && r.prefix != "/" {
				blocks = append(blocks, block{base + pattern, r.headers})
			}
		}
	}
	return blocks
}

// patterns returns a rule's wildcard. But where the user's own files lie among
// hashed ones, it names the hashed ones, since the others change under their names.
func patterns(r rule, files []output.File, set *source.Set) []string {
	folder := r.prefix[1:]
	own := map[string]bool{}
	for _, f := range slices.Concat(set.Static, set.Pages) {
		if strings.HasPrefix(strings.ToLower(f.Path), folder) {
			own[strings.ToLower(f.Path)] = true
		}
	}
	if len(own) == 0 || !slices.Equal(r.headers, immutable) {
		return []string{r.prefix + "*"}
	}
	var hashed []string
	for _, f := range files {
		if strings.HasPrefix(f.Path, folder) && !own[strings.ToLower(f.Path)] && !strings.HasSuffix(f.Path, ".html") && !strings.ContainsFunc(f.Path, isSpecial) {
			hashed = append(hashed, "/"+f.Path)
		}
	}
	slices.Sort(hashed)
	return hashed
}

// isSpecial reports whether a character could mean something in a host's file.
func isSpecial(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune("*:#?%", r) }

// headersFile writes our rules and then the user's. Hosts join the values of a
// header that is set twice, so ours gives way where the user's has the same pattern.
func headersFile(blocks []block, own string) string {
	overridden := map[[2]string]bool{}
	pattern := ""
	for line := range strings.Lines(own) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "/") || strings.HasPrefix(line, "https://") {
			pattern = line
		} else {
			name, _, _ := strings.Cut(strings.TrimPrefix(line, "! "), ":")
			overridden[[2]string{pattern, strings.ToLower(strings.TrimSpace(name))}] = true
		}
	}
	lines := map[string]string{}
	var order []string
	for _, b := range blocks {
		order = append(order, b.pattern)
		for _, h := range b.headers {
			if !overridden[[2]string{b.pattern, strings.ToLower(h.name)}] {
				lines[b.pattern] += "  " + h.name + ": " + h.value + "\n"
			}
		}
	}
	// A host may keep only the last block of a pattern, so ours join the user's.
	var ours, theirs strings.Builder
	for line := range strings.Lines(own) {
		theirs.WriteString(line + lines[strings.TrimSpace(line)])
		delete(lines, strings.TrimSpace(line))
	}
	for _, pattern := range order {
		if lines[pattern] != "" {
			ours.WriteString(pattern + "\n" + lines[pattern])
		}
	}
	return ours.String() + theirs.String()
}

// redirects leads a pasted pull request's path to its page, and serves the
// published folder under the site's sub-path.
func redirects(site route.Site) string {
	text := site.Href("/pull/:number") + " " + site.Href(route.Index(graph.PR)+":number/") + " 301\n"
	if site.Base != "" {
		text += site.Href("/*") + " /:splat 200\n"
	}
	return text
}
