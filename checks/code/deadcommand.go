package code

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/internal/drift"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
)

func deadCommand() *checks.Check {
	return &checks.Check{
		ID:          "code/dead-command",
		Severity:    checks.Error,
		LoweredFrom: role.Plan,
		Summary:     "Targets, scripts and slash commands that a document says to run, and that are gone",
		Manual:      checks.ReadManual(docs, "dead-command"),
		Advice:      "Update the commands that documents give",
		Minutes:     2,
		Run: func(p *checks.Pass) {
			if !drift.SkipsWithoutHistory(p) {
				drift.Commands(p, drift.Documents(p, false))
			}
		},
	}
}
