package report

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
)

// Rollup is many reports in one view. It keeps only a few lines of each.
type Rollup struct {
	// Repositories are ordered by score, worst first.
	Repositories []Standing `json:"repositories"`
	// Checks are those with errors or warnings, the most widespread first.
	Checks []Spread `json:"checks"`
	// Unreadable says what was wrong with each report that is left out.
	Unreadable []string `json:"unreadable"`

	spreads map[string]*Spread
}

// Standing is one report in a Rollup.
type Standing struct {
	Name       string    `json:"name"`
	Repository string    `json:"repository,omitempty"`
	Timestamp  time.Time `json:"timestamp"`
	Status     Status    `json:"status"`
	Score      *int      `json:"score"`
	Partial    bool      `json:"partial,omitempty"`
	Tally
	// Trend is the latest scores by the report's own formula.
	Trend []int `json:"trend"`
	// Causes are its commonest ones among errors and warnings.
	Causes []Share `json:"causes"`
}

// Spread is one check's errors and warnings in all reports.
type Spread struct {
	Check        string `json:"check"`
	Summary      string `json:"summary"`
	Repositories int    `json:"repositories"`
	Findings     int    `json:"findings"`
}

// Add takes a report in. Its file names it, unless its repository does.
func (u *Rollup) Add(r *Report, file string) {
	const keptScores, keptCauses = 7, 3
	s := Standing{Name: file, Repository: r.Repository, Timestamp: r.Timestamp, Status: r.Status, Score: r.Score, Partial: r.Partial, Tally: r.Counts.Tally, Trend: []int{}}
	if name := r.RepositoryName(); name != "" {
		s.Name = path.Join(name, r.Prefix)
	}
	for _, p := range r.Trend[max(len(r.Trend)-keptScores, 0):] {
		if p.Score != nil && p.ScoreVersion == r.ScoreVersion {
			s.Trend = append(s.Trend, *p.Score)
		}
	}
	grave := r.Listing(checks.Warn).Findings
	causes := Causes(grave)
	s.Causes = []Share{}
	for _, c := range causes[:min(len(causes), keptCauses)] {
		s.Causes = append(s.Causes, Share{Name: c.Name, Tally: c.Tally})
	}
	u.Repositories = append(u.Repositories, s)
	if u.spreads == nil {
		u.spreads = map[string]*Spread{}
	}
	for _, share := range Shares(grave, func(f Finding) string { return f.Check }) {
		spread := cmp.Or(u.spreads[share.Name], &Spread{Check: share.Name})
		if i := slices.IndexFunc(r.Checks, func(c Check) bool { return c.ID == share.Name }); i >= 0 {
			spread.Summary = r.Checks[i].Summary
		}
		spread.Repositories, spread.Findings, u.spreads[share.Name] = spread.Repositories+1, spread.Findings+share.Total(), spread
	}
}

// Rank orders what was added. Call it last.
func (u *Rollup) Rank() {
	const none = 101
	slices.SortStableFunc(u.Repositories, func(a, b Standing) int {
		return cmp.Or(*cmp.Or(a.Score, new(none))-*cmp.Or(b.Score, new(none)), b.Errors-a.Errors, strings.Compare(a.Name, b.Name))
	})
	u.Checks, u.Unreadable = []Spread{}, append([]string{}, u.Unreadable...)
	for _, id := range slices.Sorted(maps.Keys(u.spreads)) {
		u.Checks = append(u.Checks, *u.spreads[id])
	}
	slices.SortStableFunc(u.Checks, func(a, b Spread) int { return cmp.Or(b.Repositories-a.Repositories, b.Findings-a.Findings) })
}
