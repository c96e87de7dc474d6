package agents_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/checks/agents"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func TestArchives(t *testing.T) { checktest.Archives(t, "testdata/*.txtar") }

func TestLimitsAtBothSides(t *testing.T) {
	letters := func(n int) string { return strings.Repeat("é", n) }
	for _, c := range []struct {
		check, path string
		limit       int
		content     func(n int) string
	}{
		{"agents/manifest", "skills/a/SKILL.md", 1024, func(n int) string { return "---\nname: a\ndescription: " + letters(n) + "\n---\n" }},
		{"agents/manifest", "skills/a/SKILL.md", 500, func(n int) string { return "---\nname: a\ndescription: d\ncompatibility: " + letters(n) + "\n---\n" }},
		{"agents/manifest", "SKILL.md", 64, func(n int) string { return "---\nname: " + letters(n) + "\ndescription: d\n---\n" }},
		{"agents/manifest", ".claude/skills/a/SKILL.md", 1536, func(n int) string { return "---\ndescription: d\nwhen_to_use: " + letters(n-1) + "\n---\n" }},
		{"agents/manifest", ".github/agents/a.agent.md", 30_000, func(n int) string { return "---\ndescription: d\n---\n" + letters(n) }},
		{"agents/context-budget", "CLAUDE.md", 200, func(n int) string { return strings.Repeat("line\n", n) }},
		{"agents/context-budget", "CLAUDE.md", 4 << 20, func(n int) string { return strings.Repeat("x", n) }},
		{"agents/context-budget", "AGENTS.md", 32 << 10, func(n int) string { return strings.Repeat("x", n) }},
		{"agents/context-budget", ".cursor/rules/a.mdc", 500, func(n int) string { return "---\nalwaysApply: true\n---\n" + strings.Repeat("line\n", n-3) }},
	} {
		for over := range 2 {
			repo := testrepo.New(t, "")
			repo.Write(c.path, c.content(c.limit+over))
			if findings := checktest.Run(t, repo.Dir, c.check).Findings; len(findings) != over {
				t.Errorf("%s at %d: %q", c.path, c.limit+over, checktest.Lines(findings))
			}
		}
	}
}

func TestContext(t *testing.T) {
	repo := testrepo.New(t, `
-- CLAUDE.md --
@AGENTS.md
<!-- costs nothing in Claude Code -->
-- AGENTS.md --
Loop @CLAUDE.md
-- .claude/rules/always.md --
1234567
-- .claude/rules/scoped.md --
---
paths: "*.md"
---
Not always.
-- .claude/skills/ship/SKILL.md --
---
description: Ship
---
The body is not loaded.
-- .claude/skills/manual/SKILL.md --
---
description: Hidden
disable-model-invocation: true
---
-- .github/instructions/all.instructions.md --
---
applyTo: "**"
---
123
`)
	r := checktest.Run(t, repo.Dir)
	want := []report.Context{
		{Host: "Claude Code", Tokens: 11, Limits: "200 lines advised for a memory file; about 2,000 tokens for descriptions", Skills: 1, SkillTokens: 2, Files: []report.ContextFile{{Path: "AGENTS.md", Tokens: 4}, {Path: "CLAUDE.md", Tokens: 3}, {Path: ".claude/rules/always.md", Tokens: 2}}},
		{Host: "Copilot", Tokens: 20, Skills: 1, SkillTokens: 2, Files: []report.ContextFile{{Path: "CLAUDE.md", Tokens: 13}, {Path: "AGENTS.md", Tokens: 4}, {Path: ".github/instructions/all.instructions.md", Tokens: 1}}},
		{Host: "Codex", Tokens: 4, Limits: "about 8,192 tokens for AGENTS.md", Files: []report.ContextFile{{Path: "AGENTS.md", Tokens: 4}}},
	}
	if !reflect.DeepEqual(r.Context, want) {
		t.Errorf("got  %+v\nwant %+v", r.Context, want)
	}
	if comment := string(format.Markdown(r, format.MarkdownOptions{})); !strings.Contains(comment, "Claude Code about 11 tokens, Copilot 20, Codex 4") {
		t.Errorf("the comment lacks the totals:\n%s", comment)
	}
	for i := range 9 {
		repo.Write(fmt.Sprintf(".claude/skills/s%d/SKILL.md", i), "---\ndescription: "+strings.Repeat("x", 1000)+"\n---\n")
	}
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/context-budget").Findings, "info agents/context-budget the descriptions of 10 skills")
}

func TestFixFollowsARename(t *testing.T) {
	repo := testrepo.NewGit(t, 2, "-- CLAUDE.md --\nRun `./scripts/build.sh --all` after reading @docs/a.md\n-- scripts/build.sh --\nbuild\n-- docs/a.md --\nread\n")
	repo.Move("scripts/build.sh", "tools/make.sh").Move("docs/a.md", "docs/b.md").Commit("move")
	checktest.Repair(t, repo.Dir)
	if got := repo.Read("CLAUDE.md"); got != "Run `./tools/make.sh --all` after reading @docs/b.md\n" {
		t.Errorf("got %q", got)
	}
}

func TestHostRulesNameTheirSource(t *testing.T) {
	for _, c := range agents.Suite().Checks {
		if c.ID != "agents/dead-command" && c.ID != "agents/dead-name" && !strings.Contains(c.Manual.Text, "https://") { // those are no host's rules
			t.Errorf("%s names no source", c.ID)
		}
		for i, row := range strings.Split(c.Manual.Text, "\n|") {
			if line, _, _ := strings.Cut(row, "\n"); i > 0 && !strings.Contains(line, "https://") && !strings.HasPrefix(line, "--") && !strings.Contains(line, "Source") {
				t.Errorf("%s: no source in %s", c.ID, line)
			}
		}
	}
}

func TestAdviceWarnsOnlyWellPastIt(t *testing.T) {
	for _, c := range []struct {
		lines        int
		config, want string
	}{
		{600, "", "info"},
		{601, "", "warn"},
		{251, "thresholds: {claude-memory-lines: 250}", "warn"},
	} {
		repo := testrepo.New(t, "-- .dreamcheck.yml --\n"+c.config+"\n-- skills/a/SKILL.md --\n")
		repo.Write("CLAUDE.md", strings.Repeat("line\n", c.lines))
		repo.Write("skills/a/AGENTS.md", strings.Repeat("x", 40<<10))
		checktest.Want(t, checktest.Run(t, repo.Dir, "agents/context-budget").Findings, c.want+" agents/context-budget CLAUDE.md")
	}
}

func TestASubmoduleMaySupplyNamesAndFiles(t *testing.T) {
	repo := testrepo.New(t, `
-- .claude/agents/a.md --
---
skills: shared
---
Read [the skill](../skills/shared/SKILL.md).
`)
	repo.Git("init", "--quiet")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/missing-target", "broken-refs").Findings, "warn agents/missing-target", "error broken-refs")
	// The submodule's empty folder is not on the disk.
	repo.Git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("a", 40)+",.claude/skills")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/missing-target", "broken-refs").Findings)
}

func TestACutChainMattersWhereCodexMayBeUsed(t *testing.T) {
	half := strings.Repeat("x", 20<<10) + "\n"
	for extra, want := range map[string]string{
		"": "warn", "-- .opencode/a.json --\n": "info", "-- .opencode/a.json --\n-- README.md --\nWe use Codex.\n": "warn",
		"-- README.md --\nRules for OpenCode.\n": "info", "-- gemini-extension.json --\n{\"contextFileName\": \"AGENTS.md\"}\n": "info",
	} {
		repo := testrepo.New(t, "-- AGENTS.md --\n"+half+"-- api/AGENTS.md --\n"+half+extra)
		checktest.Want(t, checktest.Run(t, repo.Dir, "agents/context-budget").Findings, want+" agents/context-budget api/AGENTS.md")
		alone := testrepo.New(t, "-- AGENTS.md --\n"+half+half+extra)
		checktest.Want(t, checktest.Run(t, alone.Dir, "agents/context-budget").Findings, want+" agents/context-budget AGENTS.md")
	}
}

func TestAMarketplacesSkillNeedsNoName(t *testing.T) {
	repo := testrepo.New(t, "-- .claude-plugin/marketplace.json --\n"+`{"name": "m", "owner": {"name": "o"}, "plugins": []}`+"\n-- skills/a/SKILL.md --\n---\ndescription: d\n---\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings, "info agents/manifest skills/a/SKILL.md:1")
}

func TestOnlyNewerVersionsOfClaudeCodeLoadAgentsMD(t *testing.T) {
	const files = "-- .claude/commands/a.md --\n-- AGENTS.md --\n"
	long := strings.Repeat("line\n", 601)
	for more, want := range map[string]string{"": "info", "-- CLAUDE.md --\n@AGENTS.md\n": "warn"} {
		checktest.Want(t, checktest.Run(t, testrepo.New(t, files+long+more).Dir, "agents/context-budget").Findings, want+" agents/context-budget AGENTS.md")
	}
}

func TestTheEditorsSettingsMayAddAFolderOfAgents(t *testing.T) {
	repo := testrepo.New(t, prompt("here")+prompt("gone")+named("tools/here.agent.md", "here")+"-- .vscode/settings.json --\n{\"chat.agentFilesLocations\": {\"tools\": true}}\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/missing-target").Findings, "error agents/missing-target .github/prompts/gone.prompt.md:2")
}

func named(path, name string) string {
	return fmt.Sprintf("-- %s --\n---\nname: %s\ndescription: Does what %[1]s is for.\n---\n", path, name)
}

func prompt(agent string) string {
	return "-- .github/prompts/" + agent + ".prompt.md --\n---\nagent: " + agent + "\n---\n"
}
