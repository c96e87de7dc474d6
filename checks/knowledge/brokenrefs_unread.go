package knowledge

import (
	"errors"
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/source"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func nameWhatIsNotRead(p *checks.Pass) {
	for _, dir := range p.Workspace.Dirs() {
		if err := dir.ListError(); err != nil {
			p.Report(checks.Finding{Severity: checks.Warn, Path: dir.Path, Key: "unreadable", Message: "was not checked: " + err.Error()})
		}
	}
	for _, f := range p.Workspace.Documents() {
		switch role.Of(p.Workspace, f) {
		case role.Fixture:
			p.Unchecked("documents that are test data", f.Path)
		case role.Vendored:
			p.Unchecked("vendored documents", f.Path)
		}
	}
}

// reportUnreadable names a document whose links cannot be read, and reports whether they can.
func reportUnreadable(p *checks.Pass, f *workspace.File) bool {
	doc, err := f.Document()
	pastLimit := errors.Is(err, source.ErrTooLarge) || errors.Is(err, workspace.ErrBinary)
	if err == nil {
		_, err = doc.Refs()
		pastLimit = true
	}
	if err == nil {
		return true
	}
	finding := checks.Finding{Severity: checks.Warn, Path: f.Path, Key: "unreadable", Message: fmt.Sprintf("was not checked: %v", err)}
	if pastLimit {
		finding.Severity, finding.Key = checks.Error, f.LimitKey()
	}
	p.Report(finding)
	return false
}
