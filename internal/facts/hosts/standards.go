package hosts

const standardSkillKeys = "license compatibility metadata allowed-tools"

// Standard is for a file whose place names no host. Only the open standards Agent Skills and AGENTS.md apply to it.
var Standard = &Host{
	Name: "Agent Skills", Date: "2026-08", Folder: ".agents", Sources: "https://agentskills.io/specification https://agents.md",
	Places: []Place{{Folder: "skills", Kind: Skill, Pattern: "**/SKILL.md", IsNested: true, Required: "name description", Keys: standardSkillKeys}},
	Memory: "AGENTS.md",
}

// AgentPlugins is the open standard for plugins. Its manifest names it in $schema.
var AgentPlugins = &Host{
	Name: "Agent Plugins", Date: "2026-08", Sources: "https://github.com/agentplugins/agent-plugins-spec",
	Places:          []Place{{Folder: "skills", Kind: Skill, Pattern: "*/SKILL.md", IsFlat: true, Required: "name description", Keys: standardSkillKeys}},
	Manifests:       "plugin.json",
	Settings:        []Settings{{Path: "mcp.json", InPlugin: true, Servers: "mcpServers", IsOnlyServers: true}},
	PluginVariables: "PLUGIN_ROOT", RunsInPlugin: true, ServerTypes: "streamable-http sse",
	ManifestTypes: map[string]Type{"name": String, "version": String, "description": String, "author": Object, "keywords": List},
}
