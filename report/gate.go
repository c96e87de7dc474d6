package report

import (
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
)

// Gate decides whether a run fails. It is separate from the status.
type Gate struct {
	// FailOn is the least severity that fails. The zero value never fails.
	FailOn   checks.Severity
	MinScore int
}

// Failure returns why the report fails the gate, or "" if it passes. With a base, only new findings
// count, and a low score only if it also fell.
func (g Gate) Failure(r *Report) string {
	var failing Tally
	for _, f := range r.Findings {
		if g.FailOn != 0 && f.Severity >= g.FailOn && (f.IsNew() || !r.HasBase()) {
			failing.add(f.Severity)
		}
	}
	switch {
	case failing.Total() > 0 && r.HasBase():
		return failing.Phrase("new ")
	case failing.Total() > 0:
		return failing.Phrase("")
	case r.Score != nil && *r.Score < g.MinScore && (!r.HasBase() || r.Comparison.Change() < 0):
		return fmt.Sprintf("the score, %d, is below the minimum of %d", *r.Score, g.MinScore)
	}
	return ""
}
