package report

import (
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
)

// Status is a run's health, in the marker's spelling.
type Status string

// The statuses.
const (
	Healthy   Status = "HEALTHY"
	Attention Status = "ATTENTION_REQUIRED"
	Critical  Status = "CRITICAL"
)

// Word is the status as people and the action's output spell it.
func (s Status) Word() string {
	switch s {
	case Healthy:
		return "healthy"
	case Critical:
		return "critical"
	}
	return "attention"
}

// Verdict is the status as people read it. A run that checked nothing is not called healthy.
func (r *Report) Verdict() string {
	if r.Score == nil && r.Status == Healthy {
		return "nothing to check"
	}
	return r.Status.Word()
}

// IsConclusive is false for a run that read nothing, or could not compare, and so earns no tick.
func (r *Report) IsConclusive() bool { return r.Score != nil && r.NoBase == "" }

const (
	// A run is critical when over criticalPercent of the files, and at least criticalFiles, have an error.
	criticalPercent = 10
	criticalFiles   = 5
	// healthyScore is the least that a full run must score.
	healthyScore = 90
)

// Judge sets the status and its reason. Call it once the rest of the report is filled in.
func (r *Report) Judge() { r.Status, r.Reason = r.status() }

func (r *Report) status() (Status, string) {
	withError := map[string]bool{}
	for _, f := range r.Findings {
		if f.Severity == checks.Error && f.Path != "" {
			withError[f.Path] = true
		}
	}
	// Outside a workspace that keeps rituals, the pulse only informs.
	ritual := Healthy
	if r.Pulse != nil && r.Pulse.Rituals {
		ritual = r.Pulse.Status.AsStatus()
	}
	switch n := len(withError); {
	case ritual == Critical:
		return Critical, "pulse: " + r.Pulse.Reason
	case n >= criticalFiles && n*100 > r.Counts.Files*criticalPercent:
		return Critical, fmt.Sprintf("%d of %d files have an error, which is over %d%%", n, r.Counts.Files, criticalPercent)
	case ritual == Attention:
		return Attention, "pulse: " + r.Pulse.Reason
	case r.Counts.Errors > 0:
		return Attention, checks.Count(r.Counts.Errors, "error")
	case r.Score == nil:
		return Healthy, "there was nothing to check"
	case !r.Partial && *r.Score < healthyScore:
		return Attention, fmt.Sprintf("the score is below %d", healthyScore)
	}
	return Healthy, "no errors"
}
