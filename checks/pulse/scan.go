// Package pulse measures the Health Pulse of a workspace's agent files: connections, rituals, sync and memory.
package pulse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/report"
)

// ScanOf returns the fresh scan. It does not depend on which checks were selected.
func ScanOf(in checks.Input) *report.Scan { return scanOf(in) }

var scanOf = checks.Shared(func(in checks.Input) *report.Scan {
	s := in.Workspace
	inv := inventory.Of(s)
	scan := &report.Scan{
		Skills: inv.Count(hosts.Skill), Instructions: inv.Count(hosts.Instruction),
		Prompts: inv.Count(hosts.Prompt), Agents: inv.Count(hosts.Agent),
	}
	counted := slices.DeleteFunc(slices.Clone(inv.Items), func(it *inventory.Item) bool { return !it.Counted })
	scan.Broken = slices.Concat(parallel.Map(counted, func(it *inventory.Item) []report.BrokenRef { return brokenFrom(in, it) })...)
	for _, it := range counted {
		if it.Kind == hosts.Skill && !hasPartner(it) && isWorkflow(it) {
			scan.LoneSkills = append(scan.LoneSkills, report.LoneSkill{Name: it.Name, Path: it.File.Path})
		}
	}
	return scan
})

func brokenFrom(in checks.Input, it *inventory.Item) []report.BrokenRef {
	doc, err := it.File.Document()
	if err != nil {
		return nil
	}
	var broken []report.BrokenRef
	seen := map[string]bool{} // each path so far, from each of its folders on
	add := func(suite, check string, line int, target, resolved string) {
		if seen[resolved] || in.Silenced(suite, check, it.File.Path, line) {
			return
		}
		broken = append(broken, report.BrokenRef{SourceFile: it.File.Path, Line: line, Target: target})
		for more := true; more; _, resolved, more = strings.Cut(resolved, "/") {
			seen[resolved] = true
		}
	}
	for l := range refs.From(it.File) {
		if l.IsLink() && (l.State == refs.Missing || l.State == refs.WrongCase) {
			add("knowledge", "broken-refs", doc.Lines().Number(l.At.Start), l.Target, cmp.Or(l.Path, l.Name()))
		}
	}
	for _, f := range connections.DeadFragments(in.Workspace, it) {
		if !f.InCode {
			add("agents", "agents/missing-target", doc.Lines().Number(f.Span.Start), f.Text, f.Text)
		}
	}
	if name := connections.UnknownAgent(in.Workspace, it); name != "" {
		add("agents", "agents/missing-target", doc.Front.Get("agent").Line(), name, name)
	}
	return broken
}

// keepsRituals reports whether the workspace follows the Alex architecture, whose trifectas and meditations
// mean nothing elsewhere.
func keepsRituals(in checks.Input) bool {
	return connections.KeepsRituals(in.Workspace, in.Config.Rituals)
}
