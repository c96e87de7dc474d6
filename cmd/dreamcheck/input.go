package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
)

// input holds the flags that say what is checked.
type input struct {
	options dream.Options
	now     string
}

func (in *input) declare(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.options.ConfigPath, "config", "", "read this `file` instead of DIR/.dreamcheck.yml")
	cmd.Flags().StringVar(&in.now, "now", "", "judge ages at this RFC 3339 `time` instead of the present")
}

func (in *input) declareNarrowing(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&in.options.Checks, "check", nil, "run only these check `ids` or suites; repeat it, or use commas")
	flags.StringVar(&in.options.Scope, "scope", "all", "report only on this `scope`: all, recent, node:NAME, or a path in DIR")
	flags.BoolVar(&in.options.Quick, "quick", false, "leave out the slow checks: duplicates, embeddings and quality")
	offer(cmd, "check", dream.Vocabulary(dream.Suites()).Names()...)
}

func (in *input) open(dir string) (*dream.Dream, error) {
	options := in.options
	options.Dir, options.Version = dir, programVersion()
	if in.now != "" {
		var err error
		if options.Now, err = time.Parse(time.RFC3339, in.now); err != nil {
			return nil, fmt.Errorf("now must be a time such as 2026-04-16T03:00:00Z, not %q", in.now)
		}
	}
	return dream.Open(options)
}
