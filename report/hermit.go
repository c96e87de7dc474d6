package report

import "time"

// Hermit is all that the Hermit card shows, and runtime.json. It holds no chat or user id.
type Hermit struct {
	Directory string `json:"directory"`
	// Alerts is nil without an alert file that can be read.
	Alerts    *Alerts   `json:"alerts"`
	Proposals Proposals `json:"proposals"`
	// HasConfig is false when config.json is absent or cannot be read.
	HasConfig    bool      `json:"hasConfig"`
	Routines     []Routine `json:"routines"`
	PendingMicro int       `json:"pendingMicro"`
	// Knowledge is nil when neither raw/ nor compiled/ exists.
	Knowledge      *Knowledge      `json:"knowledge"`
	Lint           Lint            `json:"lint"`
	Channels       []Channel       `json:"channels"`
	FragileZones   []FragileZone   `json:"fragileZones"`
	StaleProposals []StaleProposal `json:"staleProposals"`
	Learnings      []string        `json:"learnings"`
	Runtime        *Runtime        `json:"runtime"`
	// Unreadable names the files that are there but could not be parsed, below Directory.
	Unreadable []string `json:"unreadable,omitempty"`
}

// Alerts merges the four alert files.
type Alerts struct {
	Active     int `json:"active"`
	Suppressed int `json:"suppressed"`
	// Oldest is the oldest active alert's text. An age is nil where no date is recorded.
	Oldest               string `json:"oldest,omitempty"`
	OldestDays           *int   `json:"oldestDays,omitempty"`
	OldestSuppressedDays *int   `json:"oldestSuppressedDays,omitempty"`
}

// Proposals counts the queue.
type Proposals struct {
	Proposed   int `json:"proposed"`
	Accepted   int `json:"accepted"`
	InProgress int `json:"inProgress"`
}

// Routine is one configured routine. Its counts cover the last 14 days.
type Routine struct {
	ID       string     `json:"id"`
	Enabled  bool       `json:"enabled"`
	Schedule string     `json:"schedule"`
	LastRun  *time.Time `json:"lastRun"`
	// HasHistory is false when there is no history file, so that the counts say nothing.
	HasHistory  bool `json:"hasHistory"`
	Fires       int  `json:"fires"`
	Skips       int  `json:"skips"`
	Failures    int  `json:"failures"`
	Interrupted int  `json:"interrupted"`
	Incomplete  int  `json:"incomplete"`
	// SkipReason is set when the newest skip is newer than the last run.
	SkipReason string `json:"skipReason,omitempty"`
	// Reflection is set for the reflect routine, once it has counters.
	Reflection *Reflection `json:"reflection,omitempty"`
}

// Reflection is the reflect routine's counters.
type Reflection struct {
	Runs      int    `json:"runs"`
	Empty     int    `json:"empty"`
	Proposals int    `json:"proposals"`
	Micro     int    `json:"micro"`
	Since     string `json:"since,omitempty"`
	// Suppressed holds "code:count" for each code that occurred.
	Suppressed []string `json:"suppressed,omitempty"`
}

// Knowledge counts files.
type Knowledge struct {
	Raw      int `json:"raw"`
	Compiled int `json:"compiled"`
	Archived int `json:"archived"`
}

// Lint is the knowledge lint's result. It counts only the files that it reads.
type Lint struct {
	Knowledge
	Findings []LintFinding `json:"findings"`
	// Unused are declared types that no file has. They are shown only on request.
	Unused []LintFinding `json:"unused,omitempty"`
}

// LintFinding is one row of the lint.
type LintFinding struct {
	Type   string `json:"type"`
	File   string `json:"file"`
	Age    string `json:"age"`
	Reason string `json:"reason"`
}

// Channel is one configured channel.
type Channel struct {
	Name string `json:"name"`
	// State is "ready", "not yet paired" or "disabled".
	State string `json:"state"`
}

// FragileZone is a theme that recurs in work that did not go through.
type FragileZone struct {
	Theme  string `json:"theme"`
	Reason string `json:"reason"`
}

// StaleProposal is accepted and not resolved.
type StaleProposal struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Days is nil without an accepted date.
	Days *int `json:"days"`
}

// Runtime is runtime.json.
type Runtime struct {
	Version       string `json:"version,omitempty"`
	SessionState  string `json:"sessionState,omitempty"`
	SessionID     string `json:"sessionId,omitempty"`
	CreatedAt     string `json:"createdAt,omitempty"`
	UpdatedAt     string `json:"updatedAt,omitempty"`
	LastActivity  string `json:"lastActivity,omitempty"`
	RuntimeMode   string `json:"runtimeMode,omitempty"`
	LastError     string `json:"lastError,omitempty"`
	WaitingReason string `json:"waitingReason,omitempty"`
}
