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

// Causes sorts findings by their group; where that is small, by check and file; and the rest by check.
func Causes(findings []Finding) []Share {
	inGroup, inFile := map[string]int{}, map[[2]string]int{}
	for _, f := range findings {
		inGroup[f.Group]++
	}
	isGrouped := func(f Finding) bool { return f.Group != "" && inGroup[f.Group] >= MinGroup }
	for _, f := range findings {
		if !isGrouped(f) {
			inFile[[2]string{f.Check, f.Path}]++
		}
	}
	return Shares(findings, func(f Finding) string {
		switch {
		case isGrouped(f):
			return f.Group
		case f.Path != "" && inFile[[2]string{f.Check, f.Path}] >= 2*MinGroup:
			return f.Check + " in " + f.Path
		}
		return f.Check + ", here and there"
	})
}
