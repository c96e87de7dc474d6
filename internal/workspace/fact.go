package workspace

import "github.com/dreamcheck/dreamcheck/internal/memo"

// Fact declares something that follows from a snapshot alone, and is worked out once for each. It lets the packages that
// interpret a snapshot share their work without the snapshot knowing them. Declare it as a package's variable, where
// neither a clock nor a configuration can reach it.
func Fact[T any](compute func(*Snapshot) T) func(*Snapshot) T {
	return memo.Declare(func(s *Snapshot) *memo.Table { return &s.facts }, compute)
}

// FileFact is Fact for one file or folder in its snapshot.
func FileFact[T any](compute func(*File) T) func(*File) T {
	return memo.Declare(func(f *File) *memo.Table { return &f.facts }, compute)
}

// ContentFact is Fact for what follows from a regular file's path and bytes alone. Snapshots share the result.
func ContentFact[T any](compute func(*File) T) func(*File) T {
	return memo.Declare(func(f *File) *memo.Table { return &f.shared().facts }, compute)
}
