package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// DesignCard renders the design health card, in the plugin's own layout.
func DesignCard(r *report.Report) string {
	var c card
	d := r.Design
	if d == nil {
		c.line("Design health: skipped, as %s.", skipReason(r, "design"))
		return c.String()
	}
	c.line("━━━ Design health ━━━")
	if d.NoPipeline != "" {
		c.line("The six checks were skipped, as %s.", d.NoPipeline)
	} else {
		c.artifacts(d.Artifacts)
		c.line("Checks:")
		for _, row := range d.Checks {
			c.line("  [%s] %s", row.Result, row.Name)
		}
		c.line("")
		c.line("Health: %d / %d checks passing.", d.Passing, len(d.Checks))
	}
	c.line("━━━━━━━━━━━━━━━━━━━━━")
	c.details(r, func(f report.Finding) bool {
		saidBelow := slices.Contains([]string{"design/figma", "design/skill-discipline", "design/skill-length"}, f.Check)
		return strings.HasPrefix(f.Check, "design/") && f.Severity > checks.Info && !saidBelow
	})
	c.line("")
	for _, seed := range d.ReadySeeds {
		c.line("Seed ready: %s", seed)
	}
	if d.NoPipeline == "" {
		c.line("State: %s | %s | %s", checks.Count(d.Connections, "available connection"), checks.Count(d.Blockers, "open blocker"), checks.Count(d.MustHaves, "pending must-have"))
	}
	for _, text := range []string{d.FigmaExtract, d.SkillDiscipline, d.HarnessFreshness, d.MCP} {
		if text != "" {
			c.line("%s", text)
		}
	}
	for text := range strings.Lines(d.Update) {
		c.line("%s", strings.TrimRight(text, "\r\n"))
	}
	c.skills(d)
	c.line("")
	c.line("HEALTH COMPLETE")
	return c.String()
}

func (c *card) artifacts(all []report.Artifact) {
	size := func(a report.Artifact) string { return fmt.Sprintf("%.1f KB", float64(a.Bytes)/1024) }
	nameWidth, sizeWidth := 0, 0
	for _, a := range all {
		nameWidth, sizeWidth = max(nameWidth, utf8.RuneCountInString(a.Name)), max(sizeWidth, len(size(a)))
	}
	c.line("Artifacts:")
	for _, a := range all {
		c.line("  %-*s  %-*s  %s", nameWidth, a.Name, sizeWidth, size(a), cmp.Or(a.Date, "unknown"))
	}
	c.line("")
}

func (c *card) skills(d *report.Design) {
	if m := d.SkillLength; m != nil {
		c.line("Skill-length: %d total | %d clean | %d warn (>=%d) | %d block (>=%d)", m.Total, m.Clean, m.Warnings, m.WarnAt, len(m.Blockers), m.BlockAt)
		if len(m.Blockers) == 0 {
			c.line("  All skills within contract.")
		}
		for _, b := range m.Blockers {
			c.line("%s", strings.TrimSuffix(fmt.Sprintf("  - %s (%d lines): %s", b.Name, b.Lines, b.Reason), ": "))
		}
	}
	if m := d.Composition; m != nil {
		c.line("Skills: %d/%d in v3 description form", m.V3Descriptions, m.Skills)
		c.line("Composition: %d edges | %d cycles", m.Edges, m.Cycles)
	}
}
