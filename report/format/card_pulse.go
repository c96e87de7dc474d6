package format

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// row is one line of a card.
type row struct{ Label, Value, Meaning string }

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
	meditation, trifectas, memory, sync := noRituals, noRituals, "not measured", "not measured"
	if p.LastDreamDate != nil && p.ConnectionCount > 0 {
		connections = fmt.Sprintf("%d%% healthy (%s, %s)", p.ConnectionHealth, checks.Count(p.ConnectionCount, "file"), checks.Count(r.BrokenRefs, "broken reference"))
	}
	if p.DreamNeeded && report.DaysSince(p.LastDreamDate, r.Timestamp) == 0 {
		dream += "; it found faults to mend"
	} else if p.DreamNeeded {
		dream += "; a dream is needed"
	}
	if p.Rituals {
		meditation, trifectas = fmt.Sprintf("%s; %d this month", dated(r, p.LastMeditationDate), p.MeditationCount), "not measured"
		if p.ChronicleCount > 0 {
			meditation += ", " + checks.Count(p.ChronicleCount, "chronicle") + " in all"
		}
		if p.LastDreamDate != nil && r.Skills > 0 {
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
	} else if slices.ContainsFunc(r.Checks, func(c report.Check) bool { return c.ID == "pulse/sync" && c.State != report.Skipped }) {
		sync = "not stale"
	}
	return []row{
		{"Connections", connections, "Skills, instructions and prompts, less their broken references."},
		{"Last dream", dream, "The last full check."},
		{"Meditation", meditation, "The last recorded review of the agent's memory."},
		{"Trifectas", trifectas, "Workflow skills that have an instruction or a prompt beside them."},
		{"Versions", "architecture " + cmp.Or(p.ArchitectureVersion, "unknown") + ", extension " + cmp.Or(p.ExtensionVersion, "unknown"), "Of the Alex architecture and its editor extension."},
		{"Sync", sync, "Whether the files that the sync manifest lists are up to date."},
		{"Chat memory", memory, "The size of the memory folder."},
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
