// Package source lists and reads a repository's files, from a folder on disk or from a commit's tree.
package source

import (
	"fmt"
	"path"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
)

// MaxFileSize is the most that is read of one file.
const MaxFileSize = 16 << 20

// ErrTooLarge is returned for a file over MaxFileSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

// Item is a file or folder of a source. Its ID is zero where the source does not know it from listing alone.
type Item struct {
	// Path is relative to the repository root, with slashes. The root is ".".
	Path string
	Kind history.Kind
	ID   history.ID
	// IsExecutable is known where ID is.
	IsExecutable bool
}

// Source is a tree of files. Implementations are safe for concurrent use and never follow a symlink.
type Source interface {
	Root() Item
	List(dir Item) ([]Item, error)
	// Read returns a file's bytes, or a symlink's target.
	Read(file Item) ([]byte, error)
	// Identify returns the git id of a file's content, or the zero id if it cannot be read.
	Identify(file Item) history.ID
}

// Objects is a store of git trees and blobs.
type Objects interface {
	Tree(id history.ID) ([]history.Entry, error)
	Blob(id history.ID) ([]byte, error)
	Size(id history.ID) (int64, error)
}

// Tree returns the files of a git tree.
func Tree(objects Objects, id history.ID) Source { return tree{objects, id} }

type tree struct {
	objects Objects
	id      history.ID
}

func (t tree) Root() Item                    { return Item{Path: ".", Kind: history.Dir, ID: t.id} }
func (t tree) Identify(file Item) history.ID { return file.ID }

func (t tree) List(dir Item) ([]Item, error) {
	entries, err := t.objects.Tree(dir.ID)
	items := make([]Item, len(entries))
	for i, e := range entries {
		items[i] = Item{Path: join(dir.Path, e.Name), Kind: e.Kind, ID: e.ID, IsExecutable: e.IsExecutable}
	}
	return items, err
}

func (t tree) Read(file Item) ([]byte, error) {
	// Where the size cannot be had, reading fails too and gives the cause.
	if size, err := t.objects.Size(file.ID); err == nil && size > MaxFileSize {
		return nil, ErrTooLarge
	}
	return t.objects.Blob(file.ID)
}

// Find returns the item at a path from the root. Its kind is Absent if there is none.
func Find(s Source, name string) Item {
	if name == "." {
		return s.Root()
	}
	if t, ok := s.(tree); ok {
		if repo, ok := t.objects.(*history.Repo); ok { // a clone can search a folder without listing it
			e := repo.At(t.id, name)
			return Item{name, e.Kind, e.ID, e.IsExecutable}
		}
	}
	if dir := Find(s, path.Dir(name)); dir.Kind == history.Dir {
		items, _ := s.List(dir) // what cannot be listed is not found
		for _, item := range items {
			if item.Path == name {
				return item
			}
		}
	}
	return Item{Path: name}
}

func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}
