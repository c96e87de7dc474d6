// Package age tells what has lasted in a repository from what a change has just brought. A fault that people have
// lived with is less surely one.
//
// It looks back to two points. The change at hand is the uncommitted work, or everything since a base. What is settled
// is older than that and, without a base, than the last commit too, since a run after a push answers for that commit.
package age

import (
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// In a repository of up to fewDocuments, all are taken to be read. With up to fewCommits as well, nothing has lasted
// long enough to be doubted.
const fewDocuments, fewCommits = 25, 20

// MinHabit is in how many agent files one fault must have lasted to be a habit, and HabitNote says so in a message.
const (
	MinHabit  = 3
	HabitNote = " (several files have long been so, perhaps on purpose)"
)

// Age says how far a repository is from one whose every line was just written, for a page that people read.
// Without an earlier commit it is neither large nor old.
type Age struct{ IsLarge, IsOld bool }

// Of returns the age of the whole repository, whatever folder of it is checked.
func Of(s *workspace.Snapshot) Age { return workspace.Memo(s, measure) }

func measure(s *workspace.Snapshot) Age {
	if !s.HasPast() {
		return Age{}
	}
	if len(s.Documents()) > fewDocuments || countDocuments(s) > fewDocuments {
		return Age{IsLarge: true, IsOld: true}
	}
	commits := 0
	_ = s.Log(func(*history.Commit) bool { commits++; return commits <= fewCommits }) // commits that are hidden do not count
	return Age{IsOld: commits > fewCommits}
}

func countDocuments(s *workspace.Snapshot) (n int) {
	for f := range s.Root().Descendants() {
		if f.IsRegular() && markdown.IsMarkdown(f.Name) && role.Of(s, f.Parent) < role.Vendored {
			n++
		}
	}
	return n
}

// IsNew reports whether the change at hand added a file.
func IsNew(f *workspace.File) bool {
	before, changed := f.TextBeforeChange()
	return changed && before == nil
}

// HasLasted reports whether a fault of f is older than the change at hand, in an old repository. If the change
// edited or moved f, hadFault is asked about the earlier version. Nothing lasts through a move to another host.
func HasLasted(s *workspace.Snapshot, f *workspace.File, hadFault func(before *markdown.Document) bool) bool {
	before, changed := f.TextBeforeChange()
	return (!changed || before != nil && hostFolder(f.PathBeforeChange()) == hostFolder(f.RepoPath()) && hadFault(markdown.New(before))) && Of(s).IsOld
}

// BeforeChange returns the snapshot that shows the project's habits before the change at hand, and f in it. The file is
// nil in a repository that is not old, and if the change added it or moved it to another host.
func BeforeChange(s *workspace.Snapshot, f *workspace.File) (*workspace.Snapshot, *workspace.File) {
	if !Of(s).IsOld {
		return s, nil
	}
	before := s.BeforeChange()
	was := f.In(before)
	switch {
	case was == nil || hostFolder(was.RepoPath()) != hostFolder(f.RepoPath()):
		return s, nil
	case before.Dir() == nil && was.ID() == f.ID(): // the checked folder itself was renamed
		return s, f
	}
	return before, was
}

// hostFolder returns the outermost dot folder of a path, or "".
func hostFolder(name string) string {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if len(folder) > 1 && folder[0] == '.' {
			return folder
		}
	}
	return ""
}
