package drift

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/facts/targets"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxHints bounds the commands of one document that are compared with every target.
const maxHints = 100

// reportNeverDefined warns of what history cannot prove: a target in the project's own instructions that no build file has.
func reportNeverDefined(p *checks.Pass, f *workspace.File, commands []command, working int) {
	commands = slices.DeleteFunc(commands, func(c command) bool { return !c.isNowhere() })
	if len(commands) == 0 || !instructsProject(f, working, len(commands)) {
		return
	}
	for i, c := range commands {
		finding := checks.Finding{
			Severity: checks.Warn, Reason: checks.Unproven, Path: f.Path, Span: c.Span, Key: c.Text,
			Message: fmt.Sprintf("says to run %s, but no %s defines %s", c.oneLine(), c.Kind, c.Name.Text),
		}
		names := targets.IndexOf(f.Snapshot(), c.Kind).Names
		if c.isForOwnPackage() {
			names = slices.Sorted(slices.Values(targets.Names(ownPackage(f))))
			finding.Message = fmt.Sprintf("says to run %s, but %s does not define %s", c.oneLine(), ownPackage(f).Path, c.Name.Text)
		}
		if i < maxHints {
			if near := suggest.Close(c.Name.Text, names); near != "" {
				finding.Message += "; did you mean " + near + "?"
			}
		}
		p.Report(finding)
	}
}

// instructsProject reports whether a document's commands are for this repository. A README, a skill or an agent may be
// written for its user's project, and then gets few of them right.
func instructsProject(f *workspace.File, working, dead int) bool {
	it, isMostlyRight := inventory.Of(f.Snapshot()).Item(f), working > dead
	if it == nil {
		return !IsAgentFile(f) && (ownPackage(f) != nil || isForContributors(f) && strings.Count(f.Path, "/") < 2 || (isForContributors(f) || f.Stem() == "README") && isMostlyRight)
	}
	isOffered := it.Kind != hosts.Memory && (!it.Home.Holds(f) || slices.ContainsFunc(inventory.Of(f.Snapshot()).Items, func(other *inventory.Item) bool {
		return other.Kind == it.Kind && other.Name == it.Name && !other.InProject()
	}))
	isPortable := it.Kind == hosts.Agent || it.Kind == hosts.Prompt && dead > 1 && working == 0 || inventory.SkillFolder(f) != nil || f.Parent.Path != "." && inventory.PluginFolder(f) == f.Parent
	return it.InProject() && !isOffered && (!isPortable || isMostlyRight)
}

// isNowhere reports whether a command is meant as it stands, for a folder that is here, and no build file could answer it.
func (c command) isNowhere() bool {
	s, name := c.from.Snapshot(), c.Name.Text
	doc, _ := c.from.Document()
	isUsual := strings.Contains(name, ":") || textfile.IsAmong(name, "build dev lint format typecheck type-check e2e preview clean coverage")
	isWord := textfile.IsAmong(strings.TrimSuffix(name, "-name"), "an the it sure this that to use changes target script recipe task command name foo xxx")
	if c.Call.InNewProject || c.IsImplicit && !isUsual || isWord || strings.Contains(name, ".") || c.isInProse() || c.isElsewhere() || !mentions.IsOrder(doc, c.Span) {
		return false
	}
	files := targets.All(s)[c.Kind]
	if !c.isForOwnPackage() {
		return slices.ContainsFunc(files, role.IsRead) && targets.IndexOf(s, c.Kind).IsUndefined(name)
	}
	files = slices.DeleteFunc(slices.Clone(files), func(f *workspace.File) bool { return !f.Parent.Holds(c.from) })
	return slices.ContainsFunc(files, role.IsRead) && !slices.ContainsFunc(files, func(f *workspace.File) bool { return targets.Ask(f, name) != targets.Undefined })
}

// ownPackage returns the private package, below the root, that a README describes, or nil.
func ownPackage(f *workspace.File) *workspace.File {
	if own := targets.FileIn(f.Parent, filetype.PackageJSON); f.Stem() == "README" && f.Parent.Parent != nil && targets.IsPrivate(own) {
		return own
	}
	return nil
}

func (c command) isForOwnPackage() bool {
	return c.Kind == filetype.PackageJSON && c.Dir == "." && c.Filter == "" && c.Call.Entered == nil && ownPackage(c.from) != nil
}

// isInProse reports whether a line of a block that names no language only starts as a command does.
func (c command) isInProse() bool {
	doc, _ := c.from.Document()
	block, inBlock := doc.CodeBlockAt(c.Span.Start)
	return c.Kind != filetype.PackageJSON && inBlock && block.Language == "" && len(c.Call.Words) > len([]string{"make", "a", "b"})
}

// isElsewhere reports whether the command follows a cd into a folder that the repository does not have.
func (c command) isElsewhere() bool {
	dir := c.Dir
	if dir == "." && len(c.Call.Entered) > 0 && c.Call.IsAfterCd {
		dir = c.Call.Entered[0]
	}
	s, name := c.from.Snapshot(), path.Base(dir)
	isCheckout := bytes.Contains(c.from.Text(), []byte("git clone ")) && textfile.HasWord(c.from.Text(), "/"+name)
	return name != "." && name != ".." && foldersOf(s)[name] == nil && !isCheckout
}
