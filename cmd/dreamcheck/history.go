package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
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
	options, stopProgress, err := h.start(cmd, folder(args))
	if err != nil {
		return err
	}
	defer stopProgress()
	d, err := dream.Open(options)
	if err != nil {
		return err
	}
	history, err := d.Replay(h.commits)
	stopProgress()
	if err = errors.Join(err, d.Close()); err != nil {
		return err
	}
	data := []byte(history.Text())
	if h.format == "json" {
		if data, err = history.JSON(); err != nil {
			return err
		}
	}
	return h.write(cmd, data)
}
