package agents

import (
	"regexp"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isReadByPath reports whether a file has no frontmatter, and the project's own agent files send the agent to it. It
// then needs no host to load it.
func isReadByPath(s *workspace.Snapshot, f *workspace.File) bool {
	return f != nil && routedFilesOf(s)[f] && f.Front() == nil
}

var manifestPath = regexp.MustCompile(`[\w./-]+/(?:SKILL|agents/[\w.-]+)\.md`)

// routedFilesOf returns those that such a file links to, or names by their whole path.
var routedFilesOf = workspace.Fact(func(s *workspace.Snapshot) map[*workspace.File]bool {
	routed := map[*workspace.File]bool{}
	for _, it := range inventory.Of(s).Items {
		if !it.InProject() || it.Kind == hosts.Skill {
			continue
		}
		for l := range refs.From(it.File) {
			routed[l.To] = routed[l.To] || l.To != it.File
		}
		for _, name := range manifestPath.FindAll(it.File.Text(), -1) {
			if f := s.Lookup(string(name)); f != it.File {
				routed[f] = true
			}
		}
	}
	return routed
})
