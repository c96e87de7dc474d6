// Package brokenrefs is the check broken-refs: it reports the references that do not work, with what git knows of them.
package brokenrefs

import (
	"fmt"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Check returns the check, with its documentation.
func Check(manual checks.Manual) *checks.Check {
	return &checks.Check{
		ID:          "broken-refs",
		Severity:    checks.Error,
		LoweredFrom: role.Record,
		Summary:     "Links, includes and navigation entries whose file or section does not exist",
		Manual:      manual,
		Advice:      "Mend or remove the broken links",
		Minutes:     2,
		Run:         run,
	}
}

// maxSuspects bounds the findings of one file.
const maxSuspects = 50_000

func run(p *checks.Pass) {
	nameWhatIsNotRead(p)
	navigation := slices.DeleteFunc(slices.Clone(refs.NavigationFiles(p.Workspace)), func(f *workspace.File) bool {
		return !role.IsRead(f) || !p.Wants(f.Path) || listsNothing(f) || !p.Examine(f.Path)
	})
	suspects := slices.Concat(parallel.Map(append(p.Documents(nil), navigation...), func(f *workspace.File) []refs.Ref { return suspectsIn(p, f) })...)
	suspects = withinRunLimit(p, suspects)
	past := refs.PastOf(p.Workspace, suspects)
	parallel.Each(suspects, func(l refs.Ref) {
		if l = past.Settled(l); l.State == refs.Unchecked {
			p.Unchecked(l.Note, l.From.Path)
			return
		}
		f := describe(l, past)
		f.Severity, f.Reason = weigh(l, past)
		p.Report(f)
	})
}

// listsNothing reports whether a navigation file can be read, and has no reference.
func listsNothing(f *workspace.File) bool {
	for range refs.From(f) {
		return false
	}
	_, err := f.Document()
	return err == nil && refs.NavigationFault(f) == nil
}

// suspectsIn returns the links of a document that are dead, or cannot be judged.
func suspectsIn(p *checks.Pass, f *workspace.File) (suspects []refs.Ref) {
	if !isReadable(p, f) {
		return nil
	}
	if f.IsDocument() {
		reportSlips(p, f)
	}
	for _, l := range refs.Irregular(f) {
		if l = l.SinceBase(); l.State != refs.Found {
			suspects = append(suspects, l)
		}
	}
	if len(suspects) > maxSuspects {
		p.ReportPastLimit(f, checks.Error, fmt.Sprintf("it has more than the limit of %d links that do not resolve", maxSuspects))
		return nil
	}
	return suspects
}

// withinRunLimit applies the limit before any link is explained, which is where the time goes.
func withinRunLimit(p *checks.Pass, suspects []refs.Ref) []refs.Ref {
	faults := map[string]int{}
	for _, l := range suspects {
		if l.Faulty() {
			faults[l.From.Path]++
		}
	}
	crowded := checks.Crowded(faults)
	for name := range crowded {
		p.ReportPastLimit(p.Workspace.Lookup(name), checks.Error, checks.PastRunLimit(faults[name]))
	}
	return slices.DeleteFunc(suspects, func(l refs.Ref) bool { return crowded[l.From.Path] })
}
