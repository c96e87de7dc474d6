package action

import (
	"cmp"
	"errors"
	"path/filepath"
	"strconv"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
)

func (r *run) writeFiles() error {
	data, err := r.encode(r.report)
	if err != nil {
		return err
	}
	r.json = []byte(r.runner.Redact(string(data)))
	// Info findings would bury the alerts that matter, so they are uploaded only on request.
	if data, err = r.report.Listing(cmp.Or(r.least, checks.Warn)).SARIF(r.configuration()); err != nil {
		return err
	}
	r.sarif = []byte(r.runner.Redact(string(data)))
	score := ""
	if r.report.Score != nil {
		score = strconv.Itoa(*r.report.Score)
	}
	newFindings := r.report.Counts.Total()
	if r.report.Comparison != nil {
		newFindings = r.report.Comparison.New
	}
	faults := []error{r.write(r.reportPath, r.json), r.write(r.sarifPath, r.sarif)}
	for _, output := range [][2]string{
		{"status", r.report.Status.Word()}, {"score", score},
		{"errors", strconv.Itoa(r.report.Counts.Errors)}, {"warnings", strconv.Itoa(r.report.Counts.Warnings)},
		{"new-findings", strconv.Itoa(newFindings)},
		{"report-path", r.forLaterSteps(r.reportPath)}, {"sarif-path", r.forLaterSteps(r.sarifPath)},
	} {
		if err := r.runner.SetOutput(output[0], output[1]); err != nil {
			return errors.Join(append(faults, err)...)
		}
	}
	return errors.Join(faults...)
}

// write confines a path in the workspace to it, since a pull request can turn any of its folders into a symlink.
func (r *run) write(name string, data []byte) error {
	if rel := r.forLaterSteps(name); filepath.IsLocal(rel) {
		return atomicfile.WriteBelow(r.Workspace, rel, data)
	}
	return atomicfile.Write(name, data)
}

// forLaterSteps makes a path relative to the workspace: the container's own paths mean nothing on the host.
func (r *run) forLaterSteps(name string) string {
	if rel, err := filepath.Rel(r.Workspace, name); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return name
}
