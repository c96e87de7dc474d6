package brokenrefs

import (
	"bytes"
	"errors"
	"path"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func nameWhatIsNotRead(p *checks.Pass) {
	for _, dir := range p.Workspace.Dirs() {
		if err := dir.ListError(); err != nil {
			p.Report(checks.Finding{Severity: checks.Warn, Reason: checks.Unreadable, Path: dir.Path, Key: "unreadable", Message: "was not checked: " + err.Error()})
		}
	}
	for _, f := range p.Workspace.Documents() {
		if !role.IsRead(f) && role.Of(f) != role.Private {
			p.Unchecked("documents that are test data, or vendored", f.Path)
		}
	}
}

// reportUnreadable names a document whose links cannot be read, and reports whether they can.
func reportUnreadable(p *checks.Pass, f *workspace.File) bool {
	doc, err := f.Document()
	if errors.Is(err, workspace.ErrBinary) && isOtherFormat(p.Workspace, f) {
		p.Unchecked("encrypted documents, and other programs' files with a document's extension", f.Path)
		return false
	}
	if err != nil && !workspace.IsPastLimit(err) {
		p.Report(checks.Finding{Severity: checks.Warn, Reason: checks.Unreadable, Path: f.Path, Key: "unreadable", Message: "was not checked: " + err.Error()})
		return false
	}
	if err == nil {
		reportEncoding(p, f, doc)
		_, err = doc.Refs()
	}
	if err != nil {
		p.ReportPastLimit(f, checks.Error, err.Error())
	}
	return err == nil
}

// reportUnreadableNavigation is reportUnreadable for a file that lists pages.
func reportUnreadableNavigation(p *checks.Pass, f *workspace.File) bool {
	_, err := f.Document()
	fault := refs.NavigationFault(f)
	switch {
	case err == nil && fault == nil:
		return true
	case !p.Examine(f.Path):
	case workspace.IsPastLimit(err):
		p.ReportPastLimit(f, checks.Error, err.Error())
	case err != nil:
		p.Report(checks.Finding{Severity: checks.Warn, Reason: checks.Unreadable, Path: f.Path, Key: "unreadable", Message: "was not checked: " + err.Error()})
	case fault.PastLimit:
		p.ReportPastLimit(f, checks.Error, fault.Cause)
	default:
		p.Report(checks.Finding{Severity: checks.Warn, Reason: checks.Unreadable, Path: f.Path, Line: fault.Line, Key: "unreadable", Message: "was not checked: " + fault.Cause})
	}
	return false
}

// isOtherFormat reports whether a file that is not text was never meant to be read as it is stored.
func isOtherFormat(s *workspace.Snapshot, f *workspace.File) bool {
	if path.Ext(f.Name) == ".mdc" && inventory.Of(s).Item(f) == nil {
		return true
	}
	raw, _ := f.Read() // it was read a moment ago
	return bytes.HasPrefix(raw, []byte("\x00GITCRYPT\x00")) && bytes.Contains(s.Root().Child(".gitattributes").Text(), []byte("filter=git-crypt"))
}

func reportEncoding(p *checks.Pass, f *workspace.File, doc *markdown.Document) {
	if doc.IsUTF8() {
		return
	}
	line := 1
	for utf8.Valid(doc.Lines().Text(line)) {
		line++
	}
	p.Report(checks.Finding{
		Severity: checks.Info, Reason: checks.Unreadable, Path: f.Path, Line: line, Key: "encoding", Group: "files are not UTF-8",
		Message: "is not UTF-8, so its non-ASCII links and anchors are not checked; save it as UTF-8",
	})
}
