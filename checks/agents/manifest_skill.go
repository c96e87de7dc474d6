package agents

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func (m *manifestOf) standardSkill() {
	const required = "which the Agent Skills specification requires"
	if m.File.Front() == nil {
		m.require(m.absenceLevel(), required, "name", "description")
		return
	}
	at := m.nameLevel()
	m.require(at, required, "name")
	m.require(dropped, required, "description")
	for key, limit := range map[string]int{"name": maxSkillName, "description": maxDescription, "compatibility": maxCompatibility} {
		if n := utf8.RuneCountInString(m.text(key)); n > limit {
			m.report(dropped, key, "length", "has a %s of %s characters; the Agent Skills limit is %s", key, checks.Thousands(n), checks.Thousands(limit))
		}
	}
	switch name := m.text("name"); {
	case name == "":
	case !skillName.MatchString(name):
		m.report(at, "name", "form", "has the name %s; a skill's name may have only lowercase letters, digits and single hyphens", name)
	case name != m.Name && name != m.File.Parent.Name && !isWholeRepository(m.File.Parent):
		// An installer makes the folder from the name, so a collection may give its skills a prefix on purpose.
		if !m.InProject() && hasAffix(m.Item) && at == dropped {
			at = mayLoad
		}
		m.report(at, "name", "folder", "has the name %s, but its folder is %s; the Agent Skills specification requires them to be equal", name, m.Name)
	}
}

// nameLevel lowers a fault of the name where the skill is for Claude Code, which takes any name, or for a plugin's host.
func (m *manifestOf) nameLevel() level {
	switch {
	case !m.Host.Place(m.Kind).Required.Has("name") && !m.Plugin:
		return loads
	case m.Host == hosts.Gemini && m.text("name") != "": // it takes any
		return loads
	case m.Host != hosts.Standard && m.Host != hosts.Codex:
		return dropped
	case m.Home.Name != ".agents" && m.snapshot.Lookup(".claude-plugin/marketplace.json") != nil:
		return loads
	case m.Plugin:
		return mayLoad
	}
	return dropped
}

// absenceLevel lowers a SKILL.md without frontmatter that may be a guide of that name: one that the project's instructions
// send the agent to by its path, or one outside a folder of skills.
func (m *manifestOf) absenceLevel() level {
	switch {
	case !m.InProject() && !m.Plugin && isReadByPath(m.snapshot, m.File):
		return loads
	case m.File.Parent.Parent == nil, strings.Contains("/"+m.File.Path, "/skills/"):
		return dropped
	}
	return mayLoad
}

// isWholeRepository reports whether a skill's folder is only where the repository keeps its one skill. An installer names it.
func isWholeRepository(dir *workspace.File) bool {
	return dir.Path == "skill" || dir.Path == "skills" || dir.Path[0] == '.' && !strings.Contains(dir.Path, "/")
}

// hasAffix reports whether a skill's name is its folder's with a word more or less at one end.
func hasAffix(it *inventory.Item) bool {
	extends := func(long, short string) bool {
		return strings.HasPrefix(long, short+"-") || strings.HasSuffix(long, "-"+short)
	}
	name := it.File.Front().Get("name").Text()
	return it.Kind == hosts.Skill && (extends(name, it.Name) || extends(it.Name, name))
}

func (m *manifestOf) claudeSkill() {
	if n := utf8.RuneCountInString(m.text("description") + m.text("when_to_use")); n > maxClaudeListing && !hosts.IsOn(m.text("disable-model-invocation")) {
		m.report(mayLoad, "description", "length", "has %s characters of description and when_to_use; Claude Code cuts them at %s", checks.Thousands(n), checks.Thousands(maxClaudeListing))
	}
}

// tooDeep reports a skill in a group, unless something else leads its host there.
func (m *manifestOf) tooDeep() {
	s, group := m.snapshot, workspace.Relative(m.Home.RepoPath(), m.File.Parent.Parent.RepoPath())
	isListed := slices.ContainsFunc(settingsFiles(s), func(settings settingsFile) bool {
		return settings.Format == hosts.Marketplace && m.Plugin && bytes.Contains(settings.file.Text(), []byte(group))
	})
	if isListed || m.Host == hosts.Copilot && isInEditorSettings(s, "chat.agentSkillsLocations") {
		return
	}
	f := checks.Finding{
		Path: m.File.Path, Key: "depth", Message: fmt.Sprintf("is in the folder %s, but %s looks only for skills/NAME/SKILL.md", group, m.Host.Name),
		Group: "skills in " + m.File.Parent.Parent.Path + " are one folder too deep",
	}
	if routedFilesOf(s)[m.File] {
		f.Lower(checks.Info, checks.LenientHost)
	}
	m.faults = append(m.faults, f)
}
