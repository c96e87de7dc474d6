package report

import (
	"math"
	"time"
)

// AsStatus returns the verdict in the marker's spelling.
func (p PulseStatus) AsStatus() Status {
	switch p {
	case PulseHealthy:
		return Healthy
	case PulseCritical:
		return Critical
	}
	return Attention
}

// JudgeByPulse makes a pulse that was judged from a stored report the report's verdict, with that report's counts.
// stored is nil when there is none.
func (r *Report) JudgeByPulse(p *Pulse, stored *Report) {
	r.Pulse, r.Status, r.Reason = p, p.Status.AsStatus(), p.Reason
	if stored != nil {
		r.Skills, r.Instructions, r.Prompts, r.Agents = stored.Skills, stored.Instructions, stored.Prompts, stored.Agents
		r.TrifectaIssues, r.BrokenRefs = stored.TrifectaIssues, stored.BrokenRefs
	}
}

// PulseStatus is a pulse's verdict.
type PulseStatus string

// The statuses.
const (
	PulseHealthy   PulseStatus = "healthy"
	PulseAttention PulseStatus = "attention"
	PulseCritical  PulseStatus = "critical"
)

// Pulse holds the specification's HealthPulse, and what is needed to explain it.
type Pulse struct {
	Status               PulseStatus `json:"status"`
	ConnectionCount      int         `json:"connectionCount"`
	ConnectionHealth     int         `json:"connectionHealth"`
	LastDreamDate        *time.Time  `json:"lastDreamDate"`
	DreamNeeded          bool        `json:"dreamNeeded"`
	LastMeditationDate   *time.Time  `json:"lastMeditationDate"`
	MeditationCount      int         `json:"meditationCount"`
	TrifectaCompleteness int         `json:"trifectaCompleteness"`
	ArchitectureVersion  string      `json:"architectureVersion"`
	ExtensionVersion     string      `json:"extensionVersion"`
	SyncStale            bool        `json:"syncStale"`
	ChatMemoryLines      int         `json:"chatMemoryLines"`
	ChatMemoryWarning    bool        `json:"chatMemoryWarning"`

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

// DaysSince is the whole days between two times, in either order. A nil time is infinitely long ago.
func DaysSince(t *time.Time, now time.Time) int {
	if t == nil {
		return Never
	}
	return int(now.Sub(*t).Abs() / (24 * time.Hour))
}

// Never is the age of what has not happened.
const Never = math.MaxInt

// Scan is what a dream finds in the agent files.
type Scan struct {
	Skills, Instructions, Prompts, Agents int
	// LoneSkills are the workflow skills with neither an instruction nor a prompt. Each is a trifecta issue.
	LoneSkills []LoneSkill
	Broken     []BrokenRef
}

// LoneSkill is a workflow skill without a partner.
type LoneSkill struct{ Name, Path string }

// BrokenRef is one broken connection. It counts once for each source file and target.
type BrokenRef struct {
	SourceFile string `json:"sourceFile"`
	Line       int    `json:"line"`
	Target     string `json:"target"`
}
