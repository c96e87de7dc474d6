package workspace

import "github.com/dreamcheck/dreamcheck/internal/source"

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

// TextBeforeChange returns what f held before the change that is being checked: in the base, or else in the head
// commit. It follows a rename. The second result is false when there is no such change, or it left f's text alone.
func (f *File) TextBeforeChange() ([]byte, bool) {
	s, p := f.snapshot, f.snapshot.past
	var before *Snapshot
	var st *step
	switch {
	case s.ComparedWith() != nil:
		before, st = p.base, p.sinceBase
	case p.base == nil && p.head != nil && p.disk != nil:
		before, st = p.committed(), p.uncommitted()
	default:
		return nil, false
	}
	if was := before.entry(f.RepoPath()); was != nil && was.ID() == f.ID() {
		return nil, false
	}
	return Removal{step: st}.TextBefore(f), true
}
