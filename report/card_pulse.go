package report

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dreamcheck/dreamcheck/checks/pulse"
)

// row is one line of a card.
type row struct{ Label, Value string }

func statusOf(p pulse.Status) Status {
	switch p {
	case pulse.Healthy:
		return Healthy
	case pulse.Critical:
		return Critical
	}
	return Attention
}

// PulseCard renders the Health Pulse card. It is empty for a report without a pulse.
func (r *Report) PulseCard() string {
	p := r.Pulse
	if p == nil {
		return ""
	}
	var c card
	c.line("%s Health Pulse: %s", statusOf(p.Status).icon(), p.Status)
	c.line("   Rule: %s", p.Reason)
	c.line("")
	for _, row := range r.pulseRows() {
		c.line("   %-13s %s", row.Label, row.Value)
	}
	if p.Nudge != "" {
		c.line("")
		c.line("%s", p.Nudge)
		c.line("(dreamcheck dream writes the report.)")
	}
	c.details(r, func(f Finding) bool { return f.Check == "pulse/memory" })
	return c.String()
}

func (r *Report) pulseRows() []row {
	p := r.Pulse
	const noRituals = "does not apply: the workspace keeps no rituals"
	connections, dream := "not measured", r.dated(p.LastDreamDate)
	meditation, trifectas, memory, sync := noRituals, noRituals, "not measured", "not stale"
	if p.LastDreamDate != nil {
		connections = fmt.Sprintf("%d%% healthy (%s, %s)", p.ConnectionHealth, count(p.ConnectionCount, "file"), count(r.BrokenRefs, "broken reference"))
	}
	if p.DreamNeeded {
		dream += "; a dream is needed"
	}
	if p.Rituals {
		meditation, trifectas = fmt.Sprintf("%s; %d this month", r.dated(p.LastMeditationDate), p.MeditationCount), "not measured"
		if p.ChronicleCount > 0 {
			meditation += ", " + count(p.ChronicleCount, "chronicle") + " in all"
		}
		if p.LastDreamDate != nil {
			trifectas = fmt.Sprintf("%d%% complete (%s)", p.TrifectaCompleteness, count(r.TrifectaIssues, "issue"))
		}
	}
	if p.MeditationUnknown != "" {
		meditation = "unknown: " + p.MeditationUnknown
	}
	if p.MemoryMeasured {
		memory = fmt.Sprintf("%s, efficiency %d (%s)", count(p.ChatMemoryLines, "line"), p.MemoryEfficiency, efficiencyWord(p.MemoryEfficiency))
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

func (r *Report) dated(t *time.Time) string {
	if t == nil {
		return "never"
	}
	if days := pulse.DaysSince(t, r.Timestamp); days > 0 {
		return fmt.Sprintf("%s (%s ago)", t.UTC().Format(time.DateOnly), count(days, "day"))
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

// JudgeByPulse makes a pulse that was judged from a stored report the report's verdict, with that report's counts.
// stored is nil when there is none.
func (r *Report) JudgeByPulse(p *pulse.Pulse, stored *Report) {
	r.Pulse, r.Status, r.Reason = p, statusOf(p.Status), p.Reason
	if stored != nil {
		r.Skills, r.Instructions, r.Prompts, r.Agents = stored.Skills, stored.Instructions, stored.Prompts, stored.Agents
		r.TrifectaIssues, r.BrokenRefs = stored.TrifectaIssues, stored.BrokenRefs
	}
}
