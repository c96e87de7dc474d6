package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
)

// scoreVersion names the formula. Scores of two versions cannot be set against each other. Version 1 stored no number.
const scoreVersion = 2

// minSubjects keeps one fault from sinking a small repository's score.
const minSubjects = 40

// failure is what a subject costs, by its gravest finding.
func failure(worst checks.Severity) int {
	return map[checks.Severity]int{checks.Error: 3, checks.Warn: 1}[worst]
}

// suiteScore is the share of a suite's subjects that is left after their failures. Only the checks for which counts is true
// are scored, and it is nil if none of them ran.
func (r *Report) suiteScore(suite Suite, counts func(check string) bool) *int {
	scored := map[string]bool{}
	for _, c := range r.Checks {
		if c.Suite == suite.Name && c.State != Skipped && counts(c.ID) {
			scored[c.ID] = true
		}
	}
	if len(scored) == 0 {
		return nil
	}
	worst := map[string]checks.Severity{}
	for _, f := range r.Findings {
		if subject := cmp.Or(f.subject, f.Path); scored[f.Check] {
			worst[subject] = max(worst[subject], f.Severity)
		}
	}
	total, failures := max(suite.Subjects, minSubjects), 0
	for _, severity := range worst {
		failures += failure(severity)
	}
	score := max(int(math.Round(float64(100*(total-failures))/float64(total))), 0)
	if failures > 0 {
		score = min(score, 99)
	}
	return &score
}

// runScore is the weakest suite's, so that a healthy suite never hides a sick one.
func (r *Report) runScore(counts func(check string) bool) *int {
	var lowest *int
	for _, suite := range r.Suites {
		if score := r.suiteScore(suite, counts); score != nil && (lowest == nil || *score < *lowest) {
			lowest = score
		}
	}
	return lowest
}

// ran reports whether a check of that id was not skipped.
func (r *Report) ran(check string) bool {
	return slices.ContainsFunc(r.Checks, func(c Check) bool { return c.ID == check && c.State != Skipped })
}
