package dream

import (
	"fmt"
	"os"

	"github.com/dreamcheck/dreamcheck/checks/pulse"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
	"github.com/dreamcheck/dreamcheck/report"
)

// maxReport is room for about 200,000 findings.
const maxReport = 128 << 20

// ReadReport reads a stored report from a path that the user chose.
func ReadReport(name string) (*report.Report, error) {
	if info, err := os.Stat(name); err == nil && info.Size() > maxReport {
		return parseReport(name, nil, fmt.Errorf("it is larger than the limit of %d MiB", maxReport>>20))
	}
	data, err := os.ReadFile(name)
	return parseReport(name, data, err)
}

// ReadOwnReport is ReadReport for a report that dreamcheck must have written, so that it can be rendered.
func ReadOwnReport(name string) (*report.Report, error) {
	r, err := ReadReport(name)
	if err != nil {
		return nil, err
	}
	if err := r.Validate(); err != nil {
		return parseReport(name, nil, err)
	}
	return r, nil
}

func parseReport(name string, data []byte, err error) (*report.Report, error) {
	var r *report.Report
	if err = source.Cause(err); err == nil {
		r, err = report.Read(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the report %s: %w", name, err)
	}
	return r, nil
}

// StoredReport reads the folder's own report.
func (d *Dream) StoredReport() (*report.Report, error) {
	data, err := d.Snapshot.Local().Lookup(ReportPath).Read()
	return parseReport(ReportPath, data, err)
}

// JudgeStored replaces the report's fresh pulse by one that is judged from a stored report, or from none.
func (d *Dream) JudgeStored(r, stored *report.Report) {
	var marker *pulse.Marker
	if stored != nil {
		marker = &pulse.Marker{
			Timestamp: stored.Timestamp, Skills: stored.Skills, Instructions: stored.Instructions, Prompts: stored.Prompts,
			TrifectaIssues: stored.TrifectaIssues, BrokenRefs: stored.BrokenRefs,
		}
	}
	r.JudgeByPulse(d.shownPulse(pulse.Of(d.input(d.Snapshot), marker)), stored)
}
