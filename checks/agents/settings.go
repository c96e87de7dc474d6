package agents

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// settingsFile is a host's JSON or TOML file.
type settingsFile struct {
	hosts.Settings
	host *hosts.Host
	file *workspace.File
	// root is where its paths start: the project, or the plugin.
	root  *workspace.File
	value yamldoc.Value
	fault *yamldoc.SyntaxError
	// isShared is set where another host may read the same file, by rules of its own.
	isShared bool
}

// settingsFiles has each file once, for the first host that reads it.
var settingsFiles = workspace.Fact(func(s *workspace.Snapshot) []settingsFile {
	var found []settingsFile
	seen := map[*workspace.File]bool{}
	add := func(host *hosts.Host, settings hosts.Settings, root, f *workspace.File) {
		if f.IsRegular() && !seen[f] {
			seen[f], found = true, append(found, readSettings(host, settings, root, f))
		}
	}
	addAll := func(host *hosts.Host, root *workspace.File, inPlugin bool) {
		for _, settings := range host.Settings {
			for _, f := range root.Lookup(path.Dir(settings.Path)).Children() {
				if matches, _ := path.Match(path.Base(settings.Path), f.Name); matches && settings.InPlugin == inPlugin { // the patterns are valid
					add(host, settings, root, f.Resolve())
				}
			}
		}
	}
	for _, plugin := range inventory.Of(s).Plugins {
		for _, m := range inventory.ManifestsOf(plugin) {
			add(m.Host, hosts.Settings{InPlugin: true, Format: hosts.Manifest}, plugin, m.File)
		}
		for _, m := range inventory.ManifestsOf(plugin) { // a file that a manifest names is that host's
			manifest, _ := m.File.JSON() // it is reported above
			for key, settings := range map[string]hosts.Settings{"hooks": {HasHooks: true}, "mcpServers": {Servers: "mcpServers"}, "lspServers": {Format: hosts.LanguageServers}} {
				for _, name := range manifest.Get(key).Texts() {
					if settings.InPlugin = true; path.Ext(name) == ".json" {
						add(m.Host, settings, plugin, plugin.Lookup(name))
					}
				}
			}
		}
		for _, m := range inventory.ManifestsOf(plugin) {
			addAll(m.Host, plugin, true)
		}
	}
	for _, host := range hosts.All() {
		addAll(host, s.Dir(), false)
	}
	slices.SortFunc(found, func(a, b settingsFile) int { return strings.Compare(a.file.Path, b.file.Path) })
	return found
})

func readSettings(host *hosts.Host, settings hosts.Settings, root, f *workspace.File) settingsFile {
	read := settingsFile{Settings: settings, host: host, file: f, root: root}
	read.isShared = settings.InPlugin && settings.Format != hosts.Manifest && (len(inventory.ManifestsOf(root)) > 1 || root.Child("gemini-extension.json") != nil)
	if path.Ext(f.Name) == ".toml" {
		read.value, read.fault = f.TOML()
	} else if read.value, read.fault = f.JSON(); read.fault != nil {
		lenient, stillBad := yamldoc.ParseJSON(yamldoc.WithoutComments(f.Text()))
		if read.value = lenient; settings.HasComments && stillBad == nil {
			read.fault = nil
		}
	}
	return read
}

// finding is about a value of the file. It never quotes one that could be a secret.
func (settings settingsFile) finding(at yamldoc.Value, key, format string, args ...any) checks.Finding {
	return checks.Finding{Path: settings.file.Path, Line: max(at.Line(), 1), Key: key, Message: fmt.Sprintf(format, args...)}
}

// unreadable is the finding for a file that has a fault.
func (settings settingsFile) unreadable() checks.Finding {
	f := checks.Finding{Path: settings.file.Path, Line: settings.fault.Line, Key: "json", Message: "is not valid JSON, so its host cannot load it: "}
	if path.Ext(f.Path) == ".toml" {
		f.Message = strings.Replace(f.Message, "JSON", "TOML", 1)
	}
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
