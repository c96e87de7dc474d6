package refs

import (
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// InBase returns what became of the same destination in the base's version of a document. It is false without a base,
// or if that had no such link.
func InBase(f *workspace.File, target string) (Ref, bool) {
	if !f.IsRegular() || f.Snapshot().ComparedWith() == nil {
		return Ref{}, false
	}
	l, found := linksInBase(f)[target]
	return l, found
}

var linksInBase = workspace.FileFact(func(f *workspace.File) map[string]Ref {
	base, byTarget := f.Snapshot().ComparedWith(), map[string]Ref{}
	if before := base.Lookup(f.Snapshot().Since(base).PathBefore(f.Path)); before != nil {
		for l := range From(before) {
			byTarget[l.Target] = l
		}
	}
	return byTarget
})

// SinceBase makes a dead link of one that worked in the base and has lost what it reached there, though the tree alone
// could not tell: it now looks like a route or a placeholder, git ignores its target, or a namesake stands in.
func (l Ref) SinceBase() Ref {
	s := l.From.Snapshot()
	if s.ComparedWith() == nil || l.Faulty() {
		return l
	}
	hasStandIn := l.State == Found && l.IsLink() && !l.ByName() && l.Path != "" && l.Path != l.To.Path && s.Lookup(l.Path) == nil
	isOutOfSight := l.State == Unchecked &&
		slices.Contains([]string{reasonRoute, reasonPlaceholder, reasonLookedUp, reasonPrefixed, reasonGitHubPage, reasonIgnored, reasonGenerated, reasonPeriodic, reasonBuilt}, l.Note)
	if !hasStandIn && !isOutOfSight {
		return l
	}
	old, had := InBase(l.From, l.Target)
	if !had || old.State != Found {
		return l
	}
	switch now := s.Lookup(old.To.Path); {
	case hasStandIn && old.To.Path != l.Path:
	case hasStandIn && SiteOf(s, l.From) != nil && SiteOf(s, l.From).searches && s.Since(s.ComparedWith()).PathNow(l.Path) == l.To.Path:
	case now == nil:
		l.State, l.To, l.Path, l.Note = Missing, nil, old.To.Path, ""
	case lossSinceBase(l, now) != nil:
		l.State, l.To, l.Note = NoSection, now, ""
	case l.Note == reasonGitHubPage: // its page has moved up
		l.State, l.Note = Missing, ""
	}
	return l
}

// lossSinceBase is nil unless the base's version of a page has the section that a link names, and the page has not.
func lossSinceBase(l Ref, page *workspace.File) *Loss {
	base := page.Snapshot().ComparedWith()
	if base == nil || l.Fragment == "" || !page.IsDocument() {
		return nil
	}
	before, errBefore := base.Lookup(page.Snapshot().Since(base).PathBefore(page.Path)).Document()
	now, err := page.Document()
	if errBefore != nil || err != nil || !hasSection(before, l) || hasSection(now, l) {
		return nil
	}
	return newLoss(l, "", before, now, now)
}
