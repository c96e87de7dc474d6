package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// entry is one item of a list for people: a finding, or several with one cause.
type entry []report.Finding

func (e entry) headline() string { return checks.Thousands(len(e)) + " " + e[0].Group }

// entries keeps the findings' order, with each group at the place of its first member.
func entries(findings []report.Finding) []entry {
	type cause struct {
		check, group string
		severity     checks.Severity
	}
	members := map[cause]entry{}
	for _, f := range findings {
		if c := (cause{f.Check, f.Group, f.Severity}); f.Group != "" {
			members[c] = append(members[c], f)
		}
	}
	var list []entry
	shown := map[cause]bool{}
	for _, f := range findings {
		switch c := (cause{f.Check, f.Group, f.Severity}); {
		case len(members[c]) < report.MinGroup:
			list = append(list, entry{f})
		case !shown[c]:
			list, shown[c] = append(list, members[c]), true
		}
	}
	return list
}

// runsOf splits a list into the stretches for which key is the same.
func runsOf[T any, K comparable](all []T, key func(T) K) [][]T {
	var runs [][]T
	for start, i := 0, 1; i <= len(all); i++ {
		if i == len(all) || key(all[i]) != key(all[start]) {
			runs, start = append(runs, all[start:i]), i
		}
	}
	return runs
}

// omission is something that a run did not check, and why.
type omission struct{ what, why string }

// omissionsOf merges the checks that were skipped for one reason, and names a whole suite as one. Unless all are
// wanted or nothing ran, it leaves out those that do not apply or were not asked for.
func omissionsOf(r *report.Report, wantsAll bool) []omission {
	var all []omission
	for _, c := range r.Checks {
		if c.State != report.Skipped || !wantsAll && r.Score != nil && (c.Inapplicable || c.Reason == report.NotSelected) {
			continue
		}
		what := c.Suite + " suite"
		if slices.ContainsFunc(r.Checks, func(other report.Check) bool { return other.Suite == c.Suite && other.Reason != c.Reason }) {
			what = c.ID
		}
		switch i := slices.IndexFunc(all, func(o omission) bool { return o.why == c.Reason }); {
		case i < 0:
			all = append(all, omission{what, c.Reason})
		case !strings.HasSuffix(all[i].what, what):
			all[i].what += ", " + what
		}
	}
	for _, c := range r.Checks {
		for _, u := range c.NotChecked {
			all = append(all, omission{c.ID, u.Reason + ": " + checks.Thousands(u.Count) + example(u)})
		}
	}
	return all
}

func example(u checks.Unchecked) string {
	switch {
	case u.Example == "":
		return ""
	case u.Count == 1:
		return ", in " + u.Example
	}
	return ", first in " + u.Example
}

// explained is a finding's message with what a change, such as "this PR", did to bring it about. It says that once.
func explained(f report.Finding, change string) string {
	verb, _, _ := strings.Cut(f.Cause, " ")
	switch {
	case f.Cause != "" && strings.Contains(f.Message, "which was "+verb):
		return strings.Replace(f.Message, "which was "+verb, "which "+change+" "+verb, 1)
	case f.Cause == "" || explainsItself.MatchString(f.Message):
		return f.Message
	}
	return f.Message + " — " + change + " " + f.Cause
}

var explainsItself = regexp.MustCompile(`was (?:renamed|deleted|removed|moved)|heading became`)

// recommendations are for the findings that a report leads with.
func recommendations(r *report.Report) []report.Recommendation {
	if fresh, _ := r.Split(); r.HasBase() {
		return r.RecommendationsFor(fresh)
	}
	return r.Recommendations
}
