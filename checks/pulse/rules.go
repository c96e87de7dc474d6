package pulse

import (
	"fmt"
	"math"
	"time"

	"github.com/dreamcheck/dreamcheck/report"
)

// The specification's limits. They define the pulse, so they cannot be configured.
const (
	criticalConnections = 90
	goodConnections     = 95
	goodTrifectas       = 80
	maxTrifectaIssues   = 20
	fineMemoryLines     = 150
	maxMemoryLines      = 200

	staleSyncDreamDays = 3
	dueDays            = 7
	overdueDreamDays   = 14
)

// judge applies the status rules in the specification's order. The first that matches wins.
func judge(p *report.Pulse, now time.Time) (report.PulseStatus, string) {
	dream, meditation := report.DaysSince(p.LastDreamDate, now), report.DaysSince(p.LastMeditationDate, now)
	lastDream := "the last dream was " + ago(dream)
	if p.LastDreamDate == nil {
		lastDream = "there is no dream report"
	}
	switch {
	case p.ConnectionHealth < criticalConnections:
		return report.PulseCritical, fmt.Sprintf("connection health is %d%%, below %d%%", p.ConnectionHealth, criticalConnections)
	case p.SyncStale && dream > staleSyncDreamDays:
		return report.PulseCritical, "the sync is stale and " + lastDream
	case p.DreamNeeded && dream > overdueDreamDays:
		return report.PulseCritical, "a dream is needed and " + lastDream
	case p.DreamNeeded:
		return report.PulseAttention, "a dream is needed: the last found broken references or too many trifecta issues"
	case dream > dueDays:
		return report.PulseAttention, lastDream
	case p.ChatMemoryWarning:
		return report.PulseAttention, fmt.Sprintf("chat memory has %d lines, over %d", p.ChatMemoryLines, maxMemoryLines)
	case p.SyncStale:
		return report.PulseAttention, "the sync is stale"
	case p.Rituals && p.MeditationUnknown == "" && meditation > dueDays:
		return report.PulseAttention, lastMeditation(meditation)
	case p.Rituals && p.TrifectaCompleteness < goodTrifectas:
		return report.PulseAttention, fmt.Sprintf("trifecta completeness is %d%%, below %d%%", p.TrifectaCompleteness, goodTrifectas)
	}
	return report.PulseHealthy, "no rule matched"
}

func ago(days int) string { return fmt.Sprintf("%d days ago", days) }

func lastMeditation(days int) string {
	if days == report.Never {
		return "no meditation is recorded"
	}
	return "the last meditation was " + ago(days)
}

func connectionHealth(connections, broken int) int {
	if connections == 0 {
		return 100
	}
	return max(0, min(100, round((1-float64(broken)/float64(connections))*100)))
}

func trifectaCompleteness(skills, issues int) int {
	if skills == 0 {
		return 100
	}
	return max(0, round(100*float64(skills-issues)/float64(skills)))
}

func memoryEfficiency(lines int) int {
	switch n := float64(lines); {
	case lines <= fineMemoryLines:
		return 100
	case lines <= maxMemoryLines:
		return round(100 - float64((n-fineMemoryLines)/50*30))
	default:
		return max(0, round(70-float64((n-maxMemoryLines)/100*70)))
	}
}

// round is JavaScript's Math.round, which takes halves upwards. The conversions to float64 in and around it
// keep a processor from fusing a product into a sum, which would move results that lie on a half.
func round(x float64) int { return int(math.Floor(float64(x) + 0.5)) }
