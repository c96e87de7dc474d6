// Package fix turns the fixes that findings carry into changes to files.
package fix

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Plan is what fixing would do. Making one writes nothing.
type Plan struct {
	// Changes are ordered by path.
	Changes []Change
	// Declined says, for each fix that is not safe after all, why.
	Declined []string

	snapshot *workspace.Snapshot // of the folder as it is on disk
}

// Change is the edits to one file, its new name, or both. Its paths start at the checked folder.
type Change struct {
	Path, NewPath string

	before, after []byte // as stored
}

// NewPlan returns a plan that changes nothing in a folder.
func NewPlan(s *workspace.Snapshot) *Plan { return &Plan{snapshot: s} }

// With returns the plan that also makes some steps. They were worked out on the result of p, and do not overlap.
func (p *Plan) With(steps []Step) *Plan {
	edits, renames := map[*workspace.File][]checks.Edit{}, map[*workspace.File]string{}
	for _, step := range steps {
		for f, own := range step.edits {
			edits[f] = append(edits[f], own...)
		}
		if step.rename != "" {
			edits[step.file], renames[step.file] = append(edits[step.file], []checks.Edit{}...), step.rename
		}
	}
	byPath := map[string]Change{}
	for _, c := range p.Changes {
		byPath[c.pathAfter()] = c
	}
	for f, own := range edits {
		c, known := byPath[f.Path]
		if doc, _ := f.Document(); !known { // its step has read it
			c = Change{Path: f.Path, before: doc.Raw}
		}
		c.after, _ = edited(f, own)
		c.NewPath = cmp.Or(renames[f], c.NewPath)
		byPath[f.Path] = c
	}
	changes := slices.SortedFunc(maps.Values(byPath), func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return &Plan{Changes: changes, snapshot: p.snapshot}
}

// edited returns a file's bytes after some edits to its text.
func edited(f *workspace.File, edits []checks.Edit) ([]byte, error) {
	doc, err := f.Document()
	if err != nil {
		return nil, err
	}
	if len(edits) == 0 {
		return append([]byte{}, doc.Raw...), nil
	}
	var text []byte
	done := 0
	for _, e := range slices.Compact(slices.SortedFunc(slices.Values(edits), func(a, b checks.Edit) int { return a.Span.Start - b.Span.Start })) {
		text = append(append(text, doc.Text[done:e.Span.Start]...), e.Text...)
		done = e.Span.End
	}
	return textfile.EncodeLike(doc.Raw, append(text, doc.Text[done:]...))
}

// Result returns the folder as the plan would leave it.
func (p *Plan) Result() *workspace.Snapshot {
	edits := source.Edits{}
	for _, c := range p.Changes {
		edits[p.snapshot.RepoPath(c.Path)] = nil
	}
	for _, c := range p.Changes {
		edits[p.snapshot.RepoPath(c.pathAfter())] = c.after
	}
	return p.snapshot.WithEdits(edits)
}

// Content returns the file as it is to be stored.
func (c Change) Content() []byte { return c.after }

func (c Change) pathAfter() string { return cmp.Or(c.NewPath, c.Path) }

// PathAfter returns the path that a file has once the plan is carried out.
func (p *Plan) PathAfter(name string) string {
	if i, found := slices.BinarySearchFunc(p.Changes, path.Clean(name), func(c Change, name string) int { return strings.Compare(c.Path, name) }); found {
		return p.Changes[i].pathAfter()
	}
	return name
}
