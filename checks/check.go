// Package checks defines what a check is and runs checks over a snapshot. The suites are its subpackages.
package checks

import (
	"fmt"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Severity is how sure and how grave a finding is.
type Severity int

// The severities, ascending. In a Finding, the zero value means the check's usual one.
const (
	Info Severity = iota + 1
	Warn
	// Error is for what is broken for a known reader, or once worked.
	Error
)

func (s Severity) String() string {
	switch s {
	case Info:
		return "info"
	case Warn:
		return "warn"
	case Error:
		return "error"
	}
	return "none"
}

// MarshalText returns the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	for _, known := range []Severity{Info, Warn, Error} {
		if known.String() == string(text) {
			*s = known
			return nil
		}
	}
	return fmt.Errorf("%q is not error, warn or info", text)
}

// Check is one kind of fault, and the function that looks for it.
type Check struct {
	// ID is the public name, used in flags, configuration and reports.
	ID string
	// Severity is the usual one. A finding may carry another.
	Severity Severity
	// LoweredFrom is the first role whose files get only info from the check. Living means none.
	LoweredFrom role.Role
	// Summary says in one line what the check finds.
	Summary string
	// Manual feeds explain, the SARIF help and the checks page.
	Manual Manual
	// Advice is the recommendation to act on its findings, if there is one, and Minutes the estimated effort for one.
	Advice  string
	Minutes int
	// Slow checks are left out of a quick run.
	Slow bool
	// Thresholds are the numbers that Run asks its Pass for.
	Thresholds []config.Threshold
	// Run may be called beside other checks. It must touch nothing but its Pass.
	Run func(*Pass)
}

// Suite is a list of checks with a common input.
type Suite struct {
	Name string
	// About says, in Markdown, when the suite runs and where it differs from the tool whose files it reads.
	About  string
	Checks []*Check
	// Absent returns why the workspace holds nothing for the suite, or "" if it should run.
	Absent func(Input) string
	// Unquoted keeps the lines of the suite's files out of reports, as they may hold ids of people.
	Unquoted bool
	// ReadsIgnored reports whether any of its findings may hold text from a git-ignored file. It may be nil.
	ReadsIgnored func(Input) bool
}

// Finding is one fault.
type Finding struct {
	// Check is set by the engine.
	Check    string
	Severity Severity
	// Reason is required below the usual severity.
	Reason Reason
	// Path is relative to the checked folder. It is empty for a finding about the workspace itself.
	Path string
	// Span is the place in the file's decoded text. Without one, Line alone may give the place.
	Span textfile.Span
	// Line and the fields after it count from 1. The engine sets them from Span; columns count UTF-16 units.
	Line, Column, EndLine, EndColumn int
	// Message continues a sentence that starts with the path.
	Message string
	// Key tells the finding from others of its check and file. It never holds a line, an age or a percentage,
	// so that it survives edits and the passing of time.
	Key string
	// Target is the path that the finding is about, where that is not the file itself.
	Target string
	// Related are the other files of a finding that is about several.
	Related []string
	// Group is a sentence shared by the findings that have one cause.
	Group string
	// Fix is nil unless there is evidence for one.
	Fix *Fix
	// Public is what a stored or published report may say, if the finding draws on private files.
	Public Public
	// IsPrivate is set where it does. The engine sets it for a private Path or Target.
	IsPrivate bool
	// IsPastLimit is set by ReportPastLimit.
	IsPastLimit bool
}

// Fix is a repair, as data. Exactly one of its parts is set.
type Fix struct {
	// Edit changes the finding's file.
	Edit *Edit
	// Rename is the new path of the finding's file. Inbound links follow it.
	Rename string
}

// Edit replaces a span of a file's decoded text.
type Edit struct {
	Span textfile.Span
	Text string
}

// Replace returns the fix that puts text in place of a span.
func Replace(span textfile.Span, text string) *Fix { return &Fix{Edit: &Edit{Span: span, Text: text}} }
