package main

import (
	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/report/format"
)

func newDesign() *cobra.Command {
	return new(checkRun).cardCommand("design", format.DesignCard, &cobra.Command{
		Use:   "design [DIR]",
		Short: "Show the health of a get-design-done pipeline",
	})
}
