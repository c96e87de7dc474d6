package pulse

import (
	"embed"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/report"
)

//go:embed docs
var docs embed.FS

// MarkerPath is where a dream stores its report, below the checked folder.
const MarkerPath = ".github/quality/dream-report.json"

// Suite returns the pulse checks.
func Suite() *checks.Suite {
	return &checks.Suite{
		Name:     "pulse",
		About:    checks.ReadManual(docs, "suite").Text,
		Checks:   []*checks.Check{connectionsCheck(), trifecta(), syncCheck(), meditation(), memory()},
		Unquoted: true,
		Absent: func(in checks.Input) string {
			if s := in.Workspace; len(inventory.Of(s).Items) == 0 && !memoriesOf(s).found && s.Local().Lookup(MarkerPath) == nil {
				return "there are no agent files"
			}
			return ""
		},
	}
}

// Marker is what a dream report says to the pulse.
type Marker struct {
	Timestamp                                                 time.Time
	Skills, Instructions, Prompts, TrifectaIssues, BrokenRefs int
}

// Fresh returns the pulse of a run, which is itself a dream of age 0.
func Fresh(in checks.Input) *report.Pulse {
	scan := ScanOf(in)
	return Of(in, &Marker{in.Now, scan.Skills, scan.Instructions, scan.Prompts, len(scan.LoneSkills), len(scan.Broken)})
}

// Of returns the workspace's pulse, given its last dream. That is nil when there is no report.
func Of(in checks.Input, dream *Marker) *report.Pulse {
	s := in.Workspace
	memories := memoriesOf(s)
	p := &report.Pulse{
		ConnectionHealth: 100, TrifectaCompleteness: 100, DreamNeeded: true, Rituals: keepsRituals(in),
		ArchitectureVersion: architectureVersion(s), ExtensionVersion: s.Outside().ExtensionVersion, SyncStale: readSync(in).stale != "",
		ChatMemoryLines: memories.lines, ChatMemoryWarning: memories.lines > maxMemoryLines,
		MemoryEfficiency: memoryEfficiency(memories.lines), MemoryMeasured: memories.found,
	}
	if dream == nil {
		p.Nudge = "Run /dream to establish a health baseline"
	} else {
		p.LastDreamDate, p.ConnectionCount = &dream.Timestamp, dream.Skills+dream.Instructions+dream.Prompts
		p.ConnectionHealth = connectionHealth(p.ConnectionCount, dream.BrokenRefs)
		p.TrifectaCompleteness = trifectaCompleteness(dream.Skills, dream.TrifectaIssues)
		p.DreamNeeded = dream.BrokenRefs > 0 || p.Rituals && dream.TrifectaIssues > maxTrifectaIssues
	}
	if p.Rituals {
		m := meditationsOf(in)
		p.LastMeditationDate, p.MeditationSource, p.MeditationUnknown = m.last, m.source, m.unknown
		p.MeditationCount, p.ChronicleCount = m.thisMonth, m.chronicles
	}
	p.Status, p.Reason = judge(p, in.Now)
	return p
}

const reasonNoRituals = "the workspace keeps no rituals"

// examineInventory makes the counted files a check's subjects, so that one finding about them all weighs as one.
func examineInventory(p *checks.Pass) {
	for _, it := range inventory.Of(p.Workspace).Items {
		if it.Counted {
			p.Examine(it.File.Path)
		}
	}
}
