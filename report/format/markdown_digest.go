package format

import (
	"cmp"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// digestRows is the most rows of each table of a digest.
const digestRows = 8

// digest is the tracking issue: what is new, then the other errors and warnings by cause and by owner.
func (p *page) digest() {
	r := p.report
	_, old := r.Split()
	if r.Comparison != nil {
		p.news()
	}
	old = slices.DeleteFunc(old, func(f report.Finding) bool { return f.Severity == checks.Info })
	if len(old) <= openEntries {
		p.bySeverity(old)
		return
	}
	p.table("Cause", report.Causes(old), prose)
	if slices.ContainsFunc(old, func(f report.Finding) bool { return f.Owners != "" }) {
		p.table("Owner", report.Shares(old, func(f report.Finding) string { return cmp.Or(f.Owners, "none") }), code)
	}
}

func (p *page) table(title string, shares []report.Share, spell func(string) string) {
	p.printf("\n| %s | Findings | First in |\n|---|---|---|\n", title)
	for _, s := range shares[:min(len(shares), digestRows)] {
		p.printf("| %s | %s | %s |\n", cell(spell(shorten(s.Name, maxMessage/4))), s.Phrase(""), cell(p.link(s.First)))
	}
	if left := len(shares) - digestRows; left > 0 {
		p.printf("| … and %s more | | |\n", checks.Thousands(left))
	}
}
