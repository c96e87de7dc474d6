package format

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// GitLab renders a Code Quality report.
func GitLab(r *report.Report) ([]byte, error) {
	type location struct {
		Path  string         `json:"path"`
		Lines map[string]int `json:"lines"`
	}
	type issue struct {
		Description string   `json:"description"`
		Check       string   `json:"check_name"`
		Fingerprint string   `json:"fingerprint"`
		Severity    string   `json:"severity"`
		Location    location `json:"location"`
	}
	severities := map[checks.Severity]string{checks.Error: "major", checks.Warn: "minor", checks.Info: "info"}
	issues := []issue{}
	for _, f := range r.Findings {
		// GitLab joins the reports of a pipeline's jobs, which may have checked several folders.
		fingerprint := strings.TrimPrefix(r.Prefix+":"+f.Fingerprint, ":")
		issues = append(issues, issue{
			Plain(strings.TrimSpace(f.Path + " " + f.Message)), f.Check, fingerprint, severities[f.Severity], location{pathOrAnchor(r, f), map[string]int{"begin": max(f.Line, 1)}},
		})
	}
	return report.Encode(issues)
}
