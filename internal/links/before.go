package links

import (
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// earlierText is a document as it was before the change at hand. It is empty if that left the document alone.
type earlierText struct {
	document *markdown.Document
	targets  map[string]bool
}

func (r *Resolver) beforeChange(f *workspace.File) earlierText {
	return r.earlier.Of(f, func() earlierText {
		text, changed := f.TextBeforeChange()
		if !changed {
			return earlierText{}
		}
		before := earlierText{markdown.New(text), map[string]bool{}}
		refs, _ := before.document.Refs() // behind a limit, no link was seen
		for _, ref := range refs {
			before.targets[ref.Target] = true
		}
		return before
	})
}

// IsNewlyWritten reports whether the change at hand gave the link's file that destination.
func (r *Resolver) IsNewlyWritten(l Link) bool {
	before := r.beforeChange(l.From)
	return before.document != nil && !before.targets[l.Target]
}

// LostItsSection reports whether the change at hand took from a page the section that a link names.
func (r *Resolver) LostItsSection(l Link, page *workspace.File) bool {
	before := r.beforeChange(page).document
	return before != nil && (before.Anchors().Has(l.Fragment) || l.ByName() && hasVaultSection(before, l.Fragment))
}
