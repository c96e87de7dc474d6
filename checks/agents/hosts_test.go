package agents_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func stored(t *testing.T, r *report.Report) string {
	data, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestHiddenText(t *testing.T) {
	repo := testrepo.New(t, "")
	for name, text := range map[string]string{
		".claude/rules/tags.md":     "Be brief.\U000E0061\U000E006E\U000E0064",
		".claude/rules/override.md": "Never \u202Ehsup\u202C.",
		".claude/rules/flag.md":     "Scotland is \U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F.",
		".claude/rules/hebrew.md":   "Greet with \u202Eשלום עולם\u202C.",
		"docs/unicode.md":           "No agent loads this: \U000E0061",
	} {
		repo.Write(name, text+"\n")
	}
	r := checktest.Run(t, repo.Dir, "agents/hidden-text")
	checktest.Want(t, r.Findings, "error agents/hidden-text .claude/rules/tags.md:1", "error agents/hidden-text .claude/rules/override.md:1")
	if strings.ContainsAny(stored(t, r), "\U000E0061\u202E") {
		t.Error("the report carries the hidden text on")
	}
}

func TestSecretsOfAServerAreNeverQuoted(t *testing.T) {
	for name, text := range map[string]string{
		".mcp.json":             `{"mcpServers": {"a": {"command": "./gone.sh", "args": ["ab/SECRET"], "env": {"KEY": "SECRET"}}, "b": {"url": "https://example.com", "headers": {"A": "SECRET"}}}}`,
		".cursor/mcp.json":      `{"mcpServers": {"a": {"env": {"KEY": SECRET}}}`,
		".claude/mcp.json":      `{"mcpServers": {"a": {"command": "x", "env": {"KEY": "SECRET"}}}}`,
		".gemini/settings.json": `{"servers": {"a": {"command": "x", "env": {"KEY": "SECRET"}}}}`,
		".codex/config.toml":    `mcp_servers.a = { command = "./gone.sh", env = { KEY = "SECRET" } }`,
	} {
		r := checktest.Run(t, testrepo.New(t, "-- "+name+" --\n"+text).Dir, "agents")
		if len(r.Findings) == 0 || strings.Contains(stored(t, r), "SECRET") {
			t.Errorf("%s: want findings without the secret, got %s", name, stored(t, r))
		}
	}
}

func TestAHostReadsYesAsTrue(t *testing.T) {
	tokens := func(value string) int {
		repo := testrepo.New(t, "-- CLAUDE.md --\nBe brief.\n-- .claude/skills/a/SKILL.md --\n---\ndescription: "+strings.Repeat("word ", 40)+"\ndisable-model-invocation: "+value+"\n---\n")
		return checktest.Run(t, repo.Dir, "agents/context-budget").Context[0].Tokens
	}
	if tokens("yes") != tokens("true") || tokens("yes") >= tokens("no") {
		t.Errorf("yes gives %d tokens, true %d and no %d", tokens("yes"), tokens("true"), tokens("no"))
	}
}
