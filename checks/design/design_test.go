package design_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

const plugin = "-- .claude-plugin/plugin.json --\n{\"name\": \"hone\"}\n"

func state(stage, position string) string {
	return fmt.Sprintf("-- .design/STATE.md --\n---\nstage: %s\n---\n<position>\nstage: %s\n%s\n</position>\n", stage, stage, position)
}

func files(names ...string) string {
	return "-- .design/" + strings.Join(names, ".md --\n-- .design/") + ".md --\n"
}

func run(t *testing.T, repo *testrepo.Repo, token string) *report.Report {
	return checktest.RunWith(t, dream.Options{Dir: repo.Dir, Checks: []string{"design"}, ForOwner: true, Getenv: func(name string) string {
		return map[string]string{"FIGMA_PERSONAL_ACCESS_TOKEN": token}[name]
	}})
}

func skill(lines int) string {
	return "---\nname: a\ndescription: >\n  Drafts a page from the brief.\n---\n" + strings.Repeat("x\n", lines-5)
}

func TestWholeCard(t *testing.T) {
	repo := testrepo.NewGit(t, 3, plugin+`-- .gitignore --
.design/
-- .design/STATE.md | bom crlf --
---
pipeline_state_version: 1.0
stage: explore
---
<position>
stage: "explore"
</position>
<parallelism_decision>
stage: map
</parallelism_decision>
<must_haves>
<!-- M-01: sample | status: pending -->
M-02: Billing total stays visible | status: "pending"
M-03: Done | status: pass
</must_haves>
<connections>
figma: available
storybook: not_configured
</connections>
<blockers>
[plan] [2026-03-05]: Icon licence
[plan] [2026-03-06]: Fonts (resolved)
</blockers>
-- .design/SEEDS.md --
## Seed: Offer a compact density
**Trigger**: when we rework billing
**Status**: dormant
## Seed: Later
**Trigger**: next cycle
**Planted**: 2026-04-01
## Seed: Keys are no values
**Trigger**: after storybook
-- .design/CYCLES.md --
## cycle-2: Rework tables
**Started**: 2026-03-02
-- .design/update-available.md --
━━━
 📦 Plugin update: 1.0 → 1.1 (minor)
━━━
-- .design/sketches/SUMMARY.md --
- nav (2026-03-01) — tabs won
-- .design/sketches/nav/a.html --
-- .mcp.json --
{"mcpServers": {"gdd-mcp": {}}}
-- .codex/config.toml --
[mcp_servers.hone-mcp]
-- scripts/lib/manifest/skills.json --
{"skills":[
 {"name":"draft","description":"Activates for requests involving drafts.","next_skills":["review"]},
 {"name":"review","extra_frontmatter":["composes_with:", "  - draft", "  - lint"]},{"name":"lint"}]}
-- skills/bare/SKILL.md --
No frontmatter.
`+files("DESIGN-DEBT"))
	repo.Write(".design/BRIEF.md", strings.Repeat("x", 2150))
	repo.Write(".design/DESIGN.md", strings.Repeat("x", 161_000))
	repo.Write(".design/DESIGN-CONTEXT.md", strings.Repeat("x", 7403))
	for name, lines := range map[string]int{"clean": 99, "warned": 100, "still": 249, "blocked": 250} {
		repo.Write("skills/"+name+"/SKILL.md", skill(lines))
	}
	checktest.Golden(t, "testdata/card.golden", format.DesignCard(run(t, repo, "set")))
}

func TestRows(t *testing.T) {
	brief := state("brief", "") + files("BRIEF")
	harness := func(date string) string {
		return plugin + "-- scripts/lib/manifest/harnesses.json --\n" + `{"harnesses": [{"id": "a", "last_verified": ` + date + `, "capability_matrix": {"status": "tested"}}, {"id": "b"}]}`
	}
	const bootstrap = plugin + "-- skills/using-gdd/SKILL.md --\n---\nname: u\ndescription: Twenty characters ok\n---\n"
	for _, c := range []struct{ archive, token, want string }{
		{brief, "", "Health: 6 / 6 checks passing.\n━━━━━━━━━━━━━━━━━━━━━\n"},
		{brief, "", "figma extract: token missing\nskill-discipline: missing using-gdd\nharness freshness: unavailable\nMCP server: unknown\n\nHEALTH COMPLETE\n"},
		{brief + "-- .figma-extract-cache/raw/k/_meta.json --\n" + `{"totals":[{"name":"variables","skipped":true,"reason":"HTTP 403"}]}`, "t", "figma extract: plugin sync needed for variables (Free tier detected)\n"},
		{bootstrap, "", "skill-discipline: hook not wired\n"},
		{bootstrap, "", "Skill-length: 1 total | 1 clean | 0 warn (>=100) | 0 block (>=250)\n  All skills within contract.\n"},
		{strings.Replace(bootstrap, "characters ok", "characters o", 1), "", "  - using-gdd (4 lines): description of 19 characters"},
		{bootstrap + "-- hooks/hooks.json --\n" + `{"hooks":{"SessionStart":[{"hooks":[{"command":"inject-using-gdd.sh"}]}]}}`, "", "skill-discipline: ready\n"},
		{harness(`"2026-04-17"`), "", "harness freshness: 1 tested harness(es) current\n"},
		{harness(`"2026-04-16"`), "", "harness freshness: 1 aging (>60d): a\n"},
		{harness(`"2025-12-18"`), "", "harness freshness: 1 aging (>60d): a\n"},
		{harness(`"2025-12-17"`), "", "harness freshness: 1 stale (>180d): a\n"},
		{harness(`null`), "", "harness freshness: 1 stale (>180d): a\n"},
		{harness(`,`), "", "warning: scripts/lib/manifest/harnesses.json:1 is not valid JSON"},
		{brief + "-- .mcp.json --\n{\"mcpServers\": {}}", "", "MCP server: not registered  (run: npx @hegemonart/get-design-done --register-mcp; dismiss: .design/config.json#mcp_nudge=false)\n"},
		{brief + "-- .claude/settings.local.json --\n{\"mcpServers\": {\"gdd-mcp\": {}}}", "", "MCP server: registered with claude\n"},
		{brief + "-- .codex/config.toml --\n[mcp_servers.gdd-mcp]", "", "MCP server: registered with codex\n"},
		{brief + "-- .design/config.json --\n{\"mcp_nudge\": false}", "", "unavailable\n\nHEALTH COMPLETE"},
		{brief + "-- .design/config.json --\n{\"mcp_nudge\": \"false\"}", "", "MCP server: unknown"},
		{"-- .design/STATE.md --\n# State\n\nWe are at stage: two.\n", "", "skipped, as .design belongs to another tool"},
		{"", "", "skipped, as there is no .design folder"},
	} {
		if card := format.DesignCard(run(t, testrepo.New(t, c.archive), c.token)); !strings.Contains(card, c.want) {
			t.Errorf("%q is not in:\n%s", c.want, card)
		}
	}
}

func TestFindings(t *testing.T) {
	explored := files("BRIEF", "DESIGN-DEBT", "DESIGN-CONTEXT") + "-- DESIGN.md --\n"
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"running stage": {state("plan", "status: in_progress") + explored, []string{"error design/missing-artifacts .design/STATE.md:2 is at stage plan, which expects DESIGN-PLAN.md; the stage is still running"}},
		"earlier stage": {state("verify", "") + explored + files("DESIGN-PLAN", "DESIGN-VERIFICATION"), []string{"error design/state-transitions .design/STATE.md:2 is at stage verify, but DESIGN-SUMMARY.md"}},
		"task files":    {state("design", "") + explored + files("DESIGN-PLAN", "tasks/task-01"), []string{"warn design/missing-artifacts"}},
		"skipped":       {state("plan", `skipped_stages: "brief, scan"`) + files("DESIGN-PLAN", "DESIGN-CONTEXT"), nil},
		"handoff":       {state("verify", "handoff_source: figma") + files("DESIGN-VERIFICATION"), nil},
		"legacy":        {state("scan", "") + files("DESIGN", "DESIGN-DEBT"), nil},
		"unknown":       {state("polish", ""), []string{"error design/state-transitions .design/STATE.md:2 names the unknown stage polish"}},
		"disagreeing":   {strings.Replace(state("brief", ""), "stage: brief\n\n", "stage: plan\n", 1) + files("BRIEF"), []string{"error design/state-transitions .design/STATE.md:5"}},
		"malformed": {"-- .design/STATE.md --\n<position>\nstage: brief\n<connections>\nfigma: maybe\n</connections>\n" + files("BRIEF"), []string{
			"warn design/state-file .design/STATE.md:1 has no frontmatter", "warn design/state-file .design/STATE.md:1 has a <position> block that is never closed",
			"warn design/state-file .design/STATE.md:4",
		}},
		"open spike":           {state("brief", "") + files("BRIEF", "spikes/a/notes", "spikes/b/FINDINGS"), []string{"warn design/wrap-ups .design/spikes/a"}},
		"merely having skills": {state("brief", "") + files("BRIEF") + "-- hooks/hooks.json --\n{}\n-- skills/long/SKILL.md --\n" + skill(400), nil},
	} {
		t.Run(name, func(t *testing.T) { checktest.Want(t, run(t, testrepo.New(t, c.archive), "").Findings, c.want...) })
	}
}

func TestTokensAndDebtAtBothSides(t *testing.T) {
	for over := range 2 {
		repo := testrepo.NewGit(t, 14+over, state("brief", "")+files("BRIEF", "DESIGN-DEBT"))
		repo.Write(".design/DESIGN.md", strings.Repeat("x", 160_003+over))
		repo.At(1).Commit("later")
		if got := run(t, repo.Clone(), "").Design.Passing; got != 6-2*over {
			t.Errorf("%d over: %d pass", over, got)
		}
		if card := format.DesignCard(run(t, repo.Clone("--depth=1"), "")); !strings.Contains(card, "[PASS] Aged DESIGN-DEBT (age unknown)") {
			t.Errorf("in a shallow clone:\n%s", card)
		}
	}
}
