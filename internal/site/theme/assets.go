package theme

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"almanac/internal/site/config"
	"almanac/internal/site/diag"
	"almanac/internal/site/markdown"
	"almanac/internal/site/output"
	"almanac/internal/site/route"
	"almanac/internal/site/source"
	"almanac/static"
)

// The names of assets that every site has.
const (
	StyleSheet = "site.css"
	MainScript = "main.js"
	CardImage  = "card.png"
)

type asset struct {
	name, origin, media string
	data                []byte
}

// Asset returns the URL of an asset. All assets share one folder, named after
// their content, so hosts may cache them for ever and modules can import each other.
func (t *Theme) Asset(name string) string { return "/" + t.assetDir + name }

// Logo returns the URL of the user's logo, or of the built-in mark.
func (t *Theme) Logo() string { return t.Asset(t.logo) }

// Files returns the assets.
func (t *Theme) Files() []output.File { return t.assets }

func (t *Theme) loadAssets(cfg *config.Config, set *source.Set, problems *diag.List) {
	accent := parseAccent(cfg.Accent)
	logo := loadLogo(set.Logo, accent, problems)
	t.logo = logo.name
	assets := append(scripts(), styleSheet(set.CSS, accent, problems), logo)

	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q", cfg.Title, cfg.Description)
	for _, a := range assets {
		fmt.Fprintf(hash, "%q %d %s", a.name, len(a.data), a.data)
	}
	t.assetDir = fmt.Sprintf("%s%x/", route.Assets[1:], hash.Sum(nil)[:4])

	for _, a := range assets {
		t.assets = append(t.assets, output.File{Path: t.assetDir + a.name, Origin: a.origin, Render: a.render})
	}
	t.assets = append(t.assets, output.File{Path: t.assetDir + CardImage, Origin: "the link preview image",
		Render: func(buf *bytes.Buffer) error { return drawCard(buf, cfg.Title, cfg.Description, accent) }})
}

func (a asset) render(buf *bytes.Buffer) error {
	if a.media == "" {
		buf.Write(a.data)
		return nil
	}
	return minifyTo(buf, a.media, bytes.NewBuffer(slices.Clone(a.data)))
}

func scripts() []asset {
	var assets []asset
	_ = fs.WalkDir(static.FS, "js", func(name string, _ fs.DirEntry, _ error) error {
		if path.Ext(name) == ".js" && !strings.HasSuffix(name, ".test.js") {
			data, _ := static.FS.ReadFile(name)
			assets = append(assets, asset{strings.TrimPrefix(name, "js/"), "the built-in " + name, mediaJS, data})
		}
		return nil
	})
	return assets
}

func styleSheet(extra []*source.File, accent rgb, problems *diag.List) asset {
	css := []byte(accentCSS(accent))
	names, _ := fs.Glob(static.FS, "css/*.css")
	for _, name := range names {
		data, _ := static.FS.ReadFile(name)
		css = append(css, data...)
	}
	css = append(css, markdown.HighlightCSS()...)
	for _, f := range extra {
		data, _ := f.Text(problems, diag.Error)
		css = append(append(css, '\n'), data...)
	}
	return asset{StyleSheet, "the style sheet", mediaCSS, css}
}

func loadLogo(files []*source.File, accent rgb, problems *diag.List) asset {
	mark := asset{name: "logo.svg", origin: "the logo", data: fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="%s"/>`+
			`<g fill="none" stroke="#fff" stroke-width="2.4" stroke-linecap="round"><path d="M11 10v12m0-3q10 0 10-6"/></g>`+
			`<g fill="#fff"><circle cx="11" cy="9" r="3"/><circle cx="11" cy="23" r="3"/><circle cx="21" cy="12" r="3"/></g></svg>`,
		accent.readableOn(white, 3))}
	if len(files) == 0 {
		return mark
	}
	f := files[0]
	ext := strings.ToLower(path.Ext(f.Path))
	if !slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".ico"}, ext) {
		problems.Error(f.Pos(0), "the logo is not an image", "give an SVG, PNG, JPEG or WebP file")
		return mark
	}
	data, err := f.Bytes()
	if err != nil {
		problems.Error(f.Pos(0), "cannot read the logo: "+err.Error(), "check the file")
	}
	return asset{name: "logo" + ext, origin: f.Name, data: data}
}
