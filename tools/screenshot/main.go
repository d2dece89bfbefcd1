// Screenshot takes pictures of a site's pages in headless Chromium.
//
//	go run ./tools/screenshot -config content/almanac.yaml -out /tmp/shots / /releases/
//
// Each picture is named after its page, width and theme. With one page, -out may
// name the PNG file itself.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"almanac/internal/browser"
)

var (
	configFile = flag.String("config", "content/almanac.yaml", "the site's config `file`")
	out        = flag.String("out", ".", "the `folder` for the pictures, or a .png file")
	width      = flag.Int("width", 1280, "the viewport's width")
	height     = flag.Int("height", 800, "the viewport's height")
	dark       = flag.Bool("dark", false, "prefer the dark theme")
	all        = flag.Bool("all", false, "take two pictures: as asked, and 360 pixels wide in the other theme")
	full       = flag.Bool("full", false, "take the whole page, not only the viewport")
	script     = flag.String("do", "", "`JavaScript` to run on each page first; it may use await")
)

func main() {
	flag.Parse()
	if flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: screenshot [flags] /path/ ...")
		flag.PrintDefaults()
		os.Exit(2)
	}
	os.Exit(browser.Tool(func(r browser.Reporter) {
		server, err := browser.Load(*configFile, "")
		if err != nil {
			r.Fatalf("%v", err)
		}
		r.Cleanup(server.Close)
		tab := browser.Open(r, server)
		for _, path := range flag.Args() {
			shoot(r, tab, path, *width, *dark)
			if *all {
				shoot(r, tab, path, 360, !*dark)
			}
		}
	}))
}

func shoot(r browser.Reporter, tab *browser.Tab, path string, width int, dark bool) {
	tab.Viewport(width, *height)
	tab.Dark(dark)
	tab.Go(path)
	tab.Do(*script)
	tab.Wait(`!document.querySelector('[aria-busy=true]')`)
	file := *out
	if !strings.HasSuffix(file, ".png") {
		file = filepath.Join(file, pictureName(path, width, dark))
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		r.Fatalf("%v", err)
	}
	if err := os.WriteFile(file, tab.Screenshot(*full), 0o644); err != nil {
		r.Fatalf("%v", err)
	}
	fmt.Println(file)
}

func pictureName(path string, width int, dark bool) string {
	name := strings.Trim(regexp.MustCompile(`[^\w.]+`).ReplaceAllString(path, "-"), "-")
	if name == "" {
		name = "home"
	}
	if dark {
		return fmt.Sprintf("%s-%d-dark.png", name, width)
	}
	return fmt.Sprintf("%s-%d.png", name, width)
}
