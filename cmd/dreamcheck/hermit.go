package main

import (
	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func newHermit() *cobra.Command {
	var options format.HermitOptions
	cmd := new(checkRun).cardCommand("hermit", func(r *report.Report) string { return format.HermitCard(r, options) }, &cobra.Command{
		Use:     "hermit [DIR]",
		Short:   "Show the state of a Hermit agent",
		Example: "  dreamcheck hermit --lint",
	})
	cmd.Flags().BoolVar(&options.Lint, "lint", false, "add the knowledge lint")
	cmd.Flags().BoolVar(&options.Verbose, "verbose", false, "with --lint, also list declared types that no file uses")
	return cmd
}
