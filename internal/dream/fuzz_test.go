package dream_test

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/refs/citations"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// FuzzEveryReader gives one text to every parser at once. None may crash a check or a format.
func FuzzEveryReader(f *testing.F) {
	for _, text := range []string{
		"---\nname: a\napplyTo: '{a,b}/**'\nstage: plan\ntags: [a, \"b\"]\n---\n<position>\nstage: x\n</position>\n# H {#i}\n[a](/b/../c.md#d) [[e#f|g]] `x/y.sh` @z.md `npm run a` [b](..\\A.md) {{cite: optimal://nodes/a/b}}\n",
		`{"hooks": [{"command": "sh \"$CLAUDE_PROJECT_DIR\"/a.sh"}], "alerts": {"a": {"first_seen": "2026-01-01"}}, "routines": [{"id": "reflect"}], "channels": {"a": {}}, "plugins": [{"source": "./a"}]} // c`,
		`{"timestamp": "2026-01-01", "formatVersion": 1, "status": "HEALTHY", "comparison": {"base": ""}, "pulse": {}, "hermit": {}, "design": {}, "findings": [{"check": "a", "severity": "warn"}]}`,
		"routing_rules: [{condition: {content_pattern: a}, destination: a}]\nexclude: ['[a']\n", "a b: c\ninclude x\n!**/[[:digit:]]\n", "\xff\xfe-\x00",
		"docs_dir: docs\ngen-files: pages.py\nsrcDir: '.'\n(label)=\n[a](/b/#c) [d](label) [e](file:///a/b/CLAUDE.md) [f](mdc:a/b.go) references/a.md。\n```sh\ncd a && make b\n```\n",
		"nav: [a.md]\n.. toctree::\n\n   a <b>\n{{#include a.rs:b}}\n--8<-- \"a.md\"\n<<< @/a.ts\n[a](x@example.com) `$A/site/docs` @web/a.md\n/site/* @a\n", "[mcp_servers.a]\ncommand = \"./a\"\n",
		`{"timestamp": "2026-01-01", "formatVersion": 1, "status": "HEALTHY", "findings": [{"check": "a", "severity": "warn", "path": "a", "fixable": true, "edits": [{"line": 1, "column": 9, "endColumn": 9, "lines": ["a"]}]}]}`,
	} {
		f.Add(text)
	}
	repo := testrepo.New(f, "-- .obsidian/a --\n-- site/mkdocs.yml --\n-- wiki/_Sidebar.md --\n-- .github/muscles/a --\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{
			"CLAUDE.md", "skills/a/SKILL.md", ".claude/agents/a.md", ".github/instructions/a.instructions.md", ".claude/settings.json", ".claude-plugin/marketplace.json",
			"01-a/signals/2026-01-01-a.md", "topology.yaml", "site/docs/a.md", "site/.gitignore", "wiki/Home.md", "Makefile", "package.json", "memories/a.md",
			".design/STATE.md", ".design/SEEDS.md", ".hermit/config.json", ".hermit/state/alert-state.json", ".hermit/state/routine-metrics.jsonl",
			".hermit/tasks/a.md", ".hermit/compiled/a.md", ".github/.sync-manifest.json", ".gitmodules", ".optimal/config.yaml", "site/mkdocs.yml",
			"site/pages.py", "site/docs/b/index.md", "web/.vitepress/config.ts", "web/a.md", ".cursor/rules/a.mdc",
			".codex/config.toml", ".mcp.json", "site/sidebars.js", "book/book.toml", "book/src/SUMMARY.md", "sphinx/conf.py", "sphinx/index.rst", "llms.txt", "CODEOWNERS",
		} {
			repo.For(t).Write(name, text)
		}
		d := checktest.Open(t, dream.Options{Dir: repo.Dir})
		outcome, err := d.Run()
		if err != nil || outcome.Crash != nil {
			t.Fatal(err, outcome.Crash)
		}
		plan, err := d.Repair()
		if err != nil {
			t.Fatal(err)
		}
		plan.Diff()
		citations.Carry(d.Snapshot, citations.Moves{"site": "a/b"})
		_, _ = config.Parse("c", []byte(text), dream.Vocabulary(dream.Suites()))
		reports := []*report.Report{outcome.Report}
		if stored, err := report.Read([]byte(text)); err == nil && stored.Validate() == nil {
			reports = append(reports, stored)
		}
		for _, r := range reports {
			_, errPage := format.HTML(r)
			if _, err := format.RDJSON(r); err != nil || errPage != nil {
				t.Fatal(err, errPage)
			}
			if _, err := format.SARIF(r, format.SARIFOptions{}); err != nil || len(format.Markdown(r, format.MarkdownOptions{MaxBytes: 60_000})) > 60_000 || len(format.Terminal(r, format.TerminalOptions{})) == 0 {
				t.Fatal("a format failed", err)
			}
		}
	})
}
