package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
)

// checkRun holds the flags of check and dream.
type checkRun struct {
	input
	output
	failOn   string
	minScore int
	// store is called with the whole report before anything is shown. It may be nil.
	store func(*dream.Dream, *report.Report) error
}

func newCheck() *cobra.Command {
	return (&checkRun{}).command(&cobra.Command{
		Use:   "check [DIR]",
		Short: "Run the checks and print the report",
		Example: `  dreamcheck                          check the current folder
  dreamcheck docs --severity warn     list only errors and warnings
  dreamcheck -f sarif -o out.sarif    write SARIF for code scanning`,
	})
}

func (c *checkRun) command(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().SortFlags = false
	c.input.declare(cmd)
	c.declareNarrowing(cmd)
	c.output.declare(cmd)
	cmd.Flags().StringVar(&c.failOn, "fail-on", "error", "exit 1 on a finding of at least this `level`: error, warn, info, never")
	cmd.Flags().IntVar(&c.minScore, "min-score", 0, "exit 1 when the score is below `N`")
	offer(cmd, "fail-on", "error", "warn", "info", "never")
	cmd.RunE = c.run
	return takesFolder(cmd)
}

func (c *checkRun) run(cmd *cobra.Command, args []string) (err error) {
	gate, err := dream.ParseGate(c.failOn, c.minScore)
	if err = errors.Join(err, c.validate()); err != nil {
		return err
	}
	d, err := c.open(folder(args))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	outcome, err := d.Run()
	if err != nil {
		return err
	}
	if c.store != nil {
		err = c.store(d, outcome.Report)
	}
	if err = errors.Join(err, c.show(cmd, outcome.Report), outcome.Crash); err != nil {
		return err
	}
	if why := gate.Failure(outcome.Report); why != "" {
		note(cmd, "failed: %s", why)
		return exitStatus(exitGateFailed)
	}
	return nil
}
