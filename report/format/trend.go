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

// trendLine reads as "▇▅█ 91 → 78 → 100 (3 runs since 2026-06-13)". It is empty without two scores.
func trendLine(r *report.Report) string {
	var scores []int
	for _, p := range r.Trend {
		if p.Score != nil {
			scores = append(scores, *p.Score)
		}
	}
	if len(scores) < 2 {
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
	return fmt.Sprintf("%s %s (%d runs since %s)", string(chart), strings.Join(latest, " → "), len(scores), r.Trend[0].Timestamp.UTC().Format(time.DateOnly))
}
