package main

import (
	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/report"
)

func newDesign() *cobra.Command {
	return new(checkRun).cardCommand("design", (*report.Report).DesignCard, &cobra.Command{
		Use:   "design [DIR]",
		Short: "Show the health of a get-design-done pipeline",
	})
}
