package agents

import (
	"cmp"
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// settingsFile is a host's JSON file that names other files.
type settingsFile struct {
	file *workspace.File
	// root is where its paths start: the project, or the plugin.
	root   *workspace.File
	plugin bool
	value  yamldoc.Value
	fault  *yamldoc.SyntaxError
}

var settingsFiles = workspace.Fact(func(s *workspace.Snapshot) []settingsFile {
	var found []settingsFile
	add := func(root, f *workspace.File, plugin, comments bool) {
		if !f.IsRegular() || slices.ContainsFunc(found, func(other settingsFile) bool { return other.file == f }) {
			return
		}
		value, fault := f.JSON()
		if fault != nil {
			lenient, stillBad := yamldoc.ParseJSON(yamldoc.WithoutComments(f.Text()))
			if value = lenient; comments && stillBad == nil {
				fault = nil
			}
		}
		found = append(found, settingsFile{f, root, plugin, value, fault})
	}
	top := s.Dir()
	add(top, top.Lookup(".claude/settings.json"), false, false)
	add(top, top.Lookup(".claude-plugin/marketplace.json"), true, false)
	// These are read by editors, whose JSON may have comments.
	add(top, top.Lookup(".cursor/hooks.json"), false, true)
	for _, f := range top.Lookup(".github/hooks").Children() {
		if path.Ext(f.Name) == ".json" {
			add(top, f, false, true)
		}
	}
	for _, plugin := range inventory.Of(s).Plugins {
		for _, name := range []string{
			".claude-plugin/plugin.json", ".cursor-plugin/plugin.json", ".codex-plugin/plugin.json", ".github/plugin/plugin.json", "hooks/hooks.json", ".mcp.json",
		} {
			add(plugin, plugin.Lookup(name), true, false)
		}
	}
	return found
})

// unreadable is the finding for a file that has a fault.
func (settings settingsFile) unreadable() checks.Finding {
	f := checks.Finding{Path: settings.file.Path, Line: settings.fault.Line, Key: "json", Message: "is not valid JSON, so its host cannot load it: "}
	if settings.fault.PastLimit {
		f.Key, f.Message = settings.file.LimitKey(), "was not checked: "
	}
	f.Message += settings.fault.Cause
	return f
}

// pathIn resolves a path that one of some values holds, as for refs.PlainPath.
func (settings settingsFile) pathIn(values []yamldoc.Value, target string, start *workspace.File, rest string) refs.Ref {
	doc, _ := settings.file.Document() // it has values, so it was read
	var at textfile.Span
	for _, v := range values {
		at = cmp.Or(at, v.Find(doc.Lines(), target), v.Find(doc.Lines(), rest))
	}
	return refs.PlainPath(settings.file, at, target, start, rest)
}
