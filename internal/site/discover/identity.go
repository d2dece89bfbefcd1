package discover

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"almanac/internal/site/config"
)

var (
	goModule     = lazy(`(?m)^module\s+"?([^\s"]+)`)
	forgeModule  = lazy(`^((?:github|gitlab)\.com/[^/]+/[^/]+)`)
	manifestRepo = lazy(`(?im)^\s*"?repository"?\s*[:=]\s*(?:\{[^}]*"url"\s*:\s*)?"([^"]+)"`)
	manifestName = lazy(`(?m)^\s{0,4}"?name"?\s*[:=]\s*"([^"]+)"`)
	emojiCode    = lazy(`:[a-z_]+:`)
	readmeTitle  = lazy(`(?m)^# +(.+)$`)
)

var manifests = []string{"package.json", "Cargo.toml", "pyproject.toml"}

// repoURL returns the project's web page, from its remotes or else its manifests.
func (p *project) repoURL() string {
	var addresses []string
	if p.repo != nil {
		remotes := p.repo.Remotes(p.ctx)
		// In a fork, upstream is where pull requests are.
		for _, name := range append([]string{"upstream", "origin"}, slices.Sorted(maps.Keys(remotes))...) {
			addresses = append(addresses, remotes[name])
		}
	}
	if module := capture(forgeModule(), []byte(capture(goModule(), p.text("go.mod")))); module != "" {
		addresses = append(addresses, "https://"+module)
	}
	for _, name := range manifests {
		addresses = append(addresses, capture(manifestRepo(), p.text(name)))
	}
	for _, address := range addresses {
		if page, err := config.RepoURL(address); err == nil && config.IsRemote(address) {
			return page
		}
	}
	return ""
}

// title returns the project's name, as its README spells it if that agrees. It
// never takes the folder's name, on which the site must not depend.
func (p *project) title(repo string) string {
	name := ""
	if p.repo == nil || p.repo.Prefix == "" {
		name = repo
	}
	for _, manifest := range manifests {
		name = cmp.Or(name, capture(manifestName(), p.text(manifest)))
	}
	name = cmp.Or(name, capture(goModule(), p.text("go.mod")), repo)
	if isAPIVersion(path.Base(name)) {
		name = path.Dir(name)
	}
	name = name[strings.LastIndexByte(name, '/')+1:]
	heading := strings.TrimSpace(emojiCode().ReplaceAllString(capture(readmeTitle(), p.text("README.md")), ""))
	if len(heading) <= 40 && !strings.ContainsAny(heading, "[<`*") && heading != "" && (name == "" || strings.HasSuffix(letters(heading), letters(name))) {
		return heading
	}
	return name
}

func letters(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}
