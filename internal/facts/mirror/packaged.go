package mirror

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Original returns the file that f would be a packaged copy of, by its place alone, or nil: the file whose whole
// path ends f's, or the agent file of the same name that a host loads. The caller confirms it by content.
func Original(s *workspace.Snapshot, f *workspace.File) *workspace.File {
	inv := inventory.Of(s)
	if inv.Item(f) != nil {
		return nil
	}
	for _, ending, deeper := strings.Cut(f.Path, "/"); deeper; _, ending, deeper = strings.Cut(ending, "/") {
		// One ordinary folder down, as in docs/, a copy is as much read as its original.
		top := strings.TrimSuffix(f.Path, "/"+ending)
		packaged := strings.Contains(top, "/") || isBuildOutput(top)
		if original := s.Lookup(ending); packaged && original.IsRegular() && original != f && (strings.Contains(ending, "/") || isReadme(f)) {
			return original
		}
	}
	ending := f.Name
	if skill := inventory.SkillFolder(f); skill != nil && inv.Item(skill.Child("SKILL.md")) == nil {
		ending = workspace.Relative(skill.Parent.RepoPath(), f.RepoPath())
	} else if !inv.IsManifest(f) {
		return nil
	}
	for _, other := range refs.EndingWith(s, ending) {
		if other != f && isLoaded(s, other) {
			return other
		}
	}
	return nil
}

func isBuildOutput(folder string) bool {
	return folder == "dist" || folder == "build" || folder == "out"
}

// isLoaded reports whether a host loads f, or the skill that it belongs to.
func isLoaded(s *workspace.Snapshot, f *workspace.File) bool {
	if skill := inventory.SkillFolder(f); skill != nil {
		f = skill.Child("SKILL.md")
	}
	return inventory.Of(s).Item(f) != nil
}
