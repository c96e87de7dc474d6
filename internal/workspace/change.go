package workspace

import (
	"cmp"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Change is the difference between a snapshot and its base, in the snapshot's paths.
type Change struct {
	base, head *Snapshot
	diff       func() *source.Diff
}

// Since returns what changed since a base that Base returned.
func (s *Snapshot) Since(base *Snapshot) Change { return Change{base, s, s.past.sinceBase.diff} }

// ComparedWith returns the base of s, or nil.
func (s *Snapshot) ComparedWith() *Snapshot {
	if s.past.base == s {
		return nil
	}
	return s.past.base
}

func (c Change) sides(name string) (was, is *File) {
	return c.base.entry(c.base.RepoPath(name)), c.head.entry(c.head.RepoPath(name))
}

// Edited reports whether a file was added, changed or removed.
func (c Change) Edited(name string) bool {
	was, is := c.sides(name)
	if was == nil || is == nil {
		return was != is
	}
	return !is.IsDir() && was.ID() != is.ID()
}

// Removed reports whether the base's file or folder is gone from that path.
func (c Change) Removed(name string) bool {
	was, is := c.sides(name)
	return was != nil && is == nil
}

// PathNow returns where a path of the base is now. That is the same path unless it was renamed.
func (c Change) PathNow(name string) string {
	if name != "" && c.Removed(name) {
		if to := c.diff().Destination(c.head.RepoPath(name)); to != "" {
			return c.head.relative(to)
		}
	}
	return name
}

// PathBefore is the inverse of PathNow, for a file.
func (c Change) PathBefore(name string) string {
	if was, is := c.sides(name); was == nil && is != nil {
		if from := c.diff().Origin(c.head.RepoPath(name)); from != "" {
			return c.head.relative(from)
		}
	}
	return name
}

// changeAtHand returns the change that is being checked, and the tree before it: the base, or else the head commit.
// Both are nil when there is no such change.
func (s *Snapshot) changeAtHand() (*Snapshot, *step) {
	switch p := s.past; {
	case s.ComparedWith() != nil:
		return p.base, p.sinceBase
	case p.base == nil && p.head != nil && p.disk != nil:
		return p.committed(), p.uncommitted()
	}
	return nil, nil
}

// PathBeforeChange returns the path in the repository from which the change at hand moved f, or else its own.
func (f *File) PathBeforeChange() string {
	if before, st := f.snapshot.changeAtHand(); before != nil && before.entry(f.RepoPath()) == nil {
		return cmp.Or(st.diff().Origin(f.RepoPath()), f.RepoPath())
	}
	return f.RepoPath()
}

// TextBeforeChange returns what f held before the change at hand. It follows a rename. The second result is false
// when there is no such change, or it left f alone.
func (f *File) TextBeforeChange() ([]byte, bool) {
	before, st := f.snapshot.changeAtHand()
	if before == nil {
		return nil, false
	}
	if was := before.entry(f.RepoPath()); was != nil && was.ID() == f.ID() {
		return nil, false
	}
	return st.TextBefore(f), true
}

// BeforeChange returns s as it was before the change at hand, or s itself if there is none.
func (s *Snapshot) BeforeChange() *Snapshot {
	before, _ := s.changeAtHand()
	return cmp.Or(before, s)
}

// BeforeLatestWork returns s as it was before the latest work: its base, or else the commit before the last. For a base, or
// another commit's tree, that is s itself. It is nil where nothing earlier can be read.
func (s *Snapshot) BeforeLatestWork() *Snapshot {
	type parent struct{ *Snapshot }
	switch p := s.past; {
	case p.base != nil:
		return p.base
	case p.disk == nil:
		return s
	case p.head == nil:
		return nil
	}
	return Memo(s, func(s *Snapshot) parent {
		if parents, err := s.past.repo.Parents(s.past.head); err == nil && len(parents) > 0 {
			return parent{s.atCommit(parents[0])}
		}
		return parent{}
	}).Snapshot
}

func (s *Snapshot) atCommit(c *history.Commit) *Snapshot {
	return s.At(source.Tree(s.past.repo, c.Tree), c)
}

// In returns f as an earlier snapshot has it, or nil. It follows a rename by the change at hand.
func (f *File) In(earlier *Snapshot) *File {
	if earlier == nil {
		return nil
	}
	return earlier.root.Lookup(f.PathBeforeChange())
}

// BeforeLatestWork returns f as the snapshot of that name has it, or nil. It follows a rename by the last commit too.
func (f *File) BeforeLatestWork() *File {
	p, earlier := f.snapshot.past, f.snapshot.BeforeLatestWork()
	if was := f.In(earlier); was != nil || earlier == nil || p.base != nil || p.disk == nil {
		return was
	}
	if from := p.stepOf(p.head).diff().Origin(f.PathBeforeChange()); from != "" {
		return earlier.root.Lookup(from)
	}
	return nil
}
