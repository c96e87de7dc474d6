package refs

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Past is what git recorded of some references that do not work: where their targets went, where their own files came
// from, and how pages lost their sections. A base is history too.
type Past struct {
	snapshot *workspace.Snapshot
	removals map[string]workspace.Removal
	origins  map[*workspace.File]origin
	losses   map[place]*Loss
}

// origin is where a file stood before its last move, and what its links named there.
type origin struct {
	workspace.Origin
	targets func() map[string]bool
}

// place tells one reference from all others.
type place struct {
	from   *workspace.File
	offset int
}

func placeOf(l Ref) place { return place{l.From, l.Dest.Start} }

// PastOf reads the history for all of the references at once.
func PastOf(s *workspace.Snapshot, dead []Ref) *Past {
	var paths []string
	var files []*workspace.File
	var sections []Ref
	for _, l := range dead {
		switch {
		case l.State == NoSection && l.Kind != Include:
			sections = append(sections, l)
		case l.State == Missing || l.State == WrongStart || l.MayBeLost():
			if paths = append(paths, l.meantPaths()...); l.IsRelative() && l.State != Unchecked {
				files = append(files, l.From)
			}
		}
	}
	removals, origins := s.Moves(paths, slices.Compact(files))
	p := &Past{snapshot: s, removals: removals, origins: map[*workspace.File]origin{}}
	for f, o := range origins {
		p.origins[f] = origin{o, sync.OnceValue(func() map[string]bool { return markdown.New(o.TextBefore(f)).Targets() })}
	}
	// A file that moved may point, from its old folder, at something that moved too.
	paths = nil
	for _, l := range dead {
		if old, ok := p.oldTarget(l); ok && l.State == Missing && s.Lookup(old) == nil {
			paths = append(paths, old)
		}
	}
	more, _ := s.Moves(paths, nil)
	maps.Copy(p.removals, more)
	// A page may have lost the section after it was renamed.
	for _, l := range dead {
		if removal, _ := p.Removal(l); l.State == Missing && l.IsLink() && l.Fragment != "" && removal.Now != nil && removal.Now.IsDocument() && !HasSectionIn(s, l, removal.Now) {
			sections = append(sections, l.with(NoSection, removal.Now))
		}
	}
	p.losses = findLosses(s, sections)
	return p
}

// meantPaths are where the target of a dead reference would have stood. A note is looked for beside the one that links
// it, and at the top of its vault.
func (l Ref) meantPaths() []string {
	var paths []string
	for _, t := range l.tries {
		paths = append(paths, t.path())
	}
	if l.Path != "" {
		return append(paths, l.Path)
	}
	if paths != nil {
		return paths
	}
	vault := VaultRoot(l.From.Snapshot(), l.From)
	if l.Kind != Wikilink || vault == nil {
		return nil
	}
	name := strings.TrimSuffix(l.Name(), ".md") + ".md"
	return []string{path.Join(l.From.Parent.Path, name), path.Join(vault.Path, name)}
}

// Removal says how the reference's target went away, if git ever had it.
func (p *Past) Removal(l Ref) (workspace.Removal, bool) {
	for _, name := range l.meantPaths() {
		if removal, removed := p.removals[name]; removed {
			return removal, true
		}
	}
	return workspace.Removal{}, false
}

// MayBeLost reports whether a reference that the tree alone cannot judge is dead if history shows that it lost its target.
// To ignore a file after deleting it mends no link to it. A site's build may have taken over making it, though.
func (l Ref) MayBeLost() bool {
	return l.State == Unchecked && (l.Note == reasonIgnored && l.IsLink() && SiteOf(l.From.Snapshot(), l.From) == nil || l.Note == reasonOwners || l.Note == reasonRoute && l.Path != "")
}

// Settled returns a reference with what history adds: which of its tries it meant, and whether it has lost its target.
func (p *Past) Settled(l Ref) Ref {
	if i := slices.IndexFunc(l.tries, func(t try) bool { _, ok := p.removals[t.path()]; return ok }); i >= 0 && l.State != WrongCase {
		l.tries, l.Path = l.tries[i:i+1], l.tries[i].path()
	}
	if removal, _ := p.Removal(l); l.MayBeLost() && p.LostTarget(l) && (l.Note != reasonOwners || removal.Now != nil) {
		l.State, l.Note = Missing, ""
	}
	return l
}

// Loss says how a page lost the section that a link names, or is nil.
func (p *Past) Loss(l Ref) *Loss {
	if l.State != NoSection || l.Kind == Include {
		return nil
	}
	if loss := p.losses[placeOf(l)]; loss != nil {
		return loss
	}
	return lossSinceBase(l, l.To)
}

// LossAfterRename says how the page that a link's target became lost the link's section, with that rename or later. It may be nil.
func (p *Past) LossAfterRename(l Ref) *Loss {
	removal, _ := p.Removal(l)
	if loss := p.losses[placeOf(l)]; loss != nil || removal.Now == nil {
		return loss
	}
	now, err := removal.Now.Document()
	if before := markdown.New(removal.TextBefore(removal.Now)); err == nil && hasSection(before, l) {
		return newLoss(l, removal.When(), before, now, now)
	}
	return nil
}

// oldTarget is the path that a relative link named before its own file was moved.
func (p *Past) oldTarget(l Ref) (string, bool) {
	o, moved := p.origins[l.From]
	if !moved || !l.IsRelative() || path.Dir(o.Path) == l.From.Parent.Path {
		return "", false
	}
	return path.Join(path.Dir(o.Path), l.Name()), true
}

// BeforeMove returns the file that a link reached until its own file was moved, and that move. The file is nil for a
// link that was written afterwards, though it would have worked from there.
func (p *Past) BeforeMove(l Ref) (*workspace.File, workspace.Origin) {
	old, moved := p.oldTarget(l)
	if !moved {
		return nil, workspace.Origin{}
	}
	to := cmp.Or(p.snapshot.Lookup(old), p.removals[old].Now)
	if to == nil || !p.origins[l.From].targets()[l.Target] {
		return nil, workspace.Origin{}
	}
	return to, p.origins[l.From].Origin
}

// LostTarget reports whether what a reference reached was taken away while it stood.
func (p *Past) LostTarget(l Ref) bool {
	if old, had := InBase(l.From, l.Target); had && old.State == Found && p.snapshot.Lookup(old.To.Path) == nil || p.Loss(l) != nil {
		return true
	}
	removal, removed := p.Removal(l)
	written, _ := l.Written()
	return removed && bytes.Contains(removal.TextBefore(l.From), []byte(written))
}

// OnceWorked also knows a link that broke when its own file moved, and any that worked in the base.
func (p *Past) OnceWorked(l Ref) bool {
	old, had := InBase(l.From, l.Target)
	to, _ := p.BeforeMove(l)
	return had && old.State == Found || to != nil || p.LostTarget(l)
}
