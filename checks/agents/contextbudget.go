package agents

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxClaudeMemory is the size above which Claude Code skips a memory file.
const maxClaudeMemory = 4 << 20

// toleratedPercent is how much of an advised size is only info.
const toleratedPercent = 300

var (
	claudeLines   = config.Threshold{Name: "claude-memory-lines", Default: 200, Min: 1, Max: 1_000_000, Meaning: "the most lines advised for a Claude Code memory file"}
	claudeListing = config.Threshold{Name: "claude-listing-tokens", Default: 2000, Min: 1, Max: 1_000_000, Meaning: "Claude Code's room for skill descriptions, which is 1% of the context window"}
	cursorLines   = config.Threshold{Name: "cursor-rule-lines", Default: 500, Min: 1, Max: 1_000_000, Meaning: "the most lines advised for a Cursor rule"}
	codexBytes    = config.Threshold{Name: "codex-chain-bytes", Default: 32 << 10, Min: 1, Max: 1 << 30, Meaning: "Codex's project_doc_max_bytes"}
	contextTokens = config.Threshold{Name: "context-tokens", Default: 0, Min: 0, Max: 10_000_000, Meaning: "a budget of your own for each host's total, or 0 for none"}
)

func contextBudget() *checks.Check {
	return &checks.Check{
		ID:         "agents/context-budget",
		Severity:   checks.Warn,
		Summary:    "Always-loaded context that is past a host's limit",
		Manual:     checks.ReadManual(docs, "context-budget"),
		Advice:     "Move what is not always needed into skills or path-scoped rules",
		Minutes:    20,
		Thresholds: []config.Threshold{claudeLines, claudeListing, cursorLines, codexBytes, contextTokens},
		Run:        runContextBudget,
	}
}

func runContextBudget(p *checks.Pass) {
	for _, c := range ContextOf(p.Input) {
		p.Examine("")
		for _, loaded := range c.Files {
			if f := p.Workspace.Lookup(loaded.Path); p.Examine(f.Path) {
				reportLongFile(p, c.Host, f, loaded.Tokens)
			}
		}
		if room := p.Threshold(claudeListing); c.Host == hosts.Claude.Name && c.SkillTokens > room {
			p.Report(checks.Finding{Severity: listingSeverity(p, c.SkillTokens), Reason: checks.Advice, Key: "listing", Message: fmt.Sprintf(
				"the descriptions of %d skills and commands take about %s tokens; past about %s, Claude Code drops those of the least used",
				c.Skills, checks.Thousands(c.SkillTokens), checks.Thousands(room))})
		}
		if budget := p.Threshold(contextTokens); budget > 0 && c.Tokens > budget {
			p.Report(checks.Finding{Key: c.Host, Message: fmt.Sprintf("%s loads about %s tokens into every conversation; the budget is %s",
				c.Host, checks.Thousands(c.Tokens), checks.Thousands(budget))})
		}
	}
	reportCutChains(p)
	p.Skip("no agent file is loaded in every conversation")
}

// overshoot weighs a size that is past a host's advice or an estimate. A limit that the user set holds at once.
func overshoot(p *checks.Pass, limit config.Threshold, size int) checks.Severity {
	if p.Threshold(limit) == limit.Default && size*100 <= limit.Default*toleratedPercent {
		return checks.Info
	}
	return checks.Warn
}

// listingSeverity leaves the choice to a project that has set the room for descriptions itself.
func listingSeverity(p *checks.Pass, tokens int) checks.Severity {
	settings := p.Workspace.Lookup(".claude/settings.json").Text()
	if bytes.Contains(settings, []byte("skillListingBudget")) || bytes.Contains(settings, []byte("skillOverrides")) || bytes.Contains(settings, []byte("SLASH_COMMAND_TOOL_CHAR_BUDGET")) {
		return checks.Info
	}
	return overshoot(p, claudeListing, tokens)
}

func reportLongFile(p *checks.Pass, host string, f *workspace.File, tokens int) {
	doc, _ := f.Document()
	it := inventory.Of(p.Workspace).Item(f)
	var advice config.Threshold
	switch {
	case it == nil:
	case host == hosts.Claude.Name && it.Kind == hosts.Memory && len(doc.Text) > maxClaudeMemory:
		p.Report(checks.Finding{Severity: checks.Error, Path: f.Path, Key: "skipped", Message: "is larger than 4 MiB, so Claude Code skips it"})
	case host == hosts.Claude.Name && it.Kind == hosts.Memory:
		advice = claudeLines
	case host == hosts.Cursor.Name && it.Host == hosts.Cursor:
		advice = cursorLines
	}
	if advice.Name == "" {
		return
	}
	if lines, limit := doc.Lines().Count(), p.Threshold(advice); lines > limit {
		severity := overshoot(p, advice, lines)
		// Only newer versions fall back to AGENTS.md.
		if host == hosts.Claude.Name && limit == advice.Default && f.Path == "AGENTS.md" && cmp.Or(p.Workspace.Lookup("CLAUDE.md"), p.Workspace.Lookup(".claude/CLAUDE.md")) == nil {
			severity = checks.Info
		}
		p.Report(checks.Finding{Severity: severity, Reason: checks.Advice, Path: f.Path, Key: host, Message: fmt.Sprintf(
			"has %s lines (about %s tokens) that %s loads into every conversation; it advises at most %d", checks.Thousands(lines), checks.Thousands(tokens), host, limit)})
	}
}

// reportCutChains follows Codex, which reads one file for each folder from the root down, on one budget.
// The file that crosses it is the finding; those below it are dropped for the same reason.
func reportCutChains(p *checks.Pass) {
	fileOf := func(dir *workspace.File) *workspace.File {
		return cmp.Or(dir.Child("AGENTS.override.md"), dir.Child("AGENTS.md")).Resolve()
	}
	budget := codexBudget(p.Input)
	for _, it := range inventory.Of(p.Workspace).Items {
		f := it.File
		// In a skill, AGENTS.md is its text for hosts without skills. Nobody works in that folder.
		if it.Kind != hosts.Memory || fileOf(f.Parent) != f || inventory.SkillFolder(f) != nil || !p.Examine(f.Path) {
			continue
		}
		above := 0
		for dir := f.Parent.Parent; dir != nil; dir = dir.Parent {
			if other := fileOf(dir); other != f { // a symlink above has given all of it already
				above += textfile.LengthWithLF(other.Text())
			}
		}
		if total := above + textfile.LengthWithLF(f.Text()); above <= budget && total > budget {
			what, severity := "has", checks.Warn
			if above > 0 {
				what = "and the AGENTS.md files above it have"
			}
			if p.Threshold(codexBytes) == codexBytes.Default && isForOtherHosts(p.Workspace, above > 0) {
				severity = checks.Info
			}
			p.Report(checks.Finding{Severity: severity, Reason: checks.Advice, Path: f.Path, Key: hosts.Codex.Name, Message: fmt.Sprintf(
				"%s %s bytes; Codex reads the first %s, so it cuts this file and drops those below it", what, checks.Thousands(total), checks.Thousands(budget))})
		}
	}
}

// codexBudget takes the limit from the project's settings for Codex, unless the configuration has one.
func codexBudget(p checks.Input) int {
	settings, _ := p.Workspace.Root().Lookup(".codex/config.toml").TOML() // agents/manifest reports what cannot be parsed
	if n, err := strconv.ParseInt(settings.Get("project_doc_max_bytes").Text(), 0, 32); err == nil && n > 0 && p.Threshold(codexBytes) == codexBytes.Default {
		return int(n)
	}
	return p.Threshold(codexBytes)
}
