package knowledge

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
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
		if lowered = doubt(s, l, strings.Contains(f.Message, didYouMean)); lowered != nil && t.isNewlyWritten(l) {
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

// onceWorked reports whether git shows that a link was broken by a change to its target, or by a move of its file.
// A lost section is known only from the change at hand, and a lost note or route only from a base.
func (t *trail) onceWorked(l links.Link) bool {
	if t.workedInBase(l) {
		return true
	}
	if l.State == links.NoSection {
		before := t.beforeChange(l.To)
		return before != nil && (before.Anchors().Has(l.Fragment) || l.ByName() && before.Anchors().Like(l.Fragment) != "")
	}
	old, moved := t.oldTarget(l)
	return t.lostItsTarget(l) || moved && cmp.Or(t.snapshot.Lookup(old), t.removals[old].Now) != nil
}

func (t *trail) workedInBase(l links.Link) bool {
	base := t.snapshot.ComparedWith()
	if base == nil {
		return false
	}
	before := links.Of(base).From(base.Lookup(t.snapshot.Since(base).PathBefore(l.From.Path)))
	return slices.ContainsFunc(before, func(old links.Link) bool { return old.State == links.Found && old.Target == l.Target })
}

func (t *trail) lostItsTarget(l links.Link) bool {
	_, removed := t.removals[l.Path]
	return removed
}

func (t *trail) isNewlyWritten(l links.Link) bool {
	before := t.beforeChange(l.From)
	return before != nil && !bytes.Contains(before.Text, l.From.Text()[l.Dest.Start:l.Dest.End])
}

// beforeChange returns a document as it was before the change at hand, or nil if that left it alone.
func (t *trail) beforeChange(f *workspace.File) *markdown.Document {
	once, _ := t.earlier.LoadOrStore(f, sync.OnceValue(func() *markdown.Document {
		if text, changed := f.TextBeforeChange(); changed {
			return markdown.New(text)
		}
		return nil
	}))
	return once.(func() *markdown.Document)()
}
