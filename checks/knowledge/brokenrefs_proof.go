package knowledge

import "github.com/dreamcheck/dreamcheck/internal/refs"

// isBrokenByChange reports whether a link worked before the change at hand. A lost note or route is known only from a base.
func (t *trail) isBrokenByChange(l refs.Link) bool {
	resolver := refs.Of(t.snapshot)
	if old, ok := resolver.InBase(l.From.Path, l.Target); ok {
		return old.State == refs.Found
	}
	removal, removed := t.removals[l.Path]
	return l.State == refs.NoSection && resolver.LostItsSection(l, l.To) || l.State == refs.Missing && removed && removal.When() == ""
}

// onceWorked reports whether git shows that a link was broken by a change to its target, or by a move of its file.
func (t *trail) onceWorked(l refs.Link) bool {
	return t.lostItsTarget(l) || t.reachedBeforeMove(l) != nil
}

func (t *trail) lostItsTarget(l refs.Link) bool {
	_, removed := t.removals[l.Path]
	return removed
}
