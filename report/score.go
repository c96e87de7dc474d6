package report

import (
	"math"

	"github.com/dreamcheck/dreamcheck/checks"
)

func weight(s checks.Severity) float64 {
	switch s {
	case checks.Error:
		return 1
	case checks.Warn:
		return 0.25
	case checks.Info:
		return 0.05
	}
	return 0
}

// suiteScore is the share of a suite's checks that is left after their failures. Half of a failure is for
// failing at all, so that one fault shows at any size; the other half grows with the share of failing files.
func suiteScore(all []Check, suite string) *int {
	ran, failures, worst := 0.0, 0.0, checks.Severity(0)
	for _, c := range all {
		if c.Suite == suite && c.State != Skipped {
			ran++
			failures += weight(c.Worst) * (1 + float64(c.Failing)/float64(max(c.Subjects, 1))) / 2
			worst = max(worst, c.Worst)
		}
	}
	if ran == 0 {
		return nil
	}
	score := int(math.Round((ran - failures) / ran * 100))
	if worst >= checks.Warn {
		score = min(score, 99)
	}
	return &score
}

// runScore is the weakest suite's, so that a healthy suite never hides a sick one.
func runScore(all []Check) *int {
	var lowest *int
	for _, c := range all {
		if score := suiteScore(all, c.Suite); score != nil && (lowest == nil || *score < *lowest) {
			lowest = score
		}
	}
	return lowest
}
