package agents

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func deadPath() *checks.Check {
	return &checks.Check{
		ID:          "agents/dead-path",
		Severity:    checks.Error,
		LoweredFrom: role.Plan,
		Summary:     "Paths that history proves have rotted, and files that a skill promises and does not ship",
		Manual:      checks.ReadManual(docs, "dead-path"),
		Advice:      "Update the paths that agents are sent to",
		Minutes:     3,
		Run:         runDeadPath,
	}
}

// absence is a cited path that no file answers to, from any folder that it could start at.
type absence struct {
	citation
	from   *workspace.File
	starts []*workspace.File
	rest   string // the path without a leading variable
}

func (a absence) ref(start *workspace.File) refs.Ref {
	return refs.PlainPath(a.from, a.span, a.written, start, a.rest)
}

func runDeadPath(p *checks.Pass) {
	s := p.Workspace
	inv := inventory.Of(s)
	files := p.Documents(func(f *workspace.File) bool {
		skill := inventory.SkillFolder(f)
		return role.IsCurrent(f) && (inv.Item(f) != nil || skill != nil && inv.Item(skill.Child("SKILL.md")) != nil)
	})
	absences := slices.Concat(parallel.Map(files, func(f *workspace.File) []absence {
		if cited := citationsIn(f); cited.pastLimit != nil {
			p.ReportPastLimit(f, checks.Warn, cited.pastLimit.Error())
		}
		return absencesIn(s, f)
	})...)
	var paths []string
	for _, a := range absences {
		for _, start := range a.starts {
			paths = append(paths, path.Join(start.Path, a.rest))
		}
	}
	removals, _ := s.Moves(paths, nil)
	gap := s.HistoryGap()
	parallel.Each(absences, func(a absence) {
		f, found := rotted(s, a, removals)
		for _, promised := range []func(*workspace.Snapshot, absence) (checks.Finding, bool){unshipped, missingFromPlugin} {
			if found && f.Severity != checks.Info {
				break
			}
			if other, ok := promised(s, a); ok {
				other.Lower(checks.Warn, checks.Unproven)
				f, found = other, true
			}
		}
		if found {
			f.Path, f.Span, f.Key = a.from.Path, a.span, a.written
			p.Report(f)
		} else if gap != nil && a.inCode {
			p.Unchecked("missing paths that only history could judge ("+gap.Error()+")", a.from.Path)
		}
	})
}

func absencesIn(s *workspace.Snapshot, f *workspace.File) []absence {
	var fragments []connections.Fragment // those are missing-target's findings
	if it := inventory.Of(s).Item(f); it != nil {
		fragments = connections.DeadFragments(s, it)
	}
	var usual []*workspace.File
	for _, start := range []*workspace.File{s.Dir(), inventory.SkillFolder(f), inventory.PluginFolder(f), f.Parent, s.Root()} {
		if start != nil && !slices.Contains(usual, start) {
			usual = append(usual, start)
		}
	}
	var found []absence
	for _, c := range citationsIn(f).found {
		a := absence{c, f, usual, c.written}
		if start, rest, ok := refs.ExpandVariable(s, f, c.written); ok {
			a.starts, a.rest = []*workspace.File{start}, strings.TrimPrefix(rest, "./")
		}
		present := func(start *workspace.File) bool { return a.ref(start).State != refs.Missing }
		isFragment := func(fragment connections.Fragment) bool { return c.span.Contains(fragment.Span.Start) }
		if !strings.ContainsAny(a.rest, "${}") && !slices.ContainsFunc(a.starts, present) && !slices.ContainsFunc(fragments, isFragment) {
			found = append(found, a)
		}
	}
	return found
}

// rotted asks that the file already cited the path when it was removed. That it once existed is not enough:
// most such citations are examples, or speak of the removal.
func rotted(s *workspace.Snapshot, a absence, removals map[string]workspace.Removal) (checks.Finding, bool) {
	for _, start := range a.starts {
		name := path.Join(start.Path, a.rest)
		removal, removed := removals[name]
		if !removed || !a.inCode || isUsersOwn(s, a) || isForInstance(a) {
			continue
		}
		before := removal.TextBefore(a.from)
		if !bytes.Contains(before, []byte(a.written)) || tellsOfRemoval(a, before) {
			continue
		}
		f := checks.Finding{Span: a.span, Target: name}
		f.Message = "cites " + a.written + ", which " + fate(&f, a.ref(start), removal)
		f.Group = "citations name " + name + ", which is gone"
		if isInstalledThere(s, a, removal) {
			return f, false
		}
		if base := s.ComparedWith(); base != nil && base.Lookup(name) != nil {
			return f, true
		}
		if mayMeanAnotherProject(s, a, start, removal, before) || isAsInstalled(s, a, removal) {
			f.Lower(checks.Warn, checks.OutsideRepository)
		} else if isInExample(a) || isInAccount(a) || isOptional(a) {
			f.Lower(checks.Warn, checks.Sample)
		}
		// An agent that searches for the path would still find that file.
		if others := refs.EndingWith(s, path.Clean(a.rest)); len(others) > 0 {
			if f.Lower(checks.Info, checks.LenientHost); removal.Now == nil {
				f.Message += "; did you mean " + others[0].Path + "?"
			}
		}
		return f, true
	}
	return checks.Finding{}, false
}
