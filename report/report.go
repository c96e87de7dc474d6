// Package report is the result of a run as plain data: findings, score, status, gate and comparison, and its stored form.
package report

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
)

// formatVersion is the version of dream-report.json that this release writes. Fields are only ever added.
const formatVersion = 1

// Report is the result of one run. Its first eight keys are the Health Pulse marker.
type Report struct {
	Timestamp      time.Time `json:"timestamp"`
	Skills         int       `json:"skills"`
	Instructions   int       `json:"instructions"`
	Prompts        int       `json:"prompts"`
	Agents         int       `json:"agents"`
	TrifectaIssues int       `json:"trifectaIssues"`
	BrokenRefs     int       `json:"brokenRefs"`
	Status         Status    `json:"status"`

	FormatVersion int `json:"formatVersion"`
	// Score is the weakest suite's. It is nil when no check ran.
	Score *int `json:"score"`
	// ScoreVersion names the formula of the score. It is absent for the first.
	ScoreVersion int `json:"scoreVersion,omitempty"`
	// Reason is the rule that decided the status.
	Reason string `json:"reason"`
	Commit string `json:"commit,omitempty"`
	// Repository is its web address.
	Repository string `json:"repository,omitempty"`
	// Version is dreamcheck's.
	Version string `json:"version"`
	// Prefix is the checked folder's path in the repository. It is empty for the root.
	Prefix string `json:"prefix,omitempty"`
	// Partial marks a run that left out checks or files on request.
	Partial bool `json:"partial,omitempty"`
	// Incomplete marks a run in which a check crashed.
	Incomplete bool        `json:"incomplete,omitempty"`
	Counts     Counts      `json:"counts"`
	Suites     []Suite     `json:"suites"`
	Checks     []Check     `json:"checks"`
	Findings   []Finding   `json:"findings"`
	Comparison *Comparison `json:"comparison,omitempty"`
	// NoBase says why a comparison that was wanted could not be made.
	NoBase string `json:"noBase,omitempty"`
	// Trend is the scores of earlier dreams, ending with this one.
	Trend []Point `json:"trend,omitempty"`
	// Anchor is a real file, for formats that cannot show a finding without one.
	Anchor          string           `json:"anchor,omitempty"`
	Recommendations []Recommendation `json:"recommendations"`

	Graph *Graph `json:"graph,omitempty"`
	// Context is what each host loads into every conversation.
	Context []Context `json:"context,omitempty"`
	Pulse   *Pulse    `json:"pulse,omitempty"`
	Design  *Design   `json:"design,omitempty"`
	Hermit  *Hermit   `json:"hermit,omitempty"`
	// Scan holds the details behind the marker's counts. Only the nested shape stores them.
	Scan Scan `json:"-"`

	suppressed []Finding // by ignore comments
}

// Counts are of the whole run, whichever findings are listed.
type Counts struct {
	Tally
	// Suppressed counts the findings that ignore comments removed.
	Suppressed int `json:"suppressed"`
	// Files counts those that any check examined; Passed those of them without a finding.
	Files  int `json:"files"`
	Passed int `json:"passed"`
}

// Tally counts findings by severity.
type Tally struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Infos    int `json:"infos"`
}

func (t *Tally) add(s checks.Severity) {
	switch s {
	case checks.Error:
		t.Errors++
	case checks.Warn:
		t.Warnings++
	default:
		t.Infos++
	}
}

// Total is the number of findings.
func (t Tally) Total() int { return t.Errors + t.Warnings + t.Infos }

// TallyOf counts some findings.
func TallyOf(findings []Finding) Tally {
	var t Tally
	for _, f := range findings {
		t.add(f.Severity)
	}
	return t
}

// Suite sums up one suite.
type Suite struct {
	Name string `json:"name"`
	// Score is nil when none of its checks ran.
	Score *int `json:"score"`
	// Subjects counts the files that its checks examined, and the workspace itself.
	Subjects int `json:"subjects,omitempty"`
	Tally
}

// State is how a check ended.
type State string

// The states of a check.
const (
	Passed State = "passed"
	// Failed means that the check has findings, of any severity.
	Failed  State = "failed"
	Skipped State = "skipped"
)

// NotSelected is the reason of a check that the run was not asked for.
const NotSelected = "not selected"

// Check sums up one check.
type Check struct {
	ID    string `json:"id"`
	Suite string `json:"suite"`
	State State  `json:"state"`
	// Reason says why the check was skipped.
	Reason string `json:"reason,omitempty"`
	// Inapplicable marks one that was skipped since the folder has nothing of its kind.
	Inapplicable bool `json:"inapplicable,omitempty"`
	// Subjects counts the files examined, and Failing those with a finding.
	Subjects int `json:"subjects"`
	Failing  int `json:"failing"`
	// Worst is the severity of its gravest finding.
	Worst      checks.Severity    `json:"worst,omitzero"`
	NotChecked []checks.Unchecked `json:"notChecked,omitempty"`
	// Severity, Summary and Help describe the check itself. Help is given only with findings.
	Severity checks.Severity `json:"severity"`
	Summary  string          `json:"summary"`
	Help     string          `json:"help,omitempty"`
}

// Finding is one fault.
type Finding struct {
	Check    string          `json:"check"`
	Severity checks.Severity `json:"severity"`
	// Reason says why the severity is below its check's usual one.
	Reason checks.Reason `json:"reason,omitempty"`
	// Path is relative to the checked folder. It is empty for a finding about the workspace itself.
	Path string `json:"path"`
	// Positions count from 1, columns in UTF-16 units. They are 0 for a finding about a whole file.
	Line      int `json:"line,omitempty"`
	Column    int `json:"column,omitempty"`
	EndLine   int `json:"endLine,omitempty"`
	EndColumn int `json:"endColumn,omitempty"`
	// ByteColumn and EndByteColumn count UTF-8 bytes. They are left out where that makes no difference.
	ByteColumn    int    `json:"byteColumn,omitempty"`
	EndByteColumn int    `json:"endByteColumn,omitempty"`
	Message       string `json:"message"`
	// Fingerprint stays the same when lines move or time passes.
	Fingerprint string `json:"fingerprint"`
	// New is set only with a comparison.
	New *bool `json:"new,omitempty"`
	// Cause says what the change did to bring a new finding about, such as "deleted docs/a.md".
	Cause string `json:"cause,omitempty"`
	// Target is the path that the finding is about, where that is not the file itself.
	Target string `json:"target,omitempty"`
	// Related are the other files of a finding that is about several.
	Related []string `json:"related,omitempty"`
	// Group is a sentence shared by the findings that have one cause.
	Group string `json:"group,omitempty"`
	// Fixable is set where --fix mends the finding, and Edits then say how, unless its file is private.
	Fixable bool   `json:"fixable,omitempty"`
	Edits   []Edit `json:"edits,omitempty"`
	// Owners are those that CODEOWNERS gives its file, with spaces between them.
	Owners string `json:"owners,omitempty"`
	// Excerpt is the finding's line, shortened.
	Excerpt string `json:"excerpt,omitempty"`
	// LineHash is code scanning's fingerprint of that line.
	LineHash string `json:"lineHash,omitempty"`
	// IsPrivate keeps the line from being quoted.
	IsPrivate bool `json:"-"`

	key string
	// subject is the path before any of it was withheld.
	subject string
}

// Recommendation is a piece of work, with the findings that it would clear.
type Recommendation struct {
	Text     string `json:"text"`
	Check    string `json:"check,omitempty"`
	Findings int    `json:"findings"`
	// Minutes is a rough estimate of the effort.
	Minutes int `json:"minutes"`
}

// Listing returns a copy that lists only the findings of at least a severity. Scores and counts stay whole.
func (r *Report) Listing(least checks.Severity) *Report {
	listed := *r
	below := func(f Finding) bool { return f.Severity < least }
	listed.Findings = slices.DeleteFunc(slices.Clone(r.Findings), below)
	if len(listed.Findings) < len(r.Findings) {
		listed.Recommendations = r.RecommendationsFor(listed.Findings)
	}
	if r.Comparison != nil {
		listed.Comparison = new(*r.Comparison)
		listed.Comparison.Fixed = slices.DeleteFunc(slices.Clone(r.Comparison.Fixed), below)
	}
	return &listed
}

// RepositoryName is OWNER/NAME, or empty where the report names no repository.
func (r *Report) RepositoryName() string {
	_, name, _ := strings.Cut(strings.TrimPrefix(r.Repository, "https://"), "/")
	return name
}

// RepoPath returns a finding's path from the repository root.
func (r *Report) RepoPath(name string) string { return path.Join(r.Prefix, name) }

// Phrase reads as "2 new errors, 1 new warning" for the adjective "new ".
func (t Tally) Phrase(adjective string) string {
	var parts []string
	if t.Errors > 0 {
		parts = append(parts, checks.Count(t.Errors, adjective+"error"))
	}
	if t.Warnings > 0 {
		parts = append(parts, checks.Count(t.Warnings, adjective+"warning"))
	}
	if t.Infos > 0 {
		parts = append(parts, checks.Thousands(t.Infos)+" "+adjective+"info")
	}
	if parts == nil {
		return "no " + adjective + "findings"
	}
	return strings.Join(parts, ", ")
}

// Place is the finding's path and line.
func (f Finding) Place() string {
	if f.Line == 0 {
		return f.Path
	}
	return fmt.Sprintf("%s:%d", f.Path, f.Line)
}
