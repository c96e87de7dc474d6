package agents

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/internal/drift"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
)

func deadCommand() *checks.Check {
	return &checks.Check{
		ID:          "agents/dead-command",
		Severity:    checks.Error,
		LoweredFrom: role.Plan,
		Summary:     "Targets, scripts and slash commands that an agent is told to run, and that do not exist",
		Manual:      checks.ReadManual(docs, "dead-command"),
		Advice:      "Update the commands that agents are told to run",
		Minutes:     2,
		Run: func(p *checks.Pass) {
			drift.Commands(p, drift.Documents(p, true))
		},
	}
}
