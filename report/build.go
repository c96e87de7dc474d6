package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
)

// Add fills in the checks, findings, scores and recommendations from a run's results. Only a report for the
// files' owner says what private ones hold. Edit spells out a finding's fix, and may be nil.
func (r *Report) Add(results []checks.Result, forOwner bool, edit func(checks.Finding) []Edit) {
	r.FormatVersion, r.ScoreVersion, r.Findings, r.Recommendations = formatVersion, scoreVersion, []Finding{}, []Recommendation{}
	var subjects map[string]bool // of the suite
	for _, result := range results {
		if len(r.Suites) == 0 || r.Suites[len(r.Suites)-1].Name != result.Suite.Name {
			r.Suites, subjects = append(r.Suites, Suite{Name: result.Suite.Name}), map[string]bool{}
		}
		suite := &r.Suites[len(r.Suites)-1]
		for _, subject := range result.Subjects {
			subjects[subject] = true
		}
		suite.Subjects = len(subjects)
		for _, f := range result.Findings {
			suite.add(f.Severity)
		}
		all := convert(slices.Concat(result.Findings, result.Suppressed), forOwner, edit)
		r.Findings, r.suppressed = append(r.Findings, all[:len(result.Findings)]...), append(r.suppressed, all[len(result.Findings):]...)
		r.Checks = append(r.Checks, summarize(result))
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	r.Counts = Counts{Tally: TallyOf(r.Findings), Suppressed: len(r.suppressed)}
	r.Counts.Files, r.Counts.Passed = countFiles(results)
	for i, suite := range r.Suites {
		r.Suites[i].Score = r.suiteScore(suite, r.ran)
	}
	r.Score = r.runScore(r.ran)
	var advice []Recommendation
	for _, result := range results {
		advice = append(advice, Recommendation{Text: result.Check.Advice, Check: result.Check.ID, Minutes: result.Check.Minutes})
	}
	r.Recommendations = recommend(advice, r.Findings)
}

// convert takes one check's findings.
func convert(findings []checks.Finding, forOwner bool, edit func(checks.Finding) []Edit) []Finding {
	converted, occurrences := make([]Finding, len(findings)), map[[2]string]int{}
	for i, f := range findings {
		occurrences[[2]string{f.Path, f.Key}]++
		id, subject := fingerprint(f, occurrences[[2]string{f.Path, f.Key}]), f.Path
		if !forOwner {
			f = f.Withheld()
		}
		var edits []Edit
		if isFixable(f) && !f.IsPrivate && edit != nil {
			edits = edit(f)
		}
		converted[i] = Finding{
			Check: f.Check, Severity: f.Severity, Reason: f.Reason, Path: f.Path, Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
			Message: f.Message, Target: f.Target, Related: f.Related, Group: f.Group, Fixable: isFixable(f), Edits: edits,
			Fingerprint: id, IsPrivate: f.IsPrivate, key: f.Key, subject: subject,
		}
	}
	return converted
}

// countFiles counts those that any check examined, and those of them without a finding.
func countFiles(results []checks.Result) (all, passed int) {
	failed := map[string]bool{}
	for _, result := range results {
		for _, subject := range result.Subjects {
			if !failed[subject] {
				failed[subject] = false
			}
		}
		for _, f := range result.Findings {
			for _, name := range append(slices.Clip(f.Related), f.Path) {
				failed[name] = true
			}
		}
	}
	delete(failed, "")
	for _, hasFinding := range failed {
		if !hasFinding {
			passed++
		}
	}
	return len(failed), passed
}

func summarize(result checks.Result) Check {
	c := Check{
		ID: result.Check.ID, Suite: result.Suite.Name, State: Passed, Reason: result.Skipped, Inapplicable: result.Inapplicable, Subjects: len(result.Subjects),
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
