package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"almanac/internal/site/diag"
	"almanac/internal/site/discover"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Write an almanac.yaml for this repository",
		Long: `Init looks for changelogs, API files, release tags and the repository's URL, and writes
what it finds to a short, commented almanac.yaml. It overwrites nothing.`,
		Example: `  almanac init
  almanac init --config operator/almanac.yaml   # for one package of a monorepo`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.init(cmd.Context()) },
	}
}

func (a *app) init(ctx context.Context) error {
	var problems diag.List
	// An ./almanac.yaml would hide ./content/almanac.yaml, so that counts as there already.
	file := cmp.Or(a.configFile(), configFiles[0])
	found := a.find(ctx, file, &problems)
	if err := a.report(ctx, &problems); err != nil {
		return err
	}
	if err := writeNew(file, found.YAML); err != nil {
		return err
	}
	for _, line := range found.Summary {
		a.say("%s", diag.Printable(line))
	}
	if len(found.Packages) > 0 {
		a.say("One site is one project, and these packages have releases of their own. For a site of each, run:")
	}
	for _, folder := range found.Packages {
		a.say("  %s", diag.Printable(initLine(filepath.Join(filepath.Dir(file), folder))))
	}
	if found.Empty() {
		a.say("Wrote %s, with no source in it.", diag.Printable(file))
	} else {
		a.say("Wrote %s. To look at the site, run: %s", diag.Printable(file), a.serveLine())
	}
	return nil
}

// initLine returns the command that writes the config of a package.
func initLine(folder string) string {
	return "almanac init --config " + shellWord(filepath.ToSlash(filepath.Join(folder, configFiles[0])))
}

// find returns what a new config file would hold, or nil after recording an error.
func (a *app) find(ctx context.Context, file string, problems *diag.List) *discover.Result {
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		problems.Error(diag.Pos{File: file}, "this config exists already", "edit it, or move it away and run init again")
		return nil
	}
	a.progress.show("Looking for changelogs and API files")
	found := discover.Find(ctx, filepath.Dir(file), problems)
	if found != nil && found.Empty() && len(found.Packages) == 0 {
		problems.Warn(diag.Pos{File: file}, "found no changelog or API file", "name yours in this file")
	}
	return found
}

// writeNew makes a file that does not exist yet, whole or not at all.
func writeNew(name, text string) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}
