package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"almanac/internal/site"
	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/upgrade/usage/prepare"
)

type upgradeFlags struct{ from, to, format, site string }

func (a *app) upgradeCommand() *cobra.Command {
	var flags upgradeFlags
	cmd := &cobra.Command{
		Use:   "upgrade --from VERSION --to VERSION [PATH...]",
		Short: "Print what an upgrade brings, or what it breaks in your files",
		Long: `Upgrade prints a report for any two releases or API versions, minor by minor and most urgent
first: notes that need action, kinds and fields that go, gates, flags, metrics, CVEs and the rest.
It sets apart what you already have as a backport, and warns of fixes that you would lose.

With files or folders (- is standard input) it prints what the upgrade does to them: manifests,
configs, unit files, scripts, rules and dashboards. The exit status is then 3 if something breaks.`,
		Example: `  almanac upgrade --from v1.32.4 --to v1.35.0 > checklist.md
  almanac upgrade --from 1.32 --to latest --format json
  almanac upgrade --from 1.32 --to 1.35 manifests/
  helm template . | almanac upgrade --site https://example.com/k8s/ --from 1.32 --to 1.35 -`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch {
			case flags.from == "" || flags.to == "":
				return usagef("upgrade needs both --from and --to")
			case flags.format != "markdown" && flags.format != "json":
				return usagef("--format is markdown or json, not %q", flags.format)
			case flags.site == "" && cmd.Flags().Changed("site"):
				return usagef("--site is empty; name a folder or a URL")
			case flags.site != "" && a.config != "":
				return usagef("--site reads a built site and --config its sources; give only one")
			}
			return a.upgrade(cmd.Context(), flags, paths, cmd.InOrStdin())
		},
	}
	cmd.Flags().StringVar(&flags.from, "from", "", "the `VERSION` that you run")
	cmd.Flags().StringVar(&flags.to, "to", "", "the `VERSION` to upgrade to, or \"latest\"")
	cmd.Flags().StringVar(&flags.format, "format", "markdown", "print `markdown|json`")
	cmd.Flags().StringVar(&flags.site, "site", "", "read the built site in this `DIR|URL`, instead of the sources")
	// These fail only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("site")
	_ = cmd.RegisterFlagCompletionFunc("from", cobra.NoFileCompletions)
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.NoFileCompletions)
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"markdown", "json"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// reports is where upgrade reports come from: a project's sources, or its built site.
type reports interface {
	Checklist() export.Checklist
	JSON(*upgrade.Report) (*export.Report, error)
	Rules() (*usage.Rules, error)
}

func (a *app) upgrade(ctx context.Context, flags upgradeFlags, paths []string, stdin io.Reader) error {
	files, err := gather(ctx, paths, stdin)
	if err != nil {
		return err
	}
	source, planner, err := a.reports(ctx, flags)
	if err != nil {
		return err
	}
	report, err := planner.Between(flags.from, flags.to)
	if err != nil {
		return usageError{err}
	}
	var result *usage.Result
	if len(paths) > 0 {
		rules, err := source.Rules()
		if err != nil {
			return err
		}
		result = rules.Check(rules.Read(files), report.From.Index, report.To.Index)
	}
	text, err := formatUpgrade(source, report, result, flags.format)
	if err == nil {
		_, err = a.stdout.Write(text)
	}
	if err != nil || result == nil {
		return err
	}
	if result.Checked.Empty() {
		fmt.Fprintln(a.stderr, "warning: nothing in these files could be checked")
	}
	switch {
	case result.Breaking() > 0:
		return errBreaks
	case a.strict && (len(result.Unread) > 0 || result.Checked.Empty()):
		return errors.New("not all was checked, which fails under --strict")
	}
	return nil
}

// gather reads the user's files. An interruption ends the wait for standard input.
func gather(ctx context.Context, paths []string, stdin io.Reader) ([]usage.File, error) {
	var files []usage.File
	done := make(chan error, 1)
	go func() {
		var err error
		files, err = usage.Gather(paths, stdin)
		done <- err
	}()
	select {
	case err := <-done:
		return files, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// formatUpgrade writes a report and, unless that is nil, the result of a check.
func formatUpgrade(source reports, report *upgrade.Report, result *usage.Result, format string) ([]byte, error) {
	switch {
	case format == "markdown" && result == nil:
		return []byte(source.Checklist().Format(report)), nil
	case format == "markdown":
		return []byte(source.Checklist().Findings(report, result)), nil
	}
	whole, err := source.JSON(report)
	switch {
	case err != nil:
		return nil, err
	case result == nil:
		return export.Indented(whole)
	}
	return export.Indented(export.NewFindings(whole, result))
}

// reports loads the project, or as much of its built site as the upgrade needs.
func (a *app) reports(ctx context.Context, flags upgradeFlags) (reports, *upgrade.Planner, error) {
	if flags.site == "" {
		var problems diag.List
		s := a.loadSite(ctx, &problems)
		if err := a.report(ctx, &problems); err != nil {
			return nil, nil, err
		}
		planner := upgrade.New(s.Graph)
		return &sourceReports{planner, s}, planner, nil
	}
	built, err := a.openSite(ctx, flags)
	if err != nil {
		return nil, nil, err
	}
	return built, built.Planner, nil
}

// sourceReports makes reports from a project's sources.
type sourceReports struct {
	*upgrade.Planner
	site *site.Site
}

func (s *sourceReports) Checklist() export.Checklist {
	return export.Checklist{Title: s.site.Config.Title, Site: s.site.Routes}
}

func (s *sourceReports) JSON(r *upgrade.Report) (*export.Report, error) {
	return export.NewReport(r), nil
}

func (s *sourceReports) Rules() (*usage.Rules, error) {
	return prepare.Rules(s.site.Graph, s.site.Config.Title, s.site.Routes.Repo, s.Planner, func(e *upgrade.Entry) (markdown, html string) {
		return string(s.Checklist().AppendEntry(nil, e)), ""
	}), nil
}
