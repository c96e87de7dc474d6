package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func newRender() *cobra.Command {
	var o output
	cmd := &cobra.Command{
		Use:     "render REPORT...",
		Short:   "Show a stored report in any format, or several in one view",
		Example: "  dreamcheck render dream-report.json --format markdown\n  dreamcheck render reports/*/dream-report.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.validate(); err != nil {
				return err
			}
			if len(args) > 1 {
				return rollUp(cmd, &o, args)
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

func rollUp(cmd *cobra.Command, o *output, files []string) error {
	if !slices.Contains([]string{"terminal", "markdown", "html", "json"}, o.format) {
		return fmt.Errorf("several reports have the formats terminal, markdown, html and json, not %s", o.format)
	}
	var all report.Rollup
	for _, name := range files {
		if r, err := dream.ReadOwnReport(name); err == nil {
			all.Add(r, name)
		} else {
			note(cmd, "%v", err)
			all.Unreadable = append(all.Unreadable, err.Error())
		}
	}
	if all.Rank(); all.Repositories == nil {
		return errors.New("none of the reports can be read")
	}
	data, err := renderRollup(&all, o.format)
	if err != nil {
		return err
	}
	return o.write(cmd, data)
}

func renderRollup(all *report.Rollup, as string) ([]byte, error) {
	switch as {
	case "terminal":
		return format.RollupTerminal(all), nil
	case "markdown":
		return format.RollupMarkdown(all), nil
	case "html":
		return format.RollupHTML(all)
	}
	return report.Encode(all)
}
