package format

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/report"
)

// trendShown is how many of the latest scores a summary spells out.
const trendShown = 7

// trendLine reads as "▇▅█ 91 → 78 → 100 (3 runs since 2026-06-13)". It is empty without two runs that have a score.
// Scores of an earlier formula are only counted, since the step from them is no rise or fall.
func trendLine(r *report.Report) string {
	var scores []int
	runs := 0
	for _, p := range r.Trend {
		if p.Score != nil {
			if runs++; p.ScoreVersion == r.ScoreVersion {
				scores = append(scores, *p.Score)
			}
		}
	}
	if runs < 2 || scores == nil {
		return ""
	}
	// The bars span at least ten points, so that a change of one does not look like a cliff.
	const leastSpan = 10
	bars, top := []rune("▁▂▃▄▅▆▇█"), slices.Max(scores)
	span := max(top-slices.Min(scores), leastSpan)
	var chart []rune
	var latest []string
	for i, score := range scores {
		if chart = append(chart, bars[len(bars)-1-(top-score)*(len(bars)-1)/span]); i >= len(scores)-trendShown {
			latest = append(latest, fmt.Sprint(score))
		}
	}
	period := fmt.Sprintf("%d runs since %s", runs, r.Trend[0].Timestamp.UTC().Format(time.DateOnly))
	if runs > len(scores) {
		period += fmt.Sprintf("; %d scored by an earlier formula", runs-len(scores))
	}
	return fmt.Sprintf("%s %s (%s)", string(chart), strings.Join(latest, " → "), period)
}
