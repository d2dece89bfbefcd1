package cli

import (
	"github.com/spf13/cobra"

	"almanac/internal/site/apidiff"
	"almanac/internal/site/diag"
	"almanac/internal/site/source"
)

func (a *app) diffCommand() *cobra.Command {
	var from, to, format string
	cmd := &cobra.Command{
		Use:   "diff --from VERSION|REF [--to VERSION|REF]",
		Short: "Compare two states of the API, and fail on what breaks",
		Long: `Diff compares two states of the API, each a loaded version or a git ref. Without --to, the
second is the working tree. It exits with 3 if a change breaks or may break, unless the links
file accepts it. Its Markdown suits a pull request's comment.`,
		Example: `  almanac diff --from main
  almanac diff --from v1.4 --to v1.5 --format json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case from == "":
				return usagef("diff needs --from, with a version or a git ref")
			case to == "" && cmd.Flags().Changed("to"):
				return usagef("--to is empty; name a version or a git ref, or leave it out")
			case format != "markdown" && format != "json":
				return usagef("--format is markdown or json, not %q", format)
			}
			var problems diag.List
			var diff *apidiff.Diff
			if cfg := a.loadConfig(cmd.Context(), &problems); cfg != nil {
				var err error
				if diff, err = apidiff.Compare(cmd.Context(), cfg, source.Options{Offline: a.offline, Progress: a.progress.show}, from, to, &problems); err != nil {
					return usageError{err}
				}
			}
			failure := a.report(cmd.Context(), &problems)
			if diff == nil {
				return failure
			}
			return a.printDiff(diff, format, failure)
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "the `VERSION|REF` to compare with")
	cmd.Flags().StringVar(&to, "to", "", "the `VERSION|REF` to compare, instead of the working tree")
	cmd.Flags().StringVar(&format, "format", "markdown", "print `markdown|json`")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("from", cobra.NoFileCompletions)
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.NoFileCompletions)
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"markdown", "json"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// printDiff prints the diff even if a warning fails the command, under --strict.
func (a *app) printDiff(diff *apidiff.Diff, format string, failure error) (err error) {
	var data []byte
	if format == "markdown" {
		data = []byte(diff.Markdown())
	} else if data, err = diff.JSON(); err != nil {
		return err
	}
	if _, err := a.stdout.Write(data); err != nil {
		return err
	}
	if failure == nil && diff.Breaks() {
		return errBreaks
	}
	return failure
}
