package hermit

import (
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// ReadsIgnored reports whether git ignores any of the state. Its parts quote each other, so all of it then counts as private.
func ReadsIgnored(in checks.Input) bool {
	dir, _ := locate(in.Workspace)
	for _, name := range []string{configName, schemaName, "state", "proposals", "tasks", "raw", "compiled"} {
		part := dir.Lookup(name)
		for _, f := range append(slices.Collect(part.Descendants()), part) {
			if f.IsRegular() && in.Workspace.IsLocal(f.Path) {
				return true
			}
		}
	}
	return false
}

// withheld stands for a name or a title.
const withheld = "(private)"

// Withheld returns the counts, ages and states, and none of the text.
func Withheld(s report.Hermit) *report.Hermit {
	public := &report.Hermit{
		Directory: s.Directory, Proposals: s.Proposals, HasConfig: s.HasConfig, PendingMicro: s.PendingMicro, Knowledge: s.Knowledge, Unreadable: s.Unreadable,
		Learnings: mapped(s.Learnings, func(string) string { return withheld }),
		Channels:  mapped(s.Channels, func(c report.Channel) report.Channel { return report.Channel{Name: withheld, State: c.State} }),
		FragileZones: mapped(s.FragileZones, func(z report.FragileZone) report.FragileZone {
			return report.FragileZone{Theme: withheld, Reason: z.Reason}
		}),
		StaleProposals: mapped(s.StaleProposals, func(p report.StaleProposal) report.StaleProposal {
			return report.StaleProposal{ID: withheld, Title: withheld, Days: p.Days}
		}),
		Lint: report.Lint{Knowledge: s.Lint.Knowledge, Findings: mapped(s.Lint.Findings, func(f report.LintFinding) report.LintFinding {
			return report.LintFinding{Type: f.Type, File: withheld, Age: f.Age, Reason: withheld}
		})},
		Routines: mapped(s.Routines, func(r report.Routine) report.Routine {
			if r.ID, r.Schedule, r.SkipReason = withheld, withheld, ""; r.Reflection != nil {
				r.Reflection = &report.Reflection{Runs: r.Reflection.Runs, Empty: r.Reflection.Empty, Proposals: r.Reflection.Proposals, Micro: r.Reflection.Micro}
			}
			return r
		}),
	}
	if s.Alerts != nil {
		if public.Alerts = new(*s.Alerts); s.Alerts.Active > 0 {
			public.Alerts.Oldest = withheld
		}
	}
	return public
}

func mapped[T any](items []T, change func(T) T) []T {
	changed := make([]T, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
