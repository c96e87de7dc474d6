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
// to work here, the less can lower it.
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
	r := first(withoutReaders(), s, l)
	if r == nil {
		r = t.unproven(l, f)
	}
	switch {
	case r == nil && !l.Doubtful, t.isBrokenByChange(l):
		return checks.Error, ""
	case r == nil:
		return checks.Warn, ""
	default:
		return r.severity, r.why
	}
}

// unproven returns a reason that only a link which never worked can have, or nil.
func (t *trail) unproven(l links.Link, f checks.Finding) *reason {
	s := t.snapshot
	if t.onceWorked(l) {
		return nil
	}
	if r := first(excuses(), s, l); r != nil || !bool(workspace.Memo(s, hasGrown)) || nodes.Of(s).Locate(l.From).Base != nil {
		return r
	}
	if r := t.doubt(l, strings.Contains(f.Message, didYouMean)); r != nil && !links.Of(s).IsNewlyWritten(l) {
		return r
	}
	return nil
}

// grown is true of a repository that is old and large enough to have pages that nobody tends.
type grown bool

func hasGrown(s *workspace.Snapshot) grown {
	return grown(s.HasPast() && (len(s.Documents()) > fewDocuments || len(repositoryFiles(s, true)) > fewDocuments))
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
