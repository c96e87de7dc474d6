package knowledge

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// weighAll lowers the faults that should be less than errors. The pages' earlier versions are costly to read, so
// they are asked only about the sections whose links are doubted.
func (t *trail) weighAll(faults []*fault) {
	t.aimedAt = fileSet{}
	for _, f := range faults {
		if f.meant != nil {
			t.aimedAt[f.meant] = true
		}
	}
	t.byName, t.inParts = t.foldersLinkedByName(faults), foldersOfParts(faults)
	parallel.Each(faults, t.weigh)
	var doubted []refs.Link
	for _, f := range faults {
		if f.lacksProof && f.State == refs.NoSection {
			doubted = append(doubted, f.Link)
		}
	}
	losses := refs.Losses(t.snapshot, doubted)
	for _, f := range faults {
		if loss := losses[f.Ref]; loss != nil {
			f.finding.Message, _ = explainSection(f.Link, loss)
			f.lowered, f.lostSection = nil, true
		}
	}
	parallel.Each(faults, func(f *fault) {
		if f.lowered == nil {
			f.lowered = t.unsure(f)
		}
	})
}

// weigh finds why a fault is less than an error. The better the proof that a link is meant to work here, the less
// can lower it.
func (t *trail) weigh(f *fault) {
	s, l := t.snapshot, f.Link
	switch r := role.Of(s, l.From); {
	case r == role.Record:
		f.lowered = &reason{severity: checks.Info, why: "in a record of the past, or a generator's output"}
	case r == role.Template && f.finding.Fix != nil && (t.lostItsTarget(l) || l.State != refs.Missing || t.isBrokenByChange(l)):
		// An old move of the template itself is left out, since it changed nothing for the copies.
		f.lowered = &reason{severity: checks.Warn, why: "in a template"}
	case r == role.Template:
		f.lowered = &reason{severity: checks.Info, why: "in a template"}
	default:
		f.lowered = first(readersWays(), s, l)
	}
	if f.lowered != nil {
		return
	}
	if f.lowered = first(withoutReaders(), s, l); f.lowered == nil {
		f.lowered = t.unproven(f)
		f.lacksProof = f.lowered != nil
	}
	if f.lowered == nil && l.Doubtful {
		f.lowered = &reason{severity: checks.Warn}
	}
	if f.lowered != nil && t.isBrokenByChange(l) {
		f.lowered, f.lacksProof = nil, false
	}
}

// unproven returns a reason that only a link which never worked can have, or nil.
func (t *trail) unproven(f *fault) *reason {
	s, l := t.snapshot, f.Link
	if t.onceWorked(l) {
		return nil
	}
	if isNoteToCome(s, l) {
		if f.hasNearMiss {
			return &reason{severity: checks.Warn}
		}
		return &reason{severity: checks.Info, why: "it looks like a note still to be written"}
	}
	if r := first(excuses(), s, l); r != nil || !age.Of(s).IsOld || nodes.Of(s).Locate(l.From).Base != nil {
		return r
	}
	if r := t.doubt(f); r != nil && !refs.Of(s).IsNewlyWritten(l) {
		return r
	}
	return nil
}

// reason is one ground for reporting a dead link as less than an error.
type reason struct {
	severity checks.Severity
	why      string
	applies  func(*workspace.Snapshot, refs.Link) bool
}

func first(reasons []reason, s *workspace.Snapshot, l refs.Link) *reason {
	for i := range reasons {
		if reasons[i].applies(s, l) {
			return &reasons[i]
		}
	}
	return nil
}
