package report

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// maxTrend bounds the history that a report carries: three months of nights.
	maxTrend = 90
	// trendShown is how many of the latest scores a summary spells out.
	trendShown = 7
)

// Point is one run in a trend.
type Point struct {
	Timestamp time.Time `json:"timestamp"`
	Commit    string    `json:"commit,omitempty"`
	Score     *int      `json:"score"`
	Status    Status    `json:"status"`
	Tally
}

// point returns the report's own place in a trend.
func (r *Report) point() Point {
	return Point{r.Timestamp, r.Commit, r.Score, r.Status, r.Counts.Tally}
}

// Continues reports whether earlier is a run of the same kind, which this one can be set against.
func (r *Report) Continues(earlier *Report) bool {
	return earlier != nil && earlier.FormatVersion > 0 && !earlier.Incomplete && earlier.Partial == r.Partial && earlier.Prefix == r.Prefix
}

// CarryTrend starts the trend with this run, after that of an earlier report, which may be nil.
func (r *Report) CarryTrend(earlier *Report) {
	if earlier != nil {
		if r.Trend = slices.Clone(earlier.Trend); r.Trend == nil {
			r.Trend = []Point{earlier.point()}
		}
	}
	r.Trend = append(r.Trend, r.point())
	r.Trend = r.Trend[max(len(r.Trend)-maxTrend, 0):]
}

// trendLine reads as "▇▅█ 91 → 78 → 100 (3 runs since 2026-06-13)". It is empty without two scores.
func (r *Report) trendLine() string {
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
