package report

import (
	"slices"
)

// causesShown is how many new findings are named for a commit at which the score fell.
const causesShown = 3

// History is the score over past commits.
type History struct {
	// Commits are oldest first.
	Commits []Step `json:"commits"`
	// Gap says why there are fewer than were asked for, unless the history simply begins there.
	Gap string `json:"gap,omitempty"`

	last *Report
}

// Step is one commit's result.
type Step struct {
	Point
	Subject string `json:"subject"`
	// Change is the score's, since the commit before.
	Change int `json:"change"`
	// Causes are the gravest findings that are new at a commit where the score fell.
	Causes []Finding `json:"causes,omitempty"`
	// Unread names a file that the clone lacks, so that the score may be off.
	Unread string `json:"unread,omitempty"`
}

// Add takes the next commit's report. One that is not listed only serves as the base of the next.
func (h *History) Add(r *Report, subject string, listed bool, unread error) {
	step := Step{Point: r.point(), Subject: subject}
	if unread != nil {
		step.Unread = unread.Error()
	}
	if h.last != nil && h.last.Score != nil && r.Score != nil {
		step.Change = *r.Score - *h.last.Score
	}
	if step.Change < 0 {
		r.CompareDream(h.last, func(Finding) string { return "" }) // only what is new is shown
		fresh, _ := r.Split()
		step.Causes = slices.Clone(fresh[:min(len(fresh), causesShown)])
	}
	if h.last = r; listed {
		h.Commits = append(h.Commits, step)
	}
}

// JSON renders the history for programs.
func (h *History) JSON() ([]byte, error) { return Encode(h) }
