package drift

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// hostCommands are Claude Code's own. They work without a file of their name.
const hostCommands = "agents clear compact config context cost doctor export help hooks init loop mcp memory model plan plugin resume review security-review simplify status"

// reportSlashCommands finds the commands of the document's plugin, of one that it names, or of the project, whose file is gone.
func reportSlashCommands(p *checks.Pass, f *workspace.File, doc *markdown.Document) {
	s := f.Snapshot()
	for _, m := range mentions.SlashCommands(doc) {
		parts := strings.Split(m.Text[1:], ":")
		name := parts[len(parts)-1]
		isOffered := func(it *inventory.Item) bool {
			return (it.Kind == hosts.Skill || it.Kind == hosts.Prompt) && (it.Name == name || slices.Contains([]string{name, m.Text[1:]}, it.File.Front().Get("name").Text()))
		}
		removed := slices.Concat(s.Timeline().Removed(name), s.Timeline().Removed(name+".md"))
		slices.SortStableFunc(removed, func(a, b workspace.Version) int { return a.Step.Age - b.Step.Age })
		i := slices.IndexFunc(removed, func(v workspace.Version) bool { return isCommandOf(f, v, parts[:len(parts)-1]) })
		if i < 0 || slices.Contains(strings.Fields(hostCommands), m.Text[1:]) || slices.ContainsFunc(inventory.Of(s).Items, isOffered) {
			continue
		}
		if !isProven(p, f, m, removed[i].Step) {
			continue
		}
		target := workspace.Relative(s.Prefix(), removed[i].Path)
		removals, _ := s.Moves([]string{target}, nil)
		fate := target + " " + fateOf(removals, target)
		p.Report(checks.Finding{Path: f.Path, Span: m.Span, Key: m.Text, Target: target, Message: "says to run " + m.Text + ", but " + fate, Group: "documents name a command that is gone: " + fate})
	}
}

// isCommandOf reports whether a removed file or folder was a command that a document can call after a prefix.
func isCommandOf(f *workspace.File, v workspace.Version, prefix []string) bool {
	s, folder := f.Snapshot(), path.Dir(v.Path)
	if len(prefix) > 0 && path.Base(folder) == prefix[len(prefix)-1] && path.Base(path.Dir(folder)) == "commands" {
		folder, prefix = path.Dir(folder), prefix[:len(prefix)-1]
	}
	if kind := path.Base(folder); v.IsDir() && kind != "skills" || !v.IsDir() && kind != "commands" {
		return false
	}
	home := s.Root().Lookup(path.Dir(folder))
	if len(prefix) == 0 {
		return path.Dir(folder) == s.RepoPath(".claude") && reachOf(f) == "." || home != nil && home == inventory.PluginFolder(f)
	}
	manifest, _ := home.Lookup(".claude-plugin/plugin.json").JSON() // without a name, the folder's counts
	return home != nil && cmp.Or(manifest.Get("name").Text(), home.Name) == prefix[0]
}
