package design

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/config"
	"github.com/dreamcheck/dreamcheck/internal/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const (
	harnessesPath   = "scripts/lib/manifest/harnesses.json"
	reasonNotPlugin = "this is not the plugin's own source tree"
)

var (
	agingDays = config.Threshold{Name: "harness-aging-days", Default: 60, Min: 1, Max: 36500, Meaning: "the age at which a tested harness is a warning"}
	staleDays = config.Threshold{Name: "harness-stale-days", Default: 180, Min: 1, Max: 36500, Meaning: "the age at which it is an error"}
)

func figma() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/figma", Severity: checks.Warn, Summary: "A Figma account that cannot read variables",
		Advice: "Run the Figma plugin sync", Minutes: 5,
	}, judgeFigma)
}

func judgeFigma(in checks.Input) verdict {
	if !in.Workspace.Outside().HasFigmaToken {
		return verdict{skipped: "no Figma token is set", label: "figma extract: token missing"}
	}
	v := verdict{subjects: []string{""}, label: "figma extract: ready (token set)"}
	for _, dir := range in.Workspace.Local().Lookup(".figma-extract-cache/raw").Children() {
		meta, _ := dir.Lookup("_meta.json").JSON() // a cache that cannot be read shows nothing
		for _, total := range meta.Get("totals").Items() {
			if total.Get("name").Text() == "variables" && total.Get("skipped").IsBool(true) && strings.Contains(total.Get("reason").Text(), "403") {
				v.label = "figma extract: plugin sync needed for variables (Free tier detected)"
				v.add(checks.Warn, "", 0, "", v.label)
				return v
			}
		}
	}
	return v
}

func skillDiscipline() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/skill-discipline", Severity: checks.Warn, Summary: "The plugin's session-start bootstrap is missing or not wired",
		Advice: "Wire the using-gdd bootstrap", Minutes: 5,
	}, judgeDiscipline)
}

func hasBootstrap(s *workspace.Snapshot) bool {
	return s.Lookup("skills/using-gdd/SKILL.md") != nil || s.Lookup("skills/using-hone/SKILL.md") != nil
}

func judgeDiscipline(in checks.Input) verdict {
	const hooksPath = "hooks/hooks.json"
	s := in.Workspace
	v := verdict{subjects: []string{hooksPath}, label: "skill-discipline: hook not wired"}
	if !hasBootstrap(s) {
		if v.label = "skill-discipline: missing using-gdd"; !isPlugin(s) || s.Lookup(hooksPath) == nil {
			return verdict{skipped: reasonNotPlugin, label: v.label}
		}
	}
	hooks, _ := s.Lookup(hooksPath).JSON() // what cannot be parsed wires nothing
	for _, group := range hooks.Get("hooks", "SessionStart").Items() {
		for _, hook := range group.Get("hooks").Items() {
			if command := hook.Get("command").Text(); hasBootstrap(s) && (strings.Contains(command, "inject-using-gdd") || strings.Contains(command, "inject-using-hone")) {
				v.label = "skill-discipline: ready"
				return v
			}
		}
	}
	v.add(checks.Warn, hooksPath, 0, "", v.label)
	return v
}

func harnessFreshness() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/harness-freshness", Severity: checks.Warn, Summary: "Tested harnesses that have not been verified for long",
		Advice: "Verify the harnesses again", Minutes: 20,
	}, judgeHarnesses, agingDays, staleDays)
}

func judgeHarnesses(in checks.Input) verdict {
	manifest, fault := in.Workspace.Lookup(harnessesPath).JSON()
	v := verdict{subjects: []string{harnessesPath}, label: "harness freshness: unavailable"}
	if fault != nil {
		v.add(checks.Warn, harnessesPath, fault.Line, "json", "is not valid JSON: "+fault.Cause)
		return v
	}
	if !manifest.Exists() {
		return verdict{skipped: reasonNotPlugin, label: v.label}
	}
	var stale, aging []string
	tested := 0
	for _, harness := range manifest.Get("harnesses").Items() {
		if harness.Get("capability_matrix", "status").Text() != "tested" {
			continue
		}
		tested++
		id := harness.Get("id").Text()
		verified, dated := textfile.ParseTime(harness.Get("last_verified").Text(), time.UTC)
		days := textfile.Days(verified.UTC().Truncate(24*time.Hour), in.Now)
		message := fmt.Sprintf("has the tested harness %s, last verified %d days ago", id, days)
		if !dated {
			message = fmt.Sprintf("has the tested harness %s, without a valid last_verified", id)
		}
		if !dated || days >= in.Threshold(staleDays) {
			stale = append(stale, id)
			v.add(checks.Error, harnessesPath, harness.Line(), id, message)
		} else if days >= in.Threshold(agingDays) {
			aging = append(aging, id)
			v.add(checks.Warn, harnessesPath, harness.Line(), id, message)
		}
	}
	switch {
	case stale != nil:
		v.label = fmt.Sprintf("harness freshness: %d stale (>%dd): %s", len(stale), in.Threshold(staleDays), strings.Join(stale, ", "))
	case aging != nil:
		v.label = fmt.Sprintf("harness freshness: %d aging (>%dd): %s", len(aging), in.Threshold(agingDays), strings.Join(aging, ", "))
	default:
		v.label = fmt.Sprintf("harness freshness: %d tested harness(es) current", tested)
	}
	return v
}

var codexServer = regexp.MustCompile(`(?m)^\s*\[mcp_servers\.["']?(?:gdd|hone)-mcp\b`)

// registration reads the project's own server lists. The plugin asks each host's program instead, and dreamcheck runs nothing.
func registration(root *workspace.File) string {
	if settings, _ := root.Lookup(".design/config.json").JSON(); settings.Get("mcp_nudge").IsBool(false) {
		return ""
	}
	var hosts []string
	codex := root.Lookup(".codex/config.toml").Text()
	listed := bytes.Contains(codex, []byte("[mcp_servers"))
	for _, name := range []string{".claude/settings.local.json", ".claude/settings.json", ".mcp.json"} {
		settings, _ := root.Lookup(name).JSON() // what cannot be parsed is no list
		servers := settings.Get("mcpServers")
		if listed = listed || servers.IsMap(); servers.Get("gdd-mcp").Exists() || servers.Get("hone-mcp").Exists() {
			hosts = []string{"claude"}
		}
	}
	if codexServer.Match(codex) {
		hosts = slices.Concat(hosts, []string{"codex"})
	}
	switch {
	case hosts != nil:
		return "MCP server: registered with " + strings.Join(hosts, "+")
	case listed:
		return "MCP server: not registered  (run: npx @hegemonart/get-design-done --register-mcp; dismiss: .design/config.json#mcp_nudge=false)"
	}
	return "MCP server: unknown"
}
