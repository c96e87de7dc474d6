package agents

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// reference is a name in frontmatter that stands for an agent or a skill.
type reference struct {
	kind hosts.Kind
	verb string
	at   yamldoc.Value
}

// referencesIn returns those that a file's host reads.
func referencesIn(it *inventory.Item) []reference {
	front := it.File.Front()
	if !front.Mentions("agent") && !front.Mentions("skills") {
		return nil
	}
	if it.Kind == hosts.Prompt || it.Kind == hosts.Skill && it.Host == hosts.Claude {
		return []reference{{hosts.Agent, "runs with", front.Get("agent")}}
	}
	if it.Kind != hosts.Agent {
		return nil
	}
	var found []reference
	for _, handoff := range front.Get("handoffs").Items() {
		found = append(found, reference{hosts.Agent, "hands off to", handoff.Get("agent")})
	}
	if it.Host == hosts.Copilot && front.Get("agents").IsList() {
		for _, name := range front.Get("agents").Items() {
			found = append(found, reference{hosts.Agent, "calls", name})
		}
	}
	if it.Host != hosts.Standard {
		for _, name := range front.Get("skills").Split() {
			found = append(found, reference{hosts.Skill, "preloads", name})
		}
	}
	return found
}

// isMet reports whether something in s answers to the name. To Claude Code, a command is a skill.
func (r reference) isMet(s *workspace.Snapshot, host *hosts.Host) bool {
	names, name := connections.NamesOf(s), r.at.Text()
	return names.Has(r.kind, name) || r.kind == hosts.Skill && host == hosts.Claude && names.Has(hosts.Prompt, name)
}

func unknownNames(p *checks.Pass, it *inventory.Item) (found []absentName) {
	for _, r := range referencesIn(it) {
		if r.at.Text() == "" || r.isMet(p.Workspace, it.Host) {
			continue
		}
		if absent, ok := judgeName(p, it, r); ok {
			found = append(found, absent)
		}
	}
	return found
}

func judgeName(p *checks.Pass, it *inventory.Item, r reference) (absentName, bool) {
	kind, name := r.kind, r.at.Text()
	if folder := it.Home.Child(kind.String() + "s"); folder.IsSubmodule() || slices.ContainsFunc(folder.Children(), (*workspace.File).IsSubmodule) {
		p.Unchecked("names that a submodule may supply", it.File.Path)
		return absentName{}, false
	}
	f := checks.Finding{Path: it.File.Path, Line: r.at.Line(), Key: kind.String() + " " + name, Message: fmt.Sprintf("%s the %s %s, which does not exist", r.verb, kind, name)}
	f.Group = fmt.Sprintf("references name the %s %s, which this repository does not have", kind, name)
	// Outside a project's own Copilot files, the user's setup often supplies the name.
	mayBeSupplied := !it.InProject() || it.Host != hosts.Copilot
	if (mayBeSupplied || isInEditorSettings(p.Workspace, "chat.agentFilesLocations")) && isDefinedElsewhere(p.Workspace, it, kind, name) {
		return absentName{}, false
	}
	if !mayBeSupplied {
		return absentName{Finding: f}, true
	}
	stem := path.Join(it.Home.Path, kind.String()+"s", name)
	return absentName{f, []string{stem + ".md", stem + ".agent.md", stem + "/SKILL.md"}}, true
}

func isInEditorSettings(s *workspace.Snapshot, words string) bool {
	return bytes.Contains(s.Lookup(".vscode/settings.json").Text(), []byte(words))
}

// isDefinedElsewhere reports whether the repository has a skill or an agent outside the folders of the inventory, from
// where a host or an installer may take it, or the name is one of OpenCode's own.
func isDefinedElsewhere(s *workspace.Snapshot, it *inventory.Item, kind hosts.Kind, name string) bool {
	if kind == hosts.Skill {
		return slices.ContainsFunc(refs.EndingWith(s, name+"/SKILL.md"), role.IsCurrent)
	}
	return it.Host == hosts.Standard && (name == "build" || name == "general") ||
		slices.ContainsFunc(slices.Concat(refs.EndingWith(s, name+".agent.md"), refs.EndingWith(s, ".claude/agents/"+name+".md")), role.IsCurrent)
}
