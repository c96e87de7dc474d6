package knowledge

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isToolInput reports whether a program finds f by where it stands: an agent file, or one in a tool's dot folder
// or among a program's prompts.
func isToolInput(s *workspace.Snapshot, f *workspace.File) bool {
	if inv := inventory.Of(s); inv.Item(f) != nil || inv.IsManifest(f) {
		return true
	}
	return inventory.SkillFolder(f) == nil && (f.Path[0] == '.' || strings.Contains(f.Path, "/.") || strings.Contains(f.Path, "/prompts/"))
}

func isShouted(f *workspace.File) bool { return role.IsShouted(f.Stem()) }

// advise reports a finding of a check whose level is the specification's only in a node knowledge base. Elsewhere, programs
// and conventions that no check can see account for most documents that look short, old, alike or unlinked.
func advise(p *checks.Pass, f *workspace.File, finding checks.Finding) {
	if finding.Path = f.Path; nodes.Of(p.Workspace).Locate(f).Base == nil {
		finding.Lower(checks.Info, checks.Advice)
	}
	p.Report(finding)
}
