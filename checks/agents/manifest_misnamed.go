package agents

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// flatSkillPattern is how instructions send the agent to any such file, as in .claude/skills/<name>.md.
var flatSkillPattern = regexp.MustCompile(`\.claude/skills/[<{*\[][^/\s]*\.md`)

func reportMisnamed(p *checks.Pass, f inventory.Misnamed) {
	if slices.ContainsFunc(f.File.Parent.Children(), func(other *workspace.File) bool {
		return strings.HasPrefix(other.Name, f.File.Stem()+".") && inventory.Of(p.Workspace).Item(other) != nil
	}) {
		return // it is the source of the file that is loaded
	}
	if isInEditorSettings(p.Workspace, `"`+f.File.Path+`"`) {
		return
	}
	finding := checks.Finding{Path: f.File.Path, Key: "extension", Message: fmt.Sprintf("is not loaded as a %s under this name; it would be %s", f.Kind, f.Want)}
	finding.Group = "files in " + f.File.Parent.Path + " are not loaded under their names"
	if strings.EqualFold(f.File.Name, f.Want) {
		finding.Message = fmt.Sprintf("is not loaded as a %s where letter case matters, as on Linux; it would be %s", f.Kind, f.Want)
	}
	if f.Kind == hosts.Instruction {
		finding.Message = strings.Replace(finding.Message, " a ", " an ", 1)
	}
	if !f.Evident || f.Host == hosts.Cursor || f.Kind == hosts.Skill && f.Host == hosts.Standard {
		finding.Lower(checks.Warn, checks.Unproven)
	}
	isNote := f.Kind != hosts.Skill && f.File.Parent.Parent != f.Home && f.Host == hosts.Copilot
	isReadByHand := f.Kind == hosts.Skill && flatSkillPattern.Match(p.Workspace.Lookup("CLAUDE.md").Text())
	if !f.Evident && (isNote || isReadByHand) {
		finding.Lower(checks.Info, checks.LenientHost)
	}
	// Without a host's keys, a file that another one names is a companion, and is not meant to be loaded.
	if f.Evident || !slices.ContainsFunc(p.Workspace.Files(), func(other *workspace.File) bool {
		return other != f.File && (f.Home.Holds(other) || other.Parent.Path == "." || other.Parent.Path == ".vscode") && bytes.Contains(other.Text(), []byte(f.File.Name))
	}) {
		p.Report(finding)
	}
}
