// Package drift finds what documents say of the code, and is no longer so. It serves the suite code and its namesakes in
// the suite agents with one proof: the mention was true while its text stood, and is false now.
package drift

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// IsAgentFile reports whether a document's findings carry the id of the suite agents.
func IsAgentFile(f *workspace.File) bool { return itemOf(f) != nil }

// itemOf returns the agent file that f is, or is a resource of.
func itemOf(f *workspace.File) *inventory.Item {
	inv := inventory.Of(f.Snapshot())
	return cmp.Or(inv.Item(f), inv.Item(inventory.SkillFolder(f).Child("SKILL.md")))
}

// reachOf returns the folder whose code a document can speak of, from the repository's root. What is offered to other
// projects speaks of theirs, and of its own plugin or skill.
func reachOf(f *workspace.File) string {
	it := itemOf(f)
	if it != nil && it.InProject() {
		return "."
	}
	if home := cmp.Or(inventory.PluginFolder(f), inventory.SkillFolder(f)); home != nil {
		return home.RepoPath()
	}
	if it != nil {
		return f.Parent.RepoPath()
	}
	return "."
}

// isWithin takes paths from the repository's root.
func isWithin(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

func isForContributors(f *workspace.File) bool {
	return slices.Contains([]string{"contributing", "development", "developing", "hacking"}, strings.ToLower(f.Stem()))
}

// Documents examines and returns the agent files, or the other documents, that speak of the project as it is.
func Documents(p *checks.Pass, forAgents bool) []*workspace.File {
	return p.Documents(func(f *workspace.File) bool { return IsAgentFile(f) == forAgents && role.IsCurrent(f) })
}

// SkipsWithoutHistory skips a check, and says so, where neither git nor a base can prove anything.
func SkipsWithoutHistory(p *checks.Pass) bool {
	s := p.Workspace
	if gap := s.HistoryGap(); gap != nil && !s.IsCompared() && s.Timeline().IsEmpty() {
		p.Hindered(gap.Error())
		return true
	}
	return false
}

// layoutOf returns a document whose code can be told from its prose. It reports one that is past a limit.
func layoutOf(p *checks.Pass, f *workspace.File) *markdown.Document {
	doc, err := f.Document()
	if err == nil {
		err = doc.LayoutError()
	} else if !workspace.IsPastLimit(err) {
		return nil
	}
	if err != nil {
		p.ReportPastLimit(f, p.Severity(), err.Error())
		return nil
	}
	return doc
}

const reasonLacking = "mentions whose proof needs an old file that the clone lacks"

func inCommit(c *history.Commit) string {
	if c == nil {
		return ""
	}
	return " in " + history.Short(c.ID)
}
