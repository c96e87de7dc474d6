package main

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/serve/hook"
)

//go:embed starter
var starter embed.FS

const placeholderAction = "OWNER/dreamcheck@v1"

var actionName = regexp.MustCompile(`^[\w.-]+/[\w./-]+@[\w./-]+$`)

func newInit() *cobra.Command {
	var action, branch, host string
	var fixes bool
	cmd := takesFolder(&cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write the pull request and nightly workflows and a configuration, overwriting nothing",
		Example: "  dreamcheck init --action my-org/dreamcheck@v1",
		RunE: func(cmd *cobra.Command, args []string) error {
			if !actionName.MatchString(action) {
				return fmt.Errorf("action must look like %s, not %q", placeholderAction, action)
			}
			dir, err := filepath.Abs(folder(args))
			if info, statErr := os.Stat(dir); err != nil || statErr != nil || !info.IsDir() {
				return fmt.Errorf("%s is not a folder", folder(args))
			}
			if cmd.Flags().Changed("hook") {
				return installHook(cmd, dir, host)
			}
			if repo := history.Find(dir); repo != nil {
				defer func() { _ = repo.Close() }() // it was only read
				if repo.Root != dir {
					return fmt.Errorf("GitHub reads workflows only at the repository's root; run init in %s", repo.Root)
				}
				if !cmd.Flags().Changed("branch") {
					branch = usualBranch(repo)
				}
			}
			return writeStarter(cmd, dir, action, branch, fixes)
		},
	})
	cmd.Flags().StringVar(&action, "action", placeholderAction, "the `action` that the workflows use")
	cmd.Flags().StringVar(&branch, "branch", "main", "the default `branch`; master is found by itself")
	cmd.Flags().BoolVar(&fixes, "fix", false, "let the nightly workflow keep a pull request with fixes, for which it may write to the repository")
	cmd.Flags().StringVar(&host, "hook", "", "instead, add dreamcheck to the hooks of this agent `host`")
	offer(cmd, "hook", hook.Names()...)
	return cmd
}

func usualBranch(repo *history.Repo) string {
	has := func(name string) bool { _, err := repo.Resolve(name); return err == nil }
	if !has("main") && !has("origin/main") && (has("master") || has("origin/master")) {
		return "master"
	}
	return "main"
}

func writeStarter(cmd *cobra.Command, dir, action, branch string, fixes bool) error {
	nightly := "nightly.yml"
	if fixes {
		nightly = "nightly-fixes.yml"
	}
	fill := strings.NewReplacer("$ACTION", action, "$BRANCH", strconv.Quote(branch))
	exists := func(name string) bool { _, err := os.Lstat(filepath.Join(dir, name)); return err == nil }
	var said strings.Builder
	for _, file := range []struct {
		template string
		names    []string // the first is written, unless any exists
	}{
		{"pull-request.yml", []string{".github/workflows/dreamcheck.yml", ".github/workflows/dreamcheck.yaml"}},
		{nightly, []string{".github/workflows/dreamcheck-nightly.yml", ".github/workflows/dreamcheck-nightly.yaml"}},
		{"config.yml", config.FileNames()},
	} {
		if i := slices.IndexFunc(file.names, exists); i >= 0 {
			said.WriteString("kept  " + file.names[i] + "\n")
			continue
		}
		text, err := starter.ReadFile("starter/" + file.template)
		if err == nil {
			err = atomicfile.WriteBelow(dir, file.names[0], []byte(fill.Replace(string(text))))
		}
		if err != nil {
			return err
		}
		said.WriteString("wrote " + file.names[0] + "\n")
	}
	if action == placeholderAction && strings.Contains(said.String(), "wrote .github") {
		said.WriteString("In the workflows, replace OWNER with the account that hosts dreamcheck.\n")
	}
	return new(output).write(cmd, []byte(said.String()))
}
