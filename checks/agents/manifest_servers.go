package agents

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// serverKeys are those under which some host takes MCP servers.
const serverKeys hosts.Words = "mcpServers servers mcp_servers"

func isServer(v yamldoc.Value) bool { return v.Get("command").Exists() || v.Get("url").Exists() }

func hasServers(v yamldoc.Value) bool {
	for _, server := range v.Fields() {
		if isServer(server) {
			return true
		}
	}
	return false
}

// servers returns the map of MCP servers that the host takes from a file. A plugin's own file may be that map.
func (settings settingsFile) servers() yamldoc.Value {
	switch {
	case settings.Format == hosts.Manifest:
		return settings.value.Get("mcpServers")
	case settings.Servers == "":
		return yamldoc.Value{}
	case settings.InPlugin && settings.host != hosts.AgentPlugins && hasServers(settings.value):
		return settings.value
	}
	return settings.value.Get(settings.Servers)
}

// serverFaults finds the servers that never start.
func (settings settingsFile) serverFaults() (faults []checks.Finding) {
	host := settings.host
	for name, server := range settings.servers().Fields() {
		if host.ServerTypes != "" && server.Get("url").Exists() && !server.Get("type").Exists() && !server.Get("command").Exists() {
			faults = append(faults, settings.finding(server, "type "+name, `has the server %s with a url and no type, so %s skips it; add "type": %q`, name, host.Name, host.ServerTypes.List()[0]))
		}
	}
	for name, server := range settings.value.Fields() {
		for _, key := range []string{"command", "extensionToLanguage"} {
			if settings.Format == hosts.LanguageServers && server.IsMap() && !server.Get(key).Exists() && name != "lspServers" {
				faults = append(faults, settings.finding(server, key+" "+name, "has the language server %s without %s, so %s skips it", name, key, host.Name))
			}
		}
	}
	if settings.Format != hosts.Options || settings.servers().Exists() || settings.isForVisualStudio() {
		return faults
	}
	for _, key := range serverKeys.List() {
		switch at := settings.value.Get(key); {
		case !hasServers(at):
		case settings.Servers != "":
			faults = append(faults, settings.finding(at, "servers", "has its servers under %s, but %s reads only %s", key, host.Name, settings.Servers))
		case host == hosts.Claude && !settings.InPlugin:
			faults = append(faults, settings.finding(at, "servers", "declares servers under %s, but %s takes them only from .mcp.json", key, host.Name))
		}
	}
	if settings.IsOnlyServers && hasServers(settings.value) {
		faults = append(faults, settings.finding(settings.value, "servers", "has its servers at the top, but %s reads only those under %s", host.Name, settings.Servers))
	}
	return faults
}

// isForVisualStudio knows that it reads "servers" from a .mcp.json beside a solution.
func (settings settingsFile) isForVisualStudio() bool {
	return settings.file.Name == ".mcp.json" && slices.ContainsFunc(settings.root.Children(), func(f *workspace.File) bool { return strings.HasPrefix(path.Ext(f.Name), ".sln") })
}

// unreadFiles returns the files with servers or hooks that stand where their host does not look.
func unreadFiles(s *workspace.Snapshot) (found []checks.Finding) {
	for _, host := range hosts.All() {
		for _, name := range host.NotRead.List() {
			value, _ := s.Lookup(name).JSON() // nothing loads it, so its syntax does not matter
			what := "servers"
			if value.Get("hooks").IsMap() {
				what = "hooks"
			} else if !hasServers(value.Get("mcpServers")) && !hasServers(value.Get("servers")) {
				continue
			}
			right := host.Settings[slices.IndexFunc(host.Settings, func(other hosts.Settings) bool {
				return !other.InPlugin && (what == "hooks" && other.HasHooks || what == "servers" && other.Servers != "")
			})].Path
			if !s.Lookup(name).IsRegular() || s.Lookup(right) == s.Lookup(name) || isNamedAsOption(s, name) {
				continue
			}
			found = append(found, checks.Finding{Path: name, Line: 1, Key: "unread", Message: fmt.Sprintf("declares %s, but %s does not read this file; they belong in %s", what, host.Name, right)})
		}
	}
	return found
}

// isNamedAsOption reports whether a manifest, a script or a workflow may hand a file to its host.
func isNamedAsOption(s *workspace.Snapshot, name string) bool {
	return slices.ContainsFunc(s.Files(), func(f *workspace.File) bool {
		isNear := f.Parent.Path == "." || f.Path[0] == '.' || f.Parent.Name == "scripts"
		return isNear && !f.IsDocument() && f.Name != ".gitignore" && !role.IsReport(f.Name, f.Text) && bytes.Contains(f.Text(), []byte(name))
	})
}
