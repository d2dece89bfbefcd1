package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/graph"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/version"
)

func (a *app) notesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "notes VERSION",
		Short: "Print one release as Markdown, for a release's body",
		Long: `Notes prints a release's prose, sections and authors, the changes of its API, and a link to its
page. VERSION is a version or its tag, "latest" or "unreleased". Set base_url for a whole link.`,
		Example:           `  almanac notes v1.2.0 | gh release create v1.2.0 --notes-file -`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("notes takes one version")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			var problems diag.List
			s := a.loadSite(cmd.Context(), &problems)
			if s != nil && s.Routes.Origin == "" {
				problems.Info(diag.Pos{File: s.Config.File}, "the link to the release's page has no host", "set base_url, or give --base-url")
			}
			if err := a.report(cmd.Context(), &problems); err != nil {
				return err
			}
			release, err := findRelease(s.Graph, args[0])
			if err != nil {
				return usageError{err}
			}
			_, err = io.WriteString(a.stdout, export.ReleaseBody(release, s.Routes))
			return err
		},
	}
}

// findRelease takes no version for another, as a report may: a body must be its release's own.
func findRelease(g *graph.Graph, name string) (*graph.Release, error) {
	v, ok := version.Parse(name)
	if !ok {
		_, v, _ = version.SplitTag(name)
	}
	if latest := upgrade.NewHistory(g).Latest(); v == version.Latest && latest != nil {
		v = latest.Version
	}
	if release := g.Release(v); release != nil {
		return release, nil
	}
	if len(g.Releases) == 0 {
		return nil, fmt.Errorf("%q is not known, since the project has no release", name)
	}
	nearest := g.Releases[0]
	for _, r := range g.Releases {
		if nearest = r; v.IsZero() || version.Compare(r.Version, v) < 0 {
			break
		}
	}
	return nil, fmt.Errorf("%q is not a release; the nearest is %s", name, nearest.Version)
}
