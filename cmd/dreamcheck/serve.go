package main

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/serve/lsp"
	"github.com/dreamcheck/dreamcheck/internal/serve/mcp"
)

func newServe() *cobra.Command {
	cmd := &cobra.Command{Use: "serve lsp|mcp", Short: "Serve an editor or an agent on standard input and output", Args: cobra.NoArgs}
	cmd.RunE = func(*cobra.Command, []string) error { return errors.New("serve needs lsp or mcp") }
	cmd.AddCommand(
		newServer("lsp [DIR]", "Run the language server, for DIR or else the editor's workspace", lsp.Serve),
		newServer("mcp [DIR]", "Run the Model Context Protocol server", mcp.Serve))
	return cmd
}

func newServer(use, short string, serve func(context.Context, dream.Options, io.Reader, io.Writer) error) *cobra.Command {
	var in input
	cmd := takesFolder(&cobra.Command{Use: use, Short: short, RunE: func(cmd *cobra.Command, args []string) error {
		options, stop, err := in.start(cmd, strings.Join(args, ""))
		if err != nil {
			return err
		}
		stop()
		return serve(cmd.Context(), options, cmd.InOrStdin(), cmd.OutOrStdout())
	}})
	in.declareSelection(cmd)
	in.declareConfig(cmd)
	cmd.Flags().Bool("stdio", true, "change nothing; some editors pass it")
	return cmd
}
