package workspace

import (
	"path"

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

// IsCompared reports whether s is a head that has a base, or is that base.
func (s *Snapshot) IsCompared() bool { return s.past.base != nil }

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

// PathNow returns where a path of the base is now. That is the same path unless it was renamed. One that had no file,
// as a dead link's has not, goes with the nearest folder above it.
func (c Change) PathNow(name string) string {
	if name == "" {
		return name
	}
	for above := name; path.Base(above) != "." && path.Base(above) != ".."; above = path.Dir(above) {
		was, is := c.sides(above)
		if is != nil {
			break
		}
		if was == nil {
			continue
		}
		if to := c.diff().Destination(c.head.RepoPath(above)); to != "" {
			now := c.head.relative(to) + name[len(above):]
			if old, _ := c.sides(name); old == nil || c.head.Lookup(now) != nil {
				return now
			}
			break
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
