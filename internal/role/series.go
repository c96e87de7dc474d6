package role

import (
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	year         = regexp.MustCompile(`^20[0-3]\d(?:[01]\d[0-3]\d)?[-_ ]|[a-z][-_ ]20[0-3]\d(?:[01]\d[0-3]\d)?$`)
	serialNumber = regexp.MustCompile(`^(?i:(?:adr|rfc|kep|issue|task)[-_]?\d+|\d{3,})(?:[-_ ]|$)`)
)

// IsDated reports whether a file's name, or its folder's, carries a year.
func IsDated(f *workspace.File) bool {
	return year.MatchString(f.Stem()) || f.Parent.Path != "." && year.MatchString(f.Parent.Name)
}

// InSeries reports whether f is one of a series that people browse: dated or numbered, or among plans, proposals
// or reports. Its links should work, but it need not be linked, or follow the code that it once discussed.
func InSeries(f *workspace.File) bool {
	if IsDated(f) || serialNumber.MatchString(f.Stem()) {
		return true
	}
	for name := range strings.SplitSeq(f.Parent.Path, "/") {
		switch strings.TrimLeft(strings.ToLower(name), "._") {
		case "plan", "plans", "planning", "proposals", "design-proposals", "enhancements", "rfcs", "adr", "adrs", "decisions", "changes", "issues", "tasks",
			"research", "reports", "results", "reviews", "audits", "investigations", "postmortems", "retrospectives", "sessions", "releases", "blog":
			return true
		}
	}
	return false
}
