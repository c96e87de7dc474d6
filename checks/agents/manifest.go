package agents

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// The hosts' limits, in characters.
const (
	maxSkillName     = 64
	maxDescription   = 1024
	maxCompatibility = 500
	maxClaudeListing = 1536
	maxCopilotAgent  = 30_000
)

var (
	skillName = regexp.MustCompile(`^[\p{Ll}\p{Lo}\pN]+(?:-[\p{Ll}\p{Lo}\pN]+)*$`)
	// lateFrontmatter is a block that follows empty lines or a comment.
	lateFrontmatter = regexp.MustCompile(`^\s*(?:<!--[^>]*>\s*)?\n---\r?\n(?:name|description):`)
	addressesAgent  = regexp.MustCompile(`(?m)^\W*You are (?:an?|the) `)
	agentName       = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
)

func manifest() *checks.Check {
	return &checks.Check{
		ID:       "agents/manifest",
		Severity: checks.Error,
		Summary:  "What makes a host drop or cut an agent file",
		Manual:   checks.ReadManual(docs, "manifest"),
		Advice:   "Correct what the hosts refuse",
		Minutes:  3,
		Run:      runManifest,
	}
}

func runManifest(p *checks.Pass) {
	judged := items(p, func(it *inventory.Item) bool { return it.Kind != hosts.Memory })
	for _, f := range judgeManifests(p.Workspace, judged) {
		p.Report(f)
	}
	reportTwins(p)
	for _, f := range inventory.Of(p.Workspace).Misnamed {
		reportMisnamed(p, f)
	}
	for _, settings := range settingsFiles(p.Workspace) {
		if p.Examine(settings.file.Path) && settings.fault != nil {
			p.Report(settings.unreadable())
			continue
		}
		for _, f := range slices.Concat(settings.hookFaults(), settings.serverFaults(), settings.pluginFaults()) {
			p.Report(f)
		}
	}
	for _, f := range unreadFiles(p.Workspace) {
		p.Report(f)
	}
	p.Skip("there are no skills, instructions, prompts or agents")
}

func judgeManifests(s *workspace.Snapshot, items []*inventory.Item) []checks.Finding {
	return slices.Concat(parallel.Map(items, func(it *inventory.Item) []checks.Finding {
		m := &manifestOf{snapshot: s, Item: it}
		if it.IsTooDeep {
			m.tooDeep()
		}
		if it.File.Front().Fault("argument-hint") != nil { // that is the frontmatter check's finding
			return m.faults
		}
		switch m.typos(); {
		case it.Kind == hosts.Skill && it.Host == hosts.Claude:
			m.claudeSkill()
		case it.Kind == hosts.Skill:
			m.standardSkill()
		case it.Kind == hosts.Agent && it.Host == hosts.Claude:
			m.claudeAgent()
		case it.Kind == hosts.Agent && it.Host == hosts.Copilot:
			m.copilotAgent()
		case it.Kind == hosts.Agent && it.Host == hosts.Gemini && it.File.Name[0] != '_':
			m.require(dropped, "so Gemini CLI drops the agent", it.Host.Place(it.Kind).Required.List()...)
		}
		return m.faults
	})...)
}

// manifestOf judges one file's frontmatter.
type manifestOf struct {
	snapshot *workspace.Snapshot
	*inventory.Item
	faults []checks.Finding
}

func (m *manifestOf) text(key string) string {
	return strings.TrimSpace(m.File.Front().Get(key).Text())
}

// level is a severity, and the reason for one below the check's usual.
type level struct {
	severity checks.Severity
	reason   checks.Reason
}

var (
	dropped = level{severity: checks.Error}
	// mayLoad is for what some hosts refuse, and loads for what the file's own host takes.
	mayLoad = level{checks.Warn, checks.LenientHost}
	loads   = level{checks.Info, checks.LenientHost}
)

func (m *manifestOf) report(at level, key, rule, format string, args ...any) {
	m.faults = append(m.faults, checks.Finding{
		Severity: at.severity, Reason: at.reason, Path: m.File.Path, Line: max(m.File.Front().Get(key).Line(), 1),
		Key: key + " " + rule, Message: fmt.Sprintf(format, args...),
	})
}

// require makes one finding for a file without any frontmatter, or one for each key that it lacks.
func (m *manifestOf) require(at level, consequence string, keys ...string) {
	if m.File.Front() == nil {
		lack := "has no frontmatter with " + strings.Join(keys, " and ")
		if lateFrontmatter.Match(m.File.Text()) {
			lack = "has its frontmatter below the first line, where it is only text; that leaves no " + strings.Join(keys, " or ")
		}
		m.report(at, "", "frontmatter", "%s, %s", lack, consequence)
		return
	}
	for _, key := range keys {
		if value := m.File.Front().Get(key); value.IsEmpty() {
			m.report(at, key, "missing", "has no %s, %s", key, consequence)
		} else if m.text(key) == "" {
			m.report(at, key, "type", "has a %s that YAML reads as a list or map; put it in quotes", key)
		}
	}
}

func (m *manifestOf) claudeAgent() {
	if m.File.Front() == nil && (role.IsShouted(m.Name) || m.File.Name[0] == '_' || role.Of(m.File) == role.Template) { // a guide to the agents, or a part that they share
		return
	}
	if m.Plugin { // it loads under its file's name, whatever it lacks
		m.require(mayLoad, "so Claude Code cannot tell when to use the agent", "description")
		return
	}
	at := dropped
	if front := m.File.Front(); !front.Get("name").Exists() && !front.Get("tools").Exists() && !front.Get("model").Exists() && !lateFrontmatter.Match(m.File.Text()) && !m.hadName() {
		// Without a name it is documentation to Claude Code, which may be just what it is.
		if at = mayLoad; !front.Get("description").Exists() && !addressesAgent.Match(m.File.Text()) {
			return
		}
	}
	m.require(at, "so Claude Code drops the agent without a word", m.Host.Place(m.Kind).Required.List()...)
	switch name := m.text("name"); {
	case strings.Contains(name, ":") || strings.HasPrefix(name, "-"):
		m.report(dropped, "name", "form", "has the name %s; Claude Code drops an agent whose name has a colon or starts with a hyphen", name)
	case name != "" && !agentName.MatchString(name):
		m.report(mayLoad, "name", "form", "has the name %s; Claude Code asks for lowercase letters and hyphens", name)
	}
}

func (m *manifestOf) hadName() bool {
	base := m.snapshot.ComparedWith()
	return base != nil && base.Lookup(m.File.Path).Front().Get("name").Exists()
}

func (m *manifestOf) copilotAgent() {
	if strings.HasSuffix(m.File.Name, ".chatmode.md") {
		m.report(loads, "", "chatmode", "is a chat mode, which custom agents have replaced; it would be agents/%s.agent.md", m.Name)
		return
	}
	if m.text("target") == "vscode" || strings.HasSuffix(m.File.Name, ".prompt.md") { // the editor requires nothing
		return
	}
	// A file outside .github/agents is offered to others, who may use it only in the editor. Some keys are the editor's alone.
	at := dropped
	if !m.InProject() || m.text("target") == "" && (m.File.Front().Get("handoffs").Exists() || m.File.Front().Get("argument-hint").Exists()) {
		at = mayLoad
	}
	m.require(at, "which Copilot on GitHub requires of an agent", m.Host.Place(m.Kind).Required.List()...)
	doc, _ := m.File.Document()
	if n := utf8.RuneCount(bytes.TrimSpace(bytes.ReplaceAll(doc.Body(), []byte("\r\n"), []byte("\n")))); n > maxCopilotAgent && !m.Plugin { // the command line loads plugins
		m.report(at, "", "length", "has a body of %s characters; Copilot on GitHub allows %s, so shorten it or set target: vscode", checks.Thousands(n), checks.Thousands(maxCopilotAgent))
	}
}
