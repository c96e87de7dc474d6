package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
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
		r.CompareDream(h.last)
		fresh, _ := r.split()
		step.Causes = slices.Clone(fresh[:min(len(fresh), causesShown)])
	}
	if h.last = r; listed {
		h.Commits = append(h.Commits, step)
	}
}

// JSON renders the history for programs.
func (h *History) JSON() ([]byte, error) { return encode(h) }

// Text renders the history as a table, and then the commits at which the score fell.
func (h *History) Text() string {
	var c card
	c.line("%-7s  %-10s  %5s  %6s  %6s  %s", "COMMIT", "DATE", "SCORE", "CHANGE", "ERRORS", "SUBJECT")
	for _, s := range h.Commits {
		score, change := "-", ""
		if s.Score != nil {
			score = fmt.Sprint(*s.Score)
		}
		if s.Change != 0 {
			change = signed(s.Change)
		}
		c.line("%.7s  %s  %5s  %6s  %6s  %s", s.Commit, s.Timestamp.Format(time.DateOnly), score, change, checks.Thousands(s.Errors), shorten(s.Subject, 60))
	}
	c.line("")
	if !slices.ContainsFunc(h.Commits, func(s Step) bool { return s.Change < 0 }) {
		c.line("The score did not fall in these commits.")
	}
	for _, s := range h.Commits {
		if s.Change < 0 {
			c.line("The score fell by %d at %.7s: %s", -s.Change, s.Commit, s.Subject)
		}
		for _, f := range s.Causes {
			c.line("  %s: %s", f.Check, f.sentence())
		}
	}
	if i := slices.IndexFunc(h.Commits, func(s Step) bool { return s.Unread != "" }); i >= 0 {
		c.line("Some files could not be read, first at %.7s: %s", h.Commits[i].Commit, h.Commits[i].Unread)
	}
	if h.Gap != "" {
		c.line("The replay ends early: %s.", h.Gap)
	}
	return c.String()
}
