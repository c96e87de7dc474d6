package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

// Add fills in the checks, findings, scores and recommendations from a run's results. Only a report for the
// files' owner says what private ones hold.
func (r *Report) Add(results []checks.Result, forOwner bool) {
	r.FormatVersion, r.Findings, r.Recommendations = formatVersion, []Finding{}, []Recommendation{}
	failed := map[string]bool{} // for each examined file, whether it has a finding
	for _, result := range results {
		r.Findings = slices.Grow(r.Findings, len(result.Findings))
		r.Checks = append(r.Checks, summarize(result))
		r.Counts.Suppressed += result.Suppressed
		if len(r.Suites) == 0 || r.Suites[len(r.Suites)-1].Name != result.Suite.Name {
			r.Suites = append(r.Suites, Suite{Name: result.Suite.Name})
		}
		for _, subject := range result.Subjects {
			if _, seen := failed[subject]; !seen {
				failed[subject] = false
			}
		}
		occurrences := map[[2]string]int{}
		for _, f := range result.Findings {
			failed[f.Path] = true
			for _, other := range f.Related {
				failed[other] = true
			}
			occurrences[[2]string{f.Path, f.Key}]++
			id := fingerprint(f, occurrences[[2]string{f.Path, f.Key}])
			if !forOwner {
				f = f.Withheld()
			}
			r.Suites[len(r.Suites)-1].add(f.Severity)
			r.Findings = append(r.Findings, Finding{
				Check: f.Check, Severity: f.Severity, Path: f.Path, Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
				Message: f.Message, Target: f.Target, Related: f.Related, Group: f.Group, Fixable: isFixable(f),
				Fingerprint: id, key: f.Key, IsPrivate: f.IsPrivate,
			})
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	delete(failed, "")
	r.Counts.Tally, r.Counts.Files = TallyOf(r.Findings), len(failed)
	for _, hasFinding := range failed {
		if !hasFinding {
			r.Counts.Passed++
		}
	}
	for i, suite := range r.Suites {
		r.Suites[i].Score = suiteScore(r.Checks, suite.Name)
	}
	r.Score = runScore(r.Checks)
	r.recommend(results)
}

func summarize(result checks.Result) Check {
	c := Check{
		ID: result.Check.ID, Suite: result.Suite.Name, State: Passed, Reason: result.Skipped, Subjects: len(result.Subjects),
		NotChecked: result.Unchecked, Severity: result.Check.Severity, Summary: result.Check.Summary,
	}
	if result.Skipped != "" {
		c.State = Skipped
	}
	for i, f := range result.Findings {
		c.State, c.Worst, c.Help = Failed, max(c.Worst, f.Severity), result.Check.Manual.Text
		if i == 0 || f.Path != result.Findings[i-1].Path {
			c.Failing++
		}
	}
	return c
}

// isFixable leaves out renames, which a plain --fix does not make.
func isFixable(f checks.Finding) bool { return f.Fix != nil && f.Fix.Edit != nil }

func fingerprint(f checks.Finding, occurrence int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%d", f.Check, f.Path, f.Key, occurrence))
	return hex.EncodeToString(sum[:12])
}

// recommend ranks the work: what a command repairs, then by severity, then the quickest first.
// A check's info findings are left out where it has graver ones.
func (r *Report) recommend(results []checks.Result) {
	worst, fixable := map[string]checks.Severity{}, 0
	for i, result := range results {
		worst[result.Check.ID] = r.Checks[i].Worst
		advice := Recommendation{Check: result.Check.ID}
		var paths []string
		for _, f := range result.Findings {
			if isFixable(f) {
				fixable++
			} else if f.Severity >= min(r.Checks[i].Worst, checks.Warn) {
				advice.Findings++
				paths = append(paths, f.Withheld().Path)
			}
		}
		if advice.Findings > 0 && result.Check.Advice != "" {
			advice.Text, advice.Minutes = result.Check.Advice+where(slices.Compact(paths)), advice.Findings*result.Check.Minutes
			r.Recommendations = append(r.Recommendations, advice)
		}
	}
	slices.SortStableFunc(r.Recommendations, func(a, b Recommendation) int {
		return cmp.Or(cmp.Compare(worst[b.Check], worst[a.Check]), a.Minutes-b.Minutes)
	})
	if fixable > 0 {
		r.Recommendations = slices.Insert(r.Recommendations, 0,
			Recommendation{Text: "Run dreamcheck --fix to repair " + checks.Count(fixable, "finding"), Findings: fixable, Minutes: 1})
	}
}

func where(paths []string) string {
	const named = 2
	switch {
	case paths[0] == "":
		return ""
	case len(paths) <= named:
		return ": " + strings.Join(paths, ", ")
	}
	return ": " + checks.Count(len(paths), "file")
}
