// Package action is one run on GitHub, from the inputs to the gate. Local files come first. After them each
// publishing step stands alone: its failure is a warning, and changes neither the other steps nor the gate.
package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/github"
	"github.com/dreamcheck/dreamcheck/internal/runner"
	"github.com/dreamcheck/dreamcheck/report"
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

	report      *report.Report
	json, sarif []byte
	artifactURL string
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
		APIURL: r.APIURL, GraphQLURL: r.GraphQLURL, Repository: r.Repository, Token: r.token, Patience: r.Patience,
	})
	outcome, err := r.check()
	if err != nil {
		return err
	}
	r.report = outcome.Report
	r.runner.Log(string(r.listing().Terminal(report.TerminalOptions{All: true})))
	// A file that cannot be written fails the step, but only after the findings have reached people.
	unwritten := r.writeFiles()
	if err := r.runner.AddSummary(r.markdown(runner.MaxSummary / 2)); err != nil {
		r.say(runner.Warning, "%v", err)
	}
	r.publish(ctx)
	r.annotate()
	return errors.Join(unwritten, outcome.Crash)
}

func (r *run) check() (outcome *dream.Outcome, err error) {
	r.dream.Version, r.dream.Suites, r.dream.Getenv = r.Version, r.Suites, r.Getenv
	d, err := dream.Open(r.dream)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	return d.Run()
}

func (r *run) listing() *report.Report { return r.report.Listing(r.least) }

func (r *run) writeFiles() error {
	data, err := r.encode(r.report)
	if err != nil {
		return err
	}
	r.json = []byte(r.runner.Redact(string(data)))
	// Info findings would bury the alerts that matter, so they are uploaded only on request.
	if data, err = r.report.Listing(cmp.Or(r.least, checks.Warn)).SARIF(r.configuration()); err != nil {
		return err
	}
	r.sarif = []byte(r.runner.Redact(string(data)))
	score := ""
	if r.report.Score != nil {
		score = strconv.Itoa(*r.report.Score)
	}
	faults := []error{r.write(r.reportPath, r.json), r.write(r.sarifPath, r.sarif)}
	for _, output := range [][2]string{
		{"status", r.report.Status.Word()}, {"score", score},
		{"errors", strconv.Itoa(r.report.Counts.Errors)}, {"warnings", strconv.Itoa(r.report.Counts.Warnings)},
		{"new-findings", strconv.Itoa(len(r.report.Findings))},
		{"report-path", r.forLaterSteps(r.reportPath)}, {"sarif-path", r.forLaterSteps(r.sarifPath)},
	} {
		if err := r.runner.SetOutput(output[0], output[1]); err != nil {
			return errors.Join(append(faults, err)...)
		}
	}
	return errors.Join(faults...)
}

// write confines a path in the workspace to it, since a pull request can turn any of its folders into a symlink.
func (r *run) write(name string, data []byte) error {
	if rel := r.forLaterSteps(name); filepath.IsLocal(rel) {
		return atomicfile.WriteBelow(r.Workspace, rel, data)
	}
	return atomicfile.Write(name, data)
}

// forLaterSteps makes a path relative to the workspace: the container's own paths mean nothing on the host.
func (r *run) forLaterSteps(name string) string {
	if rel, err := filepath.Rel(r.Workspace, name); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return name
}

// configuration tells this use of the action from others on the same commit, in its comment, issue and alerts.
// Without a category the checked folder does, or one folder's upload would close another's alerts.
func (r *run) configuration() string { return cmp.Or(r.category, r.report.Prefix) }

func (r *run) say(level runner.Level, format string, args ...any) {
	r.said[level]++
	r.runner.Annotate(runner.Annotation{Level: level, Title: "dreamcheck", Message: fmt.Sprintf(format, args...)})
}

func (r *run) annotate() {
	levels := map[checks.Severity]runner.Level{checks.Error: runner.Error, checks.Warn: runner.Warning, checks.Info: runner.Notice}
	for _, f := range r.listing().Findings {
		level := levels[f.Severity]
		if r.said[level]++; r.said[level] > runner.MaxAnnotations {
			continue
		}
		a := runner.Annotation{Level: level, Title: "dreamcheck " + f.Check, Message: report.Plain(f.Message)}
		if f.Path != "" {
			a.Message = report.Plain(f.Path) + " " + a.Message
			a.File, a.Line, a.Column, a.EndLine, a.EndColumn = report.Plain(r.report.RepoPath(f.Path)), f.Line, f.Column, f.EndLine, f.EndColumn
		}
		r.runner.Annotate(a)
	}
}
