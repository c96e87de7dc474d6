package agents

import (
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
)

func missingTarget() *checks.Check {
	return &checks.Check{
		ID:       "agents/missing-target",
		Severity: checks.Error,
		Summary:  "Agents, skills, imports, plugin entries, and programs of hooks and servers, that a host cannot find or run",
		Manual:   checks.ReadManual(docs, "missing-target"),
		Advice:   "Point agent files at what exists",
		Minutes:  3,
		Run:      runMissingTarget,
	}
}

func runMissingTarget(p *checks.Pass) {
	reportAbsent(p, slices.Concat(parallel.Map(items(p, all), func(it *inventory.Item) []absentName {
		return append(unknownNames(p, it), deadFragments(p, it)...)
	})...))
	reportDanglingSymlinks(p)
	dead := deadImports(p)
	for _, settings := range settingsFiles(p.Workspace) {
		if p.Examine(settings.file.Path) {
			dead = slices.Concat(dead, deadEntries(settings), judgePrograms(p, settings))
		}
	}
	reportDead(p, dead)
}

// absentName is a finding about an agent file that is not there.
type absentName struct {
	checks.Finding
	// paths are set where another place may supply the file, unless git shows that one of them held it.
	paths []string
}

// reportAbsent asks the history once for all.
func reportAbsent(p *checks.Pass, absent []absentName) {
	var paths []string
	for _, a := range absent {
		paths = append(paths, a.paths...)
	}
	removals, _ := p.Workspace.Moves(paths, nil)
	for _, a := range absent {
		if a.paths != nil && !slices.ContainsFunc(a.paths, func(name string) bool { _, ok := removals[name]; return ok }) {
			a.Lower(checks.Warn, checks.OutsideRepository)
		}
		p.Report(a.Finding)
	}
}

func deadFragments(p *checks.Pass, it *inventory.Item) (dead []absentName) {
	seen := map[string]bool{}
	for _, inCode := range []bool{false, true} {
		for _, fragment := range connections.DeadFragments(p.Workspace, it) {
			if fragment.InCode != inCode || seen[fragment.Text] {
				continue
			}
			seen[fragment.Text] = true
			f := checks.Finding{
				Path: it.File.Path, Span: fragment.Span, Key: fragment.Text, Target: fragment.Path,
				Message: "names " + fragment.Text + ", which does not exist", Group: "files name " + fragment.Text + ", which does not exist",
			}
			var paths []string
			if inCode {
				f.Lower(checks.Info, checks.Sample)
			} else if !it.InProject() { // it may mean a file of the project that it is installed in
				paths = []string{fragment.Path, path.Join(it.Home.Path, fragment.Text)}
			}
			dead = append(dead, absentName{f, paths})
		}
	}
	return dead
}
