package knowledge

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// weighMalformed asks who reads a malformed block. It returns the severity, and what to add to the message.
func weighMalformed(s *workspace.Snapshot, f *workspace.File, fault *yamldoc.SyntaxError) (checks.Severity, string) {
	const lasted = " (it has lasted here, so the project's tools may not mind)"
	isOld := !fault.PastLimit && age.HasLasted(s, f, func(before *markdown.Document) bool {
		old := before.Front.Fault(lenientKeys(s, f)...)
		return old != nil && old.Cause == fault.Cause
	})
	switch {
	case isClaudesOwnForm(s, f):
		return checks.Info, "; Claude Code itself writes this form, but other hosts refuse it"
	case isOld && lacksOnlyQuotes(f) && isBelow(f, ".opencode/", ".cursor/commands/"):
		return checks.Info, lasted
	case isOld && lacksOnlyQuotes(f) && isBelow(f, ".claude/"):
		return checks.Info, " (Claude Code forgives that only with LF line ends, which a checkout on Windows may change)"
	case isOld && lacksOnlyQuotes(f) && !isBelow(f, ".github/", ".agents/", ".cursor/", ".codex/", ".gemini/") && isLoadable(s, f):
		return checks.Warn, " (Claude Code may forgive that, but stricter hosts and installers drop the file)"
	case isOld && strings.HasSuffix(f.Name, ".instructions.md") && f.Front().Fault("applyTo") == nil:
		return checks.Warn, " (some versions of Copilot load it all the same)"
	case isOld && isLoadable(s, f) && malformedBeside(s, f) >= age.MinHabit:
		return checks.Warn, age.HabitNote
	case isLoadable(s, f):
		return checks.Error, "" // its host drops the file, or its description, without a word
	case role.Of(s, f) == role.Record, isWorkingNote(s, f), inventory.SkillFolder(f) != nil && f.Name != "SKILL.md": // nothing parses these
		return checks.Info, ""
	case isOld && (isTolerated(s, f) || isForgivenByJekyll(s, f, fault)):
		return checks.Info, lasted
	}
	return checks.Warn, ""
}

// lacksOnlyQuotes reports whether only one-line values, such as the description, are at fault. Some hosts try again
// with those quoted.
func lacksOnlyQuotes(f *workspace.File) bool {
	return f.Front().Fault("name", "description", "when_to_use", "argument-hint", "arguments", "tools", "allowed-tools") == nil && !continuedDescription.Match(f.Text()[:min(len(f.Text()), longestBlock)])
}

func isBelow(f *workspace.File, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.Contains("/"+f.Path, "/"+folder) })
}

const longestBlock = 8 << 10

var continuedDescription = regexp.MustCompile(`(?m)\A(?:.*\n){1,20}?description:.*\n[ \t]+\S`)

// minTolerated is how many malformed blocks in one folder at the top show that nothing strict reads them.
const minTolerated = 5

// malformedCounts are by that folder.
type malformedCounts map[*workspace.File]int

// isTolerated reports whether a block stands among proposals, or among many like it.
func isTolerated(s *workspace.Snapshot, f *workspace.File) bool {
	if isNotes(s) || nodes.Of(s).Locate(f).Base != nil || refs.VaultRoot(s, f) != nil {
		return false
	}
	return role.InSeries(f) || malformedBeside(s, f) >= minTolerated
}

// isForgivenByJekyll knows that it takes the last value of a repeated key.
func isForgivenByJekyll(s *workspace.Snapshot, f *workspace.File, fault *yamldoc.SyntaxError) bool {
	site := refs.SiteOf(s, f)
	return fault.IsRepeatedKey && site != nil && site.Generator == "Jekyll"
}

// malformedBeside counts them before the change at hand, so that one which mends some does not answer for the rest.
func malformedBeside(s *workspace.Snapshot, f *workspace.File) int {
	before, was := age.BeforeChange(s, f)
	if was == nil {
		return 0
	}
	return workspace.Memo(before, countMalformed)[topFolder(before, was)]
}

func countMalformed(s *workspace.Snapshot) malformedCounts {
	counts := malformedCounts{}
	for _, f := range s.Documents() {
		if f.Front().Fault() != nil && f.Front().Fault(lenientKeys(s, f)...) != nil {
			counts[topFolder(s, f)]++
		}
	}
	return counts
}

// lenientKeys are those whose value need not be YAML. Claude Code documents hints such as [file] [line], and Cursor
// writes globs such as *.ts, both unquoted. Other tools' rules took that form over, but no host's skills or agents did.
func lenientKeys(s *workspace.Snapshot, f *workspace.File) []string {
	inv := inventory.Of(s)
	it := inv.Item(f)
	isRule := it != nil && it.Host != inventory.Copilot && (it.Kind == inventory.Instruction || it.Kind == inventory.Prompt && it.Host != inventory.Claude)
	switch {
	case path.Ext(f.Name) == ".mdc":
		return []string{"argument-hint", "globs", "glob", "description"}
	case isRule && it.Host == inventory.Claude: // its manual has shown paths unquoted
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
	return it != nil && it.Kind == inventory.Agent && it.Host != inventory.Copilot &&
		slices.ContainsFunc([]string{"<example>", `\n\n`, "description: Use this agent when"}, f.Front().Mentions) && f.Front().Fault("description") == nil
}

// isLoadable leaves out the agent files that stand where no host will get them: in an archive, or among
// documentation as a translation or a sample.
func isLoadable(s *workspace.Snapshot, f *workspace.File) bool {
	inv := inventory.Of(s)
	return inv.IsManifest(f) && (inv.Item(f) != nil || !strings.HasPrefix(f.Path, "docs/") && role.Of(s, f) != role.Record)
}
