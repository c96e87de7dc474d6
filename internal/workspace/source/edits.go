package source

import (
	"maps"
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
)

// EditsBetween returns what leads from a git tree to any source, as history.Repo.Line does for a commit. Since a file on
// disk must be read to be compared, only those whose name is of interest count as rewritten. identify is asked for their ids.
func EditsBetween(tree, after Source, interests func(name string) bool, identify func(Item) history.ID) []history.Edit {
	var edits []history.Edit
	var kept [][2]Item
	var compare func(was, is Item)
	compare = func(was, is Item) {
		switch isSameKind := was.Kind == is.Kind || isLeaf(was) && isLeaf(is); {
		case isSameKind && was.ID == is.ID:
			return
		case isSameKind && isLeaf(is):
			if interests(path.Base(is.Path)) {
				kept = append(kept, [2]Item{was, is})
			}
		case !isSameKind && was.Kind != history.Absent:
			edits = append(edits, history.Edit{Path: was.Path, Kind: was.Kind, Was: was.ID, IsRemoval: true})
		case isLeaf(is):
			edits = append(edits, history.Edit{Path: is.Path})
		}
		if history.IsInstalled(path.Base(max(was.Path, is.Path))) {
			return
		}
		older, newer := children(tree, was), children(after, is)
		for _, name := range slices.Sorted(maps.Keys(older)) {
			compare(older[name], newer[name])
			delete(newer, name)
		}
		for _, name := range slices.Sorted(maps.Keys(newer)) {
			compare(Item{}, newer[name])
		}
	}
	compare(tree.Root(), after.Root())
	for i, id := range parallel.Map(kept, func(pair [2]Item) history.ID { return identify(pair[1]) }) {
		if was := kept[i][0]; was.ID != id {
			edits = append(edits, history.Edit{Path: was.Path, Kind: was.Kind, Was: was.ID})
		}
	}
	return edits
}
