package brokenrefs

import (
	"bytes"
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// reportSlips finds what breaks a rendered page. An agent reads the text as it stands.
func reportSlips(p *checks.Pass, f *workspace.File) {
	doc, _ := f.Document() // it is readable
	text := func(at textfile.Span) string { return string(doc.Text[at.Start:at.End]) }
	report := func(finding checks.Finding) {
		if finding.Path = f.Path; inventory.Of(p.Workspace).IsForAgents(f) {
			finding.Lower(checks.Info, checks.LenientHost)
		}
		p.Report(finding)
	}
	const most = 1000
	for _, at := range first(doc.EmptyLinks(), most) {
		if f.Name != "SUMMARY.md" { // mdBook's form of a draft chapter
			report(checks.Finding{Severity: checks.Warn, Reason: checks.NoteToCome, Span: at, Key: text(at), Message: "has the link " + text(at) + ", which leads nowhere"})
		}
	}
	undefined, defined := doc.UndefinedLabels()
	for _, at := range first(undefined, most) {
		// A site may define more labels, or look them up in the code, so only a near miss shows a slip.
		if label := markdown.FoldLabel(doc.Text[at.Start:at.End]); len(label) >= shortestLabel {
			if near := suggest.Close(label, first(defined, maxHintCandidates)); near != "" && (refs.SiteOf(p.Workspace, f) == nil || isUnused(doc, near)) {
				report(checks.Finding{Span: at, Key: "[" + label + "]", Message: "links to the label [" + text(at) + "], which has no definition" + didYouMean + "[" + near + "]?"})
			}
		}
	}
	for _, open := range doc.OpenFences() {
		report(checks.Finding{Span: open.Fence, Key: "fence", Message: fmt.Sprintf(
			"opens a code block that is not closed, so the heading on line %d is shown as code", doc.Lines().Number(open.Heading.Start))})
	}
}

// shortestLabel leaves out indexes and the numbers of citations, of which any is near another.
const shortestLabel = 4

func isUnused(doc *markdown.Document, label string) bool {
	return bytes.Count(bytes.ToLower(doc.Text), []byte("["+label+"]")) == 1
}

func first[T any](all []T, n int) []T { return all[:min(len(all), n)] }
