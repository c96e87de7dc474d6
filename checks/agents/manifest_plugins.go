package agents

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

// componentKeys are the fields of a plugin that list paths.
const componentKeys hosts.Words = "commands agents skills rules workflows hooks mcpServers lspServers outputStyles"

// pluginFaults finds what keeps a plugin or a marketplace from loading.
func (settings settingsFile) pluginFaults() []checks.Finding {
	switch settings.Format {
	case hosts.Manifest:
		return append(settings.lacks(settings.value, "the plugin", "name"), settings.fieldFaults(settings.value, "")...)
	case hosts.Marketplace:
		faults := settings.lacks(settings.value, "the marketplace", "name", "plugins")
		if settings.host == hosts.Claude && settings.value.Get("owner", "name").Text() == "" {
			faults = append(faults, settings.finding(settings.value.Get("owner"), "owner", "has no owner with a name, which %s requires", settings.host.Name))
		}
		for _, plugin := range settings.value.Get("plugins").Items() {
			name := cmp.Or(plugin.Get("name").Text(), "a plugin")
			faults = slices.Concat(faults, settings.lacks(plugin, name, "name", "source"), settings.fieldFaults(plugin, name+" "), settings.sourceFaults(plugin.Get("source")))
		}
		return faults
	}
	return nil
}

func (settings settingsFile) lacks(v yamldoc.Value, what string, keys ...string) (faults []checks.Finding) {
	for _, key := range keys {
		if !v.Get(key).Exists() && settings.host != hosts.Codex { // it takes the folder's name
			faults = append(faults, settings.finding(v, what+" "+key, "gives %s no %s, which %s requires", what, key, settings.host.Name))
		}
	}
	return faults
}

func hasType(v yamldoc.Value, want hosts.Type) bool {
	switch want {
	case hosts.String:
		return v.IsString()
	case hosts.Object:
		return v.IsMap()
	case hosts.List:
		return v.IsList()
	}
	return !slices.ContainsFunc(v.Items(), func(item yamldoc.Value) bool { return !item.IsString() })
}

func (settings settingsFile) fieldFaults(plugin yamldoc.Value, keyPrefix string) (faults []checks.Finding) {
	for key, v := range plugin.Fields() {
		if want, known := settings.host.ManifestTypes[key]; known && !hasType(v, want) {
			faults = append(faults, settings.finding(v, keyPrefix+"type "+key, "has a field %s that is not %s, so %s does not load the plugin", key, want, settings.host.Name))
		}
		for _, entry := range v.Items() {
			if settings.host.NeedsDotSlash && componentKeys.Has(key) && entry.IsString() && !strings.HasPrefix(entry.Text(), "./") && (key != "skills" || entry.Text() != ".") {
				faults = append(faults, settings.withoutDotSlash(entry))
			}
		}
	}
	return faults
}

// sourceFaults lets a bare name pass only under a pluginRoot.
func (settings settingsFile) sourceFaults(source yamldoc.Value) []checks.Finding {
	written := source.Text()
	isBare := !strings.Contains(written, "/") && written != "." && settings.value.Get("metadata", "pluginRoot").Text() != ""
	switch {
	case !settings.host.NeedsDotSlash || written == "" || isBare:
		return nil
	case strings.Contains(written, "://"):
		return []checks.Finding{settings.finding(source, "source address", "has an address as a source, where %s needs an object with source and url", settings.host.Name)}
	case !strings.HasPrefix(written, "./") || strings.Contains(written, "../"):
		return []checks.Finding{settings.withoutDotSlash(source)}
	}
	return nil
}

func (settings settingsFile) withoutDotSlash(entry yamldoc.Value) checks.Finding {
	written := entry.Text()
	f := settings.finding(entry, "path "+written, "has the path %s, but %s takes only paths that start with ./ and stay inside", written, settings.host.Name)
	doc, _ := settings.file.Document() // it has values
	if f.Span = entry.Find(doc.Lines(), written); f.Span.End > 0 && settings.root.Lookup(written) != nil && !strings.Contains(written, "..") && written[0] != '/' {
		f.Fix = checks.Replace(f.Span, "./"+strings.TrimSuffix(written, "."))
	}
	return f
}
