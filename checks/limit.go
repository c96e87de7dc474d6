package checks

import (
	"bytes"
	"errors"
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// ReportPastLimit says that a file could not be checked. An edit could hide a fault behind the limit, so it counts as
// much as the worst that the check might have found there.
// Every check that needs the file may call it, and the run keeps one finding.
func (p *Pass) ReportPastLimit(f *workspace.File, worst Severity, cause string) {
	if !IsOtherFormat(f) {
		p.Report(Finding{Severity: worst, Reason: Unreadable, Path: f.Path, Key: f.LimitKey(), Message: "was not checked: " + cause, IsPastLimit: true})
	}
}

// IsOtherFormat reports whether a file is not text, and was never meant to be read as it is stored.
func IsOtherFormat(f *workspace.File) bool {
	if _, err := f.Document(); !errors.Is(err, workspace.ErrBinary) {
		return false
	}
	s := f.Snapshot()
	if path.Ext(f.Name) == ".mdc" && inventory.Of(s).Item(f) == nil {
		return true
	}
	raw, _ := f.Read() // it was read a moment ago
	return bytes.HasPrefix(raw, []byte("\x00GITCRYPT\x00")) && bytes.Contains(s.Root().Child(".gitattributes").Text(), []byte("filter=git-crypt"))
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
