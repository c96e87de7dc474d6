package agents

import (
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// deadEntries checks the paths that a plugin's or a marketplace's manifest lists.
func deadEntries(settings settingsFile) (dead []deadRef) {
	switch settings.Format {
	case hosts.Manifest:
		return settings.deadComponents(settings.root, settings.value)
	case hosts.Marketplace:
		for _, plugin := range settings.value.Get("plugins").Items() {
			source := plugin.Get("source")
			start := settings.startOf(source.Text())
			if root := start.Lookup(source.Text()); root == nil {
				dead = append(dead, settings.deadEntry(start, "source", source)...)
			} else if source.Text() != "" {
				dead = append(dead, settings.deadComponents(root, plugin)...)
			}
		}
	}
	return dead
}

// startOf returns the folder that a plugin's source starts at. Claude Code uses the pluginRoot only for a bare name.
func (settings settingsFile) startOf(source string) *workspace.File {
	under := settings.root.Lookup(settings.value.Get("metadata", "pluginRoot").Text())
	if under != nil && (!strings.Contains(source, "/") && source != "." || !settings.host.NeedsDotSlash && settings.root.Lookup(source) == nil) {
		return under
	}
	return settings.root
}

func (settings settingsFile) deadComponents(root *workspace.File, manifest yamldoc.Value) (dead []deadRef) {
	for _, key := range componentKeys.List() {
		for _, entry := range manifest.Get(key).Items() {
			dead = append(dead, settings.deadEntry(root, key, entry)...)
		}
	}
	return dead
}

func (settings settingsFile) deadEntry(root *workspace.File, key string, entry yamldoc.Value) []deadRef {
	s, written := root.Snapshot(), entry.Text()
	isMalformed := settings.host.NeedsDotSlash && !strings.HasPrefix(written, "./") && root == settings.root // agents/manifest says so
	if written == "" || isMalformed || strings.ContainsAny(written, "*$:") {
		return nil
	}
	l := settings.pathIn([]yamldoc.Value{entry}, written, root, written)
	// A Copilot collection copies the files in from the repository's root when it is published.
	isElsewhere := settings.host != hosts.Claude && (settings.file.Parent.Lookup(written) != nil || settings.host != hosts.Cursor && isCollected(s, written))
	if l.State != refs.Missing || isElsewhere || key == "source" && settings.host == hosts.Copilot && strings.Count(written, "/") == 1 && written[0] != '.' && root.Child(path.Dir(written)) == nil { // owner/repository
		return nil
	}
	d := newDeadRef(l, written, "lists "+written)
	d.finding.Line, d.finding.Group = entry.Line(), "manifests list "+written+", which does not exist"
	switch under := settings.value.Get("metadata", "pluginRoot").Text(); {
	case settings.host != hosts.Claude && path.Clean(written) == key: // generators write the default folder into every manifest
		d.finding.Lower(checks.Info, checks.LenientHost)
	case key == "source" && under != "" && root.Lookup(path.Join(under, written)) != nil:
		d.ifUnproven = "; " + settings.host.Name + " uses the pluginRoot only for a bare name"
	case settings.file.Parent.Lookup(written) != nil:
		d.ifUnproven = "; paths start at the folder above " + settings.file.Parent.Name
	case s.Lookup(written).IsRegular():
		d.finding.Lower(checks.Warn, checks.Unproven)
		d.ifUnproven = " in the plugin, unless a build copies it from the repository's root"
	}
	return []deadRef{d}
}

func isCollected(s *workspace.Snapshot, written string) bool {
	stem := strings.TrimSuffix(written, ".md")
	return s.Lookup(written) != nil || s.Lookup(stem+".agent.md") != nil || s.Lookup(stem+".prompt.md") != nil
}
