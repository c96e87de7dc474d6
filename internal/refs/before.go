package refs

import (
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// earlierText is a document as it was before the change at hand. It is empty if that left the document alone.
type earlierText struct {
	document *markdown.Document
	targets  markdown.Destinations
}

func (r *Resolver) beforeChange(f *workspace.File) earlierText {
	return r.earlier.Of(f, func() earlierText {
		text, changed := f.TextBeforeChange()
		if !changed {
			return earlierText{}
		}
		doc := markdown.New(text)
		return earlierText{doc, doc.Destinations()}
	})
}

// IsNewlyWritten reports whether the change at hand gave the link's file that destination.
func (r *Resolver) IsNewlyWritten(l Link) bool {
	before := r.beforeChange(l.From)
	return before.document != nil && !l.IsAmong(before.targets)
}

// IsAmong reports whether another version of the link's file has its destination.
func (l Link) IsAmong(d markdown.Destinations) bool {
	return d.Targets[l.Target] || d.Labels[l.Target] && WikiOf(l.From) != nil
}

// InBase returns what became of the same destination in the base's version of a file. It is false without a base,
// or if that had no such link.
func (r *Resolver) InBase(name, target string) (Link, bool) {
	base := r.snapshot.ComparedWith()
	if base == nil {
		return Link{}, false
	}
	l, found := r.inBase.Of(r.snapshot.Lookup(name), func() map[string]Link {
		byTarget := map[string]Link{}
		for _, l := range Of(base).From(base.Lookup(r.snapshot.Since(base).PathBefore(name))) {
			byTarget[l.Target] = l
		}
		return byTarget
	})[target]
	return l, found
}

// withLostTarget turns a link that cannot be judged into a dead one, if the change took away what it reached.
func (r *Resolver) withLostTarget(l Link) Link {
	if l.State != Unchecked || !slices.Contains([]string{reasonRoute, reasonPlaceholder, reasonLookedUp, reasonPrefixed, reasonGitHubPage}, l.Note) {
		return l
	}
	switch old, ok := r.InBase(l.From.Path, l.Target); {
	case !ok || old.State != Found:
	case r.snapshot.Lookup(old.To.Path) == nil:
		l.State, l.Path, l.Note = Missing, old.To.Path, ""
	case l.Note == reasonGitHubPage: // its page has moved up
		l.State, l.Note = Missing, ""
	}
	return l
}
