package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func newPulse() *cobra.Command {
	var file string
	c := &checkRun{}
	cmd := c.cardCommand("pulse", format.PulseCard, &cobra.Command{
		Use:     "pulse [DIR]",
		Short:   "Show the Health Pulse card, judged from the stored report",
		Example: "  dreamcheck dream --fail-on never && dreamcheck pulse",
	})
	c.beforeShowing = func(d *dream.Dream, r *report.Report) error {
		stored, err := d.StoredReport()
		if file != "" {
			stored, err = dream.ReadReport(file)
		}
		if err != nil && (file != "" || !errors.Is(err, fs.ErrNotExist)) {
			note(cmd, "%v; it counts as no report", err)
		}
		d.JudgeStored(r, stored)
		return nil
	}
	cmd.Flags().StringVar(&file, "report", "", "judge this `file` instead of DIR/"+dream.ReportPath)
	c.declarePulse(cmd)
	return cmd
}
