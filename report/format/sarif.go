package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// Code scanning refuses a run of more than acceptedResults, and keeps only KeptResults of those.
const (
	acceptedResults = 25_000
	KeptResults     = 5000
)

// SARIFOptions shape the SARIF log.
type SARIFOptions struct {
	// Category is shared by the uploads that replace each other.
	Category string
	// MaxResults is acceptedResults if it is zero.
	MaxResults int
	// NoErrors gives errors the level of warnings.
	NoErrors bool
}

func (o SARIFOptions) maxResults() int { return cmp.Or(o.MaxResults, acceptedResults) }

func (o SARIFOptions) level(s checks.Severity) string {
	switch {
	case s == checks.Error && !o.NoErrors:
		return "error"
	case s >= checks.Warn:
		return "warning"
	}
	return "note"
}

// LeftOutOfSARIF says how many findings the log has no room for, or is empty.
func LeftOutOfSARIF(r *report.Report, options SARIFOptions) string {
	left := len(r.Findings) - options.maxResults()
	if left <= 0 {
		return ""
	}
	return fmt.Sprintf("The SARIF has the %s new and gravest findings, which is code scanning's limit, and leaves out %s; the JSON report has all",
		checks.Thousands(options.maxResults()), checks.Thousands(left))
}

// mostUrgent returns the new errors and warnings, then the rest by severity.
func mostUrgent(r *report.Report, n int) []report.Finding {
	rank := func(f report.Finding) checks.Severity {
		if f.IsNew() && f.Severity > checks.Info {
			return f.Severity + checks.Error
		}
		return f.Severity
	}
	ranked := r.NewFirst()
	slices.SortStableFunc(ranked, func(a, b report.Finding) int { return cmp.Compare(rank(b), rank(a)) })
	return ranked[:min(len(ranked), n)]
}

// SARIF renders the findings for code scanning.
func SARIF(r *report.Report, options SARIFOptions) ([]byte, error) {
	run := sarif.NewRun(*sarif.NewTool(sarif.NewDriver("dreamcheck").WithVersion(cmp.Or(r.Version, "unknown"))))
	run.Results, run.ColumnKind = []*sarif.Result{}, "utf16CodeUnits"
	// The category is what precedes the last slash.
	run.WithAutomationDetails(sarif.NewRunAutomationDetails().WithID(strings.TrimSuffix("dreamcheck/"+options.Category, "/") + "/"))
	index := map[string]int{}
	for i, c := range r.Checks {
		index[c.ID] = i
		help := cmp.Or(c.Help, c.Summary)
		run.AddRule(c.ID).WithName(c.ID).WithDescription(c.Summary).
			WithFullDescription(sarif.NewMultiformatMessageString(c.Summary + ".")).
			WithHelp(sarif.NewMultiformatMessageString(help).WithMarkdown(help)).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(options.level(c.Severity))).
			WithProperties(sarif.Properties{"tags": []string{"maintainability", c.Suite}})
	}
	for _, f := range mostUrgent(r, options.maxResults()) {
		run.Results = append(run.Results, sarifResult(r, f).WithLevel(options.level(f.Severity)).WithRuleIndex(index[f.Check]))
	}
	if left := LeftOutOfSARIF(r, options); left != "" {
		run.AddInvocation(true).ToolExecutionNotifications = []*sarif.Notification{sarif.NewNotification().WithLevel("warning").WithTextMessage(left + ".")}
	}
	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return nil, fmt.Errorf("cannot make SARIF: %w", err)
	}
	log.AddRun(run)
	var out bytes.Buffer
	if err := log.PrettyWrite(&out); err != nil {
		return nil, fmt.Errorf("cannot make SARIF: %w", err)
	}
	return append(report.Inert(out.Bytes()), '\n'), nil
}

func sarifResult(r *report.Report, f report.Finding) *sarif.Result {
	message, fixes := strings.TrimSpace(f.Path+" "+f.Message), sarifFixes(r, f)
	// An alert needs a file of the repository. Without one, the fingerprint keeps the alerts on the anchor apart.
	if f.LineHash == "" {
		f.LineHash = f.Fingerprint + ":1"
		if r.Anchor != "" {
			f.Path, f.Line, f.Column = r.Anchor, 0, 0
		}
	}
	line, column := max(f.Line, 1), max(f.Column, 1)
	region := sarif.NewRegion().WithStartLine(line).WithStartColumn(column).WithEndLine(line).WithEndColumn(column + 1)
	if f.Column > 0 && f.EndLine >= line {
		region.WithEndLine(f.EndLine).WithEndColumn(max(f.EndColumn, 1))
	}
	// In a SARIF message braces are placeholders, and brackets make links.
	message = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`, `\`, `\\`).Replace(shorten(Plain(message), 2*maxMessage))
	return sarif.NewRuleResult(f.Check).WithMessage(sarif.NewTextMessage(message)).WithFix(fixes).
		WithLocations([]*sarif.Location{sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
			WithArtifactLocation(sarif.NewSimpleArtifactLocation(escapePath(r.RepoPath(cmp.Or(f.Path, "README.md"))))).WithRegion(region))}).
		WithPartialFingerPrints(map[string]any{"primaryLocationLineHash": f.LineHash})
}

func sarifFixes(r *report.Report, f report.Finding) []*sarif.Fix {
	if len(f.Edits) == 0 {
		return nil
	}
	change := sarif.NewArtifactChange(sarif.NewSimpleArtifactLocation(escapePath(r.RepoPath(f.Path))))
	for _, e := range f.Edits {
		region := sarif.NewRegion().WithStartLine(e.Line).WithStartColumn(e.Column).WithEndLine(e.Line).WithEndColumn(e.EndColumn)
		change.WithReplacement(sarif.NewReplacement(region).WithInsertedContent(sarif.NewArtifactContent().WithText(e.Text)))
	}
	return []*sarif.Fix{sarif.NewFix().WithArtifactChanges([]*sarif.ArtifactChange{change})}
}
