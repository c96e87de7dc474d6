// Package action is one run on GitHub, from the inputs to the gate. Local files come first. After them each
// publishing step stands alone: its failure is a warning, and changes neither the other steps nor the gate.
package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/action/github"
	"github.com/dreamcheck/dreamcheck/internal/action/runner"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/ospath"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// Result is how a run ended.
type Result int

// The results.
const (
	Passed Result = iota
	GateFailed
	CouldNotRun
)

// Options connect a run to its surroundings.
type Options struct {
	Getenv   func(string) string
	Log      io.Writer
	Version  string
	Patience github.Patience
	// Suites replaces the built-in suites.
	Suites []*checks.Suite
}

type run struct {
	Options
	runner.Context
	inputs
	runner *runner.Runner
	// client is nil without access to the API, and noClient then says why.
	client   *github.Client
	noClient error

	report *report.Report
	crash  error
	// pullCheckedOut is set when the checked commit is the pull request's.
	pullCheckedOut bool
	json, sarif    []byte
	artifactURL    string
	// proposal is nil unless a pull request with fixes is to be kept. fixesURL is that of the open one.
	proposal *dream.Proposal
	fixesURL string
	// denied names what a read-only token could not publish.
	denied []string
	// said counts the annotations so far, which leave that much less room for findings.
	said map[runner.Level]int
}

// Run does the whole job.
func Run(ctx context.Context, options Options) Result {
	r := &run{Options: options, runner: runner.New(options.Getenv, options.Log), said: map[runner.Level]int{}}
	if err := r.do(ctx); err != nil {
		r.say(runner.Error, "%v", err)
		return CouldNotRun
	}
	if why := r.gate.Failure(r.report); why != "" {
		r.runner.Log("dreamcheck failed: " + why)
		return GateFailed
	}
	return Passed
}

func (r *run) do(ctx context.Context) error {
	var err error
	if r.Context, err = r.runner.Context(); err != nil {
		r.say(runner.Warning, "%v", err)
	}
	if r.inputs, err = readInputs(r.runner, r.Workspace); err != nil {
		return err
	}
	r.client, r.noClient = github.New(github.Options{
		ServerURL: r.ServerURL, APIURL: r.APIURL, GraphQLURL: r.GraphQLURL, Repository: r.Repository, Token: r.token, Patience: r.Patience,
	})
	if r.EventName == "pull_request_target" {
		r.say(runner.Warning, "pull_request_target checks out the default branch, which says nothing about the pull request, or else hands "+
			"a fork's files to a job with secrets. Use pull_request, and a workflow_run job with from-report to comment on forks.")
	}
	if r.fromReport != "" {
		r.report, err = dream.ReadOwnReport(r.fromReport)
	} else {
		err = r.check(ctx)
	}
	if err != nil {
		return err
	}
	r.runner.Log(string(format.Terminal(r.listing(), format.TerminalOptions{All: true})))
	// A file that cannot be written fails the step, but only after the findings have reached people.
	unwritten := r.writeFiles()
	if err := r.runner.AddSummary(r.markdown(runner.MaxSummary / 2)); err != nil {
		r.say(runner.Warning, "%v", err)
	}
	if !r.isRelay() {
		r.publish(ctx)
		r.annotate()
	} else if r.comment {
		r.relayComment(ctx)
	}
	return errors.Join(unwritten, r.crash)
}

func (r *run) check(ctx context.Context) (err error) {
	if entries, err := os.ReadDir(r.Workspace); err == nil && len(entries) == 0 && ospath.Holds(r.Workspace, r.dream.Dir) {
		return errors.New("the workspace is empty; put a step that uses actions/checkout before this one")
	}
	r.dream.Version, r.dream.Suites, r.dream.Getenv, r.dream.ForPatch = r.Version, r.Suites, r.Getenv, true
	if hosted := history.Hosted(r.ServerURL + "/" + r.Repository); hosted != "" {
		r.dream.Home = workspace.Home{Repositories: []string{hosted}, DefaultBranch: r.Event.Repository.DefaultBranch}
		if r.EventName == "schedule" { // its payload may name no repository, and it always runs on that branch
			r.dream.Home.DefaultBranch = strings.TrimPrefix(r.Ref, "refs/heads/")
		}
	}
	d, err := dream.Open(r.dream)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	r.pullCheckedOut = r.isPullCheckedOut(d.Head)
	var noBase error
	if r.wantsBase(d) {
		var base dream.Base
		base, noBase = r.findBase(ctx, d)
		d.CompareWith(base, noBase)
	}
	outcome, err := d.Run()
	if err != nil {
		return err
	}
	r.report, r.crash = outcome.Report, outcome.Crash
	if errors.Is(noBase, errFirstPush) {
		r.say(runner.Notice, "The gate sees all findings, since %v.", errFirstPush)
	} else if r.report.NoBase != "" {
		r.say(runner.Warning, "Could not compare with the base, so the gate sees all findings: %s. %s.", r.report.NoBase, cureForNoBase(noBase))
	}
	if r.isNightly() {
		r.followLastDream(ctx, outcome)
	}
	r.propose(d)
	return nil
}

func (r *run) listing() *report.Report { return r.report.Listing(r.least) }

// configuration tells this use of the action from others on the same commit, in its comment, issue and alerts.
// Without a category the checked folder does, or one folder's upload would close another's alerts.
func (r *run) configuration() string {
	if r.isRelay() { // a fork wrote the report, and must not choose which comment is replaced
		return r.category
	}
	return cmp.Or(r.category, r.report.Prefix)
}

func (r *run) say(level runner.Level, format string, args ...any) {
	r.said[level]++
	r.runner.Annotate(runner.Annotation{Level: level, Title: "dreamcheck", Message: fmt.Sprintf(format, args...)})
}

func (r *run) annotate() {
	if r.isForeign() { // they would mark this repository's files
		return
	}
	levels := map[checks.Severity]runner.Level{checks.Error: runner.Error, checks.Warn: runner.Warning, checks.Info: runner.Notice}
	for _, f := range r.listing().NewFirst() {
		level := levels[f.Severity]
		// An error mark on a run that passes would blame the change for what it found there.
		if r.report.HasBase() && !f.IsNew() {
			level, f.Message = runner.Notice, f.Message+" (not new)"
		}
		if r.said[level]++; r.said[level] > runner.MaxAnnotations {
			continue
		}
		a := runner.Annotation{Level: level, Title: "dreamcheck " + f.Check, Message: format.Plain(f.Message)}
		if f.Path != "" {
			a.Message = format.Plain(f.Path) + " " + a.Message
			a.File, a.Line, a.Column, a.EndLine, a.EndColumn = format.Plain(r.report.RepoPath(f.Path)), f.Line, f.Column, f.EndLine, f.EndColumn
		}
		r.runner.Annotate(a)
	}
}
