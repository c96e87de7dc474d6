package drift

import (
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// removals are the files and folders that one step removed, and whose paths end the same way.
type removals struct {
	step     *workspace.Step
	versions []workspace.Version
	// byStart has positions in versions, by what comes before that ending.
	byStart map[string][]int
}

var removalsByEnding = workspace.Fact(func(s *workspace.Snapshot) func(rest string) []removals {
	return memo.ByKey(func(rest string) (all []removals) {
		for _, v := range s.Timeline().Removed(path.Base(rest)) {
			start, ends := startOf(v.Path, rest)
			if !ends {
				continue
			}
			if all == nil || all[len(all)-1].step != v.Step {
				all = append(all, removals{step: v.Step, byStart: map[string][]int{}})
			}
			r := &all[len(all)-1]
			r.byStart[start], r.versions = append(r.byStart[start], len(r.versions)), append(r.versions, v)
		}
		return all
	})
})

// from returns those that start at one of some folders, in the step's order.
func (r removals) from(starts []string) (found []workspace.Version) {
	var positions []int
	for _, start := range starts {
		positions = append(positions, r.byStart[start]...)
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		found = append(found, r.versions[i])
	}
	return found
}

// foldersAbove returns the folders that hold a path, the nearest first.
func foldersAbove(name string) (dirs []string) {
	for name != "." {
		name = path.Dir(name)
		dirs = append(dirs, name)
	}
	return dirs
}
