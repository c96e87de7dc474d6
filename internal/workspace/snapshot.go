// Package workspace is an immutable view of a repository's files, which is all that a check sees.
// Files are listed, read and parsed on first use, and once.
package workspace

import (
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Snapshot is the checked folder at one moment, inside the repository that its links may reach into.
// Paths use slashes and are relative to the checked folder, so those outside it start with "../".
// A Snapshot is safe for concurrent use, and the slices it returns must not be changed.
type Snapshot struct {
	source source.Source
	prefix string // the checked folder, from the repository root
	root   *File
	// twin lends the content that it has in common with this snapshot.
	twin     *Snapshot
	edits    source.Edits // how it differs from the twin, if that is known
	past     *past
	outside  Outside
	local    func() *Snapshot
	declared Declared
	facts    memo.Table
}

func newSnapshot(src source.Source, prefix string) *Snapshot {
	s := &Snapshot{source: src, prefix: prefix, past: &past{committedPast: &committedPast{}}}
	s.root = &File{Path: s.relative("."), item: src.Root(), snapshot: s}
	s.local = func() *Snapshot { return s }
	return s
}

// Prefix is the checked folder's path from the repository root: "." when it is the root.
func (s *Snapshot) Prefix() string { return s.prefix }

// Root returns the repository's top folder, which is the checked folder outside git.
func (s *Snapshot) Root() *File { return s.root }

// Dir returns the checked folder. It is nil in a commit that does not have it.
func (s *Snapshot) Dir() *File { return s.Lookup(".") }

// Lookup returns the file or folder at a path, following symlinks inside the repository, or nil.
// Letter case matters on every file system.
func (s *Snapshot) Lookup(name string) *File {
	found, rest := s.Walk(name)
	if rest != "" {
		return nil
	}
	return found
}

// Walk follows a path as far as it exists. It returns the last file or folder reached and the rest of the path,
// which is empty when all of it exists. It stops at a submodule, and at a symlink that leads nowhere.
// A path above the repository gives nil.
func (s *Snapshot) Walk(name string) (*File, string) {
	hops := maxSymlinkHops
	return s.root.walk(s.RepoPath(name), &hops)
}

// RepoPath turns a path of the snapshot into one from the repository root.
func (s *Snapshot) RepoPath(name string) string {
	if s.prefix == "." {
		return path.Clean(name)
	}
	return path.Join(s.prefix, name)
}

// relative is the inverse of RepoPath.
func (s *Snapshot) relative(repoPath string) string { return Relative(s.prefix, repoPath) }

// Relative returns the path that leads from the folder dir to target. Both start at the same folder,
// and dir does not climb above it.
func Relative(dir, target string) string {
	up := ""
	for ; dir != "."; dir, up = path.Dir(dir), up+"../" {
		if target == dir {
			return path.Clean(up + ".")
		}
		if rest, ok := strings.CutPrefix(target, dir+"/"); ok {
			return up + rest
		}
	}
	if up == "" {
		return target
	}
	return path.Clean(up + target)
}

// listing is everything below the checked folder.
type listing struct{ files, documents, dirs []*File }

var listingOf = Fact(func(s *Snapshot) listing {
	var l listing
	top := s.Dir()
	if top == nil {
		return l
	}
	for level := []*File{top}; len(level) > 0; {
		var next []*File
		for _, children := range parallel.Map(level, (*File).Children) {
			for _, child := range children {
				if child.IsDir() {
					next = append(next, child)
				}
			}
		}
		level = next
	}
	l.dirs = append(l.dirs, top)
	for f := range top.Descendants() {
		if f.IsDir() {
			l.dirs = append(l.dirs, f)
			continue
		}
		l.files = append(l.files, f)
		if f.IsDocument() {
			l.documents = append(l.documents, f)
		}
	}
	return l
})

// Files returns all files and symlinks below the checked folder, in order.
func (s *Snapshot) Files() []*File { return listingOf(s).files }

// Dirs returns the checked folder and all folders below it, in order.
func (s *Snapshot) Dirs() []*File { return listingOf(s).dirs }

// Documents returns the Markdown files below the checked folder. A symlink is only a second name, and is left out.
func (s *Snapshot) Documents() []*File { return listingOf(s).documents }

// Ignored reports whether the repository's .gitignore files cover a path, which need not exist.
func (s *Snapshot) Ignored(name string) bool {
	repoPath := s.RepoPath(name)
	dir, rules := s.root, s.root.ignoreRules()
	for start := 0; ; {
		end := strings.IndexByte(repoPath[start:], '/')
		if end < 0 {
			// What is missing could be a file or a folder.
			return rules.Ignores(repoPath, false) || path.Ext(strings.TrimPrefix(repoPath[start:], ".")) == "" && rules.Ignores(repoPath, true)
		}
		end += start
		if rules.Ignores(repoPath[:end], true) {
			return true
		}
		if dir = dir.Child(repoPath[start:end]); dir.IsDir() {
			rules = dir.ignoreRules()
		}
		start = end + 1
	}
}

// At returns the same checked folder in a git tree, with no local state. It shares the documents
// that it has in common with s. Its history starts at commit, which may be nil.
func (s *Snapshot) At(tree source.Source, commit *history.Commit) *Snapshot {
	other := newSnapshot(tree, s.prefix)
	other.twin, other.declared, other.outside.Home = s, s.declared, s.outside.Home
	other.past = newPast(other, s.past.repo, commit, nil)
	return other
}

// Forget stops s from borrowing content, so that a long chain of snapshots can be freed.
// It must not run beside any other use of s.
func (s *Snapshot) Forget() { s.twin = nil }
