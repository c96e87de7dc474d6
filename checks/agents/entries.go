package agents

import (
	"cmp"
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// deadEntries checks the paths that a plugin's or a marketplace's manifest lists.
func deadEntries(s *workspace.Snapshot, settings settingsFile) (dead []deadRef) {
	check := func(root *workspace.File, key string, entry yamldoc.Value) {
		written := entry.Text()
		if !strings.HasPrefix(written, "./") || strings.ContainsAny(written, "*$") {
			return
		}
		// A Copilot collection copies the files in from the repository's root when it is published.
		l := settings.pathIn([]yamldoc.Value{entry}, written, root, written)
		if l.State != refs.Missing || settings.file.Parent.Lookup(written) != nil || settings.file.Parent.Name == "plugin" && isCollected(s, written) {
			return
		}
		d := newDeadRef(l, written, "lists "+written)
		d.finding.Line, d.finding.Group = entry.Line(), "manifests list "+written+", which does not exist"
		// Generators write the default folder into every manifest. Only Claude Code is known to mind its absence.
		if settings.file.Parent.Name != ".claude-plugin" && path.Clean(written) == key {
			d.finding.Lower(checks.Info, checks.LenientHost)
		} else if s.Lookup(written).IsRegular() {
			d.finding.Lower(checks.Warn, checks.Unproven)
			d.ifUnproven = " in the plugin, unless a build copies it from the repository's root"
		}
		dead = append(dead, d)
	}
	components := func(root *workspace.File, manifest yamldoc.Value) {
		for _, key := range []string{"commands", "agents", "skills", "rules", "hooks", "mcpServers", "lspServers", "outputStyles"} {
			for _, entry := range manifest.Get(key).Items() {
				check(root, key, entry)
			}
		}
	}
	switch settings.file.Name {
	case "plugin.json":
		components(settings.root, settings.value)
	case "marketplace.json":
		for _, plugin := range settings.value.Get("plugins").Items() {
			source := plugin.Get("source")
			root := cmp.Or(settings.root.Lookup(source.Text()), settings.root.Lookup(path.Join(settings.value.Get("metadata", "pluginRoot").Text(), source.Text())))
			if root == nil {
				check(settings.root, "source", source)
			} else if source.Text() != "" {
				components(root, plugin)
			}
		}
	}
	return dead
}

func isCollected(s *workspace.Snapshot, written string) bool {
	return s.Lookup(written) != nil || s.Lookup(strings.TrimSuffix(written, ".md")+".agent.md") != nil || s.Lookup(strings.TrimSuffix(written, ".md")+".prompt.md") != nil
}
