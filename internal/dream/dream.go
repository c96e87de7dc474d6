// Package dream makes one run's Report, for the command line and the action alike.
package dream

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/pulse"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
	"github.com/dreamcheck/dreamcheck/report"
)

// ReportPath is where a dream stores its report, below the checked folder.
const ReportPath = pulse.MarkerPath

// Options say what to check.
type Options struct {
	Dir string
	// ConfigPath replaces the folder's own .dreamcheck.yml.
	ConfigPath string
	// Checks are ids or suite names. None means all.
	Checks []string
	// Scope is all, recent, node:NAME or a path. Empty means all.
	Scope string
	// Files narrow the scope to some files and folders, from Dir.
	Files []string
	Quick bool
	// Staged checks git's index instead of the files on disk.
	Staged bool
	// ForOwner says that the report is neither stored nor published, so it may quote private files.
	ForOwner bool
	// OnlyShown says that the report is only printed as text, so it needs neither line hashes nor the graph.
	OnlyShown bool
	// Untried leaves out the trial of the fixes, for a format that only counts them.
	Untried bool
	// ForPatch tries the fixes of a narrowed run against every check, and not only against its own.
	ForPatch bool
	// Base is a revision to compare with, at its merge base.
	Base string
	// MemoryDir is the chat memory folder, and ExtensionVersion the editor extension's. Both are optional.
	MemoryDir, ExtensionVersion string
	// Home is what a CI system knows of the repository.
	Home workspace.Home
	// Now is the run's clock. The zero value means the present.
	Now time.Time
	// Version is dreamcheck's.
	Version string
	// Getenv reads the environment. If it is nil, no variable is set.
	Getenv func(string) string
	// Suites replaces the built-in suites.
	Suites []*checks.Suite
	// Done is called as each check ends. It may be nil.
	Done func(*checks.Check)
}

// Dream is a folder that is ready to be checked.
type Dream struct {
	*workspace.Checkout
	options  Options
	config   *config.Config
	memories *workspace.Checkout

	base         Base
	baseSnapshot *workspace.Snapshot // nil without a base
	noBase       error
}

// Open validates the options, takes the snapshot and reads the configuration. Close releases it.
func Open(options Options) (*Dream, error) {
	if options.Now.IsZero() {
		options.Now = time.Now()
	}
	options.Now = options.Now.UTC().Truncate(time.Second)
	if options.Suites == nil {
		options.Suites = Suites()
	}
	if options.Getenv == nil {
		options.Getenv = func(string) string { return "" }
	}
	var err error
	if options.Checks, err = selection(options.Checks, Vocabulary(options.Suites)); err != nil {
		return nil, err
	}
	d := &Dream{options: options}
	outside := workspace.Outside{
		SearchIndex: options.Getenv("OPTIMAL_ENGINE_DB"), ExtensionVersion: options.ExtensionVersion, Home: options.Home,
		HasFigmaToken: options.Getenv("FIGMA_TOKEN") != "" || options.Getenv("FIGMA_PERSONAL_ACCESS_TOKEN") != "",
	}
	if options.MemoryDir != "" {
		if d.memories, err = workspace.Open(options.MemoryDir, workspace.Outside{}); err != nil {
			return nil, fmt.Errorf("memory-dir: %w", err)
		}
		outside.Memories, outside.MemoryPath = d.memories.Snapshot, d.memories.PathFrom(options.Dir)
	}
	if d.Checkout, err = workspace.Open(options.Dir, outside); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	if options.Staged {
		err = d.UseIndex(options.Getenv("GIT_INDEX_FILE"))
	}
	if err == nil {
		d.config, err = d.readConfig()
	}
	if err == nil {
		if declared := declaredBy(d.config); !declared.IsZero() {
			d.Snapshot = d.Snapshot.WithDeclared(declared)
		}
	}
	if err == nil && options.Base != "" {
		err = d.openBase(options.Base)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func declaredBy(c *config.Config) workspace.Declared {
	d := workspace.Declared{Roles: c.Roles(), Home: workspace.Home{DefaultBranch: c.DefaultBranch, Site: c.Site}}
	if c.Repository != "" {
		d.Home.Repositories = []string{c.Repository}
	}
	return d
}

// Close releases the repositories.
func (d *Dream) Close() error { return errors.Join(d.Checkout.Close(), d.memories.Close()) }

func (d *Dream) readConfig() (*config.Config, error) {
	name := d.options.ConfigPath
	var raw []byte
	var err error
	if name != "" {
		raw, err = os.ReadFile(name)
	} else {
		for _, candidate := range config.FileNames() {
			if f := d.Snapshot.Local().Dir().Child(candidate); f != nil && name == "" {
				name = candidate
				raw, err = f.Read()
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration %s: %w", name, source.Cause(err))
	}
	return config.Parse(name, raw, Vocabulary(d.options.Suites))
}

// Outcome is a run's report, and the results that it was made from.
type Outcome struct {
	Report  *report.Report
	Results []checks.Result
	// Crash is set when a check panicked. The report then lacks that check, and is marked incomplete.
	Crash error

	input checks.Input
}

// Run checks the folder.
func (d *Dream) Run() (*Outcome, error) {
	inScope, err := d.scope()
	if err != nil {
		return nil, err
	}
	in := d.input(d.Snapshot)
	results, crash := checks.Run(d.options.Suites, in, d.selected(inScope))
	if !d.options.Untried {
		d.withdrawUnsound(results, inScope)
	}
	outcome := d.sumUp(in, results, crash, inScope, d.edits)
	quote(outcome.Report, d.Snapshot, d.options.Suites, !d.options.OnlyShown)
	if !d.options.OnlyShown {
		outcome.Report.Graph = d.graph(outcome.Report)
		addOwners(outcome.Report, d.Snapshot)
	}
	if d.baseSnapshot != nil {
		d.compare(outcome, d.checkBase(inScope), inScope)
	}
	if d.noBase != nil {
		outcome.Report.NoBase, _, _ = strings.Cut(d.noBase.Error(), "\n")
	}
	return outcome, nil
}

func (d *Dream) input(s *workspace.Snapshot) checks.Input {
	return checks.NewInput(s, d.config, d.options.Now)
}

func (d *Dream) check(s *workspace.Snapshot, inScope func(string) bool) *Outcome {
	in := d.input(s)
	results, crash := checks.Run(d.options.Suites, in, d.selected(inScope))
	return d.sumUp(in, results, crash, inScope, nil)
}

func (d *Dream) selected(inScope func(string) bool) checks.Options {
	return checks.Options{Skip: d.skip, InScope: inScope, Done: d.options.Done}
}

func (d *Dream) sumUp(in checks.Input, results []checks.Result, crash error, inScope func(string) bool, edit func(checks.Finding) []report.Edit) *Outcome {
	s, scan := in.Workspace, pulse.ScanOf(in)
	r := &report.Report{
		Timestamp: d.options.Now, Version: d.options.Version, Incomplete: crash != nil,
		Partial: d.isNarrowed(inScope),
		Skills:  scan.Skills, Instructions: scan.Instructions, Prompts: scan.Prompts, Agents: scan.Agents,
		TrifectaIssues: len(scan.LoneSkills), BrokenRefs: len(scan.Broken), Scan: *scan,
	}
	if d.Head != nil {
		r.Commit = d.Head.ID.String()
	}
	if hosted := s.Home().Repositories; len(hosted) > 0 {
		r.Repository = "https://" + hosted[0]
	}
	if s.Prefix() != "." {
		r.Prefix = s.Prefix()
	}
	r.Add(results, d.options.ForOwner, edit)
	for _, suite := range d.options.Suites {
		if crash == nil && d.wants(suite) && suite.Absent(in) == "" {
			d.addSection(r, suite, in)
		}
	}
	r.Judge()
	return &Outcome{r, results, crash, in}
}
