package design

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var codexServer = regexp.MustCompile(`(?m)^\s*\[mcp_servers\.["']?(?:gdd|hone)-mcp\b`)

// registration reads the project's own server lists. The plugin asks each host's program instead, and dreamcheck runs nothing.
func registration(root *workspace.File) string {
	if settings, _ := root.Lookup(".design/config.json").JSON(); settings.Get("mcp_nudge").IsBool(false) {
		return ""
	}
	var hosts []string
	codex := root.Lookup(".codex/config.toml").Text()
	listed := bytes.Contains(codex, []byte("[mcp_servers"))
	for _, name := range []string{".claude/settings.local.json", ".claude/settings.json", ".mcp.json"} {
		settings, _ := root.Lookup(name).JSON() // what cannot be parsed is no list
		servers := settings.Get("mcpServers")
		if listed = listed || servers.IsMap(); servers.Get("gdd-mcp").Exists() || servers.Get("hone-mcp").Exists() {
			hosts = []string{"claude"}
		}
	}
	if codexServer.Match(codex) {
		hosts = slices.Concat(hosts, []string{"codex"})
	}
	switch {
	case hosts != nil:
		return "MCP server: registered with " + strings.Join(hosts, "+")
	case listed:
		return "MCP server: not registered  (run: npx @hegemonart/get-design-done --register-mcp; dismiss: .design/config.json#mcp_nudge=false)"
	}
	return "MCP server: unknown"
}
