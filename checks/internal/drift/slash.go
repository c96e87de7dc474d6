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
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// hostCommands are Claude Code's own. They work without a file of their name.
const hostCommands = "agents clear compact config context cost doctor export help hooks init loop mcp memory model plan plugin resume review security-review simplify status"

// deadSlashCommands finds the commands of the document's plugin, of one that it names, or of the project, whose file is gone.
// Their messages still lack what became of it.
func deadSlashCommands(p *checks.Pass, f *workspace.File, doc *markdown.Document) (dead []checks.Finding) {
	s := f.Snapshot()
	for _, m := range mentions.SlashCommands(doc) {
		parts := strings.Split(m.Text[1:], ":")
		name := parts[len(parts)-1]
		removed := slices.Concat(s.Timeline().Removed(name), s.Timeline().Removed(name+".md"))
		slices.SortStableFunc(removed, func(a, b workspace.Version) int { return a.Step.Age - b.Step.Age })
		i := slices.IndexFunc(removed, func(v workspace.Version) bool { return isCommandOf(f, v, parts[:len(parts)-1]) })
		if i < 0 || textfile.IsAmong(m.Text[1:], hostCommands) || offered(s).names[name] || offered(s).declared[name] || offered(s).declared[m.Text[1:]] {
			continue
		}
		if isProven(p, f, m, removed[i].Step) {
			dead = append(dead, checks.Finding{Path: f.Path, Span: m.Span, Key: m.Text, Target: workspace.Relative(s.Prefix(), removed[i].Path)})
		}
	}
	return dead
}

func reportSlashCommands(p *checks.Pass, dead []checks.Finding) {
	var files []string
	for _, f := range dead {
		files = append(files, f.Target)
	}
	removals, _ := p.Workspace.Moves(files, nil)
	for _, f := range dead {
		fate := f.Target + " " + fateOf(removals, f.Target)
		f.Message, f.Group = "says to run "+f.Key+", but "+fate, "documents name a command that is gone: "+fate
		p.Report(f)
	}
}

// commandNames are those of the skills and prompts: their files', and the ones in their frontmatter.
type commandNames struct{ names, declared map[string]bool }

var offered = workspace.Fact(func(s *workspace.Snapshot) commandNames {
	all := commandNames{map[string]bool{}, map[string]bool{}}
	for _, it := range inventory.Of(s).Items {
		if it.Kind == hosts.Skill || it.Kind == hosts.Prompt {
			all.names[it.Name], all.declared[it.File.Front().Get("name").Text()] = true, true
		}
	}
	return all
})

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
