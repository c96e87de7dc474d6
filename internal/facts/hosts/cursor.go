package hosts

// Cursor is the editor and its command line. Most of this is known from other people's quotations of its manual.
var Cursor = &Host{
	Name: "Cursor", Date: "2026-08", Folder: ".cursor",
	Sources: "https://cursor.com/docs/rules https://cursor.com/docs/hooks https://cursor.com/docs/mcp https://github.com/cursor/plugins",
	Places: []Place{
		{Folder: "skills", Kind: Skill, Pattern: "**/SKILL.md", IsNested: true, Required: "name description", Keys: standardSkillKeys + " disable-model-invocation"},
		{Folder: "rules", Kind: Instruction, Pattern: "**/*.mdc", Keys: "description globs alwaysApply"},
		{Folder: "commands", Kind: Prompt, Pattern: "**/*.md"},
		{Folder: "agents", Kind: Agent, Pattern: "**/*.md", Keys: "name description model"},
	},
	Memory:    ".cursorrules",
	Manifests: ".cursor-plugin/plugin.json",
	Settings: []Settings{
		{Path: ".cursor/hooks.json", HasHooks: true, HasComments: true},
		{Path: ".cursor/mcp.json", Servers: "mcpServers", IsOnlyServers: true, HasComments: true},
		{Path: ".cursor-plugin/marketplace.json", Format: Marketplace},
		{Path: "hooks/hooks.json", InPlugin: true, HasHooks: true},
		{Path: "mcp.json", InPlugin: true, Servers: "mcpServers", IsOnlyServers: true},
	},
	Events: "sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart subagentStop beforeShellExecution afterShellExecution " +
		"beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit beforeSubmitPrompt preCompact stop afterAgentResponse beforeTabFileRead",
	ProjectVariables: "workspaceFolder", PluginVariables: "CURSOR_PLUGIN_ROOT", RunsInPlugin: true,
	ManifestTypes: map[string]Type{"name": String, "version": String, "description": String, "author": Object, "keywords": List},
	Context:       Context{Memory: []Words{".cursorrules AGENTS.md"}, Signs: ".cursorrules", SkillFolders: ".cursor", GlobKey: "globs", AlwaysKey: "alwaysApply"},
}
