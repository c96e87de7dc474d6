package agents

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func (m *manifestOf) standardSkill() {
	const required = "which the Agent Skills specification requires"
	if m.File.Front() == nil {
		m.require(m.absenceSeverity(), required, "name", "description")
		return
	}
	severity := m.nameSeverity()
	m.require(severity, required, "name")
	m.require(checks.Error, required, "description")
	for key, limit := range map[string]int{"name": maxSkillName, "description": maxDescription, "compatibility": maxCompatibility} {
		if n := utf8.RuneCountInString(m.text(key)); n > limit {
			m.report(checks.Error, key, "length", "has a %s of %s characters; the Agent Skills limit is %s", key, checks.Thousands(n), checks.Thousands(limit))
		}
	}
	switch name := m.text("name"); {
	case name == "":
	case !skillName.MatchString(name):
		if !m.InProject() && !strings.Contains(name, " ") && bool(workspace.Memo(m.snapshot, hasOwnNaming)) {
			severity = checks.Info
		}
		m.report(severity, "name", "form", "has the name %s; a skill's name may have only lowercase letters, digits and single hyphens", name)
	case name != m.Name && name != m.File.Parent.Name && !isWholeRepository(m.File.Parent):
		// An installer makes the folder from the name, so a collection may give its skills a prefix on purpose.
		if !m.InProject() && hasAffix(m.Item) {
			severity = min(severity, checks.Warn)
			if slices.ContainsFunc(inventory.Of(m.snapshot).Items, func(other *inventory.Item) bool { return other != m.Item && hasAffix(other) }) {
				severity = checks.Info
			}
		}
		if m.File.Parent.Child("__init__.py") != nil && strings.ReplaceAll(name, "-", "_") == m.Name { // Python cannot import a name with a hyphen
			severity = min(severity, checks.Warn)
		}
		m.report(severity, "name", "folder", "has the name %s, but its folder is %s; the Agent Skills specification requires them to be equal", name, m.Name)
	}
}

// nameSeverity doubts a fault of the name where no strict host is known to load the skill. The specification advises
// hosts to load it all the same, and after a while the project's own has evidently done so.
func (m *manifestOf) nameSeverity() checks.Severity {
	switch {
	case m.Host != inventory.AnyHost:
		return checks.Error
	case m.Home.Name != ".agents" && m.snapshot.Lookup(".claude-plugin/marketplace.json") != nil, // Claude Code takes any name
		m.InProject() && m.hasKeptName():
		return checks.Info
	case m.Plugin, m.hasKeptName():
		return checks.Warn
	}
	return checks.Error
}

// absenceSeverity doubts a SKILL.md without frontmatter that may be a guide of that name: one that the project's
// instructions send the agent to by its path, an old one beside such, or a lone one outside a folder of skills.
func (m *manifestOf) absenceSeverity() checks.Severity {
	above := m.File.Parent.Parent
	if s := m.snapshot; !m.InProject() && !m.Plugin && (isReadByPath(s, m.File) || workspace.Memo(s, findGuideFolders)[above] && m.hasLackedFrontmatter()) {
		return checks.Info
	}
	isDescribedApart := !m.InProject() && slices.ContainsFunc(m.File.Parent.Children(), describesSkill)
	isTableOfContents := m.File.Parent == m.snapshot.Dir() && m.snapshot.Lookup("skills").IsDir()
	if (isDescribedApart || isTableOfContents) && m.File.In(m.snapshot.BeforeChange()).Front() == nil {
		return checks.Info
	}
	isSkill := func(dir *workspace.File) bool { return dir != m.File.Parent && dir.Child("SKILL.md") != nil }
	if above == nil || strings.Contains("/"+m.File.Path, "/skills/") || slices.ContainsFunc(above.Children(), isSkill) {
		return checks.Error
	}
	return checks.Warn
}

var (
	sidecarName    = regexp.MustCompile(`^_?(?:skill|meta|manifest)[\w-]*\.(?:ya?ml|json|toml)$`)
	hasDescription = regexp.MustCompile(`(?m)^\s*"?description"?\s*[:=]`)
)

// describesSkill recognises the file in which a collection with its own installer keeps what frontmatter would hold.
func describesSkill(f *workspace.File) bool {
	return sidecarName.MatchString(f.Name) && hasDescription.Match(f.Text())
}

// minOwnNaming is how many skills show that a collection names them in a way of its own, for a host that allows it.
const minOwnNaming = 5

type ownNaming bool

func hasOwnNaming(s *workspace.Snapshot) ownNaming {
	odd, usual := 0, 0
	for _, it := range inventory.Of(s).Items {
		switch name := it.File.Front().Get("name").Text(); {
		case it.Kind != inventory.Skill || name == "":
		case skillName.MatchString(name):
			usual++
		default:
			odd++
		}
	}
	return odd >= minOwnNaming && odd > usual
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
	return it.Kind == inventory.Skill && (extends(name, it.Name) || extends(it.Name, name))
}

func (m *manifestOf) claudeSkill() {
	if n := utf8.RuneCountInString(m.text("description") + m.text("when_to_use")); n > maxClaudeListing && !m.File.Front().Get("disable-model-invocation").IsTrue() {
		m.report(checks.Warn, "description", "length", "has %s characters of description and when_to_use; Claude Code cuts them at %s", checks.Thousands(n), checks.Thousands(maxClaudeListing))
	}
}
