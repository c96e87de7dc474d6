package checks

import (
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// ReportPastLimit says that a file could not be checked. An edit could hide a fault behind the limit, so it counts as
// much as the worst that the check might have found there.
// Every check that needs the file may call it, and the run keeps one finding.
func (p *Pass) ReportPastLimit(f *workspace.File, worst Severity, cause string) {
	p.Report(Finding{Severity: worst, Reason: Unreadable, Path: f.Path, Key: f.LimitKey(), Message: "was not checked: " + cause, IsPastLimit: true})
}

// dropRepeatedLimits keeps, for each file past a limit, the first of its gravest findings.
func dropRepeatedLimits(results []Result) {
	worst := map[string]Severity{}
	for _, r := range results {
		for _, f := range r.Findings {
			if f.IsPastLimit {
				worst[f.Path] = max(worst[f.Path], f.Severity)
			}
		}
	}
	if len(worst) == 0 {
		return
	}
	for i := range results {
		results[i].Findings = slices.DeleteFunc(results[i].Findings, func(f Finding) bool {
			isKept := f.IsPastLimit && f.Severity == worst[f.Path]
			if isKept {
				delete(worst, f.Path)
			}
			return f.IsPastLimit && !isKept
		})
	}
}
