package hosts

// Copilot is GitHub Copilot: in VS Code, on the command line and on GitHub.
var Copilot = &Host{
	Name: "Copilot", Date: "2026-11", Folder: ".github",
	Sources: "https://code.visualstudio.com/docs/agent-customization https://docs.github.com/en/copilot/reference/custom-agents-configuration " +
		"https://docs.github.com/en/copilot/reference/copilot-cli-reference/cli-hooks-reference",
	Places: []Place{
		{Folder: "skills", Kind: Skill, Pattern: "*/SKILL.md", IsFlat: true, Required: "name description", Keys: standardSkillKeys + " argument-hint user-invocable disable-model-invocation"},
		{Folder: "instructions", Kind: Instruction, Pattern: "**/*.instructions.md", Keys: "name description applyTo excludeAgent"},
		{Folder: "prompts", Kind: Prompt, Pattern: "*.prompt.md", Keys: "name description argument-hint model tools agent mode"},
		{
			Folder: "agents", Kind: Agent, Pattern: "*.agent.md", Required: "description",
			Keys: "name tools model target user-invocable disable-model-invocation hooks handoffs agents argument-hint skills mcp-servers infer",
		},
	},
	Memory:    ".github/copilot-instructions.md",
	Manifests: ".github/plugin/plugin.json .plugin/plugin.json plugin.json",
	Settings: []Settings{
		{Path: ".github/hooks/*.json", HasHooks: true, HasComments: true},
		{Path: ".github/copilot/settings.json", HasHooks: true, HasComments: true},
		{Path: ".vscode/mcp.json", Servers: "servers", IsOnlyServers: true, HasComments: true},
		{Path: ".github/plugin/marketplace.json", Format: Marketplace},
		{Path: "hooks.json", InPlugin: true, HasHooks: true, HasComments: true},
		{Path: "hooks/hooks.json", InPlugin: true, HasHooks: true, HasComments: true},
		{Path: ".mcp.json", InPlugin: true, Servers: "mcpServers", IsOnlyServers: true},
	},
	// It takes each event in both spellings.
	Events: "sessionStart sessionEnd userPromptSubmitted preToolUse postToolUse postToolUseFailure agentStop subagentStart subagentStop errorOccurred preCompact " +
		"permissionRequest notification SessionStart SessionEnd UserPromptSubmit UserPromptSubmitted PreToolUse PostToolUse PostToolUseFailure Stop AgentStop " +
		"SubagentStart SubagentStop ErrorOccurred PreCompact PermissionRequest Notification",
	BuiltInAgents:    "agent ask edit plan explore task code-review research general-purpose",
	ProjectVariables: "workspaceFolder", PluginVariables: "PLUGIN_ROOT",
	Context: Context{Memory: []Words{".github/copilot-instructions.md AGENTS.md CLAUDE.md"}, SkillFolders: ".github .claude .agents", GlobKey: "applyTo"},
}
