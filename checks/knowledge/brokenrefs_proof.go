package knowledge

import "github.com/dreamcheck/dreamcheck/internal/links"

// isBrokenByChange reports whether a link worked before the change at hand. A lost note or route is known only from a base.
func (t *trail) isBrokenByChange(l links.Link) bool {
	resolver := links.Of(t.snapshot)
	if old, ok := resolver.InBase(l.From.Path, l.Target); ok {
		return old.State == links.Found
	}
	removal, removed := t.removals[l.Path]
	return l.State == links.NoSection && resolver.LostItsSection(l, l.To) || l.State == links.Missing && removed && removal.When() == ""
}

// onceWorked reports whether git shows that a link was broken by a change to its target, or by a move of its file.
func (t *trail) onceWorked(l links.Link) bool {
	return t.lostItsTarget(l) || t.reachedBeforeMove(l) != nil
}

func (t *trail) lostItsTarget(l links.Link) bool {
	_, removed := t.removals[l.Path]
	return removed
}
