package hosts

// Codex is OpenAI's.
var Codex = &Host{
	Name: "Codex", Date: "2026-08", Folder: ".codex", Sources: "https://github.com/openai/codex https://agents.md",
	Places:    []Place{{Folder: "skills", Kind: Skill, Pattern: "**/SKILL.md", Required: "description", Keys: "name " + standardSkillKeys}},
	Memory:    "AGENTS.override.md",
	Manifests: ".codex-plugin/plugin.json",
	Settings: []Settings{
		{Path: ".codex/hooks.json", HasHooks: true},
		{Path: ".codex/config.toml", HasHooks: true, Servers: "mcp_servers"},
		{Path: "hooks/hooks.json", InPlugin: true, HasHooks: true},
		{Path: ".mcp.json", InPlugin: true, Servers: "mcpServers", IsOnlyServers: true},
	},
	NotRead:    ".codex/mcp.json",
	Events:     "SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SubagentStart SubagentStop Stop",
	NestsHooks: true, PluginVariables: "PLUGIN_ROOT", RepairsColons: true,
	Context: Context{Memory: []Words{"AGENTS.override.md", "AGENTS.md"}, Signs: "AGENTS.override.md AGENTS.md", SkillFolders: ".codex .agents"},
}
