package cli

import (
	"io"

	"github.com/spf13/cobra"

	"almanac/internal/site/diag"
	"almanac/internal/site/export"
	"almanac/internal/site/upgrade"
)

func (a *app) upgradeCommand() *cobra.Command {
	var from, to, format string
	cmd := &cobra.Command{
		Use:   "upgrade --from VERSION --to VERSION",
		Short: "Print what an upgrade between two versions brings and breaks",
		Long: `Upgrade prints a report for any two releases or API versions, minor by minor and most urgent
first: notes that need action, kinds and fields that go, gates, flags, metrics, CVEs and the rest.
It sets apart what you already have as a backport, and warns of fixes that you would lose.`,
		Example: `  almanac upgrade --from v1.32.4 --to v1.35.0 > checklist.md
  almanac upgrade --from 1.32 --to latest --format json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if from == "" || to == "" {
				return usagef("upgrade needs both --from and --to")
			}
			if format != "markdown" && format != "json" {
				return usagef("--format is markdown or json, not %q", format)
			}
			var problems diag.List
			s := a.loadSite(cmd.Context(), &problems)
			if err := a.report(cmd.Context(), &problems); err != nil {
				return err
			}
			report, err := upgrade.New(s.Graph).Between(from, to)
			if err != nil {
				return usageError{err}
			}
			if format == "markdown" {
				_, err = io.WriteString(a.stdout, export.Checklist{Title: s.Config.Title, Site: s.Routes}.Format(report))
				return err
			}
			data, err := export.Indented(export.NewReport(report))
			if err == nil {
				_, err = a.stdout.Write(data)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "the `VERSION` that you run")
	cmd.Flags().StringVar(&to, "to", "", "the `VERSION` to upgrade to, or \"latest\"")
	cmd.Flags().StringVar(&format, "format", "markdown", "print `markdown|json`")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("from", cobra.NoFileCompletions)
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.NoFileCompletions)
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"markdown", "json"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
