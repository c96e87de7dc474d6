package knowledge

import (
	"cmp"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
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
		before := t.beforeChange(l.To).document
		return before != nil && (before.Anchors().Has(l.Fragment) || l.ByName() && before.Anchors().Like(l.Fragment) != "")
	}
	old, moved := t.oldTarget(l)
	return t.lostItsTarget(l) || moved && cmp.Or(t.snapshot.Lookup(old), t.removals[old].Now) != nil
}

func (t *trail) lostItsTarget(l links.Link) bool {
	_, removed := t.removals[l.Path]
	return removed
}

func (t *trail) isNewlyWritten(l links.Link) bool {
	before := t.beforeChange(l.From)
	return before.document != nil && !before.targets[l.Target]
}

// earlierText is a document as it was before the change at hand. It is empty if that left the document alone.
type earlierText struct {
	document *markdown.Document
	targets  map[string]bool
}

func (t *trail) beforeChange(f *workspace.File) earlierText {
	return t.earlier.of(f, func() earlierText {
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

// working describes the links of a document that work.
type working struct {
	targets  map[string]bool
	toOthers bool
}

func (t *trail) workingLinks(s *workspace.Snapshot, f *workspace.File) working {
	return t.working.of(f, func() working {
		w := working{targets: map[string]bool{}}
		for _, l := range links.Of(s).From(f) {
			if l.State == links.Found {
				w.targets[l.Target], w.toOthers = true, w.toOthers || l.To != f
			}
		}
		return w
	})
}

// perFile keeps a value for each file, since one file may have thousands of dead links.
type perFile[T any] struct{ values sync.Map }

func (p *perFile[T]) of(f *workspace.File, compute func() T) T {
	once, _ := p.values.LoadOrStore(f, sync.OnceValue(compute))
	return once.(func() T)()
}
