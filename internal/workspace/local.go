package workspace

import (
	"path"
	"slices"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Outside is what flags and the environment add to a folder. A repository's own files cannot set it.
type Outside struct {
	// Memories is the chat memory folder, or nil.
	Memories *Snapshot
	// MemoryPath leads from the checked folder to that one.
	MemoryPath string
	// ExtensionVersion is the installed editor extension's.
	ExtensionVersion string
	// HasFigmaToken tells only that a token is set. Its value is never read into a snapshot.
	HasFigmaToken bool
	// SearchIndex is the absolute path of a search index that replaces the folder's own.
	SearchIndex string
	// Home is what a CI system knows. The clone's own remotes win, since it may be of another repository.
	Home Home
}

// Outside returns what flags and the environment add.
func (s *Snapshot) Outside() Outside { return s.outside }

// Local returns the snapshot with the git-ignored files on disk added, for state that no commit holds.
// Look up what you need: listing all of it would enter folders such as node_modules.
func (s *Snapshot) Local() *Snapshot { return s.local() }

// IsLocal reports whether a path has something on disk that git ignores, and so no commit holds.
func (s *Snapshot) IsLocal(name string) bool {
	return s.Lookup(name) == nil && s.Local().Lookup(name) != nil
}

// MemoryFolder is where chat memories are kept, unless a flag names another place.
const MemoryFolder = "memories"

// IsMemory reports whether a path is that of a file among the chat memories.
func (s *Snapshot) IsMemory(name string) bool {
	f := s.Lookup(name)
	return f.IsRegular() && (s.Lookup(MemoryFolder).Holds(f) || s.outside.MemoryPath != "" && s.Lookup(s.outside.MemoryPath).Holds(f))
}

func (s *Snapshot) withLocal(src source.Source) *Snapshot {
	local := newSnapshot(src, s.prefix)
	local.past, local.outside, local.declared = s.past, s.outside, s.declared
	return local
}

// OSPath returns where a file lies on disk, for a reader that needs a real file. It is empty for a commit's file.
func (f *File) OSPath() string {
	if disk := f.snapshot.past.disk; disk != nil && f.item.ID.IsZero() {
		return disk.OSPath(f.item.Path)
	}
	return ""
}

// IsExecutable reports whether a file can be run as a program where git has checked it out.
func (f *File) IsExecutable() bool {
	if disk := f.snapshot.past.disk; disk != nil && f.item.ID.IsZero() {
		return disk.IsExecutable(f.item.Path)
	}
	return f.item.IsExecutable
}

// Base returns the snapshot of a tree that s is to be compared with, and makes the way from that tree to s
// one step of the history of s. The two share dates, local state and equal documents.
// Call it before anything asks s about its past.
func (s *Snapshot) Base(commit history.ID, tree source.Source) *Snapshot {
	base := newSnapshot(tree, s.prefix)
	base.twin, base.outside, base.past, base.declared = s, s.outside, s.past, s.declared
	s.past.compareWith(base, s)
	last, _ := s.past.repo.Commit(commit) // without it, the base has no earlier history
	s.past.committedLine = sync.OnceValue(func() *Timeline { return s.lineTo(last) })
	base.local = sync.OnceValue(func() *Snapshot {
		return base.withLocal(withIgnored{tree, s.past.workTree})
	})
	return base
}

// withIgnored is a commit's tree together with the files on disk that git ignores.
// Items of the tree have ids, and those on disk have none.
type withIgnored struct {
	tree     source.Source
	workTree *Snapshot
}

func (w withIgnored) Root() source.Item { return w.tree.Root() }

func (w withIgnored) List(dir source.Item) ([]source.Item, error) {
	var items []source.Item
	if !dir.ID.IsZero() {
		var err error
		if items, err = w.tree.List(dir); err != nil {
			return nil, err
		}
	}
	listed := w.workTree.Lookup(w.workTree.relative(dir.Path))
	onDisk, _ := w.workTree.Local().source.List(dir) // the folder may exist only in the tree
	committed := len(items)
	for _, item := range onDisk {
		// A folder that the work tree lists may still hold ignored files.
		ignored := item.Kind == history.Dir || listed.Child(path.Base(item.Path)) == nil
		if ignored && !slices.ContainsFunc(items[:committed], func(other source.Item) bool { return other.Path == item.Path }) {
			items = append(items, item)
		}
	}
	return items, nil
}

func (w withIgnored) of(item source.Item) source.Source {
	if item.ID.IsZero() {
		return w.workTree.Local().source
	}
	return w.tree
}

func (w withIgnored) Read(file source.Item) ([]byte, error) { return w.of(file).Read(file) }
func (w withIgnored) Identify(file source.Item) history.ID  { return w.of(file).Identify(file) }
