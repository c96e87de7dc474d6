package format

import (
	"fmt"
	"slices"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// History renders the history as a table, and then the commits at which the score fell.
func History(h *report.History) string {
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
	if !slices.ContainsFunc(h.Commits, func(s report.Step) bool { return s.Change < 0 }) {
		c.line("The score did not fall in these commits.")
	}
	for _, s := range h.Commits {
		if s.Change < 0 {
			c.line("The score fell by %d at %.7s: %s", -s.Change, s.Commit, s.Subject)
		}
		for _, f := range s.Causes {
			c.line("  %s: %s", f.Check, located(f))
		}
	}
	if i := slices.IndexFunc(h.Commits, func(s report.Step) bool { return s.Unread != "" }); i >= 0 {
		c.line("Some files could not be read, first at %.7s: %s", h.Commits[i].Commit, h.Commits[i].Unread)
	}
	if h.Gap != "" {
		c.line("The replay ends early: %s.", h.Gap)
	}
	return c.String()
}
