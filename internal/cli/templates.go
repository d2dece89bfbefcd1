package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"almanac/internal/site/diag"
	"almanac/internal/site/theme"
	"almanac/templates"
)

func (a *app) templatesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "templates DIR",
		Short: "Write the built-in templates into a folder, to restyle them",
		Long: `Templates writes each built-in template into DIR, and overwrites nothing. Name the
folder under "templates" in the config, and keep only the files that you change: the
others then follow Almanac's own.`,
		Example: "  almanac templates site/templates",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("templates takes one folder to write into")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.writeTemplates(args[0]) },
	}
}

func (a *app) writeTemplates(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	written, kept := 0, 0
	for _, name := range theme.Names() {
		text, err := templates.FS.ReadFile(name)
		if err == nil {
			err = writeNew(filepath.Join(dir, name), string(text))
		}
		switch {
		case err == nil:
			written++
		case errors.Is(err, fs.ErrExist):
			kept++
		default:
			return err
		}
	}
	a.say("Wrote %s into %s.", count(written, "template"), diag.Printable(dir))
	if kept > 0 {
		a.say("Kept %s that it had already.", count(kept, "file"))
	}
	a.say(`Name the folder under "templates" in the config, and delete the files that you do not change.`)
	return nil
}
