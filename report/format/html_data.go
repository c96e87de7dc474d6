package format

import (
	"cmp"
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// pageData is what the page's script lists. Only the rows in view become elements, so a long list opens as fast as a short one.
type pageData struct {
	Findings []pageFinding        `json:"findings"`
	Checks   map[string]pageCheck `json:"checks"`
	// Levels explains each reason, and each severity for a finding without one.
	Levels map[string]string `json:"levels"`
	// Documents counts those in each folder. It is empty where that is not known.
	Documents map[string]int `json:"documents"`
	HasBase   bool           `json:"hasBase"`
	MinGroup  int            `json:"minGroup"`
}

type pageCheck struct {
	Summary string `json:"summary"`
	Remedy  string `json:"remedy"`
}

type pageFinding struct {
	Check    string `json:"check"`
	Severity string `json:"severity"`
	Reason   string `json:"reason,omitempty"`
	Path     string `json:"path"`
	Line     int    `json:"line,omitempty"`
	URL      string `json:"url,omitempty"`
	Message  string `json:"message"`
	Group    string `json:"group,omitempty"`
	// State is new, fixed or empty.
	State   string `json:"state,omitempty"`
	Excerpt string `json:"excerpt,omitempty"`
	Fixable bool   `json:"fixable,omitempty"`
	// Diff is a line before and after the fix.
	Diff []string `json:"diff,omitempty"`
}

func pageDataOf(r *report.Report) pageData {
	d := pageData{Findings: []pageFinding{}, Checks: map[string]pageCheck{}, Levels: checks.LevelMeanings(), Documents: map[string]int{}, HasBase: r.HasBase(), MinGroup: report.MinGroup}
	add := func(f report.Finding, state, fileURL string) {
		f.Message = explained(f, "this change")
		row := pageFinding{f.Check, f.Severity.String(), string(f.Reason), Plain(f.Path), f.Line, lineURL(r, fileURL, f), Plain(f.Message), Plain(f.Group), state, Plain(f.Excerpt), f.Fixable, nil}
		if f.Edits != nil {
			changes, _ := (&report.Report{Findings: []report.Finding{f}}).ChangedLines()
			for _, c := range changes {
				row.Diff = []string{Plain(strings.TrimSpace(c.Old)), Plain(strings.TrimSpace(c.New))}
			}
		}
		d.Findings = append(d.Findings, row)
	}
	fileURL := FileURL(r)
	for _, f := range r.NewFirst() {
		add(f, map[bool]string{true: "new"}[f.IsNew()], fileURL)
	}
	for _, f := range cmp.Or(r.Comparison, &report.Comparison{}).Fixed {
		add(f, "fixed", "") // its line is the base's
	}
	for _, c := range r.Checks {
		d.Checks[c.ID] = pageCheck{Summary: c.Summary}
	}
	for _, advice := range r.Recommendations {
		d.Checks[advice.Check] = pageCheck{d.Checks[advice.Check].Summary, advice.Remedy()}
	}
	if r.Graph != nil && r.Graph.Omitted == 0 {
		for _, node := range r.Graph.Nodes {
			for dir := path.Dir(node.Path); dir != path.Dir(dir); dir = path.Dir(dir) {
				d.Documents[Plain(dir)]++
			}
		}
	}
	return d
}
