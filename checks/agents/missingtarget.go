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
	parallel.Each(items(p, all), func(it *inventory.Item) {
		reportUnknownNames(p, it)
		reportDeadFragments(p, it)
	})
	reportDanglingSymlinks(p)
	dead := deadImports(p)
	for _, settings := range settingsFiles(p.Workspace) {
		if p.Examine(settings.file.Path) {
			dead = slices.Concat(dead, deadEntries(settings), judgePrograms(p, settings))
		}
	}
	reportDead(p, dead)
}

func reportDeadFragments(p *checks.Pass, it *inventory.Item) {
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
			if inCode {
				f.Lower(checks.Info, checks.Sample)
			} else if !it.InProject() && !wasRemoved(p.Workspace, fragment.Path, path.Join(it.Home.Path, fragment.Text)) {
				f.Lower(checks.Warn, checks.OutsideRepository) // it may mean a file of the project that it is installed in
			}
			p.Report(f)
		}
	}
}
