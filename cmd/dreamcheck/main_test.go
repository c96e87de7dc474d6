package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"dreamcheck": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_GOLDEN") != "",
		Setup: func(env *testscript.Env) error {
			for _, who := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
				env.Setenv(who+"_NAME", "test")
				env.Setenv(who+"_EMAIL", "test@example.com")
				env.Setenv(who+"_DATE", "2026-06-14T12:00:00Z")
			}
			env.Setenv("NOW", "--now=2026-06-15T12:00:00Z")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "commit": commit},
	})
}

func TestACrashExitsTwoAfterTheOtherChecksFindings(t *testing.T) {
	var run checkRun
	run.options.Suites = append(dream.Suites(), &checks.Suite{Name: "faulty", Absent: func(checks.Input) string { return "" }, Checks: []*checks.Check{
		{ID: "faulty", Severity: checks.Warn, Run: func(*checks.Pass) { panic("oops") }},
	}})
	var out, faults strings.Builder
	cmd := run.command(&cobra.Command{SilenceErrors: true, SilenceUsage: true})
	cmd.SetArgs([]string{testrepo.New(t, "-- README.md --\n[a](gone.md)\n").Dir, "--fail-on=never"})
	cmd.SetOut(&out)
	cmd.SetErr(&faults)
	if got := execute(cmd); got != exitCouldNotRun || !strings.Contains(out.String(), "gone.md") || !strings.Contains(faults.String(), "the check faulty crashed: oops") {
		t.Errorf("exit status %d\n%s\n%s", got, &out, &faults)
	}
}

// status N COMMAND... runs a command that must exit with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// commit MESSAGE [DATE] commits the current folder, making it a repository first.
func commit(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) > 1 {
		ts.Setenv("GIT_AUTHOR_DATE", args[1]+"T12:00:00Z")
		ts.Setenv("GIT_COMMITTER_DATE", args[1]+"T12:00:00Z")
	}
	ts.Check(ts.Exec("git", "init", "--quiet", "--initial-branch=main"))
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--quiet", "--allow-empty", "--message", args[0]))
}
