package code

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/internal/drift"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
)

func deadName() *checks.Check {
	return &checks.Check{
		ID:          "code/dead-name",
		Severity:    checks.Warn,
		LoweredFrom: role.Plan,
		Summary:     "Functions, types, variables, keys and flags that a document names, and that left the source",
		Manual:      checks.ReadManual(docs, "dead-name"),
		Advice:      "Update the names that documents use",
		Minutes:     5,
		Slow:        true,
		Run: func(p *checks.Pass) {
			if !drift.SkipsWithoutHistory(p) {
				drift.Names(p, drift.Documents(p, false))
			}
		},
	}
}
