package connections

import (
	"path"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Names is what the agent files of a snapshot are called.
type Names struct {
	folders    map[string]bool // of skills
	files      map[string]bool // of the other kinds
	onlyGitHub bool
	// copilotAgents is the folder in which the editor takes any Markdown file for an agent.
	copilotAgents *workspace.File
	// called and declared give the names of files, and those in their frontmatter.
	called, declared func() map[nameOfKind]bool
}

// nameOfKind has the name in lower case.
type nameOfKind struct {
	kind hosts.Kind
	name string
}

// NamesOf returns the snapshot's names.
func NamesOf(s *workspace.Snapshot) *Names { return namesOf(s) }

var namesOf = workspace.Fact(func(s *workspace.Snapshot) *Names {
	n := &Names{folders: map[string]bool{}, files: map[string]bool{}, onlyGitHub: true, copilotAgents: s.Lookup(".github/agents")}
	items := inventory.Of(s).Items
	setOf := func(nameOf func(*inventory.Item) string) func() map[nameOfKind]bool {
		return sync.OnceValue(func() map[nameOfKind]bool {
			set := map[nameOfKind]bool{}
			for _, it := range items {
				set[nameOfKind{it.Kind, strings.ToLower(nameOf(it))}] = true
			}
			return set
		})
	}
	n.called = setOf(func(it *inventory.Item) string { return it.Name })
	n.declared = setOf(func(it *inventory.Item) string { return it.File.Front().Get("name").Text() })
	for _, it := range items {
		if it.Kind == hosts.Skill {
			n.folders[it.Name] = true
		} else {
			n.files[it.File.Name] = true
		}
		n.onlyGitHub = n.onlyGitHub && (!it.Counted || it.Home.Path == ".github")
	}
	return n
})

// Has reports whether a skill or agent answers to a name: its file's, or the one in its frontmatter, in any case.
// It is also true for a name that is not the workspace's to supply: built in, a variable, or with a plugin's prefix.
func (n *Names) Has(kind hosts.Kind, name string) bool {
	if strings.ContainsAny(name, ":${<*") || kind == hosts.Agent && builtInAgents.Has(strings.ToLower(name)) {
		return true
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(path.Base(name), ".md"), ".agent")
	short := nameOfKind{kind, strings.ToLower(stem)}
	return kind == hosts.Agent && n.copilotAgents.Child(stem+".md") != nil || n.called()[short] || n.declared()[short] || n.declared()[nameOfKind{kind, strings.ToLower(name)}]
}

var builtInAgents = hosts.Union(func(h *hosts.Host) hosts.Words { return h.BuiltInAgents })

// UnknownAgent returns the agent that a prompt asks for and the workspace lacks, or "".
func UnknownAgent(s *workspace.Snapshot, it *inventory.Item) string {
	if it.Kind != hosts.Prompt || !it.File.Front().Mentions("agent") {
		return ""
	}
	if name := it.File.Front().Get("agent").Text(); name != "" && !NamesOf(s).Has(hosts.Agent, name) {
		return name
	}
	return ""
}
