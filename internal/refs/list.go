package refs

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// list keeps a file's references for the whole run. Most are links that simply work, and for those it keeps only what
// they reach: the document has the rest.
type list struct {
	from    *workspace.File
	written []markdown.Ref
	entries []listEntry
	whole   []Ref
}

type listEntry struct {
	// to is nil where index is a position in whole, and not in written.
	to      *workspace.File
	index   int32
	hasPath bool
}

// newList takes references in the order of their destinations.
func newList(f *workspace.File, all []Ref) *list {
	kept := &list{from: f, entries: make([]listEntry, len(all))}
	if doc, err := f.Document(); err == nil && markdown.IsMarkdown(f.Name) {
		kept.written, _ = doc.Refs() // a document past a limit has none
	}
	next := 0
	for i, l := range all {
		for next < len(kept.written) && kept.written[next].Dest.Start < l.Dest.Start {
			next++
		}
		e := listEntry{l.To, int32(next), l.Path != ""}
		if l.To == nil || next == len(kept.written) || !isSame(kept.at(e), l) {
			e, kept.whole = listEntry{index: int32(len(kept.whole))}, append(kept.whole, l)
		}
		kept.entries[i] = e
	}
	return kept
}

func (kept *list) at(e listEntry) Ref {
	if e.to == nil {
		return kept.whole[e.index]
	}
	l := refOf(kept.from, kept.written[e.index]).with(Found, e.to)
	if _, fragment, ok := strings.Cut(l.Target, "#"); ok {
		l.Fragment = unescape(fragment)
	}
	if e.hasPath {
		l.Path = e.to.Path
	}
	return l
}

func (kept *list) all(yield func(Ref) bool) {
	for _, e := range kept.entries {
		if !yield(kept.at(e)) {
			return
		}
	}
}

func isSame(a, b Ref) bool {
	return a.From == b.From && a.Target == b.Target && a.At == b.At && a.Dest == b.Dest && a.Kind == b.Kind && a.HTML == b.HTML &&
		a.State == b.State && a.Doubt == b.Doubt && a.To == b.To && a.Path == b.Path && a.Fragment == b.Fragment && a.Note == b.Note &&
		a.tries == nil && b.tries == nil
}

func (kept *list) reached(yield func(*workspace.File) bool) {
	for _, e := range kept.entries {
		if e.to == nil {
			e.to = kept.whole[e.index].To
		}
		if e.to != nil && !yield(e.to) {
			return
		}
	}
}
