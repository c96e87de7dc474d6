package knowledge

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/nodes"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// fewDocuments is the size up to which all of a repository's documents are taken to be read.
const fewDocuments = 25

// weigh returns a fault's severity, and why that is less than an error. The better the proof that a link is meant
// to work here, the less can lower it: one that git saw working has no excuse, and one that the change at hand
// wrote leaves no doubt.
func (t *trail) weigh(l links.Link, f checks.Finding) (checks.Severity, string) {
	s := t.snapshot
	switch r := role.Of(s, l.From); {
	case r == role.Record:
		return checks.Info, "in a record of the past, or a generator's output"
	case r == role.Template && f.Fix != nil:
		return checks.Warn, "in a template"
	case r == role.Template:
		return checks.Info, "in a template"
	}
	if way := first(readersWays(), s, l); way != nil {
		return way.severity, way.why
	}
	lowered := first(excuses(), s, l)
	if lowered == nil && s.HasPast() && len(s.Documents()) > fewDocuments && nodes.Of(s).Locate(l.From).Base == nil {
		if lowered = t.doubt(l, strings.Contains(f.Message, didYouMean)); lowered != nil && links.Of(s).IsNewlyWritten(l) {
			lowered = nil
		}
	}
	switch {
	case lowered != nil && !t.onceWorked(l):
		return lowered.severity, lowered.why
	case l.Doubtful:
		return checks.Warn, ""
	}
	return checks.Error, ""
}

// reason is one ground for reporting a dead link as less than an error.
type reason struct {
	severity checks.Severity
	why      string
	applies  func(*workspace.Snapshot, links.Link) bool
}

func first(reasons []reason, s *workspace.Snapshot, l links.Link) *reason {
	for i := range reasons {
		if reasons[i].applies(s, l) {
			return &reasons[i]
		}
	}
	return nil
}
