package knowledge

import (
	"cmp"

	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// onceWorked reports whether git shows that a link was broken by a change to its target, or by a move of its file.
// A lost section is known only from the change at hand, and a lost note or route only from a base.
func (t *trail) onceWorked(l links.Link) bool {
	if base := t.snapshot.ComparedWith(); base != nil {
		if before := base.Lookup(t.snapshot.Since(base).PathBefore(l.From.Path)); before != nil && t.workingLinks(base, before).targets[l.Target] {
			return true
		}
	}
	if l.State == links.NoSection {
		return links.Of(t.snapshot).LostItsSection(l, l.To)
	}
	old, moved := t.oldTarget(l)
	return t.lostItsTarget(l) || moved && cmp.Or(t.snapshot.Lookup(old), t.removals[old].Now) != nil
}

func (t *trail) lostItsTarget(l links.Link) bool {
	_, removed := t.removals[l.Path]
	return removed
}

// working describes the links of a document that work.
type working struct {
	targets  map[string]bool
	toOthers bool
}

func (t *trail) workingLinks(s *workspace.Snapshot, f *workspace.File) working {
	return t.working.Of(f, func() working {
		w := working{targets: map[string]bool{}}
		for _, l := range links.Of(s).From(f) {
			if l.State == links.Found {
				w.targets[l.Target], w.toOthers = true, w.toOthers || l.To != f
			}
		}
		return w
	})
}
