package report

import (
	"slices"
	"time"
)

// maxTrend bounds the history that a report carries: three months of nights.
const maxTrend = 90

// Point is one run in a trend.
type Point struct {
	Timestamp time.Time `json:"timestamp"`
	Commit    string    `json:"commit,omitempty"`
	Score     *int      `json:"score"`
	// ScoreVersion is as in the Report.
	ScoreVersion int    `json:"scoreVersion,omitempty"`
	Status       Status `json:"status"`
	Tally
}

// point returns the report's own place in a trend.
func (r *Report) point() Point {
	return Point{r.Timestamp, r.Commit, r.Score, r.ScoreVersion, r.Status, r.Counts.Tally}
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
