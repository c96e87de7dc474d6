// Command dreamcheck checks the text that people and AI agents work from.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/report/format"
)

// The exit statuses.
const (
	exitPassed = iota
	exitGateFailed
	exitCouldNotRun
)

// exitStatus ends a command that has already said why.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	os.Exit(execute(newRoot()))
}

// execute runs a command, says why it failed, and returns its exit status.
func execute(cmd *cobra.Command) int {
	err := cmd.Execute()
	if err == nil {
		return exitPassed
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	for line := range strings.Lines(err.Error()) {
		cmd.PrintErrln("dreamcheck:", format.Plain(strings.TrimSuffix(line, "\n")))
	}
	return exitCouldNotRun
}

// newRoot is the check command under the program's own name, so that "dreamcheck DIR" works.
func newRoot() *cobra.Command {
	root := newCheck()
	root.Use = "dreamcheck [DIR | FILE...]"
	root.Long = `dreamcheck is fsck for the text that people and AI agents work from. It finds dead links,
rotten agent instructions and stale notes, and gives the folder a score and a status.

Exit status: 0 passed, 1 the gate failed, 2 could not run.`
	root.Version = programVersion()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SetVersionTemplate("dreamcheck {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newCheck(), newDream(), newPulse(), newDesign(), newHermit(), newRender(), newHistory(), newExplain(), newInit(), newHook(), newServe(), newAction(), newVersion())
	return root
}

// folder returns the optional DIR argument.
func folder(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// takesFolder declares the optional DIR argument.
func takesFolder(cmd *cobra.Command) *cobra.Command {
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	return cmd
}

// offer sets the values that the shell completes for a flag.
func offer(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
