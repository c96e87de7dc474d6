package agents

import (
	"regexp"

	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isReadByPath reports whether a file has no frontmatter, and the project's own agent files send the agent to it. It
// then needs no host to load it.
func isReadByPath(s *workspace.Snapshot, f *workspace.File) bool {
	return f != nil && workspace.Memo(s, findRouted)[f] && f.Front() == nil
}

// routedFiles are those that such a file links to, or names by their whole path.
type routedFiles map[*workspace.File]bool

var manifestPath = regexp.MustCompile(`[\w./-]+/(?:SKILL|agents/[\w.-]+)\.md`)

func findRouted(s *workspace.Snapshot) routedFiles {
	routed := routedFiles{}
	for _, it := range inventory.Of(s).Items {
		if !it.InProject() || it.Kind == inventory.Skill {
			continue
		}
		for _, l := range refs.Of(s).From(it.File) {
			routed[l.To] = routed[l.To] || l.To != it.File
		}
		for _, name := range manifestPath.FindAll(it.File.Text(), -1) {
			if f := s.Lookup(string(name)); f != it.File {
				routed[f] = true
			}
		}
	}
	return routed
}

// guideFolders hold a skill that is read by its path.
type guideFolders map[*workspace.File]bool

func findGuideFolders(s *workspace.Snapshot) guideFolders {
	folders := guideFolders{}
	for _, it := range inventory.Of(s).Items {
		if it.Kind == inventory.Skill && isReadByPath(s, it.File) {
			folders[it.File.Parent.Parent] = true
		}
	}
	return folders
}

func (m *manifestOf) hasLackedFrontmatter() bool {
	return age.HasLasted(m.snapshot, m.File, func(before *markdown.Document) bool { return before.Front == nil })
}
