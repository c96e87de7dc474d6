package agents

import (
	"sync"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func missingTarget() *checks.Check {
	return &checks.Check{
		ID:       "agents/missing-target",
		Severity: checks.Error,
		Summary:  "Agents, skills, imports, hook scripts and plugin entries that do not exist",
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
	reportDeadImports(p)
	reportDanglingSymlinks(p)
	for _, settings := range settingsFiles(p.Workspace) {
		if p.Examine(settings.file.Path) {
			reportDeadEntries(p, settings)
			reportDeadHooks(p, settings, settings.value)
		}
	}
}

func reportDeadFragments(p *checks.Pass, it *inventory.Item) {
	seen := map[string]bool{}
	settled := sync.OnceValue(func() map[string]bool { return settledFragments(p.Workspace, it.File) })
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
				f.Severity = checks.Info
			} else if !it.InProject() {
				f.Severity = checks.Warn // it may mean a file of the project that it is installed in
			} else if !connections.KeepsRituals(p.Workspace, p.Config.Rituals) && settled()[fragment.Text] {
				f.Severity = checks.Warn // or one of the user's setup, or of another repository
			}
			p.Report(f)
		}
	}
}

// settledFragments returns those in the prose of f that were already dead before the latest work.
func settledFragments(s *workspace.Snapshot, f *workspace.File) map[string]bool {
	before := loadedBefore(s, f)
	if before == nil {
		return nil
	}
	dead := map[string]bool{}
	if it := inventory.Of(age.Settled(s)).Item(before); it != nil {
		for _, fragment := range connections.DeadFragments(age.Settled(s), it) {
			dead[fragment.Text] = dead[fragment.Text] || !fragment.InCode
		}
	}
	return dead
}

// loadedBefore returns f as it was before the latest work. It is nil for an agent file that its host did not load then.
func loadedBefore(s *workspace.Snapshot, f *workspace.File) *workspace.File {
	before, it := age.SettledVersion(s, f), inventory.Of(s).Item(f)
	if before == nil || it == nil || age.Settled(s).Dir() == nil {
		return before
	}
	if was := inventory.Of(age.Settled(s)).Item(before); was == nil || it.Kind != inventory.Memory && was.Host != it.Host {
		return nil
	}
	return before
}
