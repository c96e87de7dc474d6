package format

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// row is one line of a card.
type row struct{ Label, Value string }

// PulseCard renders the Health Pulse card. It is empty for a report without a pulse.
func PulseCard(r *report.Report) string {
	p := r.Pulse
	if p == nil {
		return ""
	}
	var c card
	c.line("%s Health Pulse: %s", icon(p.Status.AsStatus()), p.Status)
	c.line("   Rule: %s", p.Reason)
	c.line("")
	for _, row := range pulseRows(r) {
		c.line("   %-13s %s", row.Label, row.Value)
	}
	if p.Nudge != "" {
		c.line("")
		c.line("%s", p.Nudge)
		c.line("(dreamcheck dream writes the report.)")
	}
	c.details(r, func(f report.Finding) bool { return f.Check == "pulse/memory" })
	return c.String()
}

func pulseRows(r *report.Report) []row {
	p := r.Pulse
	const noRituals = "does not apply: the workspace keeps no rituals"
	connections, dream := "not measured", dated(r, p.LastDreamDate)
	meditation, trifectas, memory, sync := noRituals, noRituals, "not measured", "not stale"
	if p.LastDreamDate != nil {
		connections = fmt.Sprintf("%d%% healthy (%s, %s)", p.ConnectionHealth, checks.Count(p.ConnectionCount, "file"), checks.Count(r.BrokenRefs, "broken reference"))
	}
	if p.DreamNeeded {
		dream += "; a dream is needed"
	}
	if p.Rituals {
		meditation, trifectas = fmt.Sprintf("%s; %d this month", dated(r, p.LastMeditationDate), p.MeditationCount), "not measured"
		if p.ChronicleCount > 0 {
			meditation += ", " + checks.Count(p.ChronicleCount, "chronicle") + " in all"
		}
		if p.LastDreamDate != nil {
			trifectas = fmt.Sprintf("%d%% complete (%s)", p.TrifectaCompleteness, checks.Count(r.TrifectaIssues, "issue"))
		}
	}
	if p.MeditationUnknown != "" {
		meditation = "unknown: " + p.MeditationUnknown
	}
	if p.MemoryMeasured {
		memory = fmt.Sprintf("%s, efficiency %d (%s)", checks.Count(p.ChatMemoryLines, "line"), p.MemoryEfficiency, efficiencyWord(p.MemoryEfficiency))
	}
	if p.SyncStale {
		sync = "stale"
	}
	return []row{
		{"Connections", connections}, {"Last dream", dream}, {"Meditation", meditation}, {"Trifectas", trifectas},
		{"Versions", "architecture " + cmp.Or(p.ArchitectureVersion, "unknown") + ", extension " + cmp.Or(p.ExtensionVersion, "unknown")},
		{"Sync", sync}, {"Chat memory", memory},
	}
}

func dated(r *report.Report, t *time.Time) string {
	if t == nil {
		return "never"
	}
	if days := report.DaysSince(t, r.Timestamp); days > 0 {
		return fmt.Sprintf("%s (%s ago)", t.UTC().Format(time.DateOnly), checks.Count(days, "day"))
	}
	return t.UTC().Format(time.DateOnly) + " (today)"
}

func efficiencyWord(efficiency int) string {
	const efficient, adequate = 80, 50
	switch {
	case efficiency >= efficient:
		return "efficient"
	case efficiency >= adequate:
		return "adequate"
	}
	return "needs curation"
}
