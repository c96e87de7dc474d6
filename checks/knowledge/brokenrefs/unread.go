package brokenrefs

import (
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func nameWhatIsNotRead(p *checks.Pass) {
	for _, dir := range p.Workspace.Dirs() {
		if err := dir.ListError(); err != nil {
			p.Report(unreadable(dir.Path, 0, err.Error()))
		}
	}
	for _, f := range p.Workspace.Documents() {
		if !role.IsRead(f) && role.Of(f) != role.Private {
			p.Unchecked("documents that are test data, or vendored", f.Path)
		}
	}
}

// isReadable reports whether a file's references can be read, and else names the cause.
func isReadable(p *checks.Pass, f *workspace.File) bool {
	doc, err := f.Document()
	if checks.IsOtherFormat(f) {
		p.Unchecked("encrypted documents, and other programs' files with a document's extension", f.Path)
		return false
	}
	if err != nil && !workspace.IsPastLimit(err) {
		p.Report(unreadable(f.Path, 0, err.Error()))
		return false
	}
	if err == nil && f.IsDocument() {
		reportEncoding(p, f, doc)
		_, err = doc.Refs()
	}
	if err != nil {
		p.ReportPastLimit(f, checks.Error, err.Error())
		return false
	}
	fault := refs.NavigationFault(f)
	if fault != nil && fault.PastLimit {
		p.ReportPastLimit(f, checks.Error, fault.Cause)
	} else if fault != nil {
		p.Report(unreadable(f.Path, fault.Line, fault.Cause))
	}
	return fault == nil
}

func unreadable(name string, line int, cause string) checks.Finding {
	return checks.Finding{Severity: checks.Warn, Reason: checks.Unreadable, Path: name, Line: line, Key: "unreadable", Message: "was not checked: " + cause}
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
