package host

import (
	"fmt"
	"iter"
	"path"
	"strings"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
)

// limits are what a host accepts. Zero means no limit.
type limits struct {
	name                  string
	files, perFolder      int
	fileBytes, totalBytes int64
	refused               string // characters that no name may have
}

var hosts = map[string]limits{
	config.Netlify:         {name: "Netlify", perFolder: 54_000, refused: "#?"},
	config.GitHubPages:     {name: "GitHub Pages", totalBytes: 1_000_000_000},
	config.CloudflarePages: {name: "Cloudflare Pages", files: 20_000, fileBytes: 25 << 20},
}

// CheckLimits warns where a site, given as the path and size of each file, is more than the config's host accepts.
func CheckLimits(cfg *config.Config, files iter.Seq2[string, int64], problems *diag.List) {
	l, ok := hosts[cfg.Host]
	if !ok {
		return
	}
	warn := func(fix, format string, args ...any) {
		problems.Warn(diag.Pos{File: cfg.File, Line: cfg.HostLine}, fmt.Sprintf(format, args...), fix)
	}
	count, prPages, total := 0, 0, int64(0)
	children, seen := map[string]int{}, map[string]bool{}
	for name, size := range files {
		count, total = count+1, total+size
		if strings.HasPrefix(name, "pr/") {
			prPages++
		}
		if l.fileBytes > 0 && size > l.fileBytes {
			warn("shrink it, or host it elsewhere", "%s has %.1f MiB, and %s takes files of up to %d MiB", name, float64(size)/(1<<20), l.name, l.fileBytes>>20)
		}
		if strings.ContainsAny(name, l.refused) {
			warn("rename it", "%s has a character that %s refuses in a name (%s)", name, l.name, l.refused)
		}
		for ; l.perFolder > 0 && name != "." && !seen[name]; name = path.Dir(name) {
			seen[name] = true
			children[path.Dir(name)]++
		}
	}
	fix := "read fewer versions, with since or last"
	if cfg.PRPages && prPages > 0 {
		fix = fmt.Sprintf("set `pr_pages: false`, which saves %d files, or %s", prPages, fix)
	}
	if l.files > 0 && count > l.files {
		warn(fix, "the site has %d files, and %s takes %d on its free plan", count, l.name, l.files)
	}
	if l.totalBytes > 0 && total > l.totalBytes {
		warn(fix, "the site has %d MB, and %s takes %d MB", total/1e6, l.name, l.totalBytes/1e6)
	}
	for folder, n := range children {
		if n > l.perFolder {
			warn(fix, "the folder %s has %d entries, and %s takes %d", path.Join("/", folder), n, l.name, l.perFolder)
		}
	}
}
