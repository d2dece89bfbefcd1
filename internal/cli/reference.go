package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"almanac/internal/site/api"
	"almanac/internal/site/diag"
	"almanac/internal/site/export/apidocs"
	"almanac/internal/site/version"
)

func (a *app) referenceCommand() *cobra.Command {
	var name, generator string
	cmd := &cobra.Command{
		Use:   "reference [--api-version VERSION] --out DIR",
		Short: "Write the API as Markdown, for a Hugo, MkDocs or Docusaurus site",
		Long: `Reference writes one version of the API as Markdown: a page for each type, with its fields,
their limits and the version that added each. It replaces and removes only pages that it wrote.`,
		Example: `  almanac reference --out docs/api
  almanac reference --api-version v1.2 --out site/content/api/v1.2 --for hugo`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("out") {
				return usagef("reference needs --out, a folder among the pages of your site")
			}
			if generator != "" && !slices.Contains(apidocs.Generators, generator) {
				return usagef("--for is one of %s, not %q", strings.Join(apidocs.Generators, ", "), generator)
			}
			if generator == "" && apidocs.InHugoSite(a.out) {
				generator = apidocs.Hugo
			}
			var problems, written diag.List
			s := a.loadSite(cmd.Context(), &problems)
			if err := a.report(cmd.Context(), &problems); err != nil {
				return err
			}
			chosen, err := apiVersion(s.Graph.API, name)
			if err != nil {
				return err
			}
			pages := apidocs.Pages(s.Graph, chosen, generator)
			if err := cmp.Or(apidocs.Write(a.out, pages, &written), a.report(cmd.Context(), &written)); err != nil {
				return err
			}
			a.say("Wrote %s of the API %s into %s, for %s", count(len(pages), "page"), chosen.Version, a.out, cmp.Or(generator, "mkdocs or docusaurus"))
			return nil
		},
	}
	cmd.Flags().StringVar(&name, "api-version", "", "the `VERSION` to write, instead of the latest")
	cmd.Flags().StringVar(&generator, "for", "", "the site's generator, `hugo|mkdocs|docusaurus`; a Hugo site around --out is found by itself")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("api-version", cobra.NoFileCompletions)
	_ = cmd.RegisterFlagCompletionFunc("for", cobra.FixedCompletions(apidocs.Generators, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// apiVersion returns the version of the API that a user names.
func apiVersion(h *api.History, name string) (*api.API, error) {
	if len(h.Versions) == 0 {
		return nil, errors.New(`this project has no API to write; list its files under "api" in almanac.yaml`)
	}
	if name == "" || name == "latest" {
		return h.Latest(), nil
	}
	wanted, ok := version.Parse(name)
	var known []string
	for _, a := range h.Versions {
		if ok && a.Version.Key() == wanted.Key() {
			return a, nil
		}
		known = append(known, a.Version.String())
	}
	return nil, usagef("the API has no version %q, only %s", name, strings.Join(known, ", "))
}
