package workspace

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/gitignore"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// maxSymlinkHops ends a loop of symlinks. It is the Linux kernel's limit.
const maxSymlinkHops = 40

// fewChildren is the size up to which a folder is searched entry by entry.
const fewChildren = 8

// File is a file, folder, symlink or submodule. The methods that ask about it accept a nil *File.
type File struct {
	// Path is relative to the checked folder.
	Path string
	// Name is the last part of the path, with accents composed.
	Name string
	// Parent is nil for the repository root.
	Parent *File

	snapshot *Snapshot
	item     source.Item
	folder   folder
	open     sync.Once
	content  *content
	facts    memo.Table
}

type folder struct {
	list     sync.Once
	children []*File
	byName   map[string]*File // only for a large folder
	err      error
	parse    sync.Once
	rules    *gitignore.Rules
}

// Snapshot returns the snapshot that f belongs to.
func (f *File) Snapshot() *Snapshot { return f.snapshot }

// IsDir reports whether f is a folder that can be listed. A submodule is none.
func (f *File) IsDir() bool { return f != nil && f.item.Kind == history.Dir }

// IsRegular reports whether f is an ordinary file.
func (f *File) IsRegular() bool { return f != nil && f.item.Kind == history.File }

// IsDocument reports whether f is an ordinary file with a Markdown extension.
func (f *File) IsDocument() bool { return f.IsRegular() && markdown.IsMarkdown(f.Name) }

// IsSymlink reports whether f is a symlink.
func (f *File) IsSymlink() bool { return f != nil && f.item.Kind == history.Symlink }

// IsSubmodule reports whether f is another repository, whose content is unknown.
func (f *File) IsSubmodule() bool { return f != nil && f.item.Kind == history.Submodule }

// RepoPath is the path from the repository root.
func (f *File) RepoPath() string { return f.item.Path }

// Stem is the name without its last extension.
func (f *File) Stem() string { return strings.TrimSuffix(f.Name, path.Ext(f.Name)) }

// Children returns a folder's entries, by name.
func (f *File) Children() []*File {
	if !f.IsDir() {
		return nil
	}
	f.folder.list.Do(func() {
		var items []source.Item
		items, f.folder.err = f.snapshot.source.List(f.item)
		files := make([]File, len(items))
		f.folder.children = make([]*File, len(items))
		for i, item := range items {
			child := &files[i]
			child.Path, child.Name = f.snapshot.relative(item.Path), textfile.Composed(path.Base(item.Path))
			child.Parent, child.snapshot, child.item = f, f.snapshot, item
			f.folder.children[i] = child
		}
		slices.SortFunc(f.folder.children, func(a, b *File) int {
			if a.Name == b.Name {
				return strings.Compare(a.Path, b.Path)
			}
			return strings.Compare(a.Name, b.Name)
		})
		if len(items) > fewChildren {
			f.folder.byName = make(map[string]*File, len(items))
			for _, child := range slices.Backward(f.folder.children) {
				f.folder.byName[child.Name] = child
			}
		}
	})
	return f.folder.children
}

// ListError returns why a folder could not be listed, or nil.
func (f *File) ListError() error {
	f.Children()
	return f.folder.err
}

// Child returns a folder's entry without following it, or nil.
func (f *File) Child(name string) *File {
	children := f.Children()
	if len(children) > fewChildren {
		if child := f.folder.byName[name]; child != nil {
			return child
		}
	} else if i := slices.IndexFunc(children, func(child *File) bool { return child.Name == name }); i >= 0 {
		return children[i]
	}
	if composed := textfile.Composed(name); composed != name {
		return f.Child(composed)
	}
	return nil
}

// Descendants returns everything below a folder, each folder before its entries. It follows no symlink.
func (f *File) Descendants() iter.Seq[*File] {
	return func(yield func(*File) bool) { f.descend(yield) }
}

func (f *File) descend(yield func(*File) bool) bool {
	for _, child := range f.Children() {
		if !yield(child) || !child.descend(yield) {
			return false
		}
	}
	return true
}

// Holds reports whether other is f or lies below it.
func (f *File) Holds(other *File) bool {
	for ; other != nil; other = other.Parent {
		if other == f {
			return true
		}
	}
	return false
}

// Lookup is Snapshot.Lookup for a path that starts at the folder f.
func (f *File) Lookup(name string) *File {
	if f == nil {
		return nil
	}
	return f.snapshot.Lookup(path.Join(f.Path, name))
}

// Reach is a quick Lookup from the folder f, for a path that climbs first and then descends, without a symlink.
// It is nil for any other path.
func (f *File) Reach(name string) *File {
	for name = strings.TrimPrefix(name, "./"); f != nil && strings.HasPrefix(name, "../"); name = name[len("../"):] {
		f = f.Parent
	}
	for part := range strings.SplitSeq(name, "/") {
		f = f.Child(part)
	}
	if f.IsSymlink() {
		return nil
	}
	return f
}

// Resolve returns what a symlink leads to, or nil if that is missing or outside the repository.
// Any other file resolves to itself.
func (f *File) Resolve() *File {
	if !f.IsSymlink() {
		return f
	}
	hops := maxSymlinkHops
	return f.follow(&hops)
}

// LinkTarget returns the path that a symlink names, as stored.
func (f *File) LinkTarget() string {
	target, _ := f.snapshot.source.Read(f.item) // an unreadable symlink leads nowhere
	return string(target)
}

func (f *File) follow(hops *int) *File {
	target := f.LinkTarget()
	if *hops--; *hops < 0 || target == "" || path.IsAbs(target) {
		return nil
	}
	if found, rest := f.snapshot.root.walk(path.Join(f.Parent.item.Path, target), hops); rest == "" && !found.IsSymlink() {
		return found
	}
	return nil
}

// walk takes a clean path.
func (f *File) walk(name string, hops *int) (*File, string) {
	if name == ".." || strings.HasPrefix(name, "../") {
		return nil, name
	}
	for name != "" && name != "." {
		first, rest, _ := strings.Cut(name, "/")
		child := f.Child(first)
		if child == nil {
			return f, name
		}
		if child.IsSymlink() {
			target := child.follow(hops)
			if target == nil {
				return child, path.Join(".", rest)
			}
			child = target
		}
		f, name = child, rest
	}
	return f, ""
}

func (f *File) ignoreRules() *gitignore.Rules {
	f.folder.parse.Do(func() {
		if f.Parent != nil {
			f.folder.rules = f.Parent.ignoreRules()
		}
		if file := f.Child(".gitignore"); file.IsRegular() {
			f.folder.rules = f.folder.rules.With(f.item.Path, file.Text())
		}
	})
	return f.folder.rules
}
