package action

import (
	"cmp"
	"errors"
	"path/filepath"
	"strconv"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/action/runner"
	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func (r *run) writeFiles() error {
	data, err := r.encode(r.report)
	if err != nil {
		return err
	}
	r.json = []byte(r.runner.Redact(string(data)))
	// Info findings would bury the alerts that matter, so they are uploaded only on request.
	listed := r.report.Listing(cmp.Or(r.least, checks.Warn))
	options := format.SARIFOptions{Category: r.configuration(), MaxResults: format.KeptResults}
	// An error would turn code scanning's own check red on a pull request that is to pass.
	options.NoErrors = r.gate.FailOn == 0 && r.Event.PullRequest != nil
	if data, err = format.SARIF(listed, options); err != nil {
		return err
	}
	if left := format.LeftOutOfSARIF(listed, options); left != "" {
		r.say(runner.Warning, "%s.", left)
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
	if rel := r.fromWorkspace(name); filepath.IsLocal(rel) {
		return atomicfile.WriteBelow(r.Workspace, rel, data)
	}
	return atomicfile.Write(name, data)
}

// fromWorkspace makes a path relative to the workspace, if it lies in there.
func (r *run) fromWorkspace(name string) string {
	if rel, err := filepath.Rel(r.Workspace, name); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return name
}

// forLaterSteps returns a path that they can open: the container's own paths mean nothing on the host.
func (r *run) forLaterSteps(name string) string {
	onHost, shared := r.runner.HostPath(r.fromWorkspace(name))
	if !shared {
		r.say(runner.Warning, "%s is inside the action's container, where later steps cannot open it. Use a path in the workspace or in runner.temp.", name)
	}
	return onHost
}
