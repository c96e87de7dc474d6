package knowledge

import (
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// weighMalformed asks who reads a malformed block.
func weighMalformed(finding *checks.Finding, f *workspace.File, fault *yamldoc.SyntaxError) {
	switch s := f.Snapshot(); {
	case isClaudesOwnForm(s, f):
		finding.Lower(checks.Info, checks.LenientHost)
		finding.Message += "; Claude Code itself writes this form, but other hosts refuse it"
	case isRepaired(f) && inventory.Of(s).Item(f).Host.RepairsColons:
		finding.Lower(checks.Info, checks.LenientHost)
		finding.Message += "; " + inventory.Of(s).Item(f).Host.Name + " repairs that, but other hosts refuse it"
	case isRepaired(f) && inventory.Of(s).Item(f).Home.Name == hosts.Standard.Folder: // some of its readers do
	case isLoadable(s, f):
		finding.Severity = checks.Error // its host drops the file, or its description, without a word
	case !role.IsCurrent(f):
		finding.Lower(checks.Info, checks.RoleReason(role.Of(f)))
	case inventory.SkillFolder(f) != nil && f.Name != "SKILL.md", isForgivenByJekyll(s, f, fault): // nothing parses a skill's resources
		finding.Lower(checks.Info, checks.LenientHost)
	}
}

// isRepaired reports whether a skill's only fault is a description that needs quotes.
func isRepaired(f *workspace.File) bool {
	it := inventory.Of(f.Snapshot()).Item(f)
	return it != nil && it.Kind == hosts.Skill && f.Front().Fault("description", "argument-hint") == nil
}

// isForgivenByJekyll knows that it takes the last value of a repeated key.
func isForgivenByJekyll(s *workspace.Snapshot, f *workspace.File, fault *yamldoc.SyntaxError) bool {
	site := refs.SiteOf(s, f)
	return fault.IsRepeatedKey && site != nil && site.Generator == "Jekyll"
}

// lenientKeys are those whose value need not be YAML. Claude Code documents hints such as [file] [line], and Cursor
// writes globs such as *.ts, both unquoted. Other tools' rules took that form over, but no host's skills or agents did.
func lenientKeys(s *workspace.Snapshot, f *workspace.File) []string {
	inv := inventory.Of(s)
	it := inv.Item(f)
	isRule := it != nil && it.Host != hosts.Copilot && (it.Kind == hosts.Instruction || it.Kind == hosts.Prompt && it.Host != hosts.Claude)
	switch {
	case path.Ext(f.Name) == ".mdc":
		return []string{"argument-hint", "globs", "glob", "description"}
	case isRule && it.Host == hosts.Claude: // its manual has shown paths unquoted
		return []string{"argument-hint", "globs", "glob", "paths"}
	case isRule || !inv.IsManifest(f):
		return []string{"argument-hint", "globs", "glob"}
	}
	return []string{"argument-hint"}
}

// isClaudesOwnForm recognises what Claude Code's /agents command saves: a description with sample dialogues, on one
// unquoted line.
func isClaudesOwnForm(s *workspace.Snapshot, f *workspace.File) bool {
	it := inventory.Of(s).Item(f)
	return it != nil && it.Kind == hosts.Agent && it.Host != hosts.Copilot &&
		slices.ContainsFunc([]string{"<example>", `\n\n`, "description: Use this agent when"}, f.Front().Mentions) && f.Front().Fault("description") == nil
}

// isLoadable leaves out the agent files that stand where no host will get them: in an archive or a copy, or among
// documentation as a translation or a sample.
func isLoadable(s *workspace.Snapshot, f *workspace.File) bool {
	inv := inventory.Of(s)
	return inv.IsManifest(f) && (inv.Item(f) != nil || !strings.HasPrefix(f.Path, "docs/") && role.IsCurrent(f))
}
