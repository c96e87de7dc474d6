package agents

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/internal/drift"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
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
		Run: func(p *checks.Pass) {
			files := drift.Documents(p, true)
			reportPromises(p, files, drift.Paths(p, files))
		},
	}
}
