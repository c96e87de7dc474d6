// Package hermit checks the state directory of a Hermit agent.
package hermit

import (
	"embed"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

//go:embed docs
var docs embed.FS

// Suite returns the Hermit checks. Each reports what reading the state found for it.
func Suite() *checks.Suite {
	return &checks.Suite{
		Name:         "hermit",
		About:        checks.ReadManual(docs, "suite").Text,
		Unquoted:     true,
		ReadsIgnored: ReadsIgnored,
		Checks: []*checks.Check{
			newCheck(idStateFiles, checks.Warn, "State files that cannot be read", "Repair Hermit's state files", 5),
			newCheck(idAlerts, checks.Warn, "Active alerts", "Attend to Hermit's alerts", 10),
			newCheck(idRoutines, checks.Warn, "Routines that failed in the last 14 days", "Find out why the routines fail", 15),
			newCheck(idLint, checks.Warn, "Faults in raw/ and compiled/ knowledge", "Tidy Hermit's knowledge", 3),
			newCheck(idChannels, checks.Info, "Channels that are not yet paired", "Pair the channels", 2),
			newCheck(idStale, checks.Info, "Accepted proposals that await resolution", "Resolve the accepted proposals", 10),
			newCheck(idFragile, checks.Info, "Themes that recur in cancelled or waiting work", "Look into the fragile zones", 15),
		},
		Absent: func(in checks.Input) string {
			_, why := locate(in.Workspace)
			return why
		},
	}
}

const (
	idStateFiles = "hermit/state-files"
	idAlerts     = "hermit/alerts"
	idRoutines   = "hermit/routines"
	idLint       = "hermit/knowledge-lint"
	idChannels   = "hermit/channels"
	idStale      = "hermit/stale-proposals"
	idFragile    = "hermit/fragile-zones"
)

func newCheck(id string, severity checks.Severity, summary, advice string, minutes int) *checks.Check {
	c := &checks.Check{ID: id, Severity: severity, Summary: summary, Manual: checks.ReadManual(docs, id), Advice: advice, Minutes: minutes}
	if id == idLint {
		c.Thresholds = lintThresholds()
	}
	c.Run = func(p *checks.Pass) {
		st := stateOf(p.Input)
		for _, subject := range st.subjects[id] {
			p.Examine(subject)
		}
		for _, f := range st.findings[id] {
			p.Report(f)
		}
		p.Skip("Hermit has no such state yet")
	}
	return c
}

// locate returns the state directory, or why there is none. The Hermit package manager uses .hermit too.
func locate(s *workspace.Snapshot) (*workspace.File, string) {
	why := "there is no Hermit state directory"
	for _, name := range []string{".hermit", ".claude-code-hermit"} {
		dir := s.Local().Lookup(name)
		if slices.ContainsFunc([]string{"config.json", "state", "proposals", "tasks", "raw", "compiled"}, func(part string) bool { return dir.Child(part) != nil }) {
			return dir, ""
		}
		if dir.IsDir() {
			why = name + " holds no state of the Hermit agent; it may be the Hermit package manager's"
		}
	}
	return nil, why
}
