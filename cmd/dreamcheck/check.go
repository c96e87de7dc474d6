package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
)

// checkRun holds the flags of the commands that run checks.
type checkRun struct {
	input
	output
	failOn      string
	minScore    int
	fix, dryRun bool
	// beforeShowing is called with the whole report. It may be nil.
	beforeShowing func(*dream.Dream, *report.Report) error
}

func newCheck() *cobra.Command {
	cmd := (&checkRun{}).command(&cobra.Command{
		Use:   "check [DIR | FILE...]",
		Short: "Run the checks and print the report",
		Example: `  dreamcheck                          check the current folder
  dreamcheck docs --severity warn     list only errors and warnings
  dreamcheck AGENTS.md -f line        report on one file, as an editor reads it
  dreamcheck --base main              show what this branch broke and fixed
  dreamcheck --fix --dry-run          show the repairs as a diff
  dreamcheck -f html -o report.html   write a page to open in a browser
  dreamcheck -f sarif -o out.sarif    write SARIF for code scanning`,
	})
	cmd.Args, cmd.ValidArgsFunction = cobra.ArbitraryArgs, nil
	return cmd
}

// command declares the flags of a command that runs any checks.
func (c *checkRun) command(cmd *cobra.Command) *cobra.Command {
	c.declareNarrowing(cmd)
	c.declare(cmd)
	c.declarePulse(cmd)
	cmd.Flags().StringVar(&c.shape, "report-shape", "flat", "`shape` of the JSON report: flat, or nested for the Alex extension")
	cmd.Flags().BoolVar(&c.fix, "fix", false, "repair what there is evidence for, then report what is left")
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "with --fix, print the changes as a diff and write nothing")
	offer(cmd, "report-shape", "flat", "nested")
	return cmd
}

// cardCommand declares a command that runs one suite, and shows its card as the terminal format.
func (c *checkRun) cardCommand(suite string, card func(*report.Report) string, cmd *cobra.Command) *cobra.Command {
	c.options.Checks, c.card = []string{suite}, card
	c.declare(cmd)
	return cmd
}

func (c *checkRun) declare(cmd *cobra.Command) {
	takesFolder(cmd).RunE = c.run
	cmd.Flags().SortFlags = false
	c.output.declare(cmd)
	cmd.Flags().StringVar(&c.failOn, "fail-on", "error", "exit 1 on a finding of at least this `level`: error, warn, info, never")
	cmd.Flags().IntVar(&c.minScore, "min-score", 0, "exit 1 when the score is below `N`")
	offer(cmd, "fail-on", "error", "warn", "info", "never")
	c.input.declare(cmd)
}

func (c *checkRun) run(cmd *cobra.Command, args []string) error {
	gate, err := dream.ParseGate(c.failOn, c.minScore)
	if err = errors.Join(err, c.validate()); err != nil {
		return err
	}
	if c.dryRun && !c.fix {
		return errors.New("--dry-run goes with --fix")
	}
	if c.fix && c.options.Staged {
		return errors.New("--fix changes the files on disk, so it does not go with --staged")
	}
	dir := folder(args)
	if c.beforeShowing == nil && c.card == nil {
		if dir, c.options.Files, err = subjects(args); err != nil {
			return err
		}
	}
	if c.fix {
		if err := c.repair(cmd, dir); err != nil || c.dryRun {
			return err
		}
	}
	c.options.OnlyShown = c.beforeShowing == nil && (c.format == "terminal" || c.format == "markdown" || c.format == "line")
	c.options.Untried = c.options.OnlyShown && c.format != "markdown"
	c.options.ForPatch = c.format == "patch"
	c.options.ForOwner = c.format == "terminal" && c.file == "" && (c.beforeShowing == nil || c.card != nil)
	return c.check(cmd, dir, func(d *dream.Dream, outcome *dream.Outcome) error {
		c.from = placeInRepository(d)
		var unstored error
		if c.beforeShowing != nil {
			unstored = c.beforeShowing(d, outcome.Report)
		}
		if err := errors.Join(unstored, c.show(cmd, outcome.Report), outcome.Crash); err != nil {
			return err
		}
		if why := gate.Failure(outcome.Report); why != "" {
			note(cmd, "failed: %s", why)
			return exitStatus(exitGateFailed)
		}
		return nil
	})
}
