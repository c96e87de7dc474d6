package report

import (
	"cmp"
	"slices"
)

// Share is the findings that have something in common.
type Share struct {
	Name string `json:"name"`
	Tally
	First Finding `json:"-"`
}

// Shares sorts findings by a name, the gravest and largest share first.
func Shares(findings []Finding, nameOf func(Finding) string) []Share {
	shares, index := []Share{}, map[string]int{}
	for _, f := range findings {
		name := nameOf(f)
		if _, known := index[name]; !known {
			index[name], shares = len(shares), append(shares, Share{Name: name, First: f})
		}
		shares[index[name]].add(f.Severity)
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Or(b.Errors-a.Errors, b.Total()-a.Total()) })
	return shares
}

// MinGroup is how many findings with one cause are shown as one.
const MinGroup = 3

// Causes sorts findings by their group, or where that is small, by their check.
func Causes(findings []Finding) []Share {
	sizes := map[string]int{}
	for _, f := range findings {
		sizes[f.Group]++
	}
	return Shares(findings, func(f Finding) string {
		if f.Group != "" && sizes[f.Group] >= MinGroup {
			return f.Group
		}
		return "other findings of " + f.Check
	})
}
