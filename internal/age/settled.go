package age

import "github.com/dreamcheck/dreamcheck/internal/workspace"

// Settled returns the repository before the latest work. It is nil in one that is not old, and where a shallow clone
// hides it.
func Settled(s *workspace.Snapshot) *workspace.Snapshot {
	if !Of(s).IsOld {
		return nil
	}
	return s.BeforeLatestWork()
}

// SettledAt returns the file that stood at a path in Settled, or nil.
func SettledAt(s *workspace.Snapshot, name string) *workspace.File {
	if settled := Settled(s); settled != nil {
		return settled.Lookup(name)
	}
	return nil
}

// SettledVersion returns f as it was in Settled, perhaps under another name, or nil.
func SettledVersion(s *workspace.Snapshot, f *workspace.File) *workspace.File {
	if !Of(s).IsOld {
		return nil
	}
	return f.BeforeLatestWork()
}
