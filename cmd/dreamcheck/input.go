package main

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
)

// input holds the flags that say what is checked.
type input struct {
	options dream.Options
	now     string
}

func (in *input) declare(cmd *cobra.Command) {
	in.declareConfig(cmd)
	cmd.Flags().StringVar(&in.now, "now", "", "judge ages at this RFC 3339 `time` instead of the present")
}

func (in *input) declareConfig(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.options.ConfigPath, "config", "", "read this `file` instead of DIR/.dreamcheck.yml")
}

func (in *input) declareSelection(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&in.options.Checks, "check", nil, "run only these check `ids` or suites; repeat it, or use commas")
	cmd.Flags().BoolVar(&in.options.Quick, "quick", false, "leave out the slow checks: duplicates, embeddings, quality and dead-name")
	offer(cmd, "check", dream.Vocabulary(dream.Suites()).Names()...)
}

func (in *input) declareNarrowing(cmd *cobra.Command) {
	in.declareSelection(cmd)
	cmd.Flags().StringVar(&in.options.Scope, "scope", "all", "report only on this `scope`: all, recent, node:NAME, or a path in DIR")
	cmd.Flags().BoolVar(&in.options.Staged, "staged", false, "check what is staged for the next commit, instead of the files on disk")
	cmd.Flags().StringVar(&in.options.Base, "base", "", "gate only on what is new since the merge base with this `revision`")
}

func (in *input) declarePulse(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.options.MemoryDir, "memory-dir", "", "audit this chat memory `folder` instead of DIR/memories")
	cmd.Flags().StringVar(&in.options.ExtensionVersion, "extension-version", "", "the installed Alex extension's `version`")
}

// start completes the options, and shows progress until stop is first called.
func (in *input) start(cmd *cobra.Command, dir string) (options dream.Options, stop func(), err error) {
	options = in.options
	options.Dir, options.Version, options.Getenv = dir, programVersion(), os.Getenv
	if in.now != "" {
		if options.Now, err = time.Parse(time.RFC3339, in.now); err != nil {
			return options, nil, fmt.Errorf("now must be a time such as 2026-04-16T03:00:00Z, not %q", in.now)
		}
	}
	if !isTerminal(cmd.ErrOrStderr()) {
		return options, func() {}, nil
	}
	var p progress
	options.Done = func(*checks.Check) { p.done.Add(1) }
	return options, sync.OnceFunc(p.show(cmd.ErrOrStderr(), progressAfter)), nil
}

// withFolder opens the folder, does the slow work on it while progress shows, and calls use before closing it.
func withFolder[T any](in *input, cmd *cobra.Command, dir string, work func(*dream.Dream) (T, error), use func(*dream.Dream, T) error) error {
	options, stopProgress, err := in.start(cmd, dir)
	if err != nil {
		return err
	}
	defer stopProgress()
	d, err := dream.Open(options)
	if err != nil {
		return err
	}
	result, err := work(d)
	if stopProgress(); err == nil {
		err = use(d, result)
	}
	return errors.Join(err, d.Close())
}

// check runs the checks, and calls use while the folder is still open.
func (in *input) check(cmd *cobra.Command, dir string, use func(*dream.Dream, *dream.Outcome) error) error {
	return withFolder(in, cmd, dir, (*dream.Dream).Run, use)
}
