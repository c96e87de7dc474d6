package code

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/internal/drift"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
)

func deadPath() *checks.Check {
	return &checks.Check{
		ID:          "code/dead-path",
		Severity:    checks.Warn, // too many mean a file of the reader's own project; see docs/accuracy.md
		LoweredFrom: role.Plan,
		Summary:     "Files and folders that a document cites, and that were moved or deleted",
		Manual:      checks.ReadManual(docs, "dead-path"),
		Advice:      "Update the paths that documents cite",
		Minutes:     3,
		Run: func(p *checks.Pass) {
			if !drift.SkipsWithoutHistory(p) {
				drift.Paths(p, drift.Documents(p, false))
				drift.Citations(p)
			}
		},
	}
}
