package source

import (
	"path"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
)

// Index returns the files that are staged, as the tree that a commit would make of them.
func Index(repo *history.Repo, files []history.Tracked) Source {
	staged := stagedTrees{repo, map[history.ID][]history.Entry{folderID("."): nil}}
	for _, file := range files {
		entry, dir := history.Entry{Name: path.Base(file.Path), Kind: file.Kind, ID: file.ID, IsExecutable: file.IsExecutable}, path.Dir(file.Path)
		for listed := false; !listed; entry, dir = (history.Entry{Name: path.Base(dir), Kind: history.Dir, ID: folderID(dir)}), path.Dir(dir) {
			id := folderID(dir)
			_, listed = staged.trees[id]
			staged.trees[id] = append(staged.trees[id], entry)
		}
	}
	return Tree(staged, folderID("."))
}

// folderID stands in for the id of a tree that git has not written yet.
func folderID(dir string) history.ID { return history.BlobID([]byte(dir)) }

type stagedTrees struct {
	*history.Repo
	trees map[history.ID][]history.Entry
}

func (s stagedTrees) Tree(id history.ID) ([]history.Entry, error) { return s.trees[id], nil }
