package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/action/github"
)

func newAction() *cobra.Command {
	return &cobra.Command{
		Use:   "action",
		Short: "Run as a GitHub Action, from the runner's environment",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch action.Run(cmd.Context(), action.Options{
				Getenv: os.Getenv, Log: cmd.OutOrStdout(), Version: programVersion(), Patience: github.DefaultPatience(),
			}) {
			case action.GateFailed:
				return exitStatus(exitGateFailed)
			case action.CouldNotRun:
				return exitStatus(exitCouldNotRun)
			}
			return nil
		},
	}
}
