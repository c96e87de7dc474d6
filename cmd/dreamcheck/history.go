package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// historyRun holds the flags of history.
type historyRun struct {
	input
	output
	commits int
}

func newHistory() *cobra.Command {
	h := &historyRun{}
	cmd := takesFolder(&cobra.Command{
		Use:     "history [DIR]",
		Short:   "Replay the score over past commits, and name those where it fell",
		Example: "  dreamcheck history -n 100 --check broken-refs",
		RunE:    h.run,
	})
	cmd.Flags().IntVarP(&h.commits, "commits", "n", 20, "replay the latest `N` commits of the first-parent line")
	cmd.Flags().StringVarP(&h.format, "format", "f", "terminal", "output `format`: json, terminal")
	h.declareFile(cmd)
	h.declareConfig(cmd)
	h.declareSelection(cmd)
	offer(cmd, "format", "json", "terminal")
	return cmd
}

func (h *historyRun) run(cmd *cobra.Command, args []string) error {
	if h.commits < 1 {
		return fmt.Errorf("commits must be at least 1, not %d", h.commits)
	}
	if h.format != "terminal" && h.format != "json" {
		return fmt.Errorf("format must be json or terminal, not %q", h.format)
	}
	replay := func(d *dream.Dream) (*report.History, error) { return d.Replay(h.commits) }
	return withFolder(&h.input, cmd, folder(args), replay, func(_ *dream.Dream, history *report.History) error {
		if h.format == "terminal" {
			return h.write(cmd, []byte(format.History(history)))
		}
		data, err := history.JSON()
		if err != nil {
			return err
		}
		return h.write(cmd, data)
	})
}
