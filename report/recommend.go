package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

// recommend ranks the work: what a command repairs, then by severity, then the quickest first. The advice is for one finding of
// each check. A check's info findings are left out where it has graver ones.
func recommend(advice []Recommendation, findings []Finding) []Recommendation {
	ranked, worst, paths, fixable := []Recommendation{}, map[string]checks.Severity{}, map[string][]string{}, 0
	for _, f := range findings {
		worst[f.Check] = max(worst[f.Check], f.Severity)
	}
	for _, f := range findings {
		if f.Fixable {
			fixable++
		} else if f.Severity >= min(worst[f.Check], checks.Warn) {
			paths[f.Check] = append(paths[f.Check], f.Path)
		}
	}
	for _, a := range advice {
		if own := paths[a.Check]; own != nil && a.Text != "" {
			slices.Sort(own)
			ranked = append(ranked, Recommendation{a.Text + where(slices.Compact(own)), a.Check, len(own), len(own) * a.Minutes})
		}
	}
	slices.SortStableFunc(ranked, func(a, b Recommendation) int {
		return cmp.Or(cmp.Compare(worst[b.Check], worst[a.Check]), a.Minutes-b.Minutes)
	})
	if fixable > 0 {
		ranked = slices.Insert(ranked, 0, Recommendation{Text: "Run dreamcheck --fix to repair " + checks.Count(fixable, "finding"), Findings: fixable, Minutes: 1})
	}
	return ranked
}

// RecommendationsFor narrows the report's recommendations to some of its findings.
func (r *Report) RecommendationsFor(findings []Finding) []Recommendation {
	var advice []Recommendation
	for _, a := range r.Recommendations {
		advice = append(advice, Recommendation{Text: a.Remedy(), Check: a.Check, Minutes: a.Minutes / max(a.Findings, 1)})
	}
	return recommend(advice, findings)
}

// Remedy is the text without its files.
func (a Recommendation) Remedy() string {
	text, _, _ := strings.Cut(a.Text, ": ")
	return text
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
