package refs

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var lineSuffix = regexp.MustCompile(`:\d+(?:[-:]\d+)?$`)

// IsForgiven reports whether a link's only reader copes with its fault. An agent finds a file from the root, with
// backslashes, without its extension or with a line number, and a browser turns the backslashes of HTML.
func (l Ref) IsForgiven() bool {
	s := l.From.Snapshot()
	if !l.IsLink() {
		return false
	}
	if !inventory.Of(s).IsForAgents(l.From) || l.From.Name == "README.md" && inventory.Of(s).Item(l.From) == nil { // no host loads that, and GitHub shows it
		return l.State == Backslashes && l.HTML
	}
	return l.State == WrongStart || l.State == Backslashes ||
		l.State == Missing && l.Path != "" && cmp.Or(s.Lookup(l.Path+".md"), s.Lookup(lineSuffix.ReplaceAllString(l.Path, ""))) != nil
}

// WorksWhereShown reports whether a link that fails in its own file works where that text is shown: under a symlink's
// name, in a page that includes it, in a generated manual, or on an organisation's profile. GitHub shows a folder's
// README and the community files as they stand, so for those only a symlink counts.
func (l Ref) WorksWhereShown() bool {
	s := l.From.Snapshot()
	if !l.IsLink() {
		return false
	}
	if (l.State == Missing || l.State == WrongStart) && l.IsRelative() &&
		slices.ContainsFunc(symlinkFolders(s)[l.From], func(dir *workspace.File) bool { return dir.Lookup(l.Name()) != nil }) {
		return true
	}
	return l.State == WrongStart && l.From.RepoPath() == "profile/README.md" ||
		!role.IsEntryPage(l.From) && !role.IsConventional(l.From) && (worksWhereIncluded(s, l) || isFoundByManual(s, l))
}

// symlinkFolders are, for each document, the other folders in which it has a name.
var symlinkFolders = workspace.Fact(func(s *workspace.Snapshot) map[*workspace.File][]*workspace.File {
	folders := map[*workspace.File][]*workspace.File{}
	for _, f := range s.Files() {
		if f.IsSymlink() && markdown.IsMarkdown(f.Name) {
			folders[f.Resolve()] = append(folders[f.Resolve()], f.Parent)
		}
	}
	return folders
})
