package report

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
)

// Validate checks a stored report before it is rendered. It may come from a fork's run, so the formats
// treat all its text as untrusted; this covers the values that they compute with.
func (r *Report) Validate() error {
	switch {
	case r.FormatVersion < 1:
		return errors.New("it has no formatVersion, so dreamcheck did not write it")
	case r.FormatVersion > formatVersion:
		return fmt.Errorf("it has formatVersion %d, and this release reads up to %d", r.FormatVersion, formatVersion)
	case !slices.Contains([]Status{Healthy, Attention, Critical}, r.Status):
		return errors.New("its status is none of HEALTHY, ATTENTION_REQUIRED and CRITICAL")
	case r.Prefix != "" && !fs.ValidPath(r.Prefix):
		return errors.New("its prefix is not a path inside the repository")
	}
	if !webAddress.MatchString(r.Repository) { // it becomes a link
		r.Repository = ""
	}
	scores, findings := []*int{r.Score}, r.Findings
	for _, p := range r.Trend {
		scores = append(scores, p.Score)
	}
	if c := r.Comparison; c != nil {
		scores, findings = append(scores, c.Score, c.HeadScore), slices.Concat(findings, c.Fixed)
	}
	if slices.ContainsFunc(scores, func(score *int) bool { return score != nil && (*score < 0 || *score > 100) }) {
		return errors.New("it has a score outside 0 to 100")
	}
	for _, f := range findings {
		if f.Severity == 0 || f.Check == "" || min(f.Line, f.Column, f.EndLine, f.EndColumn) < 0 {
			return errors.New("it has a finding without a check, a severity or a valid position")
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return int(b.Severity - a.Severity) })
	return nil
}

var webAddress = regexp.MustCompile(`^https://[\w.-]+/[\w.-]+/[\w.-]+$`)
