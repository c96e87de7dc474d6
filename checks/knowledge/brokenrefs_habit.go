package knowledge

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Links are written for a tool that searches for their targets when, in one folder at the top, at least minByName of
// them on minByNamePages pages need that, and they outnumber those that work.
const minByName, minByNamePages = 10, 3

// namesPage reports whether a dead link would work for such a tool: it leaves out the target's folder or extension, or
// starts in a folder above its page. The root is not such a folder, since to start there is a common slip.
func namesPage(s *workspace.Snapshot, f *fault) bool {
	if f.State != refs.Missing || f.ByName() || f.Path == "" {
		return false
	}
	for dir := f.From.Parent.Parent; dir != nil && dir.Parent != nil && !strings.HasPrefix(f.Name(), "."); dir = dir.Parent {
		if dir.Lookup(f.Name()).IsRegular() {
			return true
		}
	}
	return f.Kind == markdown.Link && !strings.Contains(f.Name(), "/") && (f.meant.IsDocument() && f.meant.Name == f.Name() || s.Lookup(f.Path+".md") != nil)
}

// foldersLinkedByName leaves out the links that once worked, since one move can break many.
func (t *trail) foldersLinkedByName(faults []*fault) fileSet {
	s := t.snapshot
	named, pages := map[*workspace.File]int{}, map[*workspace.File]fileSet{}
	for _, f := range faults {
		if top := topFolder(s, f.From); namesPage(s, f) && !t.onceWorked(f.Link) {
			if named[top]++; pages[top] == nil {
				pages[top] = fileSet{}
			}
			pages[top][f.From] = true
		}
	}
	found := fileSet{}
	for top, n := range named {
		found[top] = n >= minByName && len(pages[top]) >= minByNamePages && n > workingPaths(s, top)
	}
	return found
}

// workingPaths counts the links in a folder at the top that reach another folder's document by its path.
func workingPaths(s *workspace.Snapshot, top *workspace.File) (n int) {
	for _, f := range s.Documents() {
		if topFolder(s, f) != top {
			continue
		}
		for _, l := range refs.Of(s).From(f) {
			if l.State == refs.Found && l.To.IsDocument() && l.To != f && (l.To.Parent != f.Parent || top == s.Dir()) {
				n++
			}
		}
	}
	return n
}

// A folder holds the parts of one document when at least minAcrossParts of the dead links within its pages, and
// acrossPercent of them, name a section that only another page of it has. It has at most maxParts files.
const minAcrossParts, acrossPercent, maxParts = 5, 75, 80

func foldersOfParts(faults []*fault) fileSet {
	byFolder := map[*workspace.File][]*fault{}
	for _, f := range faults {
		if dir := f.From.Parent; isOwnSection(f.Link) && !isEntryPage(f.From) && dir.Parent != nil && len(dir.Children()) <= maxParts {
			byFolder[dir] = append(byFolder[dir], f)
		}
	}
	found := fileSet{}
	for dir, dead := range byFolder {
		all := len(dead)
		isEnough := func() bool { return len(dead) >= minAcrossParts && len(dead)*100 >= all*acrossPercent }
		if dead = slices.DeleteFunc(dead, func(f *fault) bool { return hasAnchor(f.From, f.Fragment) }); !isEnough() {
			continue // which spares parsing the other pages
		}
		dead = slices.DeleteFunc(dead, func(f *fault) bool {
			return !slices.ContainsFunc(dir.Children(), func(part *workspace.File) bool { return hasAnchor(part, f.Fragment) })
		})
		found[dir] = isEnough()
	}
	return found
}

func hasAnchor(f *workspace.File, fragment string) bool {
	if !f.IsDocument() {
		return false
	}
	doc, err := f.Document()
	return err == nil && doc.Anchors().Like(fragment) != ""
}
