package hosts

const claudeSkillKeys = "name description when_to_use argument-hint arguments disable-model-invocation user-invocable allowed-tools disallowed-tools " +
	"model effort context agent background hooks paths shell license compatibility metadata"

// Claude is Claude Code.
var Claude = &Host{
	Name: "Claude Code", Date: "2026-08", Folder: ".claude",
	Sources: "https://code.claude.com/docs/en/skills https://code.claude.com/docs/en/sub-agents https://code.claude.com/docs/en/memory " +
		"https://code.claude.com/docs/en/hooks https://code.claude.com/docs/en/mcp https://code.claude.com/docs/en/plugins-reference " +
		"https://code.claude.com/docs/en/plugin-marketplaces",
	Places: []Place{
		{Folder: "skills", Kind: Skill, Pattern: "*/SKILL.md", IsNested: true, IsFlat: true, Keys: claudeSkillKeys},
		{Folder: "rules", Kind: Instruction, Pattern: "**/*.md", Keys: "paths"},
		{Folder: "commands", Kind: Prompt, Pattern: "**/*.md", Keys: claudeSkillKeys},
		{
			Folder: "agents", Kind: Agent, Pattern: "**/*.md", IsNested: true, Required: "name description",
			Keys: "tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background effort isolation color initialPrompt",
		},
	},
	Memory:    "CLAUDE.md CLAUDE.local.md",
	Manifests: ".claude-plugin/plugin.json",
	Settings: []Settings{
		{Path: ".claude/settings.json", HasHooks: true},
		{Path: ".claude-plugin/marketplace.json", Format: Marketplace},
		{Path: "hooks/hooks.json", InPlugin: true, HasHooks: true},
		{Path: ".mcp.json", InPlugin: true, Servers: "mcpServers", IsOnlyServers: true},
		{Path: ".mcp.json", Servers: "mcpServers", IsOnlyServers: true},
		{Path: ".lsp.json", InPlugin: true, Format: LanguageServers},
	},
	NotRead: ".claude/.mcp.json .claude/mcp.json .claude/hooks.json",
	Events: "SessionStart Setup UserPromptSubmit UserPromptExpansion PreToolUse PermissionRequest PermissionDenied PostToolUse PostToolUseFailure PostToolBatch " +
		"Notification MessageDisplay SubagentStart SubagentStop TaskCreated TaskCompleted Stop StopFailure TeammateIdle InstructionsLoaded ConfigChange " +
		"CwdChanged DirectoryAdded FileChanged WorktreeCreate WorktreeRemove PreCompact PostCompact Elicitation ElicitationResult SessionEnd",
	Tools: "Agent AskUserQuestion Bash Edit EnterPlanMode ExitPlanMode Glob Grep LSP Monitor NotebookEdit PowerShell Read SendMessage Skill " +
		"Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WebFetch WebSearch Write",
	BuiltInAgents:    "explore plan general-purpose bash statusline-setup claude-code-guide",
	NestsHooks:       true,
	ProjectVariables: "CLAUDE_PROJECT_DIR", PluginVariables: "CLAUDE_PLUGIN_ROOT",
	ServerTypes: "http sse ws",
	ManifestTypes: map[string]Type{
		"name": String, "version": String, "description": String, "homepage": String, "repository": String, "license": String,
		"author": Object, "keywords": List, "skills": Paths, "agents": Paths, "workflows": Paths, "outputStyles": Paths,
	},
	NeedsDotSlash: true,
	Context: Context{
		Memory: []Words{"CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md", "AGENTS.md"}, Signs: "CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md",
		SkillFolders: ".claude", HasImports: true, GlobKey: "paths", LoadsPlainRules: true,
	},
}
