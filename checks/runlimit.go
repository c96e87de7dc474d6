package checks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxFindings bounds one check's findings in a run, and with them its time and memory.
const maxFindings = 50_000

// PastRunLimit is why a file has one finding in place of its own.
func PastRunLimit(faults int) string {
	return fmt.Sprintf("it has %s, and the check is past its limit of %d in a run", Count(faults, "fault"), maxFindings)
}

// Crowded takes the number of faults in each file, and returns the fullest files, without which the rest are within the limit.
func Crowded(faults map[string]int) map[string]bool {
	total, crowded := 0, map[string]bool{}
	for _, n := range faults {
		total += n
	}
	if total <= maxFindings {
		return nil
	}
	for _, name := range slices.SortedFunc(maps.Keys(faults), func(a, b string) int { return cmp.Or(faults[b]-faults[a], strings.Compare(a, b)) }) {
		if total <= maxFindings || faults[name] < 2 {
			break
		}
		crowded[name], total = true, total-faults[name]+1
	}
	return crowded
}

// withinRunLimit gives each crowded file one finding, as grave as the worst of its own.
func (p *Pass) withinRunLimit() {
	faults, worst := map[string]int{}, map[string]Severity{}
	if len(p.findings) <= maxFindings {
		return
	}
	for _, f := range p.findings {
		if f.Path != "" {
			faults[f.Path], worst[f.Path] = faults[f.Path]+1, max(worst[f.Path], cmp.Or(f.Severity, p.check.Severity))
		}
	}
	crowded := Crowded(faults)
	maps.DeleteFunc(crowded, func(name string, _ bool) bool { return p.Workspace.Lookup(name) == nil })
	p.findings = slices.DeleteFunc(p.findings, func(f Finding) bool { return crowded[f.Path] })
	for name := range crowded {
		p.ReportPastLimit(p.Workspace.Lookup(name), worst[name], PastRunLimit(faults[name]))
	}
}
