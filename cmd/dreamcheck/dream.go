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
		// A report that cannot be read, or is not from an earlier dream, leaves no trend to carry.
		if last, err := d.StoredReport(); err == nil && last.Validate() == nil && r.Continues(last) && last.Timestamp.Before(r.Timestamp) {
			r.CarryTrend(last)
		}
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
