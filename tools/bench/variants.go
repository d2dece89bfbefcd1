package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"almanac/templates"
)

// copyCorpus returns a folder with a copy of the corpus, which a row may change.
func (b *bench) copyCorpus() (string, error) {
	corpus := b.newFolder()
	return corpus, os.CopyFS(corpus, os.DirFS(b.corpus))
}

// withOwnTemplates returns a config that replaces the most used templates with copies.
func (b *bench) withOwnTemplates() (string, error) {
	corpus, err := b.copyCorpus()
	if err != nil {
		return "", err
	}
	if err := os.Mkdir(filepath.Join(corpus, "look"), 0o777); err != nil {
		return "", err
	}
	config, err := os.ReadFile(configIn(corpus))
	for _, name := range []string{"layout.html", "note.html", "link.html"} {
		if text, _ := templates.FS.ReadFile(name); err == nil {
			err = os.WriteFile(filepath.Join(corpus, "look", name), text, 0o666)
		}
	}
	if err != nil {
		return "", err
	}
	return configIn(corpus), os.WriteFile(configIn(corpus), append(config, "\ntemplates: look\n"...), 0o666)
}

// changeAWord builds the corpus, adds a word to its newest note, and counts the files that the next build writes.
func (b *bench) changeAWord() (written int, err error) {
	corpus, err := b.copyCorpus()
	if err != nil {
		return 0, err
	}
	e, err := findEdit(corpus)
	if err != nil {
		return 0, err
	}
	out := b.newFolder()
	if _, err := b.command(b.almanac, buildArgs(configIn(corpus), out)...); err != nil {
		return 0, err
	}
	edited := time.Now()
	if err := os.WriteFile(e.file, []byte(e.before+"Quietly "+e.after), 0o666); err != nil {
		return 0, err
	}
	if _, err := b.command(b.almanac, buildArgs(configIn(corpus), out)...); err != nil {
		return 0, err
	}
	err = filepath.WalkDir(out, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil && info.ModTime().After(edited) {
			written++
		}
		return err
	})
	return written, err
}
