package main

import (
	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
)

func newDream() *cobra.Command {
	c := &checkRun{}
	c.beforeShowing = func(d *dream.Dream, r *report.Report) error {
		data, err := c.encode(r)
		if err != nil {
			return err
		}
		return atomicfile.WriteBelow(d.Dir, dream.ReportPath, data)
	}
	return c.command(&cobra.Command{
		Use:     "dream [DIR]",
		Short:   "Run the checks, and store the report as " + dream.ReportPath,
		Example: "  dreamcheck dream --fail-on never",
	})
}
