package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/site/diag"
	"almanac/internal/site/output"
)

func (a *app) buildCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "build",
		Short: "Build the site",
		RunE:  func(cmd *cobra.Command, _ []string) error { return a.build(cmd.Context()) },
	}
}

func (a *app) build(ctx context.Context) error {
	start := time.Now()
	var problems diag.List
	var result output.Result
	if s := a.loadSite(ctx, &problems); s != nil {
		if plan := s.Plan(&problems); !a.fails(&problems) {
			result = output.Write(ctx, a.out, plan, output.Options{Progress: a.progress.counter("Writing")}, &problems)
		}
	}
	if err := a.report(ctx, &problems); err != nil {
		return err
	}
	a.say("Built %s (%s) in %s, with %s.", count(result.Files, "file"), byteSize(result.Bytes), since(start), a.tally(&problems))
	return nil
}
