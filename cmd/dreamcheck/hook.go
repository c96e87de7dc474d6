package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/serve/hook"
)

func newHook() *cobra.Command {
	var in input
	// To a host, the usual status 2 would mean that the agent must go on.
	misused := func(cmd *cobra.Command, err error) error {
		note(cmd, "%v", err)
		return exitStatus(1)
	}
	cmd := &cobra.Command{
		Use:       "hook HOST",
		Short:     "Tell a coding agent what it broke, before it stops. HOST is " + strings.Join(hook.Names(), ", "),
		Example:   "  dreamcheck init --hook claude    add it to the host's settings",
		ValidArgs: hook.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			host, err := hook.Named(strings.Join(args, " "))
			if err != nil {
				return misused(cmd, err)
			}
			if err := answerHook(cmd, host, &in); err != nil {
				note(cmd, "%v", err)
			}
			return nil
		},
	}
	cmd.SetFlagErrorFunc(misused)
	in.declareSelection(cmd)
	in.declare(cmd)
	cmd.Flags().StringVar(&in.options.Base, "base", "", "compare with this `revision`, instead of where the branch left the default one")
	return cmd
}

func answerHook(cmd *cobra.Command, host hook.Host, in *input) (err error) {
	defer func() {
		if crash := recover(); crash != nil { // Go would exit with 2
			err = fmt.Errorf("crashed: %v", crash)
		}
	}()
	options, stop, err := in.start(cmd, "")
	if err != nil {
		return err
	}
	stop()
	answer, err := host.Answer(cmd.InOrStdin(), options)
	if err == nil {
		_, err = cmd.OutOrStdout().Write(answer)
	}
	return err
}

func installHook(cmd *cobra.Command, dir, name string) error {
	host, err := hook.Named(name)
	if err != nil {
		return err
	}
	added, err := host.Install(dir)
	if err != nil {
		return err
	}
	said := map[bool]string{true: "wrote ", false: "kept  "}[added]
	return new(output).write(cmd, []byte(said+host.File+"\n"))
}
