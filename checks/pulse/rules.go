package pulse

import (
	"fmt"
	"math"
	"time"
)

// Status is a pulse's verdict.
type Status string

// The statuses.
const (
	Healthy   Status = "healthy"
	Attention Status = "attention"
	Critical  Status = "critical"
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

// Pulse holds the specification's HealthPulse, and what is needed to explain it.
type Pulse struct {
	Status               Status     `json:"status"`
	ConnectionCount      int        `json:"connectionCount"`
	ConnectionHealth     int        `json:"connectionHealth"`
	LastDreamDate        *time.Time `json:"lastDreamDate"`
	DreamNeeded          bool       `json:"dreamNeeded"`
	LastMeditationDate   *time.Time `json:"lastMeditationDate"`
	MeditationCount      int        `json:"meditationCount"`
	TrifectaCompleteness int        `json:"trifectaCompleteness"`
	ArchitectureVersion  string     `json:"architectureVersion"`
	ExtensionVersion     string     `json:"extensionVersion"`
	SyncStale            bool       `json:"syncStale"`
	ChatMemoryLines      int        `json:"chatMemoryLines"`
	ChatMemoryWarning    bool       `json:"chatMemoryWarning"`

	MemoryEfficiency int `json:"memoryEfficiency"`
	// MemoryMeasured is false without a memory folder.
	MemoryMeasured bool `json:"memoryMeasured"`
	// Reason is the rule that decided the status.
	Reason string `json:"reason"`
	// Rituals is whether the trifecta and meditation rules apply.
	Rituals bool `json:"rituals"`
	// MeditationSource says where the last meditation was found.
	MeditationSource string `json:"meditationSource,omitempty"`
	// MeditationUnknown says why none was found, where the history may hide one.
	MeditationUnknown string `json:"meditationUnknown,omitempty"`
	ChronicleCount    int    `json:"chronicleCount"`
	// Nudge is set when there is no report to judge.
	Nudge string `json:"nudge,omitempty"`
}

// judge applies the status rules in the specification's order. The first that matches wins.
func (p *Pulse) judge(now time.Time) (Status, string) {
	dream, meditation := DaysSince(p.LastDreamDate, now), DaysSince(p.LastMeditationDate, now)
	lastDream := "the last dream was " + ago(dream)
	if p.LastDreamDate == nil {
		lastDream = "there is no dream report"
	}
	switch {
	case p.ConnectionHealth < criticalConnections:
		return Critical, fmt.Sprintf("connection health is %d%%, below %d%%", p.ConnectionHealth, criticalConnections)
	case p.SyncStale && dream > staleSyncDreamDays:
		return Critical, "the sync is stale and " + lastDream
	case p.DreamNeeded && dream > overdueDreamDays:
		return Critical, "a dream is needed and " + lastDream
	case p.DreamNeeded:
		return Attention, "a dream is needed: the last found broken references or too many trifecta issues"
	case dream > dueDays:
		return Attention, lastDream
	case p.ChatMemoryWarning:
		return Attention, fmt.Sprintf("chat memory has %d lines, over %d", p.ChatMemoryLines, maxMemoryLines)
	case p.SyncStale:
		return Attention, "the sync is stale"
	case p.Rituals && p.MeditationUnknown == "" && meditation > dueDays:
		return Attention, lastMeditation(meditation)
	case p.Rituals && p.TrifectaCompleteness < goodTrifectas:
		return Attention, fmt.Sprintf("trifecta completeness is %d%%, below %d%%", p.TrifectaCompleteness, goodTrifectas)
	}
	return Healthy, "no rule matched"
}

// never is the age of what has not happened.
const never = math.MaxInt

// DaysSince is the whole days between two times, in either order. A nil time is infinitely long ago.
func DaysSince(t *time.Time, now time.Time) int {
	if t == nil {
		return never
	}
	return int(now.Sub(*t).Abs() / (24 * time.Hour))
}

func ago(days int) string { return fmt.Sprintf("%d days ago", days) }

func lastMeditation(days int) string {
	if days == never {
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
