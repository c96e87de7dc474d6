package hosts

// Gemini is Gemini CLI.
var Gemini = &Host{
	Name: "Gemini CLI", Date: "2026-08", Folder: ".gemini", Sources: "https://github.com/google-gemini/gemini-cli",
	Places: []Place{
		{Folder: "skills", Kind: Skill, Pattern: "*/SKILL.md", IsFlat: true, Required: "name description", Keys: standardSkillKeys},
		{Folder: "agents", Kind: Agent, Pattern: "*.md", Required: "name description", Keys: "kind display_name tools mcp_servers model temperature max_turns timeout_mins"},
	},
	Memory:     "GEMINI.md",
	Settings:   []Settings{{Path: ".gemini/settings.json", HasHooks: true, Servers: "mcpServers", HasComments: true}},
	NotRead:    ".gemini/mcp.json",
	Events:     "BeforeTool AfterTool BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection SessionStart SessionEnd PreCompress Notification",
	NestsHooks: true, ProjectVariables: "GEMINI_PROJECT_DIR", PluginVariables: "extensionPath", RepairsColons: true,
	Context: Context{Memory: []Words{"GEMINI.md"}, Signs: "GEMINI.md", SkillFolders: ".gemini .agents", HasImports: true},
}
