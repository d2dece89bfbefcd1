package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/site/check"
	"almanac/internal/site/diag"
	"almanac/internal/site/output"
)

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check",
		Short: "Report problems in the sources, and dead links",
		Long: `Check builds the site in memory and follows every link, asset and anchor within it.
It writes nothing, and follows no link to another site.`,
		Example: `  almanac check
  almanac check --strict --base-url /project/`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd.Context()) },
	}
}

func (a *app) check(ctx context.Context) error {
	start := time.Now()
	var problems diag.List
	var result check.Result
	if s := a.loadSite(ctx, &problems); s != nil {
		result = check.Site(ctx, s, s.Plan(), a.progress.counter("Checking"), &problems)
		checkLimits(s.Config, result.Files, &problems)
	}
	if err := a.report(ctx, &problems); err != nil {
		if errors.Is(err, errFailed) {
			a.sayFailure("The check failed with %s.", a.tally(&problems))
		}
		return err
	}
	var sum output.Result
	for _, f := range result.Files {
		sum.Add(f)
	}
	a.say("Checked %s and %s in %s: no dead links, %s.", count(sum.Pages, "page"), count(result.Links, "link"), since(start), a.tally(&problems))
	return nil
}
