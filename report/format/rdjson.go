package format

import (
	"cmp"
	"strings"

	"github.com/dreamcheck/dreamcheck/report"
)

type (
	rdPosition struct {
		Line   int `json:"line"`
		Column int `json:"column,omitempty"`
	}
	rdRange struct {
		Start rdPosition `json:"start"`
		End   rdPosition `json:"end,omitzero"`
	}
	rdLocation struct {
		Path  string  `json:"path"`
		Range rdRange `json:"range,omitzero"`
	}
	rdSuggestion struct {
		Range rdRange `json:"range"`
		Text  string  `json:"text"`
	}
	rdDiagnostic struct {
		Message     string            `json:"message"`
		Location    rdLocation        `json:"location"`
		Severity    string            `json:"severity"`
		Code        map[string]string `json:"code"`
		Suggestions []rdSuggestion    `json:"suggestions,omitempty"`
	}
)

// RDJSON renders the findings for reviewdog, whose columns count bytes.
func RDJSON(r *report.Report) ([]byte, error) {
	diagnostics := []rdDiagnostic{}
	for _, f := range r.NewFirst() {
		d := rdDiagnostic{
			// reviewdog posts the message as Markdown.
			Message: prose(f.Message), Severity: strings.ToUpper(levelWord(f.Severity)), Code: map[string]string{"value": f.Check},
			Location: rdLocation{pathOrAnchor(r, f), rdRange{rdPosition{f.Line, cmp.Or(f.ByteColumn, f.Column)}, rdPosition{f.EndLine, cmp.Or(f.EndByteColumn, f.EndColumn)}}},
		}
		for _, e := range f.Edits {
			if len(e.Lines) > 0 {
				at := func(column int) rdPosition { return rdPosition{e.Line, report.Offset(e.Lines[0], column) + 1} }
				d.Suggestions = append(d.Suggestions, rdSuggestion{rdRange{at(e.Column), at(e.EndColumn)}, e.Text})
			}
		}
		diagnostics = append(diagnostics, d)
	}
	return report.Encode(struct {
		Source      map[string]string `json:"source"`
		Diagnostics []rdDiagnostic    `json:"diagnostics"`
	}{map[string]string{"name": "dreamcheck"}, diagnostics})
}
