package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/manual"
)

func newExplain() *cobra.Command {
	suites := dream.Suites()
	known := dream.Vocabulary(suites)
	return &cobra.Command{
		Use:       "explain [CHECK]",
		Short:     "List the checks, or explain one with examples",
		Example:   "  dreamcheck explain broken-refs",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: known.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			text := manual.List(suites) + "\nRun dreamcheck explain CHECK for the rules and examples.\n"
			if len(args) > 0 {
				if err := known.CheckName(args[0]); err != nil {
					return err
				}
				text = manual.Explain(suites, args[0])
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
}
