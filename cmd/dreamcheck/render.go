package main

import (
	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
)

func newRender() *cobra.Command {
	var o output
	cmd := &cobra.Command{
		Use:     "render REPORT",
		Short:   "Show a stored report in any format",
		Example: "  dreamcheck render dream-report.json --format markdown",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.validate(); err != nil {
				return err
			}
			r, err := dream.ReadOwnReport(args[0])
			if err != nil {
				return err
			}
			return o.show(cmd, r)
		},
	}
	o.declare(cmd)
	return cmd
}
