package report

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/dreamcheck/dreamcheck/checks"
)

// maxResults is the most that code scanning accepts in one run. Findings are ordered gravest first.
const maxResults = 25_000

// SARIF renders the findings for code scanning. Uploads of one category replace each other.
func (r *Report) SARIF(category string) ([]byte, error) {
	run := sarif.NewRun(*sarif.NewTool(sarif.NewDriver("dreamcheck").WithVersion(cmp.Or(r.Version, "unknown"))))
	run.Results, run.ColumnKind = []*sarif.Result{}, "utf16CodeUnits"
	// The category is what precedes the last slash.
	run.WithAutomationDetails(sarif.NewRunAutomationDetails().WithID(strings.TrimSuffix("dreamcheck/"+category, "/") + "/"))
	index := map[string]int{}
	for i, c := range r.Checks {
		index[c.ID] = i
		help := cmp.Or(c.Help, c.Summary)
		run.AddRule(c.ID).WithName(c.ID).WithDescription(c.Summary).
			WithFullDescription(sarif.NewMultiformatMessageString(c.Summary + ".")).
			WithHelp(sarif.NewMultiformatMessageString(help).WithMarkdown(help)).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevel(c.Severity))).
			WithProperties(sarif.Properties{"tags": []string{"maintainability", c.Suite}})
	}
	for _, f := range r.Findings[:min(len(r.Findings), maxResults)] {
		run.Results = append(run.Results, r.sarifResult(f).WithRuleIndex(index[f.Check]))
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
	return append(inert(out.Bytes()), '\n'), nil
}

func (r *Report) sarifResult(f Finding) *sarif.Result {
	message := strings.TrimSpace(f.Path + " " + f.Message)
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
	return sarif.NewRuleResult(f.Check).WithLevel(sarifLevel(f.Severity)).WithMessage(sarif.NewTextMessage(message)).
		WithLocations([]*sarif.Location{sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
			WithArtifactLocation(sarif.NewSimpleArtifactLocation(escapePath(r.RepoPath(cmp.Or(f.Path, "README.md"))))).WithRegion(region))}).
		WithPartialFingerPrints(map[string]any{"primaryLocationLineHash": f.LineHash})
}

func sarifLevel(s checks.Severity) string {
	switch s {
	case checks.Error:
		return "error"
	case checks.Warn:
		return "warning"
	}
	return "note"
}
