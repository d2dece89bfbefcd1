package main

import (
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	hugoPackage     = "hugo=0.162"
	pagefindPackage = "pagefind@1.6.0"
)

// preparePeers installs Hugo and Pagefind, writes Hugo's sources from Almanac's
// JSON, and returns what runs the two once.
func (b *bench) preparePeers(site string) (func() error, error) {
	cache, err := filepath.Abs(b.cache)
	if err != nil {
		return nil, err
	}
	hugo, err := b.install(filepath.Join(cache, "hugo", "bin", "hugo"), "version",
		"micromamba", "create", "--yes", "--prefix", filepath.Join(cache, "hugo"), "--override-channels", "--channel", "conda-forge", hugoPackage)
	if err != nil {
		return nil, err
	}
	// The program itself, since npm's wrapper would add the start of Node.js to its time.
	pagefind, err := b.install(filepath.Join(cache, "pagefind", "node_modules", "@pagefind", "*", "bin", "pagefind_extended"+exeSuffix()), "--version",
		"npm", "install", "--prefix", filepath.Join(cache, "pagefind"), "--no-audit", "--no-fund", pagefindPackage)
	if err != nil {
		return nil, err
	}
	log.Println("Writing Hugo's sources")
	sources := b.newFolder()
	if _, err := b.command("python3", b.peerScript, filepath.Join(site, "data", "releases"), filepath.Join(b.corpus, "openapi"), sources); err != nil {
		return nil, err
	}
	return func() error {
		out := b.newFolder()
		if err := b.measure(sideHugo, out, hugo, "--minify", "--source", sources, "--destination", out); err != nil {
			return err
		}
		return b.measure(sidePagefind, out, pagefind, "--site", out)
	}, nil
}

// install returns the program that a glob matches, after running an installer if there is none.
func (b *bench) install(glob, versionArg, installer string, args ...string) (string, error) {
	found, _ := filepath.Glob(glob)
	if len(found) == 0 {
		if _, err := exec.LookPath(installer); err != nil {
			return "", fmt.Errorf("the peers row needs %s; install it, or leave the row out with -rows", installer)
		}
		log.Println("Installing", args[len(args)-1])
		if _, err := b.command(installer, args...); err != nil {
			return "", err
		}
		if found, _ = filepath.Glob(glob); len(found) == 0 {
			return "", fmt.Errorf("%s did not install %s", installer, glob)
		}
	}
	version, err := b.command(found[0], versionArg)
	words := strings.Fields(version.stdout)
	b.notes = append(b.notes, strings.Join(words[:min(len(words), 2)], " "))
	return found[0], err
}
